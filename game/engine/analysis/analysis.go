// Package analysis answers "what are the best moves here, and by how much?".
package analysis

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"xobot/game"
	"xobot/game/engine/internal/position"
	"xobot/game/engine/internal/search"
	"xobot/game/engine/solve"
)

// MostLines is the most that a Job can ask for.
const MostLines = 8

// Job asks for the best moves of a position.
type Job struct {
	// Position has the side to move as its Attacker. An opening's zones and swaps play no part.
	Position solve.Position
	// Lines is how many moves are wanted, from 1 to MostLines.
	Lines int
	// Time is the longest that it thinks. It stops sooner if there is nothing more to find.
	Time time.Duration
	// Repeatable turns the Time into a budget of nodes, so that equal jobs give equal answers.
	Repeatable bool
	// Pause, if set, is called at least every few milliseconds. It may block, to let other work have the core.
	Pause func()
	// Report, if set, is given each result on the way to the last. It may keep them.
	Report func(Result)
}

// Result is what has been found so far.
type Result struct {
	// Lines has the best first. There are fewer than were asked for if there are no more moves worth a look, and none if there
	// is no legal point. Of moves that are mirror images of each other there is only one.
	Lines []Line
	// Depth is in plies.
	Depth, Nodes int
}

// Line is a move and the play that is expected to follow.
type Line struct {
	// Moves begins with the move, and goes on with the colours in turn. It is never empty, and each move is legal. If
	// Proved, it is the proof's longest line, and ends with the five, or with the four that Black is forbidden to block.
	Moves []game.Point
	// WinChance is the score that the side to move can expect, from 0 to 1, with a draw as a half. It is 0 or 1 only if Proved.
	WinChance float64
	// Proved is set if the solver's checker has accepted a forced win: the mover's if WinChance is 1, and the opponent's if 0.
	Proved bool
}

// Analyser does one Job at a time, in about 30 MB. The zero Analyser is ready. A job that is not Repeatable gains from the
// searches before it.
type Analyser struct {
	position position.Position
	searcher search.Searcher
	solver   solve.Solver
}

// nodeTime is what a node is taken to cost where nodes stand in for time.
const nodeTime = time.Microsecond

// Analyse thinks about a position that is still to be played in. However short the Time, it finishes the first depth. If ctx
// ends first, it soon returns what it has found, which may be nothing, with the context's error.
func (a *Analyser) Analyse(ctx context.Context, job Job) (Result, error) {
	if err := job.check(); err != nil {
		return Result{}, err
	}
	// The first job of a rule builds its tables and reads its network here, which is not thinking time.
	p := job.Position
	a.position.LoadBoard(p.Rule, &p.Board, p.Attacker)
	limits := search.Limits{
		Model: search.NeuralFor(p.Rule), Nodes: math.MaxInt, Depth: search.MaxDepth, Fours: search.MaxFours, Pause: job.Pause,
	}
	if job.Repeatable {
		limits.Nodes = int(min(int64(job.Time/nodeTime), math.MaxInt))
	} else {
		limits.Deadline, limits.Remember = time.Now().Add(job.Time), true
	}
	points := candidates(&a.position, &p.Board)
	if len(points) == 0 || ctx.Err() != nil {
		return Result{}, ctx.Err()
	}
	t := thinker{ctx: ctx, job: job, solver: &a.solver, lines: a.searcher.Lines(ctx, &a.position, points, job.Lines, limits)}
	t.think()
	return t.result(), ctx.Err()
}

func (j Job) check() error {
	if j.Lines < 1 || j.Lines > MostLines {
		return fmt.Errorf("an analysis has 1 to %d lines, and %d were asked for", MostLines, j.Lines)
	}
	p := j.Position
	g, err := game.New(game.Settings{Rule: p.Rule, Opening: game.NoOpening, Setup: &game.Setup{Stones: p.Board, Next: p.Attacker}})
	if err != nil {
		return fmt.Errorf("the position cannot be analysed: %w", err)
	}
	if g.Over() {
		return errors.New("the position cannot be analysed: the game is over")
	}
	return nil
}
