// Package render turns values into pictures and text. It reads no file and keeps nothing about a game.
//
// Each subject (Board, Graph, Evaluation, Standings, Bracket) has a file for its type, a _png.go file for its picture
// and a _text.go file for a terminal. A board has two designs, in the wood and paper files.
package render

import "xobot/game"

//go:generate go test -run TestDocumentationPictures -update

// Board is a position and what to point out on it. The zero Board is an empty one.
// Points that are off the board are ignored.
type Board struct {
	Stones game.Board
	// Moves is the order of play, which gives the last move's mark and the numbers. A pass uses up a number.
	Moves game.Moves
	// Numbered prints the move numbers on the stones.
	Numbered bool
	// Zone shades what an opening allows. The zero Zone shades nothing.
	Zone game.Zone
	// Offers are offered fifth moves, shown as tentative black stones numbered from 1.
	Offers []game.Point
	// Forbidden are Black's forbidden points.
	Forbidden []game.Point
	// Winning is the winning line, from end to end.
	Winning []game.Point
	// FoulLines are the stones of each line that makes a foul. They may include an empty point being judged.
	FoulLines [][]game.Point
	// Marks label points, for diagrams.
	Marks []Mark
	// Look is the design and its colours.
	Look Look `json:",omitzero"`
}

// Mark is a label on a point. It takes the place of any number there.
type Mark struct {
	Point game.Point
	// Label is one or two Latin letters or digits. Other characters, and any more of them, are left out.
	Label string
}
