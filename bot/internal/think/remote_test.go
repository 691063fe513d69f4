package think

import (
	"fmt"
	"net"
	"reflect"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"

	"xobot/game"
	"xobot/game/engine"
	"xobot/game/engine/lab/fake"
	"xobot/game/sharedtest"
)

const quietPosition = "h8i9j8g7"

func TestAWorkerAnswersAsTheBotWould(t *testing.T) {
	if sharedtest.UnderRace() {
		t.Skip("its full searches are slow, and the other tests send jobs by the same path")
	}
	t.Parallel()
	ts := newTestServer(t)
	ts.worker(1, "")
	remote, _ := ts.botWithoutSlots()
	job := jobOf(game.Renju, quietPosition, remotePower)
	got, want := must(remote.Think(t.Context(), job)), must(oneSlotPool(t).Think(t.Context(), job))
	if !reflect.DeepEqual(got.Actions, want.Actions) || got.Nodes != want.Nodes || got.Nodes < 10_000 {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestWhichJobsGoToWorkers(t *testing.T) {
	t.Parallel()
	ts := newTestServer(t)
	// Only the worker has the outside engine, which plays a15.
	ts.worker(2, fake.New(t, fake.Play).CommandLine)
	remote, _ := ts.bot()
	for power, want := range map[time.Duration]string{quickPower: "e1", remotePower: "a15", maxPower + 1: "e1"} {
		ts.awaitFree(1)
		if got := answerTo(t, remote, jobOf(game.Classic, mustBlock, power)); got != want {
			t.Errorf("at %v got %s, want %s", power, got, want)
		}
	}
}

func TestWithoutWorkersTheBotThinks(t *testing.T) {
	t.Parallel()
	remote, log := newTestServer(t).bot()
	var games sync.WaitGroup
	for range 20 {
		games.Go(func() { wantBlock(t, remote) })
	}
	games.Wait()
	if log.count("WARN") > 0 {
		t.Errorf("logged:\n%s", log)
	}
}

func TestJobsGoToFreeCores(t *testing.T) {
	t.Parallel()
	ts, hanging := newTestServer(t), newHangingEngine(t)
	ts.worker(1, hanging.setting())
	ts.worker(1, hanging.setting())
	ts.worker(2, hanging.setting())
	remote, log := ts.botWithoutSlots()
	for range 3 {
		hanging.occupy(remote)
	}
	var games sync.WaitGroup
	for range 20 {
		games.Go(func() { wantBlock(t, remote) })
	}
	games.Wait()
	hanging.occupy(remote)
	ts.awaitFree(0)
	if log.count("WARN") > 0 {
		t.Errorf("logged:\n%s", log)
	}
	if workers, cores, err := CountWorkers(t.Context(), ts.access); workers != 3 || cores != 4 || err != nil {
		t.Errorf("the roll call found %d workers with %d cores: %v", workers, cores, err)
	}
}

func TestAWaitingJobTakesWhicheverCoreIsFreeFirst(t *testing.T) {
	t.Parallel()
	for _, freed := range []string{"the bot's", "the worker's by a cancellation", "the worker's by its bot's death"} {
		t.Run(freed, func(t *testing.T) {
			t.Parallel()
			ts, hanging := newTestServer(t), newHangingEngine(t)
			ts.worker(1, hanging.setting())
			other, _ := ts.botWithoutSlots()
			cancel := hanging.occupy(other)
			remote, _ := ts.bot()
			own := takeSlots(remote.pool)

			thoughts := make(chan Thought)
			go func() { thoughts <- must(remote.Think(t.Context(), jobOf(game.Classic, mustBlock, remotePower))) }()
			eventually(t, "the job waits", func() bool { return remote.pool.waiting.Load() == 1 })
			time.Sleep(2 * remotePower)
			switch {
			case freed == "the bot's":
				remote.pool.idle <- own
			case strings.HasSuffix(freed, "cancellation"):
				cancel()
			default:
				other.Close()
			}
			select {
			case thought := <-thoughts:
				if thought.Waited < 2*remotePower {
					t.Errorf("only %v is credited", thought.Waited)
				}
			case <-time.After(maxPower / 2):
				t.Error("the job still waits")
			}
		})
	}
}

func TestHeartbeatsKeepALongJobAndADrainFinishesIt(t *testing.T) {
	t.Parallel()
	ts, hanging := newTestServer(t), newHangingEngine(t)
	drain := ts.worker(2, hanging.setting())
	remote, log := ts.botWithoutSlots()
	answers := make(chan string)
	// The worker gives up on its engine after more than silenceTimeout.
	go func() { answers <- answerTo(t, remote, jobOf(game.Renju, mustBlock, 2*heartbeatInterval)) }()
	eventually(t, "the worker begins", func() bool { return hanging.Heard("BOARD") > 0 })
	go drain()
	ts.awaitFree(0)
	if got := <-answers; got != "e1" || log.count("WARN") > 0 {
		t.Errorf("got %s, and logged:\n%s", got, log)
	}
}

func TestADrainHandsBackWhatItCannotFinish(t *testing.T) {
	t.Parallel()
	ts, hanging := newTestServer(t), newHangingEngine(t)
	drain := ts.worker(1, hanging.setting())
	ts.awaitFree(1)
	remote, log := ts.bot()
	answers := make(chan string)
	go func() { answers <- answerTo(t, remote, jobOf(game.Renju, mustBlock, maxPower)) }()
	eventually(t, "the worker begins", func() bool { return hanging.Heard("BOARD") > 0 })
	drain()
	if got := <-answers; got != "e1" || log.count(errStopping.Error()) != 1 {
		t.Errorf("got %s, and logged:\n%s", got, log)
	}
}

// fakeWorker joins the queue group, and answers each offer with some messages. It gives its count of offers.
func (ts *testServer) fakeWorker(subject string, messages ...string) *atomic.Int32 {
	offers := new(atomic.Int32)
	must(ts.client().QueueSubscribe(subject, queueGroup, func(offer *nats.Msg) {
		offers.Add(1)
		for _, message := range messages {
			_ = offer.Respond([]byte(message))
		}
	}))
	ts.awaitMembers(subject, 1)
	return offers
}

func TestBadWorkersChangeNoMove(t *testing.T) {
	t.Parallel()
	const beat = `{"worker":"odd/1","state":"thinking"}`
	answer := func(plays string) []string {
		return []string{beat, `{"worker":"odd/1","state":"done","took_ns":50000000,"plays":[` + plays + `]}`}
	}
	for name, c := range map[string]struct {
		messages     []string
		logged       string
		opensBreaker bool
	}{
		"a taken point": {answer(`"place h8"`), "is illegal", true},
		"resigning":     {answer(`"resign"`), "worker=odd/1", true},
		"no turn":       {answer(``), "did not finish", true},
		"nonsense":      {[]string{beat, "<html>"}, "unreadable", true},
		"a new state":   {[]string{`{"state":"dreaming"}`}, "unknown state", true},
		"a refusal":     {[]string{`{"state":"refused","error":"too new"}`}, "too new", false},
		"a failure":     {[]string{beat, `{"state":"failed","error":"oops"}`}, "oops", false},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			ts := newTestServer(t)
			offers := ts.fakeWorker(jobsSubject, c.messages...)
			remote, log := ts.bot()
			wantBlock(t, remote)
			if offers.Load() != maxAttempts || log.count(c.logged) != maxAttempts {
				t.Errorf("%d offers, and logged:\n%s", offers.Load(), log)
			}
			wantBlock(t, remote)
			if opened := offers.Load() == maxAttempts; opened != c.opensBreaker || opened != (log.count("keep failing") == 1) {
				t.Errorf("%d offers for two jobs, and logged:\n%s", offers.Load(), log)
			}
		})
	}
}

