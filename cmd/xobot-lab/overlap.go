package main

import (
	"context"
	"fmt"
	"os"
	"time"

	"xobot/game/engine/lab/overlap"
)

type overlapCommand struct {
	From    string        `required:"" placeholder:"FILE" help:"People's renju games, one a line: the winner, then the moves."`
	Journal string        `required:"" placeholder:"FILE" help:"Keeps games and results, so that a run can go on or be extended."`
	Humans  int           `default:"800" help:"How many of people's games to measure."`
	Games   int           `default:"80" help:"How many games Xobot plays."`
	Power   time.Duration `default:"1s" help:"Xobot's power, counted in nodes."`
	Rival   time.Duration `default:"8ms" help:"The power of its opponent."`
	Seed    uint64        `default:"1" help:"Equal seeds and options give equal reports."`
}

func (c *overlapCommand) Run(ctx context.Context) error {
	sample, err := overlap.Measure(ctx, overlap.Config{
		From: c.From, Journal: c.Journal, Humans: c.Humans, Games: c.Games, Power: c.Power, Rival: c.Rival, Seed: c.Seed,
		Progress: os.Stderr,
	})
	if err == nil {
		_, err = fmt.Print(sample.Report(c.Seed))
	}
	return err
}
