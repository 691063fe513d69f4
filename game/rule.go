package game

// Rule says which lines win, and which moves are fouls. Ask it through its methods rather than comparing it with a
// named rule, so that the code also serves rules that are added later.
type Rule string

// The win rules.
const (
	// Classic is won by exactly five; six or more ends nothing.
	Classic Rule = "classic"
	// Freestyle is won by five or more.
	Freestyle Rule = "freestyle"
	// Renju is won by exactly five for Black, who has fouls, and by five or more for White.
	Renju Rule = "renju"
)

// ruleSpec is a row of ruleSpecs.
type ruleSpec struct {
	rule Rule
	// number is what Rule.Number gives: any positive number that no other rule has had.
	number int
	// blackOverlineWins and whiteOverlineWins say whether six or more in a row win for that colour.
	blackOverlineWins, whiteOverlineWins bool
	// blackHasFouls forbids Black the double three, the double four and the overline.
	blackHasFouls bool
	// passes lets a player pass, once the opening is over and stonesBeforePass stones are on the board.
	passes bool
}

// ruleSpecs is the one table of win rules, in the order in which they are offered to users. After adding a row, run
// the tests under game/: they name what else the rule needs, such as its engine weights.
var ruleSpecs = [...]ruleSpec{
	{rule: Classic, number: 7},
	{rule: Renju, number: 5, whiteOverlineWins: true, blackHasFouls: true, passes: true},
	{rule: Freestyle, number: 9, blackOverlineWins: true, whiteOverlineWins: true},
}

// Rules lists all the win rules, in the order in which they are offered to users.
func Rules() []Rule {
	rules := make([]Rule, len(ruleSpecs))
	for i, spec := range ruleSpecs {
		rules[i] = spec.rule
	}
	return rules
}

// spec gives the rule's row, or the zero row if the rule is unknown.
func (r Rule) spec() ruleSpec {
	for i := range ruleSpecs {
		if ruleSpecs[i].rule == r {
			return ruleSpecs[i]
		}
	}
	return ruleSpec{}
}

// Number identifies the rule where a name will not do, as in the engine's hash of a position. It never changes, and
// is 0 only for an unknown rule. It is not the rule's number in the Gomocup protocol.
func (r Rule) Number() int { return r.spec().number }

// OverlineWins reports whether six or more stones in a row win for a colour.
func (r Rule) OverlineWins(colour Colour) bool {
	if colour == White {
		return r.spec().whiteOverlineWins
	}
	return r.spec().blackOverlineWins
}

// HasFouls reports whether some moves are forbidden to a colour. Only Black can have fouls, so HasFouls(Black) also
// tells whether the rule has any.
func (r Rule) HasFouls(colour Colour) bool { return colour == Black && r.spec().blackHasFouls }

// Foul gives the foul that a colour's stone on p would be under this rule, or NoFoul.
func (r Rule) Foul(b *Board, p Point, colour Colour) Foul {
	if !r.HasFouls(colour) {
		return NoFoul
	}
	return b.Foul(p)
}

// WinningLine gives the line with which a stone on p wins, end to end, or nil if it does not win.
// What stands on p now does not matter.
func (r Rule) WinningLine(b *Board, p Point, colour Colour) []Point {
	for _, d := range directions {
		back, forward := b.run(p, d, colour)
		if length := back + 1 + forward; length == five || length > five && r.OverlineWins(colour) {
			return stretch(p, d, back, forward)
		}
	}
	return nil
}
