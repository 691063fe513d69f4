package main

import (
	"context"
	"os"
	"time"

	"xobot/game"
	"xobot/game/engine/lab/calibrate"
)

type calibrateCommand struct {
	Rule   game.Rule       `default:"classic" enum:"${rules}" help:"The win rule: ${enum}."`
	From   string          `placeholder:"FILE" help:"Games to use, one a line: black, white, draw or unknown, then the moves."`
	Powers []time.Duration `default:"1ms,2ms,4ms,8ms" help:"Without --from, Xobot plays itself, each side at one of these."`
	Games  int             `default:"1000" help:"The most games to use."`
	Each   int             `default:"4" help:"How many positions to draw from each game."`
	Time   time.Duration   `default:"15ms" help:"The time for each analysis, counted in nodes."`
	Lines  int             `default:"1" help:"The lines of each analysis. The best one's chance counts."`
	Seed   uint64          `default:"1" help:"Equal seeds and options give equal reports."`

	HeadStart bool `help:"Fit a head start for Black as well."`
}

func (c *calibrateCommand) Run(ctx context.Context) error {
	return calibrate.Run(ctx, calibrate.Config{
		Rule: c.Rule, From: c.From, Powers: c.Powers, Games: c.Games, Each: c.Each, Time: c.Time, Lines: c.Lines, Seed: c.Seed,
		HeadStart: c.HeadStart, Log: os.Stdout,
	})
}
