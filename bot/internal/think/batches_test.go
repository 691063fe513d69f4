package think

import (
	"bytes"
	"context"
	"errors"
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/nats-io/nats-server/v2/server"

	"xobot/game"
	"xobot/game/engine/lab/selfplay"
)

var (
	shortBatch   = selfplay.Batch{Rule: game.Renju, Games: 2, Nodes: 10, Seed: 7}
	endlessBatch = selfplay.Batch{Rule: game.Renju, Games: maxBatchGames, Nodes: maxBatchNodes / maxBatchGames}
)

func (ts *testServer) batches() (*Batches, *logBuffer) {
	log := new(logBuffer)
	b := must(NewBatches(ts.access, log.logger()))
	ts.t.Cleanup(b.Close)
	return b, log
}

// batchWorker runs a worker with one core, and returns when it takes every kind of work.
func (ts *testServer) batchWorker() {
	ts.analysisWorker("")
	ts.awaitMembers(batchesSubject, 1)
}

// playRemotely has a worker try a batch once.
func playRemotely(ctx context.Context, b *Batches, batch selfplay.Batch) (selfplay.Games, error) {
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	finish, err := b.Start(ctx, batch)
	if err != nil {
		return nil, err
	}
	return finish()
}

func TestAWorkerPlaysABatchAsThisMachineWould(t *testing.T) {
	t.Parallel()
	ts := newTestServer(t)
	ts.batchWorker()
	b, log := ts.batches()
	batch := shortBatch
	for _, batch.Rule = range game.Rules() {
		batch.Network = must(os.ReadFile("../../../game/engine/internal/network/weights/" + string(batch.Rule) + ".bin"))
		ts.awaitMembers(batchesSubject, 1)
		got, want := must(playRemotely(t.Context(), b, batch)), must(batch.Play(t.Context()))
		if !bytes.Equal(must(got.MarshalBinary()), must(want.MarshalBinary())) || log.String() != "" {
			t.Errorf("got %v, want %v, and logged:\n%s", got, want, log)
		}
	}
}

func TestABatchGivesWayAndEndsWithItsSender(t *testing.T) {
	t.Parallel()
	ts := newTestServer(t)
	ts.batchWorker()
	b, _ := ts.batches()
	finish, ended := must(b.Start(t.Context(), endlessBatch)), make(chan error, 1)
	go func() { _, err := finish(); ended <- err }()

	remote, log := ts.botWithoutSlots()
	// An analysis that comes just as a turn gives the core back to the batch must be taken too.
	for range 10 {
		ts.awaitMembers(analysesSubject, 1)
		wantBlock(t, remote)
		wantAnalysedBlock(t, remote)
	}
	if len(ended) > 0 || log.count("WARN") > 0 {
		t.Fatalf("%d batches have ended, and the bot logged:\n%s", len(ended), log)
	}

	b.Close()
	<-ended
	ts.awaitMembers(batchesSubject, 1)
}

func TestABackgroundLoanWaitsForEveryOther(t *testing.T) { synctest.Test(t, testBackgroundLoan) }

func testBackgroundLoan(t *testing.T) {
	c := &cores{idle: make(slots, 1)}
	c.idle <- new(slot)
	batch, analysis := &loan{from: c, background: true}, &loan{from: c}
	batch.renew(t.Context())
	if batch.isDue() || len(c.idle) > 0 {
		t.Fatalf("alone, it is due: %t, and %d cores are idle", batch.isDue(), len(c.idle))
	}
	analysing, playing := make(chan bool), make(chan bool)
	go func() { analysing <- analysis.renew(t.Context()) }()
	if synctest.Wait(); !batch.isDue() {
		t.Error("the batch keeps a core that an analysis wants")
	}
	go func() { playing <- batch.renew(t.Context()) }()
	<-analysing
	if synctest.Wait(); analysis.isDue() {
		t.Error("the analysis is to give way to the batch")
	}
	analysis.giveBack()
	<-playing
}

