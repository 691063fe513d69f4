package puzzle

import (
	"context"
	"time"

	"xobot/bot/internal/desk"
	"xobot/bot/internal/think"
	"xobot/game"
	"xobot/game/engine/solve"
)

const (
	// Most moves are decided at a glance. Only the others are charged to the study budget at the full time.
	glance      = 100 * time.Millisecond
	judgingTime = 800 * time.Millisecond
	// counterTime is for the defender's own win, after a wrong move.
	counterTime = 20 * time.Millisecond
)

// judgement is what the solver makes of a move.
type judgement struct {
	move game.Point
	solve.Verdict
	// counter is the defender's own win after the move, if it has one by fours.
	counter []game.Point
}

func judge(ctx context.Context, tools *think.Tools, p solve.Position, move game.Point, allowed time.Duration) judgement {
	j := judgement{move: move, Verdict: tools.Solver.Try(ctx, p, move, desk.Limits(tools, allowed))}
	if !j.Wins {
		limits := desk.Limits(tools, counterTime)
		p.Board[move], p.Attacker, limits.OnlyFours = p.Attacker, p.Attacker.Other(), true
		counter, _ := tools.Solver.Solve(ctx, p, limits)
		j.counter = counter.Line
	}
	return j
}

func (j judgement) state() state {
	switch {
	case j.Wins && j.Done:
		return solved
	case j.Wins:
		return solving
	case j.counter != nil:
		return punished
	case j.Refuted:
		return refuted
	default:
		return undecided
	}
}

// shown gives the move with what follows it, which may end in a block that is forbidden.
func (j judgement) shown() []game.Point {
	if j.counter == nil && (j.HasDefence || j.ByFoul) {
		return []game.Point{j.move, j.Defence}
	}
	return append([]game.Point{j.move}, j.counter...)
}
