// Package chance turns a search's score into the share of the points that the side to move can expect.
package chance

import (
	"math"

	"xobot/game"
	"xobot/game/engine/internal/position"
)

// Curve is a logistic curve.
type Curve struct {
	// Scale is the score that adds 1 to the log-odds.
	Scale float64
	// Doubt is how far the curve's ends stay from 0 and 1, which are for proofs.
	Doubt float64
	// HeadStart is the score that Black needs on an empty board for an even chance, since people and weak engines often let
	// the first move's advantage slip.
	HeadStart float64
	// Tempo is the score that the side to move needs for an even chance, since it has yet to find the move that was searched for.
	Tempo float64
}

// fitted has what "xobot-lab calibrate" found for a short search with the embedded networks.
var fitted = map[game.Rule]Curve{
	game.Classic:   {Scale: 350, Doubt: 0.09, HeadStart: 300},
	game.Freestyle: {Scale: 410, Doubt: 0.09, HeadStart: 300},
	game.Renju:     {Scale: 520, Doubt: 0.09},
}

// A long search sees advantages that players often fail to use, so its scores count for less. Between the two lengths, in
// nodes, the curve changes evenly with each doubling.
const (
	shortSearch, longSearch = 30_000, 400_000
	// longFlattening is the share that is added to the Scale, and longTempo is the Tempo in log-odds.
	longFlattening, longTempo = 0.4, 0.15
)

// For gives a rule's curve for the scores of a search of some nodes.
func For(rule game.Rule, nodes int) Curve {
	length := math.Log(float64(min(max(nodes, shortSearch), longSearch))/shortSearch) / math.Log(float64(longSearch)/shortSearch)
	c := fitted[rule]
	c.Scale *= 1 + longFlattening*length
	c.Tempo = c.Scale * longTempo * length
	return c
}

// fadedAt is the number of stones from which the HeadStart plays no part, so that a drawn ending is even.
const fadedAt = 100

// Lean is the share of the HeadStart that counts against the side to move, from -1 to 1.
type Lean float64

// LeanOf gives a position's.
func LeanOf(board *game.Board, mover game.Colour) Lean {
	lean := Lean(max(0, fadedAt-len(position.StonesOf(board)))) / fadedAt
	if mover == game.White {
		return -lean
	}
	return lean
}

// Of gives the chance for a score.
func (c Curve) Of(score float64, lean Lean) float64 {
	return c.Doubt + (1-2*c.Doubt)/(1+math.Exp((c.Tempo+c.HeadStart*float64(lean)-score)/c.Scale))
}

// Score is the inverse of Of. It is infinite at the curve's ends and beyond them.
func (c Curve) Score(chance float64, lean Lean) float64 {
	return c.Tempo + c.HeadStart*float64(lean) + c.Scale*math.Log(max(chance-c.Doubt, 0)/max(1-c.Doubt-chance, 0))
}