func TestAWorkerNamesWhyItRefusesABatch(t *testing.T) {
	t.Parallel()
	ts := newTestServerWith(t, &server.Options{MaxPayload: 2 * maxBatchBytes})
	ts.batchWorker()
	offer := func(games, nodes int, network []byte) string {
		return string(encodeBatch(selfplay.Batch{Rule: game.Renju, Games: games, Nodes: nodes, Network: network}))
	}
	b, _ := ts.batches()
	for want, data := range map[string]string{
		"of version 2":             `{"version":2}`,
		"not a win rule":           `{"version":1,"rule":"chess","games":1,"nodes":1}`,
		"games, and not 0":         offer(0, 1, nil),
		"games, and not 1001":      offer(maxBatchGames+1, 1, nil),
		"nodes, and not 0":         offer(1, 0, nil),
		"100000 nodes, and not 10": offer(200, 100_001, nil),
		"too long":                 offer(1, 1, make([]byte, maxBatchBytes)),
		"it is no network":         offer(1, 1, []byte("junk")),
	} {
		ts.awaitMembers(batchesSubject, 1)
		a, err := startAttempt(t.Context(), b.conn, batchJobs, []byte(data))
		if err == nil {
			err = a.await(t.Context(), time.Minute, func(report) error { return nil })
		}
		if !errors.Is(err, errRefused) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestBadAnswersToABatchAreRefusedAndLoggedOnce(t *testing.T) {
	t.Parallel()
	games, other := must(shortBatch.Play(t.Context())), shortBatch
	other.Seed++
	flipped, classic := reportOfGames(games), games[1]
	flipped.Games[len(flipped.Games)-2]++
	classic.Rule = game.Classic
	offBoard := selfplay.Game{Rule: game.Renju, Opening: []game.Point{game.Points}}
	for want, answer := range map[string]report{
		"checksum":           flipped,
		"off the board":      reportOfGames(selfplay.Games{games[0], offBoard}),
		"1 games and not 2":  reportOfGames(games[:1]),
		"another win rule":   reportOfGames(selfplay.Games{games[0], classic}),
		"first game differs": reportOfGames(must(other.Play(t.Context()))),
		"too new":            {State: refused, Error: "too new"},
		"dropped the job":    {State: thinking},
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			ts := newTestServer(t)
			ts.fakeWorker(batchesSubject, string(encode(answer)))
			b, log := ts.batches()
			tries := 2
			if answer.State == thinking {
				tries = 1
			}
			for range tries {
				b.restUntil = time.Time{}
				if got, err := playRemotely(t.Context(), b, shortBatch); err == nil || b.restUntil.IsZero() {
					t.Errorf("got %v, %v, and it rests until %v", got, err, b.restUntil)
				}
			}
			if log.count(want) != 1 {
				t.Errorf("logged:\n%s", log)
			}
		})
	}
}

func TestTheLongestGamesFitAReport(t *testing.T) {
	longest := selfplay.Game{Rule: game.Renju, Steps: make([]selfplay.Step, 110)}
	games := make(selfplay.Games, maxBatchGames)
	for i := range games {
		games[i] = longest
	}
	ts := newTestServer(t)
	ts.fakeWorker(batchesSubject, string(encode(reportOfGames(games))))
	b, _ := ts.batches()
	if a, err := startAttempt(t.Context(), b.conn, batchJobs, nil); err != nil || len(a.latest.Games) < maxMessageBytes {
		t.Errorf("the report did not arrive: %v", err)
	}
}

func TestABatchWaitsForAWorkerThatKnowsSelfPlay(t *testing.T) {
	t.Parallel()
	ts := newTestServer(t)
	offers := ts.fakeWorker(jobsSubject)
	b, log := ts.batches()
	played := make(chan error)
	go func() { _, err := playRemotely(t.Context(), b, shortBatch); played <- err }()
	eventually(t, "it says so", func() bool { return log.count("no worker is free") > 0 })
	ts.worker(1, "")
	if err := <-played; err != nil || offers.Load() > 0 || log.count("WARN") != 1 {
		t.Errorf("got %v after %d offers to the old worker, and logged:\n%s", err, offers.Load(), log)
	}
}

func TestWhyNoBatchIsSentIsSaid(t *testing.T) {
	t.Parallel()
	large, long := shortBatch, shortBatch
	large.Network, long.Nodes = make([]byte, 4096), maxBatchNodes
	small := newTestServerWith(t, &server.Options{MaxPayload: 4096}).access
	strict := newTestServerWith(t, &server.Options{Users: []*server.User{{
		Username: "xobot", Password: secret,
		Permissions: &server.Permissions{Publish: &server.SubjectPermission{Deny: []string{batchesSubject}}},
	}}}).server.Addr()
	withSecret := func(address string) Access { return Access{URL: "nats://xobot:" + secret + "@" + address} }
	for want, c := range map[string]struct {
		access Access
		batch  selfplay.Batch
	}{
		"cannot be reached":   {withSecret(listenAndHangUp(t, "127.0.0.1:0").Addr().String()), shortBatch},
		"allow xobot.>":       {withSecret(strict.String()), shortBatch},
		"over the 4096 bytes": {small, large},
		"a move must get":     {small, long},
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			b, log := (&testServer{t: t, access: c.access}).batches()
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			ended := make(chan error, 1)
			go func() { _, err := b.Start(ctx, c.batch); ended <- err }()
			eventually(t, "it says why", func() bool { return log.count(want) > 0 })
			cancel()
			if err := <-ended; err == nil || log.count("WARN") != 1 || log.count(secret) > 0 {
				t.Errorf("got %v, and logged:\n%s", err, log)
			}
		})
	}
}
