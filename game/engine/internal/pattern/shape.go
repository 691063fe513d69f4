// Package pattern says what a stone on an empty point would make: on each of its four lines (a Shape), and on all of
// them together (a Cross, and its Threat).
package pattern

// Shape is what a stone makes on one line, counting only fives that would pass through it.
type Shape uint8

// The shapes, weakest first. An open shape can grow into a straight four; a plain one only into a four.
const (
	// Dead is a line with no room for five.
	Dead Shape = iota
	// Overline is six or more where that does not win.
	Overline
	One
	OpenOne
	Two
	OpenTwo
	// FairTwo is an open two with three ways to become an open three, and WideTwo one with more.
	FairTwo
	WideTwo
	Three
	OpenThree
	// WideThree is an open three with two ways to become a straight four.
	WideThree
	Four
	// TwoFours is two fours on one line, such as X.XXX.X.
	TwoFours
	StraightFour
	Five
	// Shapes is their number.
	Shapes
)

// IsOpenThree reports whether one more stone makes a straight four.
func (s Shape) IsOpenThree() bool { return s == OpenThree || s == WideThree }

// Reach is how far along a line a shape looks: four points to make the five, and one to rule out a six.
const Reach = 5

const five = 5

// key is the ten points around a point on one line, as one colour sees them, each a digit in base three:
// 0 for an empty one, own or blocked.
type key uint16

// The edge of the board blocks as the other colour does.
const (
	own     key = 1
	blocked key = 2

	keyCount = 59049 // 3 to the power 2*Reach
)

type shapes [keyCount]Shape

// newShapes works from the fullest lines to the emptiest, since a shape is defined by what one more stone
// makes of it, and one more stone always gives a greater key.
func newShapes(overlineWins bool) *shapes {
	all := new(shapes)
	for k := keyCount - 1; k >= 0; k-- {
		var digits [2 * Reach]key
		var next [Shapes]uint8
		for i, rest, place := 0, k, 1; i < len(digits); i, rest, place = i+1, rest/3, place*3 {
			digits[i] = key(rest % 3)
			if digits[i] == 0 {
				next[all[k+place]]++
			}
		}
		all[k] = classify(runLength(&digits), &next, overlineWins)
	}
	return all
}

func runLength(digits *[2 * Reach]key) int {
	run := 1
	for i := Reach - 1; i >= 0 && digits[i] == own; i-- {
		run++
	}
	for i := Reach; i < len(digits) && digits[i] == own; i++ {
		run++
	}
	return run
}

// classify names a line from its unbroken run and from how many ways it has to become each shape.
func classify(run int, next *[Shapes]uint8, overlineWins bool) Shape {
	openThrees := next[OpenThree] + next[WideThree]
	switch {
	case run == five || run > five && overlineWins:
		return Five
	case run > five:
		return Overline
	case next[Five] > 1 && run == five-1:
		return StraightFour
	case next[Five] > 1:
		return TwoFours
	case next[Five] == 1:
		return Four
	case next[StraightFour] > 1:
		return WideThree
	case next[StraightFour] > 0:
		return OpenThree
	case next[Four]+next[TwoFours] > 0:
		return Three
	case openThrees > 3:
		return WideTwo
	case openThrees == 3:
		return FairTwo
	case openThrees > 0:
		return OpenTwo
	case next[Three] > 0:
		return Two
	case next[OpenTwo]+next[FairTwo]+next[WideTwo] > 0:
		return OpenOne
	case next[Two] > 0:
		return One
	default:
		return Dead
	}
}
