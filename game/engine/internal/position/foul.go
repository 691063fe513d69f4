package position

import (
	"xobot/game"
	"xobot/game/engine/internal/pattern"
)

// HasFouls reports whether any point can be forbidden to a side.
func (p *Position) HasFouls(side Side) bool { return p.fouls && side == Black }

// Forbidden reports whether a side's stone on an empty point would be a foul. It agrees with
// game.Board.Foul, false threes to any depth included.
func (p *Position) Forbidden(side Side, point game.Point) bool {
	legality := p.info(side, point).Legality
	return legality != pattern.Legal && (legality == pattern.Foul || p.hasTwoRealThrees(point))
}

func (p *Position) hasTwoRealThrees(point game.Point) bool {
	cross, threes := p.Cross(Black, point), 0
	p.put(Black, point)
	for direction := 0; direction < pattern.Directions && threes < 2; direction++ {
		if cross.Shape(direction).IsOpenThree() && (p.extends(point, direction, 1) || p.extends(point, direction, -1)) {
			threes++
		}
	}
	p.Undo()
	return threes == 2
}

// extends reports whether the first gap on one side of a black stone makes a straight four that counts.
func (p *Position) extends(stone game.Point, direction, way int) bool {
	window, offset := p.window(stone, direction), way
	at := func() pattern.Window { return window >> (2 * (pattern.Reach + offset)) & 3 }
	for at() == pattern.BlackStone {
		offset += way
	}
	gap := game.Point(int(stone) + offset*steps[direction])
	return at() == 0 &&
		p.Shape(Black, gap, direction) == pattern.StraightFour &&
		p.Threat(Black, gap) != pattern.MakesFive &&
		!p.Forbidden(Black, gap)
}
