package position

import (
	"xobot/game"
	"xobot/game/engine/internal/pattern"
)

// Fours gives the points at which a side makes a four that can be blocked. Some may be fouls.
func (p *Position) Fours(side Side) Set {
	threats := &p.now.threats[side&1]
	return threats[pattern.MakesFour].Or(threats[pattern.MakesRichFour]).Or(threats[pattern.MakesFourThree])
}

// HasUnstoppable reports whether a side has a legal move that leaves it two ways to make five.
func (p *Position) HasUnstoppable(side Side) bool {
	if p.Count(side, pattern.Unstoppable) == 0 {
		return false
	}
	for point := range p.Points(side, pattern.Unstoppable).All() {
		if !p.Forbidden(side, point) {
			return true
		}
	}
	return false
}

// Defences gives the points at which one stone spoils all of an attacker's unstoppable moves.
func (p *Position) Defences(attacker Side) Set {
	defences := p.now.empty
	for point := range p.Points(attacker, pattern.Unstoppable).All() {
		if !p.Forbidden(attacker, point) {
			defences = defences.And(p.spoilers(attacker, point))
		}
	}
	return defences
}

func (p *Position) spoilers(attacker Side, point game.Point) Set {
	var spoilers Set
	spoilers.add(point)
	cross := p.Cross(attacker, point)
	for direction := range pattern.Directions {
		if cross.Shape(direction) < pattern.Four {
			continue
		}
		window := p.window(point, direction)
		for offset := 1 - pattern.Reach; offset < pattern.Reach; offset++ {
			if shift := 2 * (pattern.Reach + offset); offset != 0 && window>>shift&3 == 0 {
				blocked := pattern.Cross(p.shapes.Shapes(window|pattern.Edge<<shift) >> (16 * attacker)).Shape(0)
				if p.pointTables[attacker&1].Worths[cross.With(direction, blocked)].Threat() != pattern.Unstoppable {
					spoilers.add(game.Point(int(point) + offset*steps[direction]))
				}
			}
		}
	}
	return spoilers
}

// Choices gives the moves worth a look: the defences and own fours if threatened, else the points Near.
func (p *Position) Choices(threatened bool) Set {
	if threatened {
		return p.Defences(p.Side().Other()).Or(p.Fours(p.Side()))
	}
	return p.Near()
}
