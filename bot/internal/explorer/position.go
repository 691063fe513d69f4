package explorer

import (
	"bytes"
	"cmp"
	"slices"

	"xobot/bot/internal/list"
	"xobot/game"
)

// position is some stones, with the way between their orientation and the one that is stored.
type position struct {
	// key is the number of stones, Black's points in order and then White's, in the orientation for which that is least.
	key []byte
	// turns are the symmetries that give that orientation. A symmetric position has several.
	turns []game.Symmetry
}

func newPosition(stones game.Moves) (p position) {
	key := make([]byte, 0, 1+len(stones))
	for turn := range game.Symmetries {
		key = append(key[:0], byte(len(stones)))
		for _, colour := range []game.Colour{game.Black, game.White} {
			from := len(key)
			for _, stone := range stones {
				if stone.Colour == colour {
					key = append(key, byte(turn.Of(stone.Point)))
				}
			}
			slices.Sort(key[from:])
		}
		switch order := bytes.Compare(key, p.key); {
		case turn == 0 || order < 0:
			p.key, p.turns = append(p.key[:0], key...), append(p.turns[:0], turn)
		case order == 0:
			p.turns = append(p.turns, turn)
		}
	}
	return p
}

// toStored gives the one point that stands for a move and for all that are equivalent to it.
func (p position) toStored(move game.Point) game.Point {
	return slices.Min(list.Map(p.turns, func(turn game.Symmetry) game.Point { return turn.Of(move) }))
}

// fromStored undoes toStored. Of equivalent moves it gives the highest, and then the furthest right, as opening books do.
func (p position) fromStored(stored game.Point) game.Point {
	best := inverses[p.turns[0]].Of(stored)
	for _, turn := range p.turns[1:] {
		if move := inverses[turn].Of(stored); cmp.Or(move.Row()-best.Row(), move.Column()-best.Column()) > 0 {
			best = move
		}
	}
	return best
}

var inverses = func() (inverses [game.Symmetries]game.Symmetry) {
	offEveryAxis, _ := game.PointAt(0, 1)
	for turn := range game.Symmetries {
		for inverses[turn].Of(turn.Of(offEveryAxis)) != offEveryAxis {
			inverses[turn]++
		}
	}
	return inverses
}()

// line is the points of a game's first moves, in the orientation for which they are least. So games that begin alike, however
// they are turned, have lines that begin alike.
type line []byte

// lineOf ends at Depth, or before a pass.
func lineOf(moves game.Moves) line {
	moves = list.UpTo(moves, Depth)
	if pass := slices.IndexFunc(moves, func(m game.Move) bool { return m.Pass }); pass >= 0 {
		moves = moves[:pass]
	}
	var least line
	for turn := range game.Symmetries {
		turned := list.Map(moves, func(m game.Move) byte { return byte(turn.Of(m.Point)) })
		if turn == 0 || bytes.Compare(turned, least) < 0 {
			least = turned
		}
	}
	return least
}

// colourOf gives the colour of the move that follows so many others.
func colourOf(movesBefore int) game.Colour { return game.Black + game.Colour(movesBefore%2) }

// visit is a game's passing through a position, with its next move as stored, or noMove.
type visit struct {
	key  []byte
	next game.Point
}

const noMove = game.Point(game.Points)

// visits begins with the empty board.
func (l line) visits() []visit {
	visits, stones := make([]visit, 0, len(l)+1), make(game.Moves, 0, len(l))
	for i, point := range l {
		at := newPosition(stones)
		visits = append(visits, visit{at.key, at.toStored(game.Point(point))})
		stones = append(stones, game.Move{Colour: colourOf(i), Point: game.Point(point)})
	}
	return append(visits, visit{newPosition(stones).key, noMove})
}
