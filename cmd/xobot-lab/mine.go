package main

import (
	"context"
	"os"

	"xobot/game/engine/lab/mine"
)

type mineCommand struct {
	Out     string `required:"" placeholder:"FILE" help:"Where to write the collection."`
	Puzzles int    `default:"750" help:"About how many puzzles to find."`
	Games   int    `default:"10000" help:"The most games to play for them."`
	Seed    uint64 `default:"1" help:"Equal seeds and options give equal collections."`
	WarmUps bool   `xor:"sort" help:"Find wins in one move or two instead."`
	Quiet   bool   `xor:"sort" help:"Find wins that begin with a quiet move instead, to test the solver on."`
}

func (c *mineCommand) Run(ctx context.Context) error {
	run := mine.Run
	if c.WarmUps {
		run = mine.WarmUps
	} else if c.Quiet {
		run = mine.QuietWins
	}
	return run(ctx, mine.Config{Out: c.Out, Puzzles: c.Puzzles, Games: c.Games, Seed: c.Seed, Log: os.Stdout})
}
