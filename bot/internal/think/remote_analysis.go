package think

import (
	"context"
	"errors"
	"time"

	"xobot/game/engine/analysis"
)

// Analyse implements Analyst. A worker with a core that no game wants does the job, or else the pool. No fault of a worker
// or of NATS is an error.
func (r *Remote) Analyse(ctx context.Context, job analysis.Job) (analysis.Result, error) {
	encoded := encodeAnalysis(job)
	if _, unsuitable := decodeAnalysis(encoded); unsuitable != nil || job.Time <= quickPower {
		return r.pool.Analyse(ctx, job)
	}
	shown := &progress{report: job.Report}
	job.Report = shown.add
	for range maxAttempts {
		a, err := r.offerAnalysis(ctx, encoded)
		if errors.Is(err, errNoFreeWorker) {
			break
		}
		if err == nil {
			var result analysis.Result
			if result, err = r.follow(ctx, a, job); err == nil {
				r.analysisBreaker.recordSuccess()
				return result, nil
			}
		}
		if ctx.Err() != nil {
			return shown.latest, ctx.Err()
		}
		if shown.reached = shown.latest.Depth; errors.Is(err, errBusy) {
			continue
		}
		r.log.Warn("a worker failed, so the analysis is done again", "worker", a.worker(), "job", string(encoded), "fault", err)
		if isWorkersFault(err) {
			// What such a worker found before is to be replaced as soon as can be.
			*shown = progress{report: shown.report}
			r.analysisBreaker.recordFault(r.log, "the workers keep failing, so the bot analyses alone for a while: check their logs")
		}
	}
	return r.pool.Analyse(ctx, job)
}

// An analysis often takes the place of one that its worker has yet to hear is cancelled. So if one was running just now, an
// offer that finds nobody free is repeated.
const (
	repeatedOffers = 10
	repeatInterval = 2 * findingInterval / repeatedOffers
)

func (r *Remote) offerAnalysis(ctx context.Context, encoded []byte) (*attempt, error) {
	if !r.conn.up.Load() || r.analysisBreaker.isOpen() {
		return nil, errNoFreeWorker
	}
	for repeats := 0; ; repeats++ {
		a, err := startAttempt(ctx, r.conn, analysisJobs, encoded)
		last := r.lastAnalysed.Load()
		if !errors.Is(err, errNoFreeWorker) || repeats == repeatedOffers || last == nil || time.Since(*last) > silenceTimeout {
			return a, err
		}
		if !sleep(ctx, repeatInterval) {
			return nil, ctx.Err()
		}
	}
}

// follow checks and reports a worker's findings as they come, and gives the last.
func (r *Remote) follow(ctx context.Context, a *attempt, job analysis.Job) (analysis.Result, error) {
	// The worker gives up first, so that being held up by games is not taken for its fault.
	err := a.await(ctx, jobTimeout(job.Time)+silenceTimeout, func(heartbeat report) error {
		r.lastAnalysed.Store(new(time.Now()))
		if heartbeat.Found == nil {
			return nil
		}
		result, err := checkFinding(job, heartbeat.Found)
		if err == nil {
			job.Report(result)
		}
		return err
	})
	if err != nil {
		return analysis.Result{}, err
	}
	return checkFinding(job, a.latest.Found)
}

// progress passes on the results of one job's attempts, so that a watcher does not see it go back to the start.
type progress struct {
	// report may be nil.
	report func(analysis.Result)
	latest analysis.Result
	// reached is the depth that an earlier attempt has shown.
	reached int
}

func (p *progress) add(result analysis.Result) {
	if result.Depth < p.reached {
		return
	}
	p.latest = result
	if p.report != nil {
		p.report(result)
	}
}
