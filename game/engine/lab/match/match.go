// Package match plays two Gomocup engines against each other. It is a tool for developing Xobot, exported
// only so that xobot-lab can call it, and it promises nothing: anything here may change or go.
package match

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"xobot/game"
	"xobot/game/engine/lab/elo"
)

// progressInterval is the least time between two progress lines.
const progressInterval = 10 * time.Second

// Config describes a match.
type Config struct {
	// A and B are command lines. Results are A's.
	A, B string
	Rule game.Rule
	// Openings is a file of move strings or Gomocup offsets. They are used in order, from the top again
	// when they run out, after leaving out the first Skip.
	Openings string
	Skip     int
	// Games is rounded up to a whole number of pairs, in which an opening is played from both sides.
	Games int
	// Time is for each move. TimeB, unless 0, replaces it for B.
	Time, TimeB time.Duration
	// Parallel is how many games are played at once.
	Parallel int
	// MaxMoves, unless 0, is the number of stones at which a game is called a draw.
	MaxMoves int
	SPRT     elo.Test
	// Record, unless empty, is a file to write the finished games to, one move string a line.
	Record string
}

func (c Config) check() error {
	switch {
	case c.Games < 1 || c.Parallel < 1:
		return errors.New("the numbers of games, in all and in parallel, must be at least 1")
	case c.Time < time.Millisecond || c.TimeB != 0 && c.TimeB < time.Millisecond:
		return errors.New("the time for a move must be at least 1ms")
	case c.Skip < 0 || c.MaxMoves < 0:
		return errors.New("the numbers of openings to skip and of moves cannot be negative")
	default:
		return c.SPRT.Check()
	}
}

// Run plays the match, and writes progress and then the result to out. If ctx ends first, the result is
// that of the pairs finished so far.
func Run(ctx context.Context, config Config, out io.Writer) (err error) {
	if err := config.check(); err != nil {
		return err
	}
	openings, err := readOpenings(config.Openings, config.Rule)
	if err != nil {
		return err
	}
	referees := make([]*referee, min(config.Parallel, config.pairs()))
	for i := range referees {
		referees[i], err = newReferee(config)
		if err != nil {
			return err
		}
	}
	record := io.Discard
	if config.Record != "" {
		file, createErr := os.Create(config.Record)
		if createErr != nil {
			return createErr
		}
		defer func() { err = errors.Join(err, file.Close()) }()
		record = file
	}

	ctx, stop := context.WithCancel(ctx)
	defer stop()
	results, reported := tally{config: config}, time.Now()
	for pair := range playPairs(ctx, config, referees, openings) {
		if ctx.Err() != nil {
			continue
		}
		results.add(pair)
		err = cmp.Or(pair.write(record, out), results.hopeless())
		if err != nil || config.SPRT.Verdict(results.pairs) != elo.Undecided {
			stop()
		} else if time.Since(reported) >= progressInterval {
			fmt.Fprintln(out, results.progress())
			reported = time.Now()
		}
	}
	fmt.Fprint(out, results.summary())
	return err
}

func (c Config) pairs() int { return c.Games/2 + c.Games%2 }

// playPairs closes its channel once every engine has been stopped.
func playPairs(ctx context.Context, config Config, referees []*referee, openings []*game.Game) <-chan pair {
	numbers, pairs := make(chan int), make(chan pair)
	var playing sync.WaitGroup
	for _, t := range referees {
		playing.Go(func() {
			defer t.close()
			for n := range numbers {
				opening := openings[(config.Skip%len(openings)+n)%len(openings)]
				pairs <- pair{t.play(ctx, opening, sideA), t.play(ctx, opening, sideB)}
			}
		})
	}
	go func() {
		for n := 0; n < config.pairs() && ctx.Err() == nil; n++ {
			numbers <- n
		}
		close(numbers)
		playing.Wait()
		close(pairs)
	}()
	return pairs
}
