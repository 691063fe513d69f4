package netfit

import (
	"slices"

	"xobot/game"
	"xobot/game/engine/internal/eval"
	"xobot/game/engine/internal/network"
	"xobot/game/engine/internal/position"
	"xobot/game/engine/lab/selfplay"
)

// sample is a position as the network sees it, with what it should have said.
type sample struct {
	// stones has the mover's and the opponent's.
	stones [2]position.Set
	facts  network.Facts
	head   int
	// chance is that of the side to move winning.
	chance float32
	// choices has the best move first. It is empty if all of them lose.
	choices []choice
}

// choice is a move, with the linear policy's score.
type choice struct {
	point game.Point
	score int16
}

// headOf numbers the heads that are trained. Where the colours do not differ, Black's serves both.
func headOf(rule game.Rule, side position.Side) int {
	if !eval.ColoursDiffer(rule) {
		side = position.Black
	}
	return 2*slices.Index(game.Rules(), rule) + int(side)
}

// appendSamples replays a game on p.
func appendSamples(samples []sample, p *position.Position, g *selfplay.Game) []sample {
	var scores [256]int16
	for lesson := range g.Lessons(p) {
		us := p.Side()
		s := sample{stones: [2]position.Set{*p.Stones(us), *p.Stones(us.Other())}, head: headOf(g.Rule, us), chance: lesson.Chance}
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
