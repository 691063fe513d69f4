package render_test

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"xobot/game"
	"xobot/render"
)

func points(tb testing.TB, names string) []game.Point {
	tb.Helper()
	var list []game.Point
	for name := range strings.FieldsSeq(names) {
		p, ok := game.ParsePoint(name)
		if !ok {
			tb.Fatalf("%q is no point", name)
		}
		list = append(list, p)
	}
	return list
}

// played puts down stones in turn, Black first.
func played(list []game.Point) render.Board {
	var b render.Board
	colour := game.Black
	for _, p := range list {
		b.Stones[p] = colour
		b.Moves = append(b.Moves, game.Move{Colour: colour, Point: p})
		colour = colour.Other()
	}
	return b
}

// scattered has stones all over the board, which is harder to compress than a real game.
func scattered(seed uint64, stones int) render.Board {
	var list []game.Point
	for _, p := range rand.New(rand.NewPCG(seed, 0)).Perm(game.Points)[:stones] {
		list = append(list, game.Point(p))
	}
	return played(list)
}

// annotated has something of every kind on it.
func annotated(tb testing.TB) render.Board {
	tb.Helper()
	b := played(points(tb, "c12 b2 d12 c3 e13 d4 e14 f6 h8 e5"))
	b.Zone = game.Zone{Side: 3}
	b.Offers = points(tb, "k10 l9")
	b.Forbidden = points(tb, "e12 m3")
	b.Winning = points(tb, "b2 c3 d4 e5 f6")
	b.FoulLines = [][]game.Point{points(tb, "c12 d12 e12"), points(tb, "e12 e13 e14")}
	b.Marks = []render.Mark{{Point: points(tb, "o15")[0], Label: "A"}}
	return b
}

func designs() map[string]render.Look {
	return map[string]render.Look{
		"wood": {}, "wood-dark": {Dark: true}, "paper": {Paper: true}, "paper-dark": {Paper: true, Dark: true},
	}
}

// career is a rating that wanders from 1200, with a game in each interval.
func career(games int, interval time.Duration) render.Graph {
	var g render.Graph
	random, at := rand.New(rand.NewPCG(1, 4)), render.GraphPoint{Time: time.Date(2024, 3, 5, 10, 0, 0, 0, time.UTC), Value: 1200}
	for range games {
		g.Points = append(g.Points, at)
		at.Time, at.Value = at.Time.Add(interval), at.Value+random.IntN(34)-16
	}
	return g
}
