// Package train runs a generation of Xobot's network: it has the network play itself, fits a new one to the games, and keeps
// that if it wins a match. It is a developer's tool, and promises nothing to other programs.
package train

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"xobot/game"
	"xobot/game/engine/internal/network"
	"xobot/game/engine/lab/elo"
	"xobot/game/engine/lab/netfit"
	"xobot/game/engine/lab/selfplay"
)

// Config describes a generation.
type Config struct {
	// Folder keeps the games, networks and results of all generations of one Rule.
	Folder string
	// Network is the file of the best network so far, which a winner replaces. If Fresh it need not exist, and the linear
	// model then stands in for it. Each winner's recipe is added to the file beside it whose name ends in ".txt", after those of
	// the generations since the last winner, whose games it may have learned from.
	Network string

	Rule game.Rule
	// Nodes is what a move of the Games gets.
	Games, Nodes int
	// Keep is how many generations' games are trained on, the new one included.
	Keep int
	// Epochs and Rate are netfit.Config's. Fresh starts from random weights, and not from the Network.
	Epochs, Rate float64
	Fresh        bool
	// The new network has to pass the SPRT within MatchGames, at MatchNodes a move.
	SPRT                   elo.Test
	MatchGames, MatchNodes int

	Cores int
	Seed  uint16
	Log   io.Writer
	// Workers, unless nil, play batches beside the Cores.
	Workers Workers
}

const mostEpochs = 1000

func (c Config) check() error {
	counts := map[string]int{
		"games": c.Games, "nodes": c.Nodes, "keep": c.Keep, "match-games": c.MatchGames, "match-nodes": c.MatchNodes, "cores": c.Cores,
	}
	for _, flag := range slices.Sorted(maps.Keys(counts)) {
		if counts[flag] < 1 {
			return fmt.Errorf("--%s must be at least 1", flag)
		}
	}
	switch {
	case !slices.Contains(game.Rules(), c.Rule):
		return errors.New("--rule must name a win rule")
	case !(c.Epochs > 0 && c.Epochs <= mostEpochs && c.Rate > 0 && c.Rate <= 1):
		return fmt.Errorf("the epochs and the learning rate must be more than 0, and at most %d and 1", mostEpochs)
	case len(c.SPRT) == 0:
		return errors.New("the match needs a sequential test")
	case c.Network == c.recipeFile():
		return fmt.Errorf("the network cannot be %s, which is the name for its recipe", c.Network)
	case !exists(filepath.Dir(c.Network)):
		return fmt.Errorf("the folder of the network %s does not exist; run this in the checkout, or correct --network", c.Network)
	case isSameFile(filepath.Dir(c.Network), c.Folder):
		return fmt.Errorf("a winner would overwrite %s, in the generations' folder; give --network a copy elsewhere", c.Network)
	case !exists(c.Network) && !c.Fresh:
		return fmt.Errorf("the network %s does not exist; to begin without one, from the linear model's games, add --fresh", c.Network)
	default:
		return c.SPRT.Check()
	}
}

func (c Config) recipeFile() string {
	return strings.TrimSuffix(c.Network, filepath.Ext(c.Network)) + ".txt"
}

// seedOf leaves the lower half for the number of a batch.
func (c Config) seedOf(g generation) uint64 { return uint64(c.Seed)<<48 | uint64(g.number)<<32 }

func (c Config) logf(format string, values ...any) { _, _ = fmt.Fprintf(c.Log, format+"\n", values...) }

// Run runs the folder's first generation that is not finished. After a kill it goes on with the batches that are missing, or
// else begins the fit or the match again.
func Run(ctx context.Context, c Config) error {
	if err := c.check(); err != nil {
		return err
	}
	bestFile, err := readIfAny(c.Network)
	if err != nil {
		return err
	}
	var best *network.Network
	if bestFile != nil {
		if best, err = network.DecodeFor(c.Rule, bestFile); err != nil {
			return fmt.Errorf("%s: %w", c.Network, err)
		}
	}
	if err := os.MkdirAll(c.Folder, 0o755); err != nil {
		return err
	}
	g := unfinished(c.Folder)
	c.logf("generation %d", g.number)
	if exists(g.networkFile()) {
		c.logf("%s is fitted already, so only the match's options count; delete it to fit again", g.networkFile())
	} else if err := c.playAndFit(ctx, g, bestFile, best); err != nil {
		return err
	}
	if err := c.judge(ctx, g, bestFile, best); err != nil {
		return err
	}
	return c.conclude(g)
}

