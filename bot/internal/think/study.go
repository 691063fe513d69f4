package think

import (
	"context"
	"fmt"
	"runtime/debug"
	"sync"

	"xobot/game/engine"
	"xobot/game/engine/review"
	"xobot/game/engine/solve"
)

// Lane is a kind of study, which is any search but for a turn of Xobot's: a hint, a puzzle, /solve or a review.
// Each lane has Tools of its own, so that short work never waits for long work to end.
type Lane uint8

// The lanes.
const (
	// Short is work that someone awaits as they would any answer.
	Short Lane = iota
	// Long is work that takes seconds.
	Long
	// Idle is work that nobody waits for.
	Idle
	lanes
)

// Tools are what one piece of study has to itself.
type Tools struct {
	Solver *solve.Solver
	Engine *engine.Engine
	// Pause is to be called every few milliseconds. If anyone is waiting for a core, it gives them this one,
	// and returns when it has one again.
	Pause func()
	// Reviewer gives the reviewer, which is large and so is made on first use.
	Reviewer func() *review.Reviewer
}

func (p *Pool) newTools() *Tools {
	reviewer := sync.OnceValue(func() *review.Reviewer { return &review.Reviewer{Haste: p.ReviewHaste} })
	return &Tools{Solver: solve.New(), Engine: engine.New(), Reviewer: reviewer}
}

// Study runs work on a core that no game is waiting for. It may be called from many goroutines, and returns
// the context's error if that ended before the work did.
func (p *Pool) Study(ctx context.Context, lane Lane, work func(*Tools)) (err error) {
	var tools *Tools
	select {
	case tools = <-p.tools[lane]:
	case <-ctx.Done():
		return ctx.Err()
	}
	// Study does not join the games' queue, since it keeps a core from them only until its next pause.
	held := p.awaitSlot(ctx, nil, nil)
	defer func() {
		if value := recover(); value != nil {
			tools, err = p.newTools(), fmt.Errorf("panic: %v\n%s", value, debug.Stack())
		}
		if held != nil {
			p.idle <- held
		}
		p.tools[lane] <- tools
	}()
	tools.Pause = func() {
		if held != nil && p.waiting.Load() > 0 {
			p.idle <- held
			held = p.awaitSlot(ctx, nil, nil)
		}
	}
	if held != nil {
		work(tools)
	}
	return ctx.Err()
}
