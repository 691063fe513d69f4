// Package eval is Xobot's evaluation: two linear models over the shapes of package pattern, and their fitted weights.
// The value model scores a position, and the policy model says how likely each move is to be best. Package position
// keeps their inputs up to date from move to move.
package eval

import "xobot/game/engine/internal/pattern"

// MaxScore keeps every evaluation far from the score of a forced result.
const MaxScore = 20 * ScoreScale

// Worth is what an empty point is worth to one colour in each Role, and the threat that a stone there makes. The three share a
// word, so that a move updates a sum of them in one step, and that sum has the totals of the values.
type Worth int64

// The places of the values, above room for the sum of all points' threats.
const (
	movingShift  = 12
	waitingShift = 38
)

func worthOf(moving, waiting int16, threat pattern.Threat) Worth {
	return Worth(waiting)<<waitingShift + Worth(moving)<<movingShift + Worth(threat)
}

// Threat means nothing for a sum.
func (w Worth) Threat() pattern.Threat { return pattern.Threat(w & 7) }

func (w Worth) moving() int32 {
	return int32(w << (64 - waitingShift) >> (64 - waitingShift + movingShift))
}

// waiting rounds, to give back what a negative value below it has borrowed.
func (w Worth) waiting() int32 { return int32((w + 1<<(waitingShift-1)) >> waitingShift) }

// ThreatCounts is the number of empty points at which one colour would make each threat.
type ThreatCounts [pattern.Threats]uint8

// ThreatSet gives the threats that the side to move and its opponent could make next, a bit for each kind.
func ThreatSet(us, them *ThreatCounts) int {
	bit := func(count uint8) int { return (int(count) + 255) >> 8 } // 1 unless count is 0, without a branch
	return bit(us[pattern.MakesThree]) | bit(us[pattern.MakesTwoThrees])<<1 |
		bit(us[pattern.MakesFour]|us[pattern.MakesRichFour])<<2 | bit(us[pattern.MakesFourThree])<<3 |
		bit(them[pattern.MakesThree])<<4 | bit(them[pattern.MakesTwoThrees])<<5 |
		bit(them[pattern.MakesFour]|them[pattern.MakesRichFour])<<6 | bit(them[pattern.MakesFourThree])<<7 |
		bit(them[pattern.Unstoppable])<<8
}

// Evaluate estimates the log-odds that the side to move wins, times ScoreScale. The weights are that side's, and
// us and them are the sums over the empty points.
func (w *SideWeights) Evaluate(us, them Worth, threatSet int) int {
	sum := us.moving() - them.waiting() + int32(w[ThreatSetOf(threatSet)])
	return min(max(int(sum)/(ValueScale/ScoreScale), -MaxScore), MaxScore)
}

// Policy scores the moves of one position.
type Policy struct {
	byThreat          *[pattern.Threats]int16
	byLast, byEarlier *[Distances]int16
}

// Policy gives the policy model of the side to move, whose weights these are. threatened says whether the opponent
// has an open three or a double four to come.
func (w *SideWeights) Policy(threatened bool) Policy {
	return Policy{
		byThreat:  (*[pattern.Threats]int16)(w[MoveThreatOf(0, threatened):]),
		byLast:    (*[Distances]int16)(w[DistanceOf(0, 0):]),
		byEarlier: (*[Distances]int16)(w[DistanceOf(1, 0):]),
	}
}

// Score estimates the log-odds that a move is best, times PolicyScale. It takes what each side would make on the
// point, and the point's distances from the last stone and the one before, as DistanceOf takes them.
func (p Policy) Score(ours, theirs *PointInfo, fromLast, fromEarlier uint8) int16 {
	return ours.Policy[Moving] + theirs.Policy[Waiting] + p.byThreat[ours.Threat&7] + p.byLast[fromLast] + p.byEarlier[fromEarlier]
}
