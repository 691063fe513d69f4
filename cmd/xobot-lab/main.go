// Command xobot-lab holds the tools for measuring and improving Xobot.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"

	"xobot/cmd/internal/natsflags"
	"xobot/game"
)

type commandLine struct {
	Calibrate calibrateCommand `cmd:"" help:"Compare winning chances with how games ended, and fit their curve."`
	Overlap   overlapCommand   `cmd:"" help:"Compare how often people and Xobot match the engine, as /mod evidence counts it."`

	Train      trainCommand      `cmd:"" help:"Run a generation of the network: self-play, training and a match."`
	Duel       duelCommand       `cmd:"" help:"Play two networks or searches against each other. Results are the first one's."`
	TuneSearch tuneSearchCommand `cmd:"" help:"Tune the margins and reductions of the search by games against itself."`

	Dist  distCommand  `cmd:"" help:"Build the xobot program for Linux, macOS and Windows."`
	Load  loadCommand  `cmd:"" help:"Play thousands of games against the bot on loopback, and measure it."`
	Match matchCommand `cmd:"" help:"Play two Gomocup engines against each other. Results are the first one's."`
	Mine  mineCommand  `cmd:"" help:"Find puzzles in games that Xobot plays against itself."`
	Tune  tuneCommand  `cmd:"" help:"Fit the linear model of one win rule to games that Xobot plays against itself."`
}

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "xobot-lab:", err)
		os.Exit(1)
	}
}

func run() error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	return kong.Parse(new(commandLine), options(ctx)...).Run()
}

func options(ctx context.Context) []kong.Option {
	var rules []string
	for _, rule := range game.Rules() {
		rules = append(rules, string(rule))
	}
	return []kong.Option{
		kong.Name("xobot-lab"),
		kong.Description("Tools for measuring and improving Xobot."),
		kong.Vars{"rules": strings.Join(rules, ",")},
		longHelp,
		natsflags.Help,
		kong.BindTo(ctx, (*context.Context)(nil)),
	}
}
