// Package agreement counts how often a player's moves are the engine's first choice, in the positions that left a real choice.
// It works on a budget of nodes, so equal games get equal counts. A count is no proof of anything.
package agreement

import (
	"context"
	"fmt"
	"hash/crc32"
	"sync"

	"xobot/game"
	"xobot/game/engine/internal/chance"
	"xobot/game/engine/internal/pattern"
	"xobot/game/engine/internal/position"
	"xobot/game/engine/internal/search"
)

const (
	// openingMoves is how many of a game's first moves are never counted, since people know them by heart.
	openingMoves = 8
	// lastMove bounds the work that one game takes.
	lastMove = 70
	// nodes is the budget for one position.
	nodes = 20_000
	// decidedChance is the winning chance from which a position is taken as won.
	decidedChance = 0.85
	// version changes with any rule of counting that is not one of the numbers above.
	version = 1
)

// Tally counts the positions with a real choice, and the Matches among them.
type Tally struct{ Choices, Matches int }

// Meter measures one game at a time, in about 9 MB. The zero Meter is ready.
type Meter struct {
	position position.Position
	searcher search.Searcher
}

// Measure counts one colour's moves. Which positions count may change between releases, and Method changes with it. pause, if
// set, is called between every few positions of the search, and may block. If ctx ends first, Measure soon returns its error.
func (m *Meter) Measure(ctx context.Context, whole *game.Game, colour game.Colour, pause func()) (Tally, error) {
	settings := whole.Settings()
	settings.Clock = game.Clock{}
	g, err := game.New(settings)
	if err != nil {
		return Tally{}, err
	}
	var tally Tally
	for i, play := range whole.Plays() {
		turn, made := g.Turn(), len(g.Moves())
		isFree := play.Kind == game.Place && !turn.InOpening && turn.Zone == game.Zone{} && i >= settings.Given
		if isFree && turn.Stone == colour && made >= openingMoves && made < lastMove {
			if best, isChoice := m.choice(ctx, settings.Rule, new(g.Board()), colour, pause); isChoice {
				tally.Choices++
				if best == play.Point {
					tally.Matches++
				}
			}
		}
		if err := ctx.Err(); err != nil {
			return Tally{}, err
		}
		if err := g.Apply(play); err != nil {
			return Tally{}, fmt.Errorf("replaying the game: %w", err)
		}
	}
	return tally, nil
}

// choice gives the engine's move, unless the position is won or lost, or every other move loses by force.
func (m *Meter) choice(
	ctx context.Context, rule game.Rule, board *game.Board, mover game.Colour, pause func(),
) (best game.Point, isChoice bool) {
	lines := m.bestTwo(ctx, rule, board, mover, pause)
	if len(lines) < 2 || search.Decided(lines[0].Score) || search.Decided(lines[1].Score) {
		return 0, false
	}
	winning := chance.For(rule, nodes).Of(float64(lines[0].Score), chance.LeanOf(board, mover))
	return lines[0].Point, max(winning, 1-winning) < decidedChance
}

// bestTwo searches, unless there is a five or an open four to make, or a four to block.
func (m *Meter) bestTwo(ctx context.Context, rule game.Rule, board *game.Board, mover game.Colour, pause func()) []search.Line {
	p := &m.position
	p.LoadBoard(rule, board, mover)
	us, them := p.Side(), p.Side().Other()
	if p.Count(us, pattern.MakesFive) > 0 || p.Count(them, pattern.MakesFive) > 0 || p.HasUnstoppable(us) {
		return nil
	}
	var points []game.Point
	for point := range p.Choices(p.HasUnstoppable(them)).All() {
		if !p.Forbidden(us, point) {
			points = append(points, point)
		}
	}
	if len(points) < 2 {
		return nil
	}
	limits := search.Limits{Model: search.Neural(), Nodes: nodes, Depth: search.MaxDepth, Fours: search.MaxFours, Pause: pause}
	lines := m.searcher.Lines(ctx, p, points, 2, limits)
	for !lines.Done() && lines.Deepen() {
		if search.Decided(lines.Best()[0].Score) {
			break
		}
	}
	return lines.Best()
}

// Method tells apart the tallies that cannot be compared. It changes with the measure and, since it holds the findings of a
// search under each win rule, with the engine and its weights. The first call takes about a tenth of a second.
func Method() uint32 { return method() }

var method = sync.OnceValue(func() uint32 {
	m, description := new(Meter), fmt.Append(nil, version, openingMoves, lastMove, nodes, decidedChance)
	for _, rule := range game.Rules() {
		description = fmt.Append(description, chance.For(rule, nodes), m.probe(rule))
	}
	return crc32.ChecksumIEEE(description)
})

// probe searches a position that is too quiet to be solved, so that any change to the engine is likely to show.
func (m *Meter) probe(rule game.Rule) []search.Line {
	var board game.Board
	for i, name := range []string{"h8", "i9", "j6", "g9"} {
		point, _ := game.ParsePoint(name)
		board[point] = [...]game.Colour{game.Black, game.White}[i%2]
	}
	return m.bestTwo(context.Background(), rule, &board, game.Black, nil)
}
