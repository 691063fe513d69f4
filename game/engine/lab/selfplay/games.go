package selfplay

import (
	"encoding/binary"
	"errors"
	"fmt"

	"xobot/game"
	"xobot/game/engine/internal/network"
)

// Step is a position of a game, and what the search made of it.
type Step struct {
	// Best is the search's move. Played differs from it at a deliberate slip.
	Best, Played game.Point
	// Score is the search's, for the side to move.
	Score int16
}

// Game is a game that Xobot played against itself, without its last few moves. Black begins, and the colours take turns.
type Game struct {
	Rule    game.Rule
	Opening []game.Point
	Steps   []Step
}

// Moves gives the stones that are on the board at a step.
func (g *Game) Moves(step int) game.Moves {
	moves := inTurn(g.Opening, step)
	for _, s := range g.Steps[:step] {
		moves = append(moves, game.Move{Colour: colourOfStone(len(moves)), Point: s.Played})
	}
	return moves
}

// ToMove gives the colour to move at a step.
func (g *Game) ToMove(step int) game.Colour { return colourOfStone(len(g.Opening) + step) }

func colourOfStone(index int) game.Colour { return game.Black + game.Colour(index%2) }

// inTurn gives points as moves, with room for some more.
func inTurn(points []game.Point, room int) game.Moves {
	moves := make(game.Moves, len(points), len(points)+room)
	for i, point := range points {
		moves[i] = game.Move{Colour: colourOfStone(i), Point: point}
	}
	return moves
}

// Games are stored one after another: a header, a byte for each stone of the opening, and four for each Step.
type Games []Game

type header struct{ Rule, Stones, Steps uint8 }

// Positions counts the steps.
func (games Games) Positions() (count int) {
	for _, g := range games {
		count += len(g.Steps)
	}
	return count
}

// MarshalBinary gives what UnmarshalBinary reads.
func (games Games) MarshalBinary() (content []byte, err error) {
	for _, g := range games {
		content = append(content, uint8(g.Rule.Number()), uint8(len(g.Opening)), uint8(len(g.Steps)))
		for _, point := range g.Opening {
			content = append(content, uint8(point))
		}
		if content, err = binary.Append(content, binary.LittleEndian, g.Steps); err != nil {
			return nil, err
		}
	}
	return content, nil
}

// UnmarshalBinary refuses games that are cut short, or that have a stone off the board or on another.
func (games *Games) UnmarshalBinary(content []byte) error {
	*games = nil
	for len(content) > 0 {
		g, size, err := decodeGame(content)
		if err != nil {
			return fmt.Errorf("game %d: %w", len(*games)+1, err)
		}
		*games, content = append(*games, g), content[size:]
	}
	return nil
}

func decodeGame(content []byte) (g Game, size int, err error) {
	var h header
	size, err = binary.Decode(content, binary.LittleEndian, &h)
	if err != nil || len(content) < size+int(h.Stones)+int(h.Steps)*binary.Size(Step{}) {
		return g, 0, errors.New("it is cut short")
	}
	rule, err := network.RuleNumbered(h.Rule)
	if err != nil {
		return g, 0, err
	}
	g = Game{Rule: rule, Opening: make([]game.Point, h.Stones), Steps: make([]Step, h.Steps)}
	for i := range g.Opening {
		g.Opening[i] = game.Point(content[size+i])
	}
	size += len(g.Opening)
	steps, err := binary.Decode(content[size:], binary.LittleEndian, g.Steps)
	if err == nil && !g.onEmptyPoints() {
		err = errors.New("a stone is off the board, or on another")
	}
	return g, size + steps, err
}

func (g *Game) onEmptyPoints() bool {
	var board game.Board
	empty := func(point game.Point) bool { return int(point) < game.Points && board[point] == game.Empty }
	for i, move := range g.Moves(len(g.Steps)) {
		if step := i - len(g.Opening); !empty(move.Point) || step >= 0 && !empty(g.Steps[step].Best) {
			return false
		}
		board[move.Point] = move.Colour
	}
	return true
}
