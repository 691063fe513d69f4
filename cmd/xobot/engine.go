package main

import (
	"context"
	"errors"
	"os"
	"time"

	"xobot/game/engine/gomocup"
)

// outsideEngine is a setting of every command that runs the bot.
type outsideEngine struct {
	Engine string `env:"XOBOT_ENGINE" placeholder:"PATH" help:"${engineHelp}"`
}

type engineCommand struct {
	Power time.Duration `placeholder:"TIME" help:"${powerHelp}"`
	Seed  uint64        `placeholder:"N" help:"Make the moves repeatable, by counting nodes instead of time."`
}

func (e *engineCommand) Run(ctx context.Context) error {
	if e.Power < 0 {
		return errors.New("--power cannot be negative")
	}
	return gomocup.Serve(ctx, os.Stdin, os.Stdout, gomocup.Options(*e))
}
