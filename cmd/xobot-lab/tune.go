package main

import (
	"context"
	"os"

	"xobot/game"
	"xobot/game/engine/lab/tune"
)

type tuneCommand struct {
	Rule  game.Rule `default:"classic" enum:"${rules}" help:"The win rule: ${enum}."`
	Out   string    `required:"" placeholder:"FILE" help:"Where to write the weights, after each generation."`
	From  string    `placeholder:"FILE" help:"Weights to start from, instead of a rule of thumb."`
	Games []int     `default:"500,1000,2000,5000,6000" help:"The number of games in each generation."`
	Nodes []int     `default:"600,1000,1600,2000,2000" help:"The nodes for a move in each generation."`
	Seed  uint64    `default:"1" help:"Equal seeds and options give equal weights."`
}

func (c *tuneCommand) Run(ctx context.Context) error {
	return tune.Run(ctx, tune.Config{
		Rule: c.Rule, From: c.From, Out: c.Out, Games: c.Games, Nodes: c.Nodes, Seed: c.Seed, Log: os.Stdout,
	})
}
