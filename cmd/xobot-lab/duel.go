package main

import (
	"cmp"
	"context"
	"errors"
	"os"
	"runtime"
	"time"

	"xobot/game"
	"xobot/game/engine/lab/duel"
	"xobot/game/engine/lab/elo"
)

// duelOptions are those that duel and tune-search share.
type duelOptions struct {
	Model    string        `default:"embedded" help:"${modelHelp}"`
	Search   string        `placeholder:"JSON" help:"${searchHelp}"`
	Rules    []game.Rule   `enum:"${rules}" help:"The win rules, which take turns: ${enum} (default: all, or a file's own)."`
	Games    int           `default:"2000" help:"The most games to play, rounded up to whole pairs."`
	Time     time.Duration `default:"10ms" help:"The time for a move."`
	Nodes    int           `placeholder:"N" help:"Give a move N nodes instead."`
	Parallel int           `placeholder:"N" help:"How many games to play at once (default: one for each core)."`
	Seed     uint64        `default:"1" help:"Equal seeds give equal openings."`
}

func (o *duelOptions) config() (c duel.Config, err error) {
	c = duel.Config{Rules: o.Rules, Games: o.Games, Seed: o.Seed, Log: os.Stdout}
	c.Parallel = cmp.Or(o.Parallel, runtime.GOMAXPROCS(0))
	if c.A.Nodes = o.Nodes; o.Nodes == 0 {
		c.A.Time = o.Time
	}
	c.A.Model, err = duel.ReadModel(o.Model, o.Search)
	return c, err
}

type duelCommand struct {
	duelOptions
	Threads int           `default:"1" help:"How many threads the first side has."`
	ModelB  string        `default:"embedded" help:"The second side's model."`
	SearchB string        `placeholder:"JSON" help:"Changes to the second side's search."`
	TimeB   time.Duration `placeholder:"TIME" help:"Another time for the second side."`
	SPRT    elo.Test      `placeholder:"ELO0,ELO1" help:"${sprtHelp}"`
}

func (d *duelCommand) Run(ctx context.Context) error {
	if d.Nodes != 0 && d.TimeB != 0 {
		return errors.New("--time-b goes with --time, and not with --nodes")
	}
	if d.Threads < 1 {
		return errors.New("--threads must be at least 1")
	}
	c, errA := d.config()
	model, errB := duel.ReadModel(d.ModelB, d.SearchB)
	if err := errors.Join(errA, errB); err != nil {
		return err
	}
	c.A.Threads, c.B, c.SPRT = d.Threads, duel.Side{Model: model, Nodes: c.A.Nodes, Time: cmp.Or(d.TimeB, c.A.Time)}, d.SPRT
	_, err := duel.Run(ctx, c)
	return err
}

type tuneSearchCommand struct{ duelOptions }

func (t *tuneSearchCommand) Run(ctx context.Context) error {
	c, err := t.config()
	if err == nil {
		_, err = duel.TuneSearch(ctx, c)
	}
	return err
}
