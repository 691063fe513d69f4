package table

import (
	"slices"

	"xobot/bot/internal/env"
	"xobot/bot/internal/list"
	"xobot/bot/internal/room"
	"xobot/game"
)

// A live rated game's position gets no help, in any orientation, once it has more stones than any opening.
// Strangers in other rooms reach the same few stones by chance, so they are refused only from more.
const (
	GuardedFrom           = 6
	GuardedEverywhereFrom = 10
)

// positionHash hashes stones in each orientation, in whatever order they come.
type positionHash [game.Symmetries]uint64

// add is part of the stored format: tables.position holds the result.
func (h *positionHash) add(point game.Point, colour game.Colour) {
	for symmetry := range game.Symmetries {
		// The finaliser of SplitMix64.
		x := (uint64(symmetry.Of(point))*3 + uint64(colour)) * 0x9e3779b97f4a7c15
		x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
		x = (x ^ x>>27) * 0x94d049bb133111eb
		h[symmetry] ^= x ^ x>>31
	}
}

// key is the same for all orientations, and never 0.
func (h *positionHash) key() int64 { return int64(slices.Min(h[:])>>1 | 1) }

// Stones gives a game's stones in the order that they were put down, any that were set up first.
func Stones(g *game.Game) (stones game.Moves) {
	played, setup := slices.DeleteFunc(slices.Clone(g.Moves()), func(m game.Move) bool { return m.Pass }), g.Board()
	for _, move := range played {
		setup[move.Point] = game.Empty
	}
	for point := range game.Point(game.Points) {
		if setup[point] != game.Empty {
			stones = append(stones, game.Move{Colour: setup[point], Point: point})
		}
	}
	return append(stones, played...)
}

// Position is some stones, in whatever orientation and order.
type Position struct {
	key    int64
	Stones int
}

// Positions gives those that some stones make as they are put down, from the first that could be guarded.
func Positions(stones game.Moves) (seen []Position) {
	var hash positionHash
	for i, stone := range stones {
		hash.add(stone.Point, stone.Colour)
		if i+1 >= GuardedFrom {
			seen = append(seen, Position{hash.key(), i + 1})
		}
	}
	return seen
}

// guardedKey gives the key of a live rated game's position, or 0.
func (t *Table) guardedKey() int64 {
	if !t.IsLiveWithoutHelp() {
		return 0
	}
	seen := append([]Position{{}}, Positions(Stones(t.Game))...)
	return seen[len(seen)-1].key
}

// GuardedAt gives the live rated games at a position that are guarded against a person in a room.
func GuardedAt(e env.Env, at Position, person room.PersonID, in room.ID) []*Table {
	return list.Filter(atPosition(e, at),
		func(t *Table) bool { return t.Room == in || t.Seats(person) || at.Stones >= GuardedEverywhereFrom })
}
