package puzzles

import (
	"math"
	"sync"

	"xobot/game/engine/internal/pattern"
	"xobot/game/engine/internal/position"
	"xobot/game/engine/solve"
)

// These are set by judgement: nobody's results went into them.
const (
	easiest = 800
	hardest = 2200

	baseRating = 710
	// perMove is for each move that has to be foreseen, and perDoubling for each doubling of the forcing
	// moves that it has to be picked from.
	perMove     = 25
	perDoubling = 42
	// A three leaves the defender a choice; a quiet move and a foul are easily overlooked.
	perThree     = 70
	perQuietMove = 180
	forFoul      = 120
)

var boards = sync.Pool{New: func() any { return new(position.Position) }}

// rate guesses how hard a win is to see, from the choices along its line.
func rate(puzzle Puzzle, win solve.Win) int {
	p := boards.Get().(*position.Position)
	defer boards.Put(p)
	p.Load(puzzle.Rule, puzzle.Moves, puzzle.Position().Attacker)
	rating, us := float64(baseRating), p.Side()
	if win.ByFoul {
		rating += forFoul
	}
	for _, point := range win.Line {
		// A block, a straight four and a five find themselves.
		threat := p.Threat(us, point)
		if p.Side() == us && threat < pattern.Unstoppable && p.Count(us.Other(), pattern.MakesFive) == 0 {
			rating += perMove + perDoubling*math.Log2(float64(max(choices(p, win.Kind), 1)))
			if threat == pattern.Quiet {
				rating += perQuietMove
			} else if threat < pattern.MakesFour {
				rating += perThree
			}
		}
		p.Play(point)
	}
	return min(max(int(math.Round(rating/10))*10, easiest), hardest)
}

// choices counts the forcing moves of the side to move.
func choices(p *position.Position, kind solve.Kind) int {
	threat, count := pattern.MakesFour, 0
	if kind == solve.VCT {
		threat = pattern.MakesThree
	}
	for ; threat < pattern.MakesFive; threat++ {
		count += p.Count(p.Side(), threat)
	}
	return count
}
