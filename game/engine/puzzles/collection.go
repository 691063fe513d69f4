package puzzles

import (
	_ "embed"
	"fmt"
	"strings"
	"sync"

	"xobot/game"
)

// collection is what "xobot-lab mine" writes: a line for each puzzle, with its rule, kind, length, rating and stones.
//
//go:embed collection.txt
var collection string

// warmUps is what "xobot-lab mine --warm-ups" writes, in the same form.
//
//go:embed warmups.txt
var warmUps string

// All gives the collection, easiest first. It is shared: do not change it.
func All() []Puzzle { return all() }

// WarmUps gives wins in one move or two, for beginners. They are no part of All, and their Rating is 0. The slice is shared too.
func WarmUps() []Puzzle { return allWarmUps() }

var (
	all        = sync.OnceValue(func() []Puzzle { return parseAll(collection) })
	allWarmUps = sync.OnceValue(func() []Puzzle { return parseAll(warmUps) })
)

func parseAll(lines string) []Puzzle {
	var puzzles []Puzzle
	for line := range strings.Lines(lines) {
		puzzle, err := parse(line)
		if err != nil {
			panic(fmt.Sprintf("embedded puzzle %d is broken: %v", len(puzzles)+1, err))
		}
		puzzles = append(puzzles, puzzle)
	}
	return puzzles
}

func parse(line string) (Puzzle, error) {
	var p Puzzle
	facts, stones, _ := strings.Cut(line, ":")
	if _, err := fmt.Sscan(facts, &p.Rule, &p.Kind, &p.Length, &p.Rating); err != nil {
		return Puzzle{}, err
	}
	colour := game.Black
	for name := range strings.FieldsSeq(stones) {
		point, ok := game.ParsePoint(name)
		if !ok {
			return Puzzle{}, fmt.Errorf("%q is not a point", name)
		}
		p.Moves, colour = append(p.Moves, game.Move{Colour: colour, Point: point}), colour.Other()
	}
	p.ID = idOf(p.Position())
	return p, nil
}
