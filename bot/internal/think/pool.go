// Package think runs Xobot's searches away from the chat's goroutines: on this machine, or on workers that it
// reaches through NATS.
package think

import (
	"context"
	"log/slog"
	"runtime"
	"sync/atomic"
	"time"

	"xobot/game"
	"xobot/game/engine"
)

// Thinker finds Xobot's turn. Think may be called from many goroutines.
type Thinker interface {
	Think(ctx context.Context, job engine.Job) (Thought, error)
}

// Thought is a turn, which the table has yet to check.
type Thought struct {
	Actions []game.Action
	// Waited is all the time that was not thinking: in a queue, on the network, or lost on an outside engine
	// or a worker.
	Waited time.Duration
	// Nodes is how many positions were searched, or 0 if an outside engine did it.
	Nodes int
}

// quickPower is the greatest power of a quick job, which may use the quick slot and is not worth sending to a worker.
const quickPower = 50 * time.Millisecond

// Pool is the Thinker that searches on this machine.
type Pool struct {
	idle slots
	// quick is one more slot, for a quick job that finds the others taken. It runs on the core that is left
	// to the chat, and so stays unused after each job for as long as the job took.
	quick slots
	queue queue
	// waiting counts those who have asked for a slot and have none yet.
	waiting atomic.Int32
	// tools holds the free Tools of each Lane.
	tools [lanes]chan *Tools
	// ReviewHaste is the Haste of every reviewer. It is for tests, which set it before the pool is used.
	ReviewHaste int
}

// NewPool makes a pool that leaves one core to the chat, where there is more than one. engines is empty, or
// names outside Gomocup engines: "PATH" for all win rules, or "classic=PATH,renju=PATH". They are started
// when first needed, and their faults go to the log.
func NewPool(engines string, log *slog.Logger) (*Pool, error) {
	cores := max(1, runtime.GOMAXPROCS(0)-1)
	p := &Pool{idle: make(slots, cores), quick: make(slots, 1)}
	for lane := range p.tools {
		p.tools[lane] = make(chan *Tools, max(1, cores/4))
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

// awaitSlot takes an ordinary slot. It gives nil if ctx ends first, or a value comes on moved or freed, which may be nil.
func (p *Pool) awaitSlot(ctx context.Context, moved, freed <-chan struct{}) *slot {
	p.waiting.Add(1)
	defer p.waiting.Add(-1)
	select {
	case s := <-p.idle:
		return s
	case <-moved:
	case <-freed:
	case <-ctx.Done():
	}
	return nil
}

// Close waits for the searches under way, and stops the outside engines.
func (p *Pool) Close() {
	p.idle.stopEngines()
	p.quick.stopEngines()
}
