// Package solve proves forced wins: by fours (VCF), by threes, fours and other moves that threaten a
// win by fours (VCT) and, if asked, those that begin with a quieter move. Nothing is called a win until a
// separate checker has replayed its proof.
package solve

import (
	"xobot/game"
	"xobot/game/engine/internal/proof"
)

// Position is a board on which Attacker is to move. An opening's zones and swaps play no part in it.
type Position struct {
	Rule     game.Rule
	Board    game.Board
	Attacker game.Colour
}

// Of gives a game's present position. Nothing is found in it if there is a five on the board.
func Of(g *game.Game) Position {
	return Position{Rule: g.Settings().Rule, Board: g.Board(), Attacker: g.Turn().Stone}
}

// Kind says what a win is made of.
type Kind string

// The kinds.
const (
	// VCF has only fours.
	VCF Kind = "vcf"
	// VCT also has threes, or other moves that threaten a win by fours.
	VCT Kind = "vct"
	// Quiet begins with a move that threatens only a VCT. It is found only under Limits.Quiet.
	Quiet Kind = "quiet"
)

// Limits bound one call.
type Limits struct {
	// Nodes bounds the search. If it is 0, the search goes on until its context ends or nothing is left to try.
	Nodes     int
	OnlyFours bool
	// Quiet has Solve go on to wins of that kind if it runs out of threes and fours to try. Their proofs are large, so
	// checking one counts against Nodes. It does nothing for Try, or with OnlyFours.
	Quiet bool
	// Pause, if set, is called after about each millisecond of work. It may block, to let other work have the core.
	Pause func()
}

// NodesPerSecond is a rough rate on one core, for turning a time into Nodes.
const NodesPerSecond = 1_500_000

// Win is a forced win whose proof the checker has accepted.
type Win struct {
	Kind Kind
	// Line is the play against the longest defence, the colours in turn and the attacker first. Its last
	// point makes the five or, if ByFoul, is the block that is forbidden to Black.
	Line []game.Point
	// Moves counts the attacker's stones in Line.
	Moves  int
	ByFoul bool

	position Position
	tree     *proof.Attack
}

// Verdict is what one move does to a forced win. If neither Wins nor Refuted is set, the limits ran out.
type Verdict struct {
	// Wins is set if the move is proved to keep a forced win.
	Wins bool
	// Done is set if the move makes five, or leaves only a foul as block. There is then no Rest and
	// HasDefence is not set; if ByFoul, Defence is the forbidden block.
	Done, ByFoul bool
	// Defence is the most stubborn defence if the move Wins. If not, it is the reply that refutes the
	// move or held out longest; a move that threatens nothing has none, unless the opponent can make five.
	Defence    game.Point
	HasDefence bool
	// Rest is the win after Defence.
	Rest Win
	// Refuted is set if the search was exhausted: there is no win by threes and fours (by fours, under
	// OnlyFours) after Defence or, where there is none, after the move. A foul or a taken point is Refuted.
	Refuted bool
}
