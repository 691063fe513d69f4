// Package explorer counts what has been played in the openings of rated games. Each game is counted in books: its room's, and
// one for each player. A book has a row for each position, so a look-up reads no game. The package has no words.
package explorer

import (
	"iter"
	"slices"

	"xobot/bot/internal/fairplay/shape"
	"xobot/bot/internal/list"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/bot/internal/table"
	"xobot/game"
)

// Depth is how many moves of each game are counted. To change it, a migration has to empty the books and queue every game.
const Depth = 12

// Source says which games to look among.
type Source struct {
	Room room.ID
	// Person, unless 0, narrows the room's games to those that they played.
	Person room.PersonID
	// Private widens a Person's games to all rooms, and to those that are hidden. Nobody else may be shown the result.
	Private bool
}

// Results counts games by their winner, which is game.Empty for a draw.
type Results [game.White + 1]int

// Games counts them all.
func (r Results) Games() int { return r[game.Empty] + r[game.Black] + r[game.White] }

// Move has the games that went on with a point, or with one that the position's symmetry makes the same.
type Move struct {
	Point game.Point
	Results
}

// Findings are the games that have reached a position.
type Findings struct {
	Results
	// Moves come the commonest first. There are none at Depth, or if the game is over.
	Moves []Move
	// Examples are a few of the games, the latest first.
	Examples []table.ID
}

// Look gives the findings for a game's position under its rule, however it is turned and in whatever order its stones came.
// They have the commonest moves, for the board as it is given, and rarer counts the other moves. It only reads.
func Look(tx *store.Tx, among Source, g *game.Game, mostMoves int) (sum Findings, rarer int) {
	at, ok := positionOf(g)
	if !ok {
		return Findings{}, 0
	}
	for row := range among.tallies(tx, g.Settings().Rule, at) {
		var stored tally
		row.Scan(&stored)
		sum.merge(Findings(stored))
	}
	if g.Over() {
		// The games that went on came to these stones without its foul or its passes.
		sum.Moves = nil
	}
	sum.Moves, rarer = list.UpTo(sum.Moves, mostMoves), max(0, len(sum.Moves)-mostMoves)
	for i := range sum.Moves {
		sum.Moves[i].Point = at.fromStored(sum.Moves[i].Point)
	}
	return sum, rarer
}

func (s Source) tallies(tx *store.Tx, rule game.Rule, at position) iter.Seq[store.Row] {
	const read = `SELECT tally FROM explorer_books CROSS JOIN explorer_positions ON book_id = id
		WHERE position = ? AND rule = ? AND `
	if s.Private && s.Person != 0 {
		return tx.Rows(read+`person_id = ?`, at.key, rule, s.Person)
	}
	return tx.Rows(read+`room_id = ? AND person_id IS nullif(?, 0) AND NOT hidden`, at.key, rule, s.Room, s.Person)
}

// IsTooDeep reports whether a game has more stones than are counted.
func IsTooDeep(g *game.Game) bool { return len(shape.Stones(g)) > Depth }

// positionOf fails for a game that no counted one can have passed through, as after a single pass.
func positionOf(g *game.Game) (position, bool) {
	stones := shape.Stones(g)
	whites := len(slices.DeleteFunc(slices.Clone(stones), func(m game.Move) bool { return m.Colour == game.Black }))
	if len(stones) > Depth || whites != len(stones)/2 || !g.Over() && g.Turn().Stone != colourOf(len(stones)) {
		return position{}, false
	}
	return newPosition(stones), true
}
