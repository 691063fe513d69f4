package position

import (
	"golang.org/x/sys/cpu"

	"xobot/game"
)

var hasBMI2 = cpu.X86.HasBMI1 && cpu.X86.HasBMI2

func (p *Position) updateCrosses(point game.Point) uint {
	if hasBMI2 {
		return updateCrossesBMI2(p, point)
	}
	return updateCrossesPortably(p, point)
}

//go:noescape
func updateCrossesBMI2(p *Position, point game.Point) (count uint)
