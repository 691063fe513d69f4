package main

import (
	"context"
	"os"
	"time"

	"xobot/game"
	"xobot/game/engine/lab/elo"
	"xobot/game/engine/lab/match"
)

type matchCommand struct {
	A        string        `arg:"" name:"engine-a" help:"${engineHelp}"`
	B        string        `arg:"" name:"engine-b" help:"The opponent's command line."`
	Rule     game.Rule     `enum:"${rules}" default:"classic" help:"The win rule: ${enum}."`
	Openings string        `required:"" placeholder:"FILE" help:"${openingsHelp}"`
	Skip     int           `placeholder:"N" help:"Begin after the first N openings."`
	Games    int           `default:"200" help:"How many games to play, rounded up to whole pairs."`
	Time     time.Duration `default:"100ms" help:"The time for a move."`
	TimeB    time.Duration `placeholder:"TIME" help:"Another time for the second engine."`
	Parallel int           `default:"1" help:"How many games to play at once. Each needs a core."`
	MaxMoves int           `placeholder:"N" help:"Call a game drawn at N stones."`
	SPRT     elo.Test      `placeholder:"ELO0,ELO1" help:"${sprtHelp}"`
	Record   string        `placeholder:"FILE" help:"${recordHelp}"`
}

func (m *matchCommand) Run(ctx context.Context) error {
	return match.Run(ctx, match.Config(*m), os.Stdout)
}
