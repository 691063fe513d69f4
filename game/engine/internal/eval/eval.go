// Package eval is Xobot's evaluation: two linear models over the shapes of package pattern, and their fitted weights.
// The value model scores a position, and the policy model says how likely each move is to be best. Package position
// keeps their inputs up to date from move to move.
package eval

import "xobot/game/engine/internal/pattern"

// maxScore keeps every evaluation far from the score of a forced result.
const maxScore = 20 * ScoreScale

// ValueSums is the total of PointInfo.Value over the empty points, for one colour, by Role.
type ValueSums [2]int32

// Update accounts for an empty point whose PointInfo has changed.
func (s *ValueSums) Update(was, now *PointInfo) {
	s[Moving] += int32(now.Value[Moving]) - int32(was.Value[Moving])
	s[Waiting] += int32(now.Value[Waiting]) - int32(was.Value[Waiting])
}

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

// Evaluate estimates the log-odds that the side to move wins, times ScoreScale. The weights are that side's.
func (w *SideWeights) Evaluate(us, them *ValueSums, threatSet int) int {
	sum := us[Moving] - them[Waiting] + int32(w[ThreatSetOf(threatSet)])
	return min(max(int(sum)/(ValueScale/ScoreScale), -maxScore), maxScore)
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
