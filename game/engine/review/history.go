package review

import (
	"crypto/sha256"
	"fmt"

	"xobot/game"
	"xobot/game/engine/solve"
)

// history is all of a game that its review depends on.
type history struct {
	// positions are those at the start and after each move.
	positions []solve.Position
	moves     game.Moves
	// opening counts the moves that an opening rule restricted, or that were made before the colours were settled.
	opening int
	// ended is how the last move ended the game, if it did.
	ended game.Outcome
}

func historyOf(whole *game.Game) history {
	settings := whole.Settings()
	settings.Clock = game.Clock{}
	// These settings and plays have made a game before.
	g, _ := game.New(settings)
	c := history{positions: []solve.Position{solve.Of(g)}, moves: whole.Moves()}
	for _, play := range whole.Plays() {
		zone := g.Turn().Zone
		_ = g.Apply(play)
		if made := len(g.Moves()); made == len(c.positions) {
			c.positions = append(c.positions, solve.Of(g))
			if zone != (game.Zone{}) || play.Kind == game.Choose || !g.Over() && g.Turn().InOpening {
				c.opening = made
			}
		}
	}
	c.ended = g.Outcome()
	if !g.Over() && g.Turn().InOpening {
		c.opening = len(c.positions)
	}
	return c
}

// methodVersion changes whenever a game would get another review than before.
const methodVersion = 2

// Key is equal for games that get equal reviews, and tells nothing else of them.
func Key(g *game.Game) [sha256.Size]byte {
	c := historyOf(g)
	return sha256.Sum256(fmt.Append(nil, methodVersion, c.positions[0], c.moves, c.opening, c.ended.Reason))
}

// after gives the position once the side to move has put a stone on a point.
func after(p solve.Position, point game.Point) solve.Position {
	p.Board[point], p.Attacker = p.Attacker, p.Attacker.Other()
	return p
}
