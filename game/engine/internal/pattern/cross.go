package pattern

// Directions is the number of lines through a point.
const Directions = 4

// Cross is the shapes on the four lines through a point, four bits each.
type Cross uint16

// Shape gives the shape in one direction.
func (c Cross) Shape(direction int) Shape { return Shape(c >> (direction * 4 & 15) & 15) }

// With replaces the shape in one direction.
func (c Cross) With(direction int, s Shape) Cross {
	shift := direction * 4 & 15
	return c&^(15<<shift) | Cross(s)<<shift
}

// Kind is a Cross without regard to which line has which shape.
type Kind int

// Kinds is the number of ways to choose four shapes.
const Kinds = Kind(Shapes) * Kind(Shapes+1) * Kind(Shapes+2) * Kind(Shapes+3) / 24

// Kind numbers the sorted shapes in the combinatorial number system.
func (c Cross) Kind() Kind {
	s0, s1, s2, s3 := Kind(c.Shape(0)), Kind(c.Shape(1)), Kind(c.Shape(2)), Kind(c.Shape(3))
	s0, s1, s2, s3 = min(s0, s1), max(s0, s1), min(s2, s3), max(s2, s3)
	s0, s2, s1, s3 = min(s0, s2), max(s0, s2), min(s1, s3), max(s1, s3)
	s1, s2 = min(s1, s2), max(s1, s2)
	return s0 + s1*(s1+1)/2 + s2*(s2+1)*(s2+2)/6 + s3*(s3+1)*(s3+2)*(s3+3)/24
}

// Threat is how forcing a stone is.
type Threat uint8

// The threats, weakest first.
const (
	Quiet Threat = iota
	MakesThree
	MakesTwoThrees
	// MakesFour is a four and little else; MakesRichFour also builds on another line.
	MakesFour
	MakesRichFour
	MakesFourThree
	// Unstoppable leaves two points that make five.
	Unstoppable
	MakesFive
	Threats
)

// Legality is what the shapes alone tell of the renju fouls.
type Legality uint8

// The degrees of legality.
const (
	Legal Legality = iota
	// MaybeFoul has two open threes, and is a foul unless one proves false.
	MaybeFoul
	Foul
)

// Valid reports whether each direction holds a Shape. Not every 16-bit value does.
func (c Cross) Valid() bool { return max(c.Shape(0), c.Shape(1), c.Shape(2), c.Shape(3)) < Shapes }

// Classify gives the threat that a stone with these shapes makes and, for a colour that has fouls, how legal it is.
// A foul threatens nothing, and neither does a double three that may be one.
func (c Cross) Classify(hasFouls bool) (Threat, Legality) {
	var lines shapeCounts
	for direction := range Directions {
		lines[c.Shape(direction)]++
	}
	threat, legality := lines.threat(), Legal
	if hasFouls {
		legality = lines.legality()
	}
	if legality == Foul || legality == MaybeFoul && threat == MakesTwoThrees {
		threat = Quiet
	}
	return threat, legality
}

// shapeCounts is how many of a point's lines have each shape.
type shapeCounts [16]uint8

func (c *shapeCounts) openThrees() uint8 { return c[OpenThree] + c[WideThree] }

func (c *shapeCounts) fours() uint8 { return c[Four] + c[StraightFour] + 2*c[TwoFours] }

func (c *shapeCounts) threat() Threat {
	switch {
	case c[Five] > 0:
		return MakesFive
	case c[StraightFour] > 0 || c.fours() > 1:
		return Unstoppable
	case c[Four] > 0 && c.openThrees() > 0:
		return MakesFourThree
	case c[Four] > 0 && c[Three]+c[WideTwo]+c[FairTwo]+c[OpenTwo] > 0:
		return MakesRichFour
	case c[Four] > 0:
		return MakesFour
	case c.openThrees() > 1:
		return MakesTwoThrees
	case c.openThrees() > 0:
		return MakesThree
	default:
		return Quiet
	}
}

func (c *shapeCounts) legality() Legality {
	switch {
	case c[Five] > 0:
		return Legal
	case c[Overline] > 0 || c.fours() > 1:
		return Foul
	case c.openThrees() > 1:
		return MaybeFoul
	default:
		return Legal
	}
}
