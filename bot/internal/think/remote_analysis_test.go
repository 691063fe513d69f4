package think

import (
	"context"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/nats-io/nats.go"

	"xobot/game"
	"xobot/game/engine/analysis"
	"xobot/game/sharedtest"
)

// analysisWorker runs a worker with one core, and returns when it takes jobs of both kinds.
func (ts *testServer) analysisWorker(engines string) {
	ts.worker(1, engines)
	ts.awaitFree(1)
	ts.awaitMembers(analysesSubject, 1)
}

func TestAWorkerAnalysesASetUpPositionAsTheBotWould(t *testing.T) {
	sharedtest.SkipUnderRace(t)
	t.Parallel()
	ts := newTestServer(t)
	ts.analysisWorker("")
	remote, log := ts.botWithoutSlots()
	job := analysisOf(game.Renju, quietPosition, remotePower)
	job.Repeatable, job.Position.Board[0], job.Position.Board[1] = true, game.White, game.White
	got, want := must(remote.Analyse(t.Context(), job)), must(oneSlotPool(t).Analyse(t.Context(), job))
	if !reflect.DeepEqual(got, want) || len(got.Lines) != job.Lines || log.count("WARN") > 0 {
		t.Errorf("got %+v, want %+v, and logged:\n%s", got, want, log)
	}
}

func TestAnAnalysisOnAWorkerDeepensAndStopsWithItsContext(t *testing.T) {
	t.Parallel()
	ts := newTestServer(t)
	ts.analysisWorker("")
	remote, log := ts.botWithoutSlots()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var depths []int
	job := analysisOf(game.Renju, quietPosition, maxPower)
	job.Report = func(result analysis.Result) {
		if depths = slices.Compact(append(depths, result.Depth)); len(depths) == 2 {
			cancel()
		}
	}
	result, err := remote.Analyse(ctx, job)
	if err == nil || len(depths) < 2 || !slices.IsSorted(depths) || result.Depth != slices.Max(depths) {
		t.Fatalf("got %+v, %v after the depths %v", result, err, depths)
	}
	ts.awaitMembers(analysesSubject, 1)
	wantAnalysedBlock(t, remote)
	if log.count("WARN") > 0 {
		t.Errorf("logged:\n%s", log)
	}
}

func TestAGameTakesAWorkersCoreFromAnAnalysis(t *testing.T) {
	t.Parallel()
	ts, hanging := newTestServer(t), newHangingEngine(t)
	ts.analysisWorker(hanging.setting())
	remote, log := ts.bot()
	own := takeSlots(remote.pool)
	endlessAnalysis(t, remote)
	for range 3 {
		wantBlock(t, remote)
	}
	hanging.occupy(remote)
	eventually(t, "the analysis is handed back", func() bool { return remote.pool.borrowers.Load() == 1 })
	remote.pool.idle <- own
	wantAnalysedBlock(t, remote)
	if log.count("WARN") > 0 {
		t.Errorf("logged:\n%s", log)
	}
}

func TestAReleasedWorkerIsOfferedNoAnalysis(t *testing.T) {
	t.Parallel()
	ts := newTestServer(t)
	offers := ts.fakeWorker(jobsSubject)
	remote, log := ts.bot()
	wantAnalysedBlock(t, remote)
	if offers.Load() > 0 || log.count("WARN") > 0 {
		t.Errorf("%d offers, and logged:\n%s", offers.Load(), log)
	}
}

func TestBadWorkersChangeNoAnalysis(t *testing.T) {
	t.Parallel()
	found := func(state, line string) []string {
		return []string{`{"worker":"odd/1","state":"` + state + `","found":{"depth":9,"lines":[` + line + `]}}`}
	}
	for name, c := range map[string]struct {
		messages     []string
		logged       string
		opensBreaker bool
	}{
		"an illegal line": {found("done", `{"moves":["o15","h8"],"win_chance":0.5}`), "is illegal", true},
		"a wild chance":   {found("thinking", `{"moves":["o15"],"win_chance":7}`), "a chance of 7", true},
		"a false proof":   {found("done", `{"moves":["o15"],"win_chance":1,"proved":true}`), "worker=odd/1", true},
		"no finding":      {[]string{`{"state":"done"}`}, "no line", true},
		"a refusal":       {[]string{`{"state":"refused","error":"too new"}`}, "too new", false},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			ts := newTestServer(t)
			offers := ts.fakeWorker(analysesSubject, c.messages...)
			remote, log := ts.bot()
			job := analysisOf(game.Classic, mustBlock, remotePower)
			job.Report = func(result analysis.Result) {
				if result.Lines[0].Moves[0].String() != "e1" {
					t.Errorf("reported %+v", result)
				}
			}
			job.Report(must(remote.Analyse(t.Context(), job)))
			if offers.Load() != maxAttempts || log.count(c.logged) != maxAttempts {
				t.Errorf("%d offers, and logged:\n%s", offers.Load(), log)
			}
			wantAnalysedBlock(t, remote)
			if opened := offers.Load() == maxAttempts; opened != c.opensBreaker || remote.breaker.isOpen() {
				t.Errorf("%d offers for two jobs, and logged:\n%s", offers.Load(), log)
			}
		})
	}
}

func TestAnAnalysisOutlivesItsWorker(t *testing.T) {
	t.Parallel()
	ts := newTestServer(t)
	conn := ts.client()
	must(conn.QueueSubscribe(analysesSubject, queueGroup, func(offer *nats.Msg) {
		_ = offer.Respond([]byte(`{"state":"thinking","found":{"depth":3,"lines":[{"moves":["i8"],"win_chance":0.5}]}}`))
		conn.Close()
	}))
	ts.awaitMembers(analysesSubject, 1)
	remote, log := ts.bot()
	var depths []int
	job := analysisOf(game.Renju, quietPosition, 100*time.Millisecond)
	job.Repeatable, job.Report = true, func(result analysis.Result) { depths = append(depths, result.Depth) }
	result := must(remote.Analyse(t.Context(), job))
	if len(result.Lines) != job.Lines || len(depths) < 2 || !slices.IsSorted(depths) || log.count("dropped the job") != 1 {
		t.Errorf("got %+v after the depths %v, and logged:\n%s", result, depths, log)
	}
}
