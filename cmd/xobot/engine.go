package main

import (
	"context"
	"errors"
	"os"
	"runtime"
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
	// The goroutine that waits for the next command keeps its processor for up to 10 ms. If that were the only one, as it is when
	// a tournament pins the engine to a core, thinking would begin and end that much late.
	runtime.GOMAXPROCS(max(runtime.GOMAXPROCS(0), 2))
	return gomocup.Serve(ctx, os.Stdin, os.Stdout, gomocup.Options(*e))
}
