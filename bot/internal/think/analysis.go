package think

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	"xobot/game/engine/analysis"
)

// Analyst finds a position's best lines. Analyse may be called from many goroutines.
type Analyst interface {
	// Analyse sets the job's Pause itself. It calls the job's Report from one goroutine at a time, and never after returning.
	// The job's Time is thinking, so waiting for a core makes it return later. If ctx ends first, it returns the context's error.
	Analyse(ctx context.Context, job analysis.Job) (analysis.Result, error)
}

// extraAnalyses is how many more analyses a pool runs at once than it has slots.
const extraAnalyses = 3

// Analyse implements Analyst.
func (p *Pool) Analyse(ctx context.Context, job analysis.Job) (analysis.Result, error) {
	select {
	case p.analysing <- struct{}{}:
		defer func() { <-p.analysing }()
	case <-ctx.Done():
		return analysis.Result{}, ctx.Err()
	}
	core, forChat := &loan{from: &p.cores, slice: analysisSlice}, newYielder(job.Time)
	defer core.giveBack()
	if !core.renew(ctx) {
		return analysis.Result{}, ctx.Err()
	}
	// The slot is held during a pause for the chat, so that must end as soon as the slot is wanted.
	chatWaits := forChat.othersWaiting
	forChat.othersWaiting = func() bool { return ctx.Err() == nil && !core.isDue() && chatWaits() }
	job.Pause = func() {
		if !job.Repeatable {
			forChat.pause()
		}
		if core.isDue() {
			core.renew(ctx)
		}
	}
	return p.analysers.analyse(ctx, job)
}

// analysers keeps Analysers between jobs. They are large, so no more are made than were ever needed at once.
type analysers struct {
	mu sync.Mutex
	// free is a stack, since the last one used is the likeliest to remember the position.
	free []*analysis.Analyser
}

// analyse does a job on the caller's core. The job must have a Pause.
func (a *analysers) analyse(ctx context.Context, job analysis.Job) (result analysis.Result, err error) {
	analyser := a.take()
	defer func() {
		if value := recover(); value != nil {
			err = fmt.Errorf("panic: %v\n%s", value, debug.Stack())
			return
		}
		a.mu.Lock()
		defer a.mu.Unlock()
		a.free = append(a.free, analyser)
	}()
	if job.Repeatable {
		return analyser.Analyse(ctx, job)
	}
	return analyseOnOwnClock(ctx, analyser, job)
}

// unlimited is a Time that never runs out.
const unlimited = 1000 * time.Hour

// analyseOnOwnClock ends a job when it has thought for its Time. An Analyser's clock would run on during a Pause.
func analyseOnOwnClock(ctx context.Context, analyser *analysis.Analyser, job analysis.Job) (analysis.Result, error) {
	thinking, stop := context.WithCancel(ctx)
	defer stop()
	left, resumed, hasResult := job.Time, time.Now(), false
	open := job
	open.Time = unlimited
	open.Pause = func() {
		if left -= time.Since(resumed); left <= 0 && hasResult {
			stop()
		}
		job.Pause()
		resumed = time.Now()
	}
	open.Report = func(result analysis.Result) {
		if hasResult = true; job.Report != nil {
			job.Report(result)
		}
	}
	result, err := analyser.Analyse(thinking, open)
	if errors.Is(err, context.Canceled) {
		err = ctx.Err()
	}
	return result, err
}

func (a *analysers) take() *analysis.Analyser {
	a.mu.Lock()
	defer a.mu.Unlock()
	last := len(a.free) - 1
	if last < 0 {
		return new(analysis.Analyser)
	}
	analyser := a.free[last]
	a.free = a.free[:last]
	return analyser
}
