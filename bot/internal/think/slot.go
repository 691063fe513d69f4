package think

import (
	"context"
	"fmt"
	"log/slog"
	"runtime/debug"
	"runtime/metrics"
	"time"

	"xobot/game"
	"xobot/game/engine"
	"xobot/game/engine/gomocup"
)

// slot stands for one core. Whoever holds it may run one of its engines at a time.
type slot struct {
	builtIn *engine.Engine
	outside map[game.Rule]outsideEngine
}

// slots is a set of slots: the channel holds the free ones, and its capacity is the size of the set.
type slots chan *slot

// fillSlots fills each set to its capacity with new slots. engines is as for NewPool.
func fillSlots(engines string, log *slog.Logger, sets ...slots) error {
	unusable := func(err error) error { return fmt.Errorf("cannot use the outside engine (%w): %s", err, engineRemedy) }
	commandLines, err := parseEngines(engines)
	if err != nil {
		return unusable(err)
	}
	breakers := map[game.Rule]*breaker{}
	for rule := range commandLines {
		breakers[rule] = new(breaker)
	}
	for _, set := range sets {
		for range cap(set) {
			s := &slot{builtIn: engine.New(), outside: map[game.Rule]outsideEngine{}}
			for rule, commandLine := range commandLines {
				client, err := gomocup.NewClient(commandLine)
				if err != nil {
					return unusable(err)
				}
				s.outside[rule] = outsideEngine{client, breakers[rule], log.With("rule", rule)}
			}
			set <- s
		}
	}
	return nil
}

// stopEngines waits until the whole set is free, and ends its outside engines' processes.
func (set slots) stopEngines() {
	all := make([]*slot, cap(set))
	for i := range all {
		all[i] = <-set
		for _, o := range all[i].outside {
			o.client.Close()
		}
	}
	for _, s := range all {
		set <- s
	}
}

const (
	// minPowerForThreads is the power from which more threads are worth starting.
	minPowerForThreads = 100 * time.Millisecond
	maxThreads         = 4
)

// takeSpare takes free slots for a search's extra threads, but leaves one for whoever asks next.
func (set slots) takeSpare(power time.Duration) (spare []*slot) {
	for power >= minPowerForThreads && len(spare) < maxThreads-1 && len(set) > 1 {
		select {
		case s := <-set:
			spare = append(spare, s)
		default:
			return spare
		}
	}
	return spare
}

// think does a job that was first asked for at the given time. The built-in engine runs extra threads on slots
// from idle, unless that is nil.
func (s *slot) think(ctx context.Context, job engine.Job, asked time.Time, idle slots) (thought Thought, err error) {
	defer func() {
		if value := recover(); value != nil {
			s.builtIn, err = engine.New(), fmt.Errorf("panic: %v\n%s", value, debug.Stack())
		}
	}()
	answer := s.askOutside(ctx, job)
	thought = Thought{Actions: answer.Actions, Waited: time.Since(asked) - answer.Took}
	if thought.Actions != nil {
		return thought, nil
	}
	spare := idle.takeSpare(job.Power)
	defer func() {
		for _, s := range spare {
			idle <- s
		}
	}()
	job.Threads = 1 + len(spare)
	thought.Actions, err = s.builtIn.Play(ctx, job)
	thought.Nodes = s.builtIn.Nodes()
	return thought, err
}

// A busy chat needs more than its one core now and then, and Go would let a search keep the other for 10 ms
// at a time. So a long search sleeps whenever other goroutines are waiting to run.

// yieldInterval is how often a search checks for such goroutines, and how long it then sleeps.
const yieldInterval = 100 * time.Microsecond

// yielder is one search's engine.Job.Pause.
type yielder struct {
	// budget is how much longer it may sleep. Its clock runs meanwhile, so this bounds what Xobot loses.
	budget        time.Duration
	lastCheck     time.Time
	othersWaiting func() bool
}

func newYielder(power time.Duration) *yielder {
	waiting := []metrics.Sample{{Name: "/sched/goroutines/runnable:goroutines"}}
	return &yielder{budget: power / 2, othersWaiting: func() bool {
		metrics.Read(waiting)
		return waiting[0].Value.Uint64() > 0
	}}
}

func (y *yielder) pause() {
	if time.Since(y.lastCheck) < yieldInterval {
		return
	}
	y.lastCheck = time.Now()
	for y.budget > 0 && y.othersWaiting() {
		time.Sleep(yieldInterval)
		y.budget, y.lastCheck = y.budget-time.Since(y.lastCheck), time.Now()
	}
}
