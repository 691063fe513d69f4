package overlap

import (
	"context"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"time"

	"xobot/game"
	"xobot/game/engine"
	"xobot/game/engine/agreement"
	"xobot/game/record"
)

// openingStones is how many stones of a human game each of Xobot's games begins with.
const openingStones = 6

// parse replays a renju game from its move string. It is nil if a move is illegal.
func parse(moves string) *game.Game {
	for judged := range record.Judge(strings.NewReader(moves), game.Renju) {
		if judged.Fault == nil {
			return judged.Game
		}
	}
	return nil
}

// humanGames gives the distinct legal games of a file in the seed's order. Each line has a result, and then the moves.
func humanGames(path string, seed uint64) ([]*game.Game, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var games []*game.Game
	seen := map[string]bool{}
	for line := range strings.Lines(string(content)) {
		_, moves, _ := strings.Cut(strings.TrimSpace(line), " ")
		if g := parse(moves); g != nil && !seen[moves] && len(g.Moves()) > openingStones {
			games, seen[moves] = append(games, g), true
		}
	}
	rand.New(rand.NewPCG(seed, 0)).Shuffle(len(games), func(i, j int) { games[i], games[j] = games[j], games[i] })
	return games, nil
}

// openings gives the distinct beginnings of some games, in order.
func openings(games []*game.Game) []string {
	var distinct []string
	for _, g := range games {
		if opening := g.Moves()[:openingStones].String(); !slices.Contains(distinct, opening) {
			distinct = append(distinct, opening)
		}
	}
	return distinct
}

// pairing is a game that Xobot is to play against itself at a lower power.
type pairing struct {
	opening      string
	colour       game.Colour
	power, rival time.Duration
	seed         uint64
}

// play plays to the end, and gives the move string.
func (p pairing) play(ctx context.Context, e *engine.Engine) (string, error) {
	g := parse(p.opening)
	for !g.Over() {
		power := p.rival
		if g.Turn().Stone == p.colour {
			power = p.power
		}
		actions, err := e.Play(ctx, engine.Job{Game: g, Power: power, Seed: p.seed, Repeatable: true})
		if err != nil {
			return "", err
		}
		for _, action := range actions {
			if err := g.Apply(action); err != nil {
				return "", err
			}
		}
	}
	return g.Moves().String(), nil
}

// engineMark tells one engine from another, by how it plays a quick game and, since few turns of that have the network, by
// the searches that agreement.Method rests on.
func engineMark(ctx context.Context, e *engine.Engine) (uint32, error) {
	moves, err := pairing{"h8 i9 j6 f8", game.Black, 10 * time.Millisecond, 10 * time.Millisecond, 0}.play(ctx, e)
	return crc32.Update(agreement.Method(), crc32.IEEETable, []byte(moves)), err
}

func (p pairing) key(mark uint32) string {
	return fmt.Sprintf("engine %08x as %v at %v against %v, seed %d: %s", mark, p.colour, p.power, p.rival, p.seed, p.opening)
}
