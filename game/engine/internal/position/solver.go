package position

import (
	"xobot/game"
	"xobot/game/engine/internal/pattern"
)

// Add puts a point in the set.
func (s *Set) Add(p game.Point) { s.add(p) }

// Remove takes a point out of the set.
func (s *Set) Remove(p game.Point) { s[p>>6] &^= 1 << (p & 63) }

// HashAfter gives what Hash would be after Play.
func (p *Position) HashAfter(point game.Point) uint64 {
	return p.now.hash ^ p.hashes[point][p.now.side&1] ^ whiteToMove
}

// Strongest gives the greatest shape that a side's stone on an empty point would make, foul or not.
func (p *Position) Strongest(side Side, point game.Point) pattern.Shape {
	cross := p.Cross(side, point)
	return max(cross.Shape(0), cross.Shape(1), cross.Shape(2), cross.Shape(3))
}

// MaybeFoul reports whether it takes the test for false threes to tell if a side may play on an empty point.
func (p *Position) MaybeFoul(side Side, point game.Point) bool {
	return p.info(side, point).Legality == pattern.MaybeFoul
}

// FoulChangers gives the points at which one stone of a side would change whether an empty point is
// forbidden to Black.
func (p *Position) FoulChangers(side Side, point game.Point) Set {
	var changers Set
	forbidden, candidates := p.Forbidden(Black, point), p.foulDependencies(point).And(p.now.empty)
	candidates.Remove(point)
	for q := range candidates.All() {
		p.put(side, q)
		if p.Forbidden(Black, point) != forbidden {
			changers.add(q)
		}
		p.Undo()
	}
	return changers
}

// foulDependencies gives the points that Forbidden can read for Black: those within reach on the point's lines
// and, if it has two open threes, those that it can read for the points that would extend them.
func (p *Position) foulDependencies(point game.Point) Set {
	var dependencies Set
	cross, maybeFoul := p.Cross(Black, point), p.MaybeFoul(Black, point)
	if maybeFoul {
		p.put(Black, point)
		defer p.Undo()
	}
	for direction := range pattern.Directions {
		for offset := -pattern.Reach; offset <= pattern.Reach; offset++ {
			q, onBoard := Shift(point, direction, offset)
			if !onBoard || !p.now.empty.Has(q) {
				continue
			}
			dependencies.add(q)
			if maybeFoul && cross.Shape(direction).IsOpenThree() && p.Shape(Black, q, direction) == pattern.StraightFour {
				dependencies = dependencies.Or(p.foulDependencies(q))
			}
		}
	}
	return dependencies
}