// nameOf tells one network's file from another. A nil file stands for the linear model.
func nameOf(file []byte) string {
	if file == nil {
		return "the linear model"
	}
	return fmt.Sprintf("the network whose CRC-32 is %08x", crc32.ChecksumIEEE(file))
}

// playAndFit takes the best network as a file and as read from that. Both are nil for the linear model.
func (c Config) playAndFit(ctx context.Context, g generation, bestFile []byte, best *network.Network) error {
	// The earlier games are read first, so that a fault in them shows before the long wait for the new ones.
	earlier, err := c.gamesBefore(g)
	if err != nil {
		return err
	}
	missing := c.missingBatches(g, bestFile)
	if err := g.keepTo(c.playOptions(), nameOf(bestFile), len(missing) > 0); err != nil {
		return err
	}
	if err := c.play(ctx, missing); err != nil {
		return err
	}
	training, heldOut, err := g.games(c.Rule)
	if err != nil {
		return err
	}
	return c.fit(ctx, g, best, append(earlier, training...), heldOut)
}

// gamesBefore reads the games to train on of the earlier generations that are kept.
func (c Config) gamesBefore(g generation) (training selfplay.Games, err error) {
	for number := max(g.number-c.Keep+1, 1); number < g.number; number++ {
		games, _, err := (generation{g.folder, number}).games(c.Rule)
		if err != nil {
			return nil, err
		}
		training = append(training, games...)
	}
	return training, nil
}

// fit writes the generation's network, and the first part of its recipe. best is nil for the linear model.
func (c Config) fit(ctx context.Context, g generation, best *network.Network, training, heldOut selfplay.Games) error {
	fit := netfit.Config{
		Rule: c.Rule, From: best, Games: training, Epochs: c.Epochs, Rate: c.Rate, Threads: c.Cores, Seed: c.seedOf(g),
	}
	if c.Fresh {
		fit.From = nil
	}
	if best == nil {
		best = network.New(c.Rule)
	}
	before := netfit.Measure(best, heldOut)
	c.logf("training on %d positions; on %d held out, the old network has %s", training.Positions(), heldOut.Positions(), before)
	var after netfit.Loss
	fit.Progress = func(done float64, n *network.Network) {
		after = netfit.Measure(n, heldOut)
		c.logf("training: %3.0f%%, %s", 100*done, after)
	}
	n, err := netfit.Fit(ctx, fit)
	if errors.Is(err, netfit.ErrTooFewGames) {
		return fmt.Errorf("%w; delete %s and give more --games", err, g.batchPattern())
	} else if err != nil {
		return err
	}
	// A match of an earlier fit, which the user has deleted, says nothing of this one.
	if err := os.RemoveAll(g.matchFile()); err != nil {
		return err
	}
	recipe := fmt.Sprintf("%s\n  trained on %d positions of %d games\n  held out, old: %s\n  held out, new: %s\n",
		c.options(), training.Positions(), len(training), before, after)
	if err := writeWhole(g.recipeFile(), []byte(recipe)); err != nil {
		return err
	}
	return writeWhole(g.networkFile(), n.Encode())
}

// options gives those that shape the network, as "xobot-lab train" takes them.
func (c Config) options() string {
	return fmt.Sprintf("%s --keep %d --epochs %g --rate %g --fresh=%t", c.playOptions(), c.Keep, c.Epochs, c.Rate, c.Fresh)
}

// playOptions gives those that shape the games.
func (c Config) playOptions() string {
	return fmt.Sprintf("--rule %s --games %d --nodes %d --seed %d", c.Rule, c.Games, c.Nodes, c.Seed)
}
