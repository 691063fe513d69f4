package tune

import (
	"math"
	"slices"

	"xobot/game"
	"xobot/game/engine/internal/pattern"
	"xobot/game/engine/internal/position"
	"xobot/game/engine/internal/search"
)

// index is a weight's place among both colours' weights.
type index uint16

const indices = 2 * int(pattern.Features)

// term is a feature of a position, and how often it has it; negative for the side that waits.
type term struct {
	index index
	count int16
}

// choice is the features of a move.
type choice [5]index

// sample is a position as the two models see it, with what they should have said.
type sample struct {
	terms []term
	// chance is that of the side to move winning.
	chance float32
	// choices has the best move first. It is empty if all of them lose.
	choices []choice
}

// describe gives nothing for a position that a search never evaluates, because a move is forced.
func describe(p *position.Position, rule game.Rule, result search.Result) (sample, bool) {
	us, them := p.Side(), p.Side().Other()
	if p.Count(us, pattern.MakesFive)+p.Count(them, pattern.MakesFive) > 0 || p.HasUnstoppable(us) {
		return sample{}, false
	}
	of := func(side position.Side, feature pattern.Feature) index {
		if pattern.ColoursDiffer(rule) && side == position.White {
			feature += pattern.Features
		}
		return index(feature)
	}
	s := sample{chance: float32(sigmoid(float64(result.Score) / pattern.ScoreScale))}

	counts := map[index]int16{of(us, pattern.TensionOf(p.Tension())): 1}
	for point := range p.Empty().All() {
		counts[of(us, pattern.ValueOf(p.Cross(us, point).Kind(), pattern.Moving))]++
		counts[of(them, pattern.ValueOf(p.Cross(them, point).Kind(), pattern.Waiting))]--
	}
	s.terms = make([]term, 0, len(counts))
	for i, count := range counts {
		s.terms = append(s.terms, term{i, count})
	}
	slices.SortFunc(s.terms, func(a, b term) int { return int(a.index) - int(b.index) })

	threatened := p.HasUnstoppable(them)
	choiceAt := func(point game.Point) choice {
		return choice{
			of(us, pattern.PromiseOf(p.Cross(us, point).Kind(), pattern.Moving)),
			of(them, pattern.PromiseOf(p.Cross(them, point).Kind(), pattern.Waiting)),
			of(us, pattern.AnswerOf(p.Threat(us, point), threatened)),
			of(us, pattern.DistanceOf(0, p.DistanceFrom(0, point))),
			of(us, pattern.DistanceOf(1, p.DistanceFrom(1, point))),
		}
	}
	if result.Score > 0 || !search.Decided(result.Score) {
		s.choices = []choice{choiceAt(result.Point)}
		for point := range p.Choices(threatened).All() {
			if point != result.Point {
				s.choices = append(s.choices, choiceAt(point))
			}
		}
		s.choices = slices.Clone(s.choices)
	}
	return s, true
}

func sigmoid(x float64) float64 { return 1 / (1 + math.Exp(-x)) }
