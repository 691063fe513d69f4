package pairing

// Slot is a place for one pairing in a double knockout. They are numbered from 1 through the winners' bracket, the losers' and
// the two finals, so the slots on any player's way only grow. The numbers are stored, so they never change.
type Slot int

// Section is a part of a double knockout.
type Section string

// The sections.
const (
	Winners     Section = "winners"
	Losers      Section = "losers"
	Final       Section = "final"
	SecondFinal Section = "second_final"
)

// DoubleBracket is the whole of a double knockout, with 0 for places that are empty or not yet known. First is the upper player
// of a match, whoever started it. One that will have no game is a Bye, with whoever passes it as First.
type DoubleBracket struct {
	// Winners is a tree like a knockout's Bracket: matches 0 and 1 of a round lead to match 0 of the next.
	Winners [][]Match
	// Losers has its rounds in pairs of equal length, and none for two players. In the second of a pair, match i is between
	// someone who has lost in Winners and the winner of match i before it. Between the pairs it halves like a tree.
	Losers [][]Match
	// Finals has the final, and the second final once that is due.
	Finals []Match
	// Champion is 0 until there is one.
	Champion Seed
}

// DoubleBracket gives both brackets of a double knockout, and nothing in another format.
func (e Event) DoubleBracket() (b DoubleBracket) {
	if e.Format != DoubleKnockout || len(e.Ratings) < 2 {
		return b
	}
	d := e.playOut()
	b.Winners, b.Losers, b.Champion = make([][]Match, d.depth), make([][]Match, 2*d.depth-2), d.champion()
	for _, n := range d.nodes {
		switch {
		case n.section == Winners:
			b.Winners[n.level-1] = append(b.Winners[n.level-1], n.Match)
		case n.section == Losers:
			b.Losers[n.level-1] = append(b.Losers[n.level-1], n.Match)
		case n.section == Final || n.Second != 0:
			b.Finals = append(b.Finals, n.Match)
		}
	}
	return b
}

// SectionOf gives the part of a double knockout that a slot is in.
func (e Event) SectionOf(s Slot) Section {
	switch size := Slot(1) << knockoutRounds(len(e.Ratings)); {
	case s < size:
		return Winners
	case s < 2*size-2:
		return Losers
	case s == 2*size-2:
		return Final
	}
	return SecondFinal
}

// dropsTo gives the losers' match for the loser of match i, of so many, in a round of the winners' bracket after the first.
// The order changes from round to round, which keeps players away from those they have met for as long as it can.
func dropsTo(round, i, matches int) int {
	half := matches / 2
	return i ^ [...]int{matches - 1, max(half-1, 0), half, 0}[(round-2)%4]
}
