package network

import (
	"xobot/game/engine/internal/pattern"
	"xobot/game/engine/internal/position"
)

// FactCount leaves room for two more.
const FactCount = 16

// Facts are what a Head is told of a position beside its features, in units of ActivationScale: how many points make each
// threat for either side, the number of stones, and the linear model's score.
type Facts [FactCount]int16

const (
	threatKinds = int(pattern.Unstoppable - pattern.Quiet)
	stonesFact  = 2 * threatKinds
	scoreFact   = stonesFact + 1
	// mostThreats is where a count is cut off.
	mostThreats = 8
)

// Read takes them from a position.
func (f *Facts) Read(p *position.Position) {
	us := p.Side()
	for i := range threatKinds {
		threat := pattern.MakesThree + pattern.Threat(i)
		f[i] = int16(min(p.Count(us, threat), mostThreats)) * (ActivationScale / 4)
		f[threatKinds+i] = int16(min(p.Count(us.Other(), threat), mostThreats)) * (ActivationScale / 4)
	}
	f[stonesFact] = int16(p.Stones(us).Len()+p.Stones(us.Other()).Len()) * (ActivationScale / 32)
	f[scoreFact] = int16(p.Evaluate())
}

// Score gives the linear model's.
func (f *Facts) Score() int { return int(f[scoreFact]) }
