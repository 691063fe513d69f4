package table

import (
	"slices"
	"time"

	"xobot/bot/internal/room"
	"xobot/game"
)

const (
	// A pause ends by itself after pauseLife, or in a game of days after pauseLifeInDays.
	pauseLife, pauseLifeInDays = 30 * time.Minute, 7 * day
	// The clocks stand for a grace after it, since whoever did not end it may be far from the board.
	grace, graceInDays = time.Minute, time.Hour
	// mostPauses is how often a player can ask for one or agree to one in a game.
	mostPauses = 20
)

// AllowsPause is true in a game between people, outside tournaments.
func (t *Table) AllowsPause() bool { return t.Match.ID == 0 && !t.WithXobot() }

// IsPaused reports whether the game is in a pause. It is going on all the same, so it still ForbidsHelp.
func (t *Table) IsPaused() bool { return t.Stage == Live && t.Game.Paused() }

// AwaitsMoveOf reports whether it is a person's turn in a game that is going on, and no pause keeps them from it.
func (t *Table) AwaitsMoveOf(person room.PersonID) bool {
	return t.Stage == Live && !t.IsPaused() && t.Mover().Person == person
}

// PauseLife is how long a pause lasts if nobody ends it.
func (t *Table) PauseLife() time.Duration {
	if t.Settings.Clock.PerTurn {
		return pauseLifeInDays
	}
	return pauseLife
}

// PauseEnd is when the present pause ends by itself.
func (t *Table) PauseEnd() time.Time { return t.turnStart().Add(t.PauseLife()) }

// GraceEnd gives when the clocks run again after a pause that has just ended, or false if there is no such wait.
func (t *Table) GraceEnd() (time.Time, bool) {
	return t.turnStart(), t.Stage == Live && t.turnStart().After(t.env.Now)
}

// Resumer gives the player who has just ended a pause. It is nil if the pause ended by itself, and once its grace is over.
func (t *Table) Resumer() *Player {
	if _, inGrace := t.GraceEnd(); !inGrace {
		return nil
	}
	if seat, lasted := t.lastResume(); lasted < t.PauseLife() {
		return t.At(seat)
	}
	return nil
}

// clocksStand reports whether the game is in a pause, or in the grace after one.
func (t *Table) clocksStand() bool {
	_, inGrace := t.GraceEnd()
	return inGrace || t.IsPaused()
}

func (t *Table) grace() time.Duration {
	if t.Settings.Clock.PerTurn {
		return graceInDays
	}
	return grace
}

func (t *Table) askPause(a game.Action) error {
	switch {
	case t.Match.ID != 0:
		return t.Refusal(NotInTournament)
	case t.WithXobot():
		return t.Refusal(NoPauseWithXobot)
	case slices.Contains(t.AskedOf(t.At(a.Seat).Person), game.AskPause):
	case t.countPauses(a.Seat) >= mostPauses:
		return t.tooMany(TooManyPauses, mostPauses)
	}
	return t.record(a)
}

// endPause is what time does to a pause.
func (t *Table) endPause() error {
	return t.advance(nil, func() error { return t.record(game.Action{Kind: game.Resume, Time: t.grace()}) })
}

// followPause does all that follows from a pause that has begun or ended. by is who acted, or nil for the referee.
func (t *Table) followPause(by *Player) {
	// The end of a pause is news to the mover, as a turn is, so their clock waits for its board.
	t.delayCredit, t.turnSeen, t.boardRefused = 0, t.IsPaused() || by == t.Mover(), false
	// An untimed game's day to move begins anew, and so needs a new warning.
	t.Warned = t.Warned && t.Settings.Clock.Timed()
	for _, p := range t.Players() {
		if t.IsAway(p.Person) {
			t.awaitReturn(p, t.returnBy())
		}
	}
	t.Save()
	t.ShowAnew(slices.DeleteFunc(t.Players(), func(p *Player) bool { return p == by })...)
}

// returnBy is when a player who is away now loses. Their time to return does not run while the clocks stand.
func (t *Table) returnBy() time.Time {
	switch end, inGrace := t.GraceEnd(); {
	case t.IsPaused():
		return t.PauseEnd().Add(t.grace() + timeToReturn)
	case inGrace:
		return end.Add(timeToReturn)
	default:
		return t.env.Now.Add(timeToReturn)
	}
}
