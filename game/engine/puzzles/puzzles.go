// Package puzzles holds a collection of forced wins, mined from Xobot's own games, and finds more in any game.
package puzzles

import (
	"bytes"
	"crypto/sha256"
	"encoding/base32"
	"strings"

	"xobot/game"
	"xobot/game/engine/solve"
)

// Puzzle is a position in which the side to move has a forced win.
type Puzzle struct {
	// ID is eight letters and digits that depend only on the rule, the stones and the side to move, in any orientation.
	ID   string
	Rule game.Rule
	// Moves are the stones in the order played, from Black's first.
	Moves game.Moves
	Kind  solve.Kind
	// Length counts the attacker's moves, as solve.Win.Moves does.
	Length int
	// Rating is a first guess of the difficulty, on an Elo-like scale from 800 to 2200. A warm-up has none.
	Rating int
}

// Position gives the board, with the side to move as the attacker.
func (p Puzzle) Position() solve.Position {
	position := solve.Position{Rule: p.Rule, Attacker: game.Black}
	for _, move := range p.Moves {
		position.Attacker = move.Colour.Other()
		if !move.Pass {
			position.Board[move.Point] = move.Colour
		}
	}
	return position
}

// idOf hashes the least of a position's eight images.
func idOf(p solve.Position) string {
	var least []byte
	for symmetry := range game.Symmetries {
		image := make([]byte, game.Points)
		for point, colour := range p.Board {
			if colour != game.Empty {
				image[symmetry.Of(game.Point(point))] = byte(colour)
			}
		}
		if least == nil || bytes.Compare(image, least) < 0 {
			least = image
		}
	}
	sum := sha256.Sum256(append(append(least, byte(p.Attacker)), p.Rule...))
	return strings.ToLower(base32.StdEncoding.EncodeToString(sum[:5]))
}
