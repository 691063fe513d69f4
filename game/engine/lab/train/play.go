package train

import (
	"context"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"xobot/game/engine/lab/selfplay"
)

const (
	// batchGames is how many games share a file, and so the most that a kill costs each core.
	batchGames = 200
	// progressInterval is the least time between two lines about the games.
	progressInterval = 20 * time.Second
)

// Workers play batches on other machines.
type Workers interface {
	// Start returns when a worker has taken the batch, however long that is. It fails if ctx ends or no worker ever could.
	// finish must be called at once, and waits for the games. The Workers check those, and log their own faults.
	Start(ctx context.Context, batch selfplay.Batch) (finish func() (selfplay.Games, error), err error)
}

// play plays a generation's missing batches into their files. The cores never wait for a worker: when no other batch is left
// they play those that workers have, and the first to finish counts.
func (c Config) play(ctx context.Context, missing []*task) error {
	playing, ctx := errgroup.WithContext(ctx)
	q := newQueue(ctx, missing)
	c.logf("%d of %d batches are still to be played", len(q.tasks), (c.Games+batchGames-1)/batchGames)
	keep := c.keeper(len(q.tasks))
	for range c.Cores {
		playing.Go(func() error { return playOnCore(q, keep) })
	}
	if c.Workers != nil {
		handOut(ctx, c.Workers, q, keep, playing)
	}
	return playing.Wait()
}

func playOnCore(q *queue, keep keepFunc) error {
	for t := q.takeForCore(); t != nil; t = q.takeForCore() {
		games, err := t.batch.Play(t.ctx)
		if err == nil {
			err = keep(t, games, false)
		}
		if err != nil && !t.isKept() {
			return err
		}
	}
	return nil
}

// handOut gives tasks to workers until none is left for them, and awaits each in a goroutine of playing.
func handOut(ctx context.Context, workers Workers, q *queue, keep keepFunc, playing *errgroup.Group) {
	for t := q.awaitForWorker(ctx); t != nil; t = q.awaitForWorker(ctx) {
		finish, err := workers.Start(t.ctx, t.batch)
		if err != nil {
			// A core will play it, if none has.
			continue
		}
		playing.Go(func() error {
			if games, err := finish(); err == nil {
				return keep(t, games, true)
			}
			q.putBack(t)
			return nil
		})
	}
}

// missingBatches gives the generation's batches whose file is missing, damaged or short of games, to be played with a
// network's file.
func (c Config) missingBatches(g generation, network []byte) (missing []*task) {
	for number := 0; number*batchGames < c.Games; number++ {
		batch := selfplay.Batch{
			Rule: c.Rule, Network: network, Games: min(batchGames, c.Games-number*batchGames),
			Nodes: c.Nodes, Seed: c.seedOf(g) | uint64(number),
		}
		if games, _ := readGames(g.batchFile(number)); len(games) < batch.Games {
			missing = append(missing, &task{batch: batch, file: g.batchFile(number)})
		}
	}
	return missing
}

// keepFunc writes a task's games and ends it, unless that is done. It may be called from many goroutines.
type keepFunc func(t *task, games selfplay.Games, byWorker bool) error

// keeper gives a keepFunc that also logs the progress of so many tasks.
func (c Config) keeper(total int) keepFunc {
	var mu sync.Mutex
	done, byWorkers, began, reported := 0, 0, time.Now(), time.Now()
	return func(t *task, games selfplay.Games, byWorker bool) error {
		mu.Lock()
		defer mu.Unlock()
		if t.isKept() {
			return nil
		}
		content, err := games.MarshalBinary()
		if err != nil {
			return err
		}
		if err := writeWhole(t.file, content); err != nil {
			return err
		}
		t.end(errKept)
		if done++; byWorker {
			byWorkers++
		}
		switch {
		case done == total && c.Workers != nil:
			c.logf("workers played %d of %d batches", byWorkers, total)
		case time.Since(reported) >= progressInterval:
			left := time.Since(began) / time.Duration(done) * time.Duration(total-done)
			c.logf("playing: %d of %d batches, about %v to go", done, total, left.Round(time.Second))
			reported = time.Now()
		}
		return nil
	}
}
