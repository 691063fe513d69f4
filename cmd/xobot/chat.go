package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"time"

	"xobot/adapters/terminal"
	"xobot/bot"
)

type chatCommand struct {
	outsideEngine
	liveBoard
	JSON  bool   `help:"Answer each line of input with one line of JSON."`
	Start string `placeholder:"TIME" help:"${startHelp}"`
	Seed  uint64 `placeholder:"N" help:"Make lots and Xobot's moves repeatable."`

	NATS natsAccess `embed:""`
}

func (c *chatCommand) Run(ctx context.Context, db database) error {
	config := bot.Config{Database: string(db), Seed: c.Seed, Engine: c.Engine, NATS: bot.NATS(c.NATS)}
	if c.Start != "" {
		var err error
		config.Start, err = time.Parse(time.RFC3339, c.Start)
		if err != nil {
			return fmt.Errorf("--start takes a time such as 2027-01-10T12:00:00Z, not %q", c.Start)
		}
	}
	return runTerminal(ctx, config, c.liveBoard, terminal.Config{JSON: c.JSON, Greet: !c.JSON}, "")
}

// runTerminal runs the terminal chat, and prints the notice first unless the start fails.
func runTerminal(ctx context.Context, config bot.Config, web liveBoard, screen terminal.Config, notice string) error {
	config.Log = slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn}))
	pages := &webServer{settings: web, log: config.Log}
	config.LiveBoard = pages
	b, err := bot.Open(ctx, config)
	if err != nil {
		return err
	}
	if err := pages.attach(b); err != nil {
		return errors.Join(err, b.Close())
	}
	fmt.Print(notice)
	screen.In, screen.Out, screen.Locale = os.Stdin, os.Stdout, terminal.Locale(os.Getenv)
	return errors.Join(b.Run(ctx, terminal.New(b, screen)), pages.close(), b.Close())
}
