package learn

import (
	"context"
	"time"

	"xobot/game"
	"xobot/game/engine/solve"
)

const (
	// A glance bounds each of the solver's searches. Only what that leaves open, after a detour, is given and charged a longLook.
	glance, longLook = 100 * time.Millisecond, time.Second
	// mostSearches is how many a move can take.
	mostSearches = 3
)

// judge asks the solver about the moves of a lesson.
type judge struct {
	solver *solve.Solver
	limits solve.Limits
}

// verdict is what comes of a move. Its line begins with that move, and may end in a point that is forbidden to Black.
type verdict struct {
	state state
	line  []game.Point
}

// move judges a stone on an empty point.
func (j judge) move(ctx context.Context, l *lesson, p solve.Position, move game.Point) verdict {
	alone := []game.Point{move}
	switch {
	case p.Rule.Foul(&p.Board, move, p.Attacker) != game.NoFoul:
		return verdict{fouled, alone}
	case p.Rule.WinningLine(&p.Board, move, p.Attacker) != nil:
		return verdict{passed, alone}
	}
	if counter := j.win(ctx, after(p, move)); counter != nil {
		return verdict{lost, append(alone, counter...)}
	}
	if l.defends {
		return verdict{passed, alone}
	}
	tried := j.solver.Try(ctx, p, move, j.limits)
	answered := []game.Point{move, tried.Defence}
	switch {
	case tried.Wins && tried.Rest.Moves <= 1:
		// A four that cannot be stopped ends the lesson, and the rest is played out.
		return verdict{passed, append(answered, tried.Rest.Line...)}
	case tried.Wins:
		return verdict{playing, answered}
	case !tried.Refuted:
		return verdict{unproved, alone}
	case tried.HasDefence:
		return verdict{stopped, answered}
	}
	// The move threatens nothing, so the opponent has time to take the point that would have won.
	if key, found := j.hint(ctx, l, p); found {
		return verdict{stopped, append(alone, key)}
	}
	return verdict{unproved, alone}
}

// win gives the forced win of the colour to move, or nil if none is found.
func (j judge) win(ctx context.Context, p solve.Position) []game.Point {
	win, _ := j.solver.Solve(ctx, p, j.limits)
	return win.Line
}

// hint gives a move that the lesson accepts.
func (j judge) hint(ctx context.Context, l *lesson, p solve.Position) (game.Point, bool) {
	if l.defends {
		// The point that the opponent wants is the one to take.
		p.Attacker = p.Attacker.Other()
	}
	if line := j.win(ctx, p); line != nil {
		return line[0], true
	}
	return 0, false
}
