package tune

import (
	"context"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"xobot/game/engine/internal/eval"
	"xobot/game/engine/lab/selfplay"
)

// selfPlay gives the positions of some games, in an order that does not depend on the number of cores.
func selfPlay(ctx context.Context, tables *eval.Tables, games, nodes int, seed uint64) ([]sample, error) {
	const batchGames = 50
	samples := make([][]sample, max(games+batchGames-1, 0)/batchGames)
	var playing errgroup.Group
	playing.SetLimit(runtime.GOMAXPROCS(0))
	for batch := range samples {
		playing.Go(func() error {
			p := &selfplay.Player{Tables: tables, Nodes: nodes}
			played, err := p.PlayAll(ctx, min(batchGames, games-batch*batchGames), seed<<32|uint64(batch))
			for _, g := range played {
				for lesson := range g.Lessons(&p.Position) {
					samples[batch] = append(samples[batch], describe(&p.Position, lesson))
				}
			}
			return err
		})
	}
	err := playing.Wait()
	return slices.Concat(samples...), err
}
