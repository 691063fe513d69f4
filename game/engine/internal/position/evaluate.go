package position

import (
	"math/bits"

	"xobot/game"
	"xobot/game/engine/internal/eval"
)

// Evaluate estimates the log-odds that the side to move wins, times eval.ScoreScale.
func (p *Position) Evaluate() int {
	f, us := p.now, p.now.side&1
	return p.tables.Weights[us].Evaluate(f.values[us], f.values[us^1], p.ThreatSet())
}

// ThreatSet gives the position's eval.ThreatSet.
func (p *Position) ThreatSet() int {
	return eval.ThreatSet(&p.now.counts[p.now.side&1], &p.now.counts[p.now.side&1^1])
}

// Policy writes into scores, for each of some points, the log-odds that it is the best move, times eval.PolicyScale.
// threatened says whether the opponent HasUnstoppable.
func (p *Position) Policy(points Set, threatened bool, scores *[slots]int16) {
	f, us := p.now, p.now.side&1
	policy, ours, theirs := p.tables.Weights[us].Policy(threatened), &p.pointTables[us].Infos, &p.pointTables[us^1].Infos
	fromLast, fromEarlier, turn := &p.distances[f.recent[0]], &p.distances[f.recent[1]], 16*int(us)
	for i, word := range points {
		for ; word != 0; word &= word - 1 {
			point := uint8(i<<6 | bits.TrailingZeros64(word))
			crosses := bits.RotateLeft32(f.crosses[point], turn)
			scores[point] = policy.Score(&ours[uint16(crosses)], &theirs[crosses>>16], fromLast[point], fromEarlier[point])
		}
	}
}

// DistanceFrom gives what eval.DistanceOf takes, for a point and a Recent stone.
func (p *Position) DistanceFrom(age int, point game.Point) int {
	return int(p.distances[p.Recent(age)][point])
}
