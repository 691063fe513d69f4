// Package review finds what decided a game: who stood better after each move, the forced wins that were
// missed, and the move that lost. Every win in a review is one that the solver proved; the rest is Xobot's
// judgement. It works on budgets of nodes, so equal games get equal reviews.
package review

import (
	"cmp"
	"context"
	"slices"

	"xobot/game"
	"xobot/game/engine/internal/position"
	"xobot/game/engine/internal/search"
	"xobot/game/engine/solve"
)

// Review is what the board shows of a game. It knows nothing of players, clocks or resignations.
type Review struct {
	// Stands has the position at the start and after each move.
	Stands []Stand
	// Moments are in the order of the game.
	Moments []Moment `json:",omitempty"`
}

// Stand is who stood better in a position.
type Stand struct {
	// Lead runs from FullLead, when Black is winning, to -FullLead, when White is.
	Lead int `json:",omitempty"`
	// Proved is set if the leader has won, or has a proved forced win.
	Proved bool `json:",omitempty"`
}

// FullLead is the greatest Lead, and ClearLead the least at which one side is clearly better.
const (
	FullLead  = 100
	ClearLead = 50
)

// For gives the lead as a colour sees it.
func (s Stand) For(colour game.Colour) int {
	if colour == game.White {
		return -s.Lead
	}
	return s.Lead
}

// Moment is a move that is worth a second look.
type Moment struct {
	Kind Kind
	// Move counts from 1, and Colour is whose it is.
	Move   int
	Colour game.Colour
	// Win and Better are as the Kind says.
	Win    *Win        `json:",omitempty"`
	Better *game.Point `json:",omitempty"`
	// Again lists the later moves at which a MissedWin was missed again.
	Again []int `json:",omitempty"`
	// FromOpening is set on a LosingMove if no defence was found at any move since the opening rule's last stone.
	FromOpening bool `json:",omitempty"`
}

func (m Moment) isAmong(other Moment) bool {
	return m.Move == other.Move || slices.Contains(other.Again, m.Move)
}

// Kind is what makes a Moment.
type Kind string

// The kinds. The last two are about the move after the last, in a game that the board has not ended.
const (
	// MissedWin is a move instead of which Colour had Win, and after which a defence was found.
	MissedWin Kind = "missed"
	// LosingMove is the move after which the opponent had Win, and never let it go. There is no Win if the
	// move is itself a foul. Better is a move after which no win was found; without one, the game was
	// probably lost before.
	LosingMove Kind = "losing"
	// LastChance is a move after which no win was proved, but no defence was found either. After Better, one was.
	LastChance Kind = "last_chance"
	// Slip is the move that did most, in Xobot's judgement, to put Colour behind. It prefers Better.
	Slip Kind = "slip"
	// Swing is the move after which the Stands fell furthest, if no other moment tells of it. Xobot prefers Better.
	Swing Kind = "swing"
	// StandingWin is Colour's Win in the last position.
	StandingWin Kind = "standing"
	// PlayOn is a last position in which no win was found for either side, after Better.
	PlayOn Kind = "play_on"
)

// Job asks for a review.
type Job struct {
	// Game is not changed. It need not be over.
	Game   *game.Game
	Solver *solve.Solver
	// Pause, if set, is called at least every few milliseconds. It may block, to let other work have the core.
	Pause func()
	// Progress, if set, is told how far the work has got.
	Progress func(done, total int)
}

// Reviewer does one Job at a time, in about 9 MB besides its solver's. The zero Reviewer is ready.
type Reviewer struct {
	// Haste, if more than 1, divides every budget, for a quicker review that sees less.
	Haste int

	position position.Position
	searcher search.Searcher
}

// Review reviews a game. If ctx ends first, it soon returns the context's error.
func (r *Reviewer) Review(ctx context.Context, job Job) (Review, error) {
	a := newAnalysis(ctx, r, job)
	a.examineAll()
	// The losing moments come first, since they show which of the defences that were played do not hold.
	loser := a.behindAtEnd()
	losing := a.losingMoments(loser)
	moments := slices.Concat(a.missedWins(), losing, a.ending())
	if m, found := a.slip(loser, losing); found && !slices.ContainsFunc(moments, m.isAmong) {
		moments = append(moments, m)
	}
	if m, found := a.swing(moments); found {
		moments = append(moments, m)
	}
	if err := ctx.Err(); err != nil {
		return Review{}, err
	}
	slices.SortStableFunc(moments, func(a, b Moment) int { return cmp.Compare(a.Move, b.Move) })
	return Review{Stands: a.stands(), Moments: moments}, nil
}
