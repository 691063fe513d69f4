//go:build !amd64

package position

import "xobot/game"

func (p *Position) updateCrosses(point game.Point) uint { return updateCrossesPortably(p, point) }
