package position

import (
	"math/bits"

	"xobot/game"
	"xobot/game/engine/internal/eval"
	"xobot/game/engine/internal/pattern"
)

// crossChange is an empty point whose crosses a stone has changed. put_amd64.s takes its size to be 12 bytes.
type crossChange struct {
	was, now uint32
	point    game.Point
}

// put plays a side's stone, whoever is to move, and tells the empty points in line with it.
func (p *Position) put(side Side, point game.Point) {
	p.push(side)
	p.updatePoint(Black, point, p.worth(Black, point), 0)
	p.updatePoint(White, point, p.worth(White, point), 0)
	p.occupy(side, point)
	p.flipLines(side, point)

	f := p.now
	black, white := &p.pointTables[Black].Worths, &p.pointTables[White].Worths
	blackSum, whiteSum := f.values[Black], f.values[White]
	for _, c := range p.changes[:p.updateCrosses(point)] {
		b0, b1, w0, w1 := black[uint16(c.was)], black[uint16(c.now)], white[c.was>>16], white[c.now>>16]
		blackSum, whiteSum = blackSum+b1-b0, whiteSum+w1-w0
		if ((b0 ^ b1) | (w0 ^ w1)).Threat() != 0 {
			f.changeThreat(Black, c.point, b0.Threat(), b1.Threat())
			f.changeThreat(White, c.point, w0.Threat(), w1.Threat())
		}
	}
	f.values = [2]eval.Worth{blackSum, whiteSum}
}

// updateCrossesPortably gives the empty points in line with a new stone their crosses. It lists those that differ in p.changes,
// and counts them. Much of a search's time is spent here, so some processors have a version in assembly.
func updateCrossesPortably(p *Position, point game.Point) (count uint) {
	f := p.now
	for direction, at := range &p.places[point] {
		// around is the stone's Window. Shifted by a point's place in that, wide is that point's.
		line, nibble := p.lines[at.line%lineSlots], uint(4*direction)&15
		around, wide := line>>(at.shift&63), line<<(2*pattern.Reach)>>(at.shift&63)
		neighbours, others := &p.neighbours[point][direction], ^(uint32(firstDirection) << nibble)
		for gaps := uint32(^(around | around>>1) & lowBitOfEachPoint); gaps != 0; gaps &= gaps - 1 {
			offset := bits.TrailingZeros32(gaps) & 31
			q := neighbours[offset>>1]
			was := f.crosses[q]
			now := (was&others | p.shapes.Shapes(wide>>offset)<<nibble) &^ p.hidden[q]
			f.crosses[q], p.changes[count&63] = now, crossChange{was, now, q}
			if was != now {
				count++
			}
		}
	}
	return count
}

const (
	lowBitOfEachPoint = 0x15_5555
	// firstDirection has the bits of both colours' crosses for direction 0.
	firstDirection = 0x000f_000f
)

// updatePoint updates the sums and threat sets when an empty point's Worth has changed.
func (p *Position) updatePoint(side Side, point game.Point, was, now eval.Worth) {
	f := p.now
	f.values[side&1] += now - was
	f.changeThreat(side, point, was.Threat(), now.Threat())
}

func (f *frame) changeThreat(side Side, point game.Point, was, now pattern.Threat) {
	f.threats[side&1][was&7].flip(point)
	f.threats[side&1][now&7].flip(point)
	f.counts[side&1][was&7]--
	f.counts[side&1][now&7]++
}
