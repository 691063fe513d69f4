package game

import (
	"slices"
	"time"
)

// Settings gives the terms that the game began with.
func (g *Game) Settings() Settings { return g.settings }

// Board gives a copy of the stones. Pending offers are not on it.
func (g *Game) Board() Board { return g.position.board }

// Moves gives the stones and passes in order.
func (g *Game) Moves() Moves { return g.position.moves }

// Offers gives the fifth moves offered and not yet chosen among.
func (g *Game) Offers() []Point { return g.position.offers }

// Declared gives the number of fifth moves that was declared, or 0.
func (g *Game) Declared() int { return g.position.declared }

// Plays gives the plays that stand: replayed on an untimed game, they lead to this position.
func (g *Game) Plays() []Action { return g.plays }

// Revision grows with each play made or taken back, so it tells one position of a game from another. It also grows when a
// pause begins or ends.
func (g *Game) Revision() int { return g.revision }

// Outcome says how the game ended.
func (g *Game) Outcome() Outcome { return g.position.outcome }

// Over reports whether the game has ended.
func (g *Game) Over() bool { return g.position.outcome.Reason != "" }

// SeatOf gives the seat that holds a colour now.
func (g *Game) SeatOf(colour Colour) Seat { return g.position.seatOf(colour) }

// ColourOf gives the colour that a seat holds now.
func (g *Game) ColourOf(seat Seat) Colour {
	if seat == g.position.blackSeat {
		return Black
	}
	return White
}

// Turn says who may do what now. It means nothing once the game is over.
func (g *Game) Turn() Turn {
	turn := g.position.turn()
	turn.MayRetract = g.completedPlays() < len(g.plays)
	return turn
}

// CheckPoint returns the *Refusal, if any, that the seat to act would get for naming a point.
// A foul that loses is allowed.
func (g *Game) CheckPoint(p Point) error {
	if g.Over() {
		return refuse(GameOver)
	}
	if g.Paused() {
		return refuse(GamePaused)
	}
	turn := g.position.turn()
	return g.position.checkPoint(Action{Kind: turn.OnPoint, Point: p}, turn)
}

// MayAbort is true until both seats have completed a turn.
func (g *Game) MayAbort() bool {
	own := g.plays[g.given():g.completedPlays()]
	return !slices.ContainsFunc(own, func(a Action) bool { return a.Seat != own[0].Seat })
}

// TurnStart gives the time from which the present turn is charged: its beginning, plus any credit. In a pause it is
// when that began, and after one it is when the clocks run again.
func (g *Game) TurnStart() time.Duration { return g.clocks.turnStart }

// Left gives what a seat's clock shows at a time. It is 0 in an untimed game.
func (g *Game) Left(seat Seat, at time.Duration) time.Duration {
	left := g.clocks.left[seat]
	if !g.Over() && seat == g.toAct() {
		left -= g.clocks.spent(at)
	}
	return max(0, left)
}

// given counts the plays so far that are Given.
func (g *Game) given() int { return min(max(g.settings.Given, 0), len(g.plays)) }

// completedPlays counts the plays before those of the present turn.
func (g *Game) completedPlays() int {
	return g.startOfRun(len(g.plays), g.toAct())
}

// startOfRun goes back from a number of plays for as long as they are one seat's, and were not given.
func (g *Game) startOfRun(plays int, seat Seat) int {
	for plays > g.given() && g.plays[plays-1].Seat == seat {
		plays--
	}
	return plays
}
