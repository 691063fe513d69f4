package main

import (
	"cmp"
	"context"
	"log/slog"
	"os"
	"runtime"

	"xobot/bot/lab"
	"xobot/cmd/internal/natsflags"
	"xobot/game"
	"xobot/game/engine/lab/elo"
	"xobot/game/engine/lab/train"
)

type trainCommand struct {
	Folder     string    `required:"" placeholder:"FOLDER" help:"Where to keep the rule's games and networks, outside the checkout."`
	Rule       game.Rule `required:"" enum:"${rules}" help:"The win rule: ${enum}."`
	Network    string    `placeholder:"FILE" help:"${networkHelp}"`
	Games      int       `default:"20000" help:"How many games the network plays against itself."`
	Nodes      int       `default:"4000" help:"The nodes for a move in those."`
	Keep       int       `default:"4" help:"How many generations' games to train on."`
	Epochs     float64   `default:"1.5" help:"How many times to go through them."`
	Rate       float64   `default:"0.003" help:"The greatest learning rate."`
	Fresh      bool      `help:"Train from random weights. The best network need not exist then."`
	SPRT       elo.Test  `default:"0,25" help:"The sequential test that the new network must pass: two leads in Elo."`
	MatchGames int       `default:"2000" help:"The most games that the test may take."`
	MatchNodes int       `default:"3000" help:"The nodes for a move in those."`
	Cores      int       `placeholder:"N" help:"How many cores to use (default: all)."`
	Seed       uint16    `default:"0" help:"Equal seeds and networks give equal games in equal generations."`

	NATS natsflags.Access `embed:""`
}

// embeddedNetwork is the path of a win rule's network within the checkout.
func embeddedNetwork(rule game.Rule) string {
	return "game/engine/internal/network/weights/" + string(rule) + ".bin"
}

func (t *trainCommand) Run(ctx context.Context) error {
	network := cmp.Or(t.Network, embeddedNetwork(t.Rule))
	config := train.Config{
		Folder: t.Folder, Network: network, Rule: t.Rule, Games: t.Games, Nodes: t.Nodes, Keep: t.Keep,
		Epochs: t.Epochs, Rate: t.Rate, Fresh: t.Fresh, SPRT: t.SPRT, MatchGames: t.MatchGames, MatchNodes: t.MatchNodes,
		Cores: cmp.Or(t.Cores, runtime.GOMAXPROCS(0)), Seed: t.Seed, Log: os.Stdout,
	}
	if t.NATS.URL != "" {
		workers, err := lab.ConnectWorkers(lab.NATS(t.NATS), slog.Default())
		if err != nil {
			return err
		}
		defer workers.Close()
		config.Workers = workers
	}
	return train.Run(ctx, config)
}