func TestASilentWorkerIsSoonGivenUpAtNoCostToXobot(t *testing.T) {
	t.Parallel()
	for logged, messages := range map[string][]string{"not acknowledged": nil, "dropped the job": {`{"state":"thinking"}`}} {
		t.Run(logged, func(t *testing.T) {
			t.Parallel()
			ts := newTestServer(t)
			conn := ts.client()
			member := must(conn.QueueSubscribe(jobsSubject, queueGroup, func(offer *nats.Msg) {
				for _, message := range messages {
					_ = offer.Respond([]byte(message))
				}
			}))
			if err := member.AutoUnsubscribe(1); err != nil {
				t.Fatal(err)
			}
			ts.awaitFree(1)
			remote, log := ts.bot()
			thought := must(remote.Think(t.Context(), jobOf(game.Classic, mustBlock, maxPower)))
			if thought.Waited < silenceTimeout || thought.Waited > maxPower/2 || log.count(logged) != 1 {
				t.Errorf("%v is credited, and logged:\n%s", thought.Waited, log)
			}
		})
	}
}

func TestAWorkerThatThinksForEverIsGivenUp(t *testing.T) {
	t.Parallel()
	ts := newTestServer(t)
	ts.fakeWorker(jobsSubject, `{"state":"thinking"}`)
	remote, _ := ts.bot()
	job := jobOf(game.Classic, mustBlock, remotePower)
	a := must(startAttempt(t.Context(), remote.conn, turnJobs, encodeJob(job)))
	a.offered = a.offered.Add(-jobTimeout(job.Power))
	if _, err := a.finish(t.Context(), job, a.offered); err == nil || !strings.Contains(err.Error(), "no answer after") {
		t.Errorf("got %v", err)
	}
}

