package think

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"xobot/game"
	"xobot/game/engine/analysis"
	"xobot/game/engine/solve"
)

func analysisOf(rule game.Rule, moves string, longest time.Duration) analysis.Job {
	return analysis.Job{Position: solve.Of(jobOf(rule, moves, 0).Game), Lines: 3, Time: longest}
}

// endlessAnalysis returns when an analysis has found something, and leaves it to go on until it is cancelled.
func endlessAnalysis(t testing.TB, analyst Analyst) (cancel func()) {
	t.Helper()
	ctx, stop := context.WithCancel(context.Background())
	job, found := analysisOf(game.Renju, quietPosition, maxPower), make(chan struct{}, 1)
	job.Report = func(analysis.Result) { trySend(found, struct{}{}) }
	var running sync.WaitGroup
	running.Go(func() {
		if _, err := analyst.Analyse(ctx, job); !errors.Is(err, context.Canceled) {
			t.Errorf("the cancelled analysis ended with %v", err)
			job.Report(analysis.Result{})
		}
	})
	cancel = func() { stop(); running.Wait() }
	t.Cleanup(cancel)
	<-found
	return cancel
}

// wantAnalysedBlock asks about a forced block, and checks the answer.
func wantAnalysedBlock(t *testing.T, analyst Analyst) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	defer cancel()
	result, err := analyst.Analyse(ctx, analysisOf(game.Classic, mustBlock, remotePower))
	if err != nil || len(result.Lines) == 0 || result.Lines[0].Moves[0].String() != "e1" {
		t.Errorf("got %+v, %v", result, err)
	}
}

func TestALongAnalysisHoldsUpNothing(t *testing.T) {
	pool := oneSlotPool(t)
	cancel := endlessAnalysis(t, pool)
	if got := answerTo(t, pool, jobOf(game.Classic, mustBlock, remotePower)); got != "e1" {
		t.Errorf("the game got %s", got)
	}
	for _, lane := range []Lane{Short, Long} {
		if err := pool.Study(t.Context(), lane, func(*Tools) {}); err != nil {
			t.Error(err)
		}
	}
	for range 3 {
		wantAnalysedBlock(t, pool)
	}
	cancel()
	if len(pool.idle) != 1 || len(pool.analysers.free) != 2 {
		t.Errorf("%d slots and %d analysers are left", len(pool.idle), len(pool.analysers.free))
	}
}

func TestAnAnalysisThatPausesForTheChatKeepsNoGameWaiting(t *testing.T) {
	pool := oneSlotPool(t)
	endlessAnalysis(t, pool)
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Second)
	var chat sync.WaitGroup
	defer chat.Wait()
	defer cancel()
	for range 8 * runtime.GOMAXPROCS(0) {
		chat.Go(func() {
			for ctx.Err() == nil {
				runtime.Gosched()
			}
		})
	}
	for range 3 {
		// This is for the analysis to have the core, and to notice the chat.
		time.Sleep(5 * analysisSlice)
		s := pool.awaitSlot(ctx, nil, nil)
		if s == nil {
			t.Fatal("the game got no core")
		}
		pool.idle <- s
	}
}

func TestAnalysesBeyondAFewWait(t *testing.T) {
	pool := oneSlotPool(t)
	for len(pool.analysing) < cap(pool.analysing)-1 {
		pool.analysing <- struct{}{}
	}
	cancel := endlessAnalysis(t, pool)
	ctx, stop := context.WithTimeout(t.Context(), 2*remotePower)
	defer stop()
	if result, err := pool.Analyse(ctx, analysisOf(game.Classic, mustBlock, time.Millisecond)); err == nil || result.Nodes > 0 {
		t.Errorf("got %+v, %v", result, err)
	}
	cancel()
	wantAnalysedBlock(t, pool)
}

