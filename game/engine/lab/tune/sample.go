package tune

import (
	"slices"

	"xobot/game"
	"xobot/game/engine/internal/eval"
	"xobot/game/engine/internal/position"
	"xobot/game/engine/lab/selfplay"
)

// index is a weight's place among both colours' weights.
type index uint16

const indices = 2 * int(eval.Features)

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

func describe(p *position.Position, lesson selfplay.Lesson) sample {
	us, them := p.Side(), p.Side().Other()
	of := func(side position.Side, feature eval.Feature) index {
		if eval.ColoursDiffer(p.Rule()) && side == position.White {
			feature += eval.Features
		}
		return index(feature)
	}
	s := sample{chance: lesson.Chance}

	counts := map[index]int16{of(us, eval.ThreatSetOf(p.ThreatSet())): 1}
	for point := range p.Empty().All() {
		counts[of(us, eval.ValueOf(p.Cross(us, point).Kind(), eval.Moving))]++
		counts[of(them, eval.ValueOf(p.Cross(them, point).Kind(), eval.Waiting))]--
	}
	s.terms = make([]term, 0, len(counts))
	for i, count := range counts {
		s.terms = append(s.terms, term{i, count})
	}
	slices.SortFunc(s.terms, func(a, b term) int { return int(a.index) - int(b.index) })

	threatened := p.HasUnstoppable(them)
	choiceAt := func(point game.Point) choice {
		return choice{
			of(us, eval.PolicyOf(p.Cross(us, point).Kind(), eval.Moving)),
			of(them, eval.PolicyOf(p.Cross(them, point).Kind(), eval.Waiting)),
			of(us, eval.MoveThreatOf(p.Threat(us, point), threatened)),
			of(us, eval.DistanceOf(0, p.DistanceFrom(0, point))),
			of(us, eval.DistanceOf(1, p.DistanceFrom(1, point))),
		}
	}
	if !lesson.Lost {
		s.choices = []choice{choiceAt(lesson.Best)}
		for point := range p.Choices(threatened).All() {
			if point != lesson.Best {
				s.choices = append(s.choices, choiceAt(point))
			}
		}
		s.choices = slices.Clone(s.choices)
	}
	return s
}
