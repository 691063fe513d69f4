// Package think runs Xobot's searches away from the chat's goroutines: on this machine, or on workers that it
// reaches through NATS.
package think

import (
	"context"
	"fmt"
	"log/slog"
	"runtime"
	"runtime/debug"
	"sync"
	"time"

	"xobot/game"
	"xobot/game/engine"
	"xobot/game/engine/agreement"
	"xobot/game/engine/review"
	"xobot/game/engine/solve"
)

// Thinker finds Xobot's turn. Think may be called from many goroutines.
type Thinker interface {
	Think(ctx context.Context, job engine.Job) (Thought, error)
}

// Thought is a turn, which the table has yet to check.
type Thought struct {
	Actions []game.Action
	// Waited is all the time that was not thinking: in a queue, on the network, or lost on an outside engine or a worker.
	Waited time.Duration
	// Nodes is how many positions were searched, or 0 if an outside engine did it.
	Nodes int
}

// quickPower is the greatest power of a quick job, which may use the quick slot and is not worth sending to a worker.
const quickPower = 50 * time.Millisecond

// Pool is the Thinker that searches on this machine.
type Pool struct {
	cores
	// quick is one more slot, for a quick job that finds the others taken. It runs on the core that is left
	// to the chat, and so stays unused after each job for as long as the job took.
	quick slots
	queue queue
	// tools holds the free Tools of each Lane.
	tools [lanes]chan *Tools
	// analysing holds a value for each analysis that is under way.
	analysing chan struct{}
	analysers analysers
	// ReviewHaste is the Haste of every reviewer. It is for tests, which set it before the pool is used.
	ReviewHaste int
}

// NewPool makes a pool that leaves one core to the chat, where there is more than one. engines is empty, or
// names outside Gomocup engines: "PATH" for all win rules, or "classic=PATH,renju=PATH". They are started
// when first needed, and their faults go to the log.
func NewPool(engines string, log *slog.Logger) (*Pool, error) {
	size := max(1, runtime.GOMAXPROCS(0)-1)
	p := &Pool{cores: cores{idle: make(slots, size)}, quick: make(slots, 1), analysing: make(chan struct{}, size+extraAnalyses)}
	for lane := Short; lane < lanes; lane++ {
		p.tools[lane] = make(chan *Tools, max(1, size/4))
		for range cap(p.tools[lane]) {
			p.tools[lane] <- p.newTools()
		}
	}
	if err := fillSlots(engines, log, p.idle, p.quick); err != nil {
		return nil, err
	}
	return p, nil
}

// Think implements Thinker.
func (p *Pool) Think(ctx context.Context, job engine.Job) (Thought, error) {
	return p.thinkSince(ctx, job, time.Now())
}

func (p *Pool) thinkSince(ctx context.Context, job engine.Job, asked time.Time) (Thought, error) {
	s, from := p.acquire(ctx, job.Power, asked)
	switch from {
	case p.idle:
		return p.thinkOn(ctx, s, job, asked)
	case p.quick:
		began := time.Now()
		defer func() { time.AfterFunc(min(time.Since(began), quickPower), func() { p.quick <- s }) }()
		return s.think(ctx, job, asked, nil)
	default:
		return Thought{}, ctx.Err()
	}
}

// thinkOn uses a slot that was taken from idle, and gives it back.
func (p *Pool) thinkOn(ctx context.Context, s *slot, job engine.Job, asked time.Time) (Thought, error) {
	defer func() { p.idle <- s }()
	if job.Power > quickPower && !job.Repeatable {
		job.Pause = newYielder(job.Power).pause
	}
	return s.think(ctx, job, asked, p.idle)
}

// acquire waits its turn for a slot, and says which set it is from. It gives neither if ctx ends first.
func (p *Pool) acquire(ctx context.Context, power time.Duration, asked time.Time) (*slot, slots) {
	entry := p.queue.join(asked, power)
	defer p.queue.leave(entry)
	p.waiting.Add(1)
	defer p.waiting.Add(-1)
	var quick slots
	if power <= quickPower {
		quick = p.quick
	}
	for {
		var idle slots
		if p.queue.isFirst(entry) {
			idle = p.idle
		}
		// An ordinary slot is preferred, since the quick one uses the chat's core.
		select {
		case s := <-idle:
			return s, idle
		default:
		}
		select {
		case s := <-idle:
			return s, idle
		case s := <-quick:
			return s, quick
		case <-entry.moved:
		case <-ctx.Done():
			return nil, nil
		}
	}
}

// Close waits for the searches under way, and stops the outside engines.
func (p *Pool) Close() {
	p.idle.stopEngines()
	p.quick.stopEngines()
}

// Lane is a kind of study, which is any search but for a turn of Xobot's: a hint, a puzzle, /solve or a review.
// Each lane has Tools of its own, so that short work never waits for long work to end.
type Lane uint8

// The lanes.
const (
	// NoCore is work that is brief, or that waits for something else. It is not for Study.
	NoCore Lane = iota
	// Short is work that someone awaits as they would any answer.
	Short
	// Long is work that takes seconds.
	Long
	// Idle is work that nobody waits for, or that is too long to hold up the lane Long.
	Idle
	lanes
)

// Tools are what one piece of study has to itself.
type Tools struct {
	Solver *solve.Solver
	Engine *engine.Engine
	// Pause is to be called every few milliseconds. If a game is waiting for a core, or other work is due its turn, it gives
	// them this one, and returns when it has one again.
	Pause func()
	// Reviewer gives the reviewer, which is large and so is made on first use.
	Reviewer func() *review.Reviewer
	// Meter is made likewise.
	Meter func() *agreement.Meter
}

func (p *Pool) newTools() *Tools {
	reviewer := sync.OnceValue(func() *review.Reviewer { return &review.Reviewer{Haste: p.ReviewHaste} })
	meter := sync.OnceValue(func() *agreement.Meter { return new(agreement.Meter) })
	return &Tools{Solver: solve.New(), Engine: engine.New(), Reviewer: reviewer, Meter: meter}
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
	core := &loan{from: &p.cores, slice: studySlice}
	defer func() {
		if value := recover(); value != nil {
			tools, err = p.newTools(), fmt.Errorf("panic: %v\n%s", value, debug.Stack())
		}
		core.giveBack()
		p.tools[lane] <- tools
	}()
	tools.Pause = func() {
		if core.isDue() {
			core.renew(ctx)
		}
	}
	if core.renew(ctx) {
		work(tools)
	}
	return ctx.Err()
}
