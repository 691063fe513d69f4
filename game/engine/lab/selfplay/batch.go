package selfplay

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"xobot/game"
	"xobot/game/engine/internal/eval"
	"xobot/game/engine/internal/network"
	"xobot/game/engine/internal/search"
)

// Batch is some games to be played on one core. Equal batches give equal games, on any processor.
type Batch struct {
	Rule game.Rule
	// Network is the file of a network for the Rule. If it is empty the linear model plays.
	Network []byte
	// Nodes is what a move gets.
	Games, Nodes int
	Seed         uint64
	// Pause, if set, is called between every few nodes, and may block. It changes no game.
	Pause func()
}

// Play plays them. If ctx ends first, it soon returns the context's error.
func (b Batch) Play(ctx context.Context) (Games, error) {
	if !slices.Contains(game.Rules(), b.Rule) || b.Games < 1 || b.Nodes < 1 {
		return nil, errors.New("a batch needs a known win rule, and at least one game and one node")
	}
	p := &Player{Tables: eval.For(b.Rule), Nodes: b.Nodes, Pause: b.Pause}
	if len(b.Network) > 0 {
		n, err := network.DecodeFor(b.Rule, b.Network)
		if err != nil {
			return nil, fmt.Errorf("the batch's network: %w", err)
		}
		p.Model = search.With(n)
	}
	return p.PlayAll(ctx, b.Games, b.Seed)
}

// Check refuses games that were played elsewhere and are not the batch's. It plays only the first one again, which shows
// up another seed, network or search.
func (b Batch) Check(ctx context.Context, games Games) error {
	if len(games) != b.Games {
		return fmt.Errorf("there are %d games and not %d", len(games), b.Games)
	}
	if slices.ContainsFunc(games, func(g Game) bool { return g.Rule != b.Rule }) {
		return errors.New("a game has another win rule")
	}
	b.Games = 1
	own, err := b.Play(ctx)
	if err != nil {
		return err
	}
	if !slices.Equal(own[0].Opening, games[0].Opening) || !slices.Equal(own[0].Steps, games[0].Steps) {
		return errors.New("the first game differs from this program's: run one build of Xobot on both")
	}
	return nil
}

// PlayAll plays some games. If ctx ends first, it soon returns the context's error.
func (p *Player) PlayAll(ctx context.Context, count int, seed uint64) (Games, error) {
	var games Games
	for i := range count {
		games = append(games, p.Play(ctx, rand.New(rand.NewPCG(seed, uint64(i)))))
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	return games, nil
}
