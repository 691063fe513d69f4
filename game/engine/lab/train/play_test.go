package train

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"golang.org/x/sync/errgroup"

	"xobot/game"
	"xobot/game/engine/internal/network"
	"xobot/game/engine/lab/selfplay"
)

// workersFunc is Workers that take every batch at once.
type workersFunc func(context.Context, selfplay.Batch) (selfplay.Games, error)

func (f workersFunc) Start(ctx context.Context, batch selfplay.Batch) (func() (selfplay.Games, error), error) {
	return func() (selfplay.Games, error) { return f(ctx, batch) }, nil
}

// absentWorkers never take a batch.
type absentWorkers struct{}

func (absentWorkers) Start(ctx context.Context, _ selfplay.Batch) (func() (selfplay.Games, error), error) {
	<-ctx.Done()
	return nil, ctx.Err()
}

func TestWorkersThatHangOrAreAbsentLoseNoBatch(t *testing.T) {
	hanging := workersFunc(func(ctx context.Context, _ selfplay.Batch) (selfplay.Games, error) {
		<-ctx.Done()
		return nil, ctx.Err()
	})
	var want []byte
	for _, workers := range []Workers{nil, hanging, absentWorkers{}} {
		var log strings.Builder
		c := Config{Rule: game.Classic, Games: batchGames + 2, Nodes: 10, Cores: 1, Log: &log, Workers: workers}
		g := generation{t.TempDir(), 1}
		// Only the short batch is missing.
		first, _ := slices.Repeat(selfplay.Games{{Rule: game.Classic}}, batchGames).MarshalBinary()
		if err := errors.Join(writeWhole(g.batchFile(0), first), c.play(t.Context(), c.missingBatches(g, nil))); err != nil {
			t.Fatal(err)
		}
		got, err := os.ReadFile(g.batchFile(1))
		if workers == nil {
			want = got
		}
		if len(got) == 0 || !bytes.Equal(got, want) || strings.Contains(log.String(), "played 0 of 1") != (workers != nil) {
			t.Errorf("%T: got %x, %v, want %x, and logged %q", workers, got, err, want, &log)
		}
	}
}

// The tests of whole generations are too slow for the race detector, so this one shows it cores at work together.
func TestCoresShareTheBatchesAndPlayThemAsOneWould(t *testing.T) {
	c, g := Config{Rule: game.Renju, Games: 4 * batchGames, Nodes: 10, Log: io.Discard}, generation{t.TempDir(), 1}
	tasks := c.missingBatches(g, network.Embedded(c.Rule).Encode())
	for _, task := range tasks {
		task.batch.Games = 2
	}
	q, keep := newQueue(t.Context(), slices.Clone(tasks)), c.keeper(len(tasks))
	var cores errgroup.Group
	for range 2 {
		cores.Go(func() error { return playOnCore(q, keep) })
	}
	if err := cores.Wait(); err != nil {
		t.Fatal(err)
	}
	for _, task := range tasks {
		games, err := task.batch.Play(t.Context())
		if want, _ := games.MarshalBinary(); err != nil || read(t, task.file) != string(want) {
			t.Errorf("%s differs from the batch played alone: %v", task.file, err)
		}
	}
}

func TestACoreTakesAWorkersBatchLastAndStopsIfOutrun(t *testing.T) {
	// No core could finish such a batch.
	c := Config{Rule: game.Classic, Games: 2 * batchGames, Nodes: 1 << 30, Log: io.Discard}
	g := generation{t.TempDir(), 1}
	q := newQueue(t.Context(), c.missingBatches(g, nil))
	keep := c.keeper(len(q.tasks))
	first, second := q.awaitForWorker(t.Context()), q.awaitForWorker(t.Context())
	if q.putBack(first); q.takeForCore() != first {
		t.Fatal("a core passed over the batch that no worker has")
	}
	played := make(chan error)
	go func() { played <- playOnCore(q, keep) }()
	if q.awaitForWorker(t.Context()) != nil {
		t.Fatal("a batch was offered twice")
	}
	if err := errors.Join(keep(second, nil, true), <-played); err != nil {
		t.Errorf("the core that the worker outran ended with %v", err)
	}
}

func TestABatchThatAWorkerFailsIsOfferedAgain(t *testing.T) {
	// Without cores, only workers can fill the file.
	c, g := Config{Rule: game.Classic, Games: 1, Log: io.Discard}, generation{t.TempDir(), 1}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var tries atomic.Int32
	marked := selfplay.Games{{Rule: game.Renju, Opening: []game.Point{7}}}
	c.Workers = workersFunc(func(context.Context, selfplay.Batch) (selfplay.Games, error) {
		if tries.Add(1) == 1 {
			return nil, errors.New("it died")
		}
		defer cancel()
		return marked, nil
	})
	if err := c.play(ctx, c.missingBatches(g, nil)); err != nil {
		t.Fatal(err)
	}
	got, _ := os.ReadFile(g.batchFile(0))
	if want, _ := marked.MarshalBinary(); !bytes.Equal(got, want) || tries.Load() != 2 {
		t.Errorf("got %x after %d tries", got, tries.Load())
	}
}