func TestWaitingForACoreTakesNothingFromAnAnalysis(t *testing.T) {
	const longest = 100 * time.Millisecond
	pool, job := oneSlotPool(t), analysisOf(game.Renju, quietPosition, longest)
	var playing sync.WaitGroup
	var returned time.Time
	interrupt := sync.OnceFunc(func() {
		playing.Go(func() {
			s := pool.awaitSlot(t.Context(), nil, nil)
			time.Sleep(2 * longest)
			returned = time.Now()
			pool.idle <- s
		})
		eventually(t, "the game waits", func() bool { return pool.waiting.Load() == 1 })
	})
	var before time.Duration
	began := time.Now()
	job.Report = func(analysis.Result) {
		if before == 0 {
			interrupt()
			before = time.Since(began)
		}
	}
	must(pool.Analyse(t.Context(), job))
	ended := time.Now()
	playing.Wait()
	// A slow machine can only make this longer.
	if thought := before + max(0, ended.Sub(returned)); thought < longest/2 {
		t.Errorf("it had the core for %v of %v", thought, longest)
	}
}

func TestAnAnalysisThatPanicsGivesItsCoreBack(t *testing.T) {
	pool, job := oneSlotPool(t), analysisOf(game.Renju, quietPosition, time.Second)
	job.Report = func(analysis.Result) { panic("oops") }
	if _, err := pool.Analyse(t.Context(), job); err == nil || !strings.Contains(err.Error(), "oops") {
		t.Errorf("got %v", err)
	}
	wantAnalysedBlock(t, pool)
}

func TestHowOneCoreIsShared(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const step, rounds = time.Millisecond, 10
		pool := oneSlotPool(t)
		ctx, cancel := context.WithTimeout(t.Context(), rounds*2*studySlice)
		defer cancel()
		lengths := append(slices.Repeat([]time.Duration{analysisSlice}, 1+extraAnalyses), studySlice)
		worked, turns := make([]time.Duration, len(lengths)), 0
		var all sync.WaitGroup
		for i, slice := range lengths {
			all.Go(func() {
				core := &loan{from: &pool.cores, slice: slice}
				for core.renew(ctx) {
					for turns++; !core.isDue() && ctx.Err() == nil; worked[i] += step {
						time.Sleep(step)
					}
				}
			})
			synctest.Wait()
		}
		all.Wait()
		for i, slice := range lengths {
			if (worked[i] - rounds*slice).Abs() > step {
				t.Errorf("slices of %v gave %v", slice, worked[i])
			}
		}
		if turns > rounds*len(lengths)+1 {
			t.Errorf("the core changed hands %d times", turns)
		}
	})
}

func TestAGamePassesEveryBorrower(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const step = time.Millisecond
		pool := oneSlotPool(t)
		ctx, cancel := context.WithCancel(t.Context())
		var all sync.WaitGroup
		defer all.Wait()
		defer cancel()
		for range 5 {
			all.Go(func() {
				core := &loan{from: &pool.cores, slice: studySlice}
				for core.renew(ctx) {
					for time.Sleep(step); !core.isDue() && ctx.Err() == nil; {
						time.Sleep(step)
					}
				}
			})
		}
		time.Sleep(step / 2)
		asked := time.Now()
		s, from := pool.acquire(t.Context(), time.Second, asked)
		if waited := time.Since(asked); waited > step {
			t.Errorf("the game waited %v", waited)
		}
		from <- s
	})
}

// BenchmarkSharing gives the nodes a second of four analyses on one slot, as a ratio to those of one alone.
func BenchmarkSharing(b *testing.B) {
	pool, job := oneSlotPool(b), analysisOf(game.Renju, quietPosition, 500*time.Millisecond)
	job.Repeatable = true
	timed := func(analyses int) time.Duration {
		var all sync.WaitGroup
		began := time.Now()
		for range analyses {
			all.Go(func() { must(pool.Analyse(b.Context(), job)) })
		}
		all.Wait()
		return time.Since(began) / time.Duration(analyses)
	}
	timed(1 + extraAnalyses)
	var alone, shared time.Duration
	for b.Loop() {
		alone, shared = alone+timed(1), shared+timed(1+extraAnalyses)
	}
	b.ReportMetric(alone.Seconds()/shared.Seconds(), "shared/alone")
}

// BenchmarkGameAmongAnalyses times a game's wait for the slot that four analyses share.
func BenchmarkGameAmongAnalyses(b *testing.B) {
	pool := oneSlotPool(b)
	for range 1 + extraAnalyses {
		endlessAnalysis(b, pool)
	}
	for b.Loop() {
		s, from := pool.acquire(b.Context(), time.Second, time.Now())
		b.StopTimer()
		from <- s
		time.Sleep(analysisSlice / 3)
		b.StartTimer()
	}
}