func TestWhatXobotsClockPays(t *testing.T) {
	for _, c := range []struct{ claimed, clock, want time.Duration }{
		{time.Second, 0, time.Second},
		{time.Hour, 0, 2 * time.Second},
		{time.Hour, time.Second, time.Second / chargeDivisor},
		{-time.Hour, 0, 0},
	} {
		job := engine.Job{Power: 2 * time.Second, Clock: c.clock}
		a := attempt{offered: time.Now().Add(-time.Minute), latest: report{Took: c.claimed}}
		if got := a.chargedTime(job); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

func TestAWorkerRefusesAnotherVersionAndCarriesOn(t *testing.T) {
	t.Parallel()
	ts := newTestServer(t)
	ts.worker(1, "")
	ts.awaitFree(1)
	reply := must(ts.client().Request(jobsSubject, []byte(`{"version":2}`), time.Minute))
	if r := must(decode[report](reply.Data)); r.State != refused || !strings.Contains(r.Error, "of version 2") {
		t.Errorf("got %+v", r)
	}
	remote, _ := ts.botWithoutSlots()
	wantBlock(t, remote)
}

func TestNATSComesAndGoes(t *testing.T) {
	t.Parallel()
	absent := listenAndHangUp(t, "127.0.0.1:0")
	address := absent.Addr().(*net.TCPAddr)
	ts, hanging := &testServer{t: t, access: Access{URL: fmt.Sprint("nats://", address)}}, newHangingEngine(t)
	ts.worker(1, hanging.setting())
	remote, log := ts.bot()
	wantBlock(t, remote)
	if _, _, err := CountWorkers(t.Context(), ts.access); err == nil || log.count("cannot connect to NATS") != 1 {
		t.Errorf("the roll call gave %v, and the bot logged:\n%s", err, log)
	}

	comeUp := func() {
		_ = absent.Close()
		ts.start(&server.Options{Port: address.Port})
		own := takeSlots(remote.pool)
		wantBlock(t, remote)
		remote.pool.idle <- own
	}
	comeUp()

	ts.awaitFree(1)
	answers := make(chan string)
	go func() { answers <- answerTo(t, remote, jobOf(game.Renju, mustBlock, maxPower)) }()
	eventually(t, "the worker begins", func() bool { return hanging.Heard("BOARD") > 0 })
	ts.server.Shutdown()
	ts.server.WaitForShutdown()
	absent = listenAndHangUp(t, address.String())
	if got := <-answers; got != "e1" || log.count("lost the connection") != 1 {
		t.Errorf("got %s, and logged:\n%s", got, log)
	}
	comeUp()
}
