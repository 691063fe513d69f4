package main

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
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

// arguments gives those of the program, which under the name that Gomocup managers look for is the engine.
func arguments() []string {
	if strings.HasPrefix(strings.ToLower(filepath.Base(os.Args[0])), "pbrain-") {
		return append([]string{"engine"}, os.Args[1:]...)
	}
	return os.Args[1:]
}
