package netfit

import (
	"xobot/game"
	"xobot/game/engine/internal/network"
	"xobot/game/engine/internal/position"
	"xobot/game/engine/internal/search"
	"xobot/game/engine/lab/selfplay"
)

// sample is a position as the network sees it, with what it should have said.
type sample struct {
	// stones has the mover's and the opponent's.
	stones [2]position.Set
	facts  network.Facts
	head   int
	// chance is that of the side to move winning. It is learned only if needsValue.
	chance     float32
	needsValue bool
	// choices has the best move first. It is empty if all of them lose.
	choices []choice
}

// choice is a move, with the linear policy's score.
type choice struct {
	point game.Point
	score int16
}

// replayer goes through games, one at a time.
type replayer struct {
	position position.Position
	searcher search.Searcher
}

// needsValue reports whether the value matters in the position of a lesson. It does not where the mover wins by fours: a search
// finds those wins by itself, and a network that has to see them too judges the quiet positions worse.
func (r *replayer) needsValue(lesson selfplay.Lesson) bool {
	// Only a position that the game's own search took for won is worth looking at.
	const won = 0.9999
	return lesson.Chance < won || !r.searcher.HasWinByFours(&r.position)
}

func (r *replayer) appendSamples(samples []sample, g *selfplay.Game) []sample {
	var scores [256]int16
	p := &r.position
	for lesson := range g.Lessons(p) {
		us := p.Side()
		s := sample{
			stones: [2]position.Set{*p.Stones(us), *p.Stones(us.Other())}, head: network.SituationOf(p).HeadIndex(),
			chance: lesson.Chance, needsValue: r.needsValue(lesson),
		}
		s.facts.Read(p)
		if !lesson.Lost {
			s.choices = bestFirst(scoreChoices(p, lesson.Best, &scores), lesson.Best, &scores)
		}
		samples = append(samples, s)
	}
	return samples
}

// scoreChoices gives the moves that a search would rank, and the best one, with the linear policy's scores.
func scoreChoices(p *position.Position, best game.Point, scores *[256]int16) position.Set {
	threatened := p.HasUnstoppable(p.Side().Other())
	points := p.Choices(threatened)
	points.Add(best)
	p.Policy(points, threatened, scores)
	return points
}

func bestFirst(points position.Set, best game.Point, scores *[256]int16) []choice {
	choices := append(make([]choice, 0, points.Len()), choice{best, scores[best]})
	points.Remove(best)
	for point := range points.All() {
		choices = append(choices, choice{point, scores[point]})
	}
	return choices
}
