package position

import (
	"iter"
	"math/bits"

	"xobot/game"
)

// Set is a set of points.
type Set [4]uint64

// Has reports whether p is in the set.
func (s *Set) Has(p game.Point) bool { return s[p>>6]>>(p&63)&1 != 0 }

func (s *Set) add(p game.Point)  { s[p>>6] |= 1 << (p & 63) }
func (s *Set) flip(p game.Point) { s[p>>6] ^= 1 << (p & 63) }

// Or gives the union.
func (s Set) Or(t Set) Set { return Set{s[0] | t[0], s[1] | t[1], s[2] | t[2], s[3] | t[3]} }

// Include is Or in place. It is faster where it is called often, because no Set is copied just after it was written.
func (s *Set) Include(t *Set) { s[0], s[1], s[2], s[3] = s[0]|t[0], s[1]|t[1], s[2]|t[2], s[3]|t[3] }

// And gives the intersection.
func (s Set) And(t Set) Set { return Set{s[0] & t[0], s[1] & t[1], s[2] & t[2], s[3] & t[3]} }

// Len counts the points.
func (s *Set) Len() int {
	return bits.OnesCount64(s[0]) + bits.OnesCount64(s[1]) + bits.OnesCount64(s[2]) + bits.OnesCount64(s[3])
}

// First gives the lowest point of a set that is not empty.
func (s Set) First() game.Point {
	word := 0
	for s[word] == 0 {
		word++
	}
	return game.Point(word<<6 | bits.TrailingZeros64(s[word]))
}

// All yields the points in order.
func (s Set) All() iter.Seq[game.Point] {
	return func(yield func(game.Point) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(game.Point(i<<6 | bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}
