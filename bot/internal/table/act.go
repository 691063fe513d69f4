package table

import (
	"cmp"
	"slices"
	"time"

	"xobot/bot/internal/env"
	"xobot/bot/internal/room"
	"xobot/game"
)

// Act has a player do some actions, all or none, and does all that follows: the clocks, the result, the ratings,
// Xobot's reply and the boards. Unless revision is 0, the table must still be at that Revision. An action needs no Seat
// or time. game.Place stands for whatever naming a point does in the turn, and AskDraw and AskUndo for ProposeDraw and
// ProposeUndo. The error is a *Refusal.
func Act(e env.Env, id ID, person room.PersonID, revision int, actions ...game.Action) error {
	t := State(e, id)
	if t == nil {
		return t.Refusal(NoSuchTable)
	}
	return e.Tx.Try(func() error { return t.Act(room.Speaker{Person: person}, revision, actions...) })
}

// Act is the function Act, for a table that is loaded, and leaves it to the caller to undo what a refusal has written.
// If the speaker is in a chat, they play there from now on.
func (t *Table) Act(by room.Speaker, revision int, actions ...game.Action) error {
	if err := t.CheckPlayer(by.Person, revision); err != nil {
		return err
	}
	before := t.Revision()
	return t.advance(t.PlayerOf(by.Person), func() error {
		stones := 0
		for _, a := range actions {
			a.Seat = t.SeatOf(by.Person)
			if err := t.apply(a, stones); err != nil {
				return err
			}
			if a.Kind == game.Place {
				stones++
			}
		}
		if !t.Game.Over() && t.Revision() != before && t.isKeptFromXobot() {
			return t.Refusal(XobotWillNotAdvise)
		}
		t.sit(by)
		return nil
	})
}

// CheckPlayer refuses anyone but a player of a game that is going on at a revision, or at any if that is 0.
func (t *Table) CheckPlayer(person room.PersonID, revision int) error {
	switch {
	case !person.IsReal() || !t.Seats(person):
		return t.Refusal(NotYourGame)
	case t.Stage == Waiting:
		return t.Refusal(NotStarted)
	case t.Stage != Live:
		return t.Refusal(game.GameOver)
	case revision != 0 && revision != t.Revision():
		return t.Refusal(OldRevision)
	}
	return nil
}

// apply adds the club's rules to the game's. stones counts the points that the same Act has had before.
func (t *Table) apply(a game.Action, stones int) error {
	switch turn := t.Game.Turn(); a.Kind {
	case game.Place:
		if stones > 0 && (t.Game.Over() || turn.Seat != a.Seat) {
			return t.tooMany(TooManyStones, stones)
		}
		a.Kind = cmp.Or(turn.OnPoint, game.Place)
	case game.Declare:
		if stones > 0 && turn.Task != game.Declaring {
			return t.Refusal(game.NoDeclarationNow)
		}
	case game.AskDraw:
		if t.WithXobot() {
			return t.Refusal(XobotPlaysOn)
		}
		a.Kind = game.ProposeDraw
	case game.AskUndo:
		a.Kind = game.ProposeUndo
		return t.takeBack(a)
	case game.Retract:
		return t.takeBack(a)
	case game.AskPause:
		return t.askPause(a)
	case game.Resume:
		a.Time = t.grace()
	case game.Abort:
		return t.abort(a)
	case game.Pass, game.TakeColour, game.TakeBranch, game.Offer, game.Choose, game.Resign,
		game.Decline, game.DeclineDraw, game.DeclineUndo, game.DeclinePause:
	default:
		// The other kinds are the referee's.
		return t.Refusal(game.InvalidMove)
	}
	return t.record(a)
}

// mostUndos keeps a game's list of actions from growing without end.
const mostUndos = 60

func (t *Table) takeBack(a game.Action) error {
	switch {
	case a.Kind != game.Retract && slices.Contains(t.AskedOf(t.At(a.Seat).Person), game.AskUndo):
	case t.countUndos(a.Seat) >= mostUndos:
		return t.tooMany(TooManyCorrections, mostUndos)
	case a.Kind == game.Retract:
	case t.Match.ID != 0:
		return t.Refusal(NotInTournament)
	case !t.AllowsUndo():
		return t.Refusal(UndoNotAllowed)
	case t.WithXobot():
		// Xobot grants the request at once.
		if err := t.record(a); err != nil {
			return err
		}
		a.Seat = a.Seat.Other()
	}
	return t.record(a)
}

// AllowsUndo is true by default in friendly games, and never in a rated one with Xobot.
func (t *Table) AllowsUndo() bool {
	return t.Match.ID == 0 && (t.Undo == UndoAllowed && !t.WithXobot() || t.Undo != UndoBarred && !t.Rated)
}

// AskedOf gives the kinds of request to which a person's opponent awaits their answer.
func (t *Table) AskedOf(person room.PersonID) (kinds []game.ActionKind) {
	if t.Stage != Live || !t.Seats(person) {
		return nil
	}
	for _, request := range t.Game.Requests() {
		if request.By != t.SeatOf(person) {
			kinds = append(kinds, request.Kind)
		}
	}
	return kinds
}

const (
	mostAborts  = 3
	abortWindow = time.Hour
)

func (t *Table) abort(a game.Action) error {
	switch {
	case t.Match.ID != 0:
		return t.Refusal(NotInTournament)
	case t.addAbort(t.At(a.Seat).Person) > mostAborts && t.Game.MayAbort():
		return t.tooMany(TooManyAborts, mostAborts)
	}
	return t.record(a)
}

// sit has a player present, and in the speaker's chat unless they are on the live board or that is the channel of their
// game's thread.
func (t *Table) sit(by room.Speaker) {
	p := t.PlayerOf(by.Person)
	p.BackBy = time.Time{}
	if by.Chat.ID != 0 && !by.OnPage && p.Chat != by.Chat.ID && room.LoadChat(t.env.Tx, p.Chat).Parent != by.Chat.Key {
		p.Chat = by.Chat.ID
		t.AddView(p.Chat)
	}
}

// lookAwayAfter is how long a player is taken to wait for a move before needing a ping.
const lookAwayAfter = time.Minute

// advance records actions with apply, and does all that follows from them. by is who acted, or nil for the referee.
func (t *Table) advance(by *Player, apply func() error) error {
	t.creditDelays()
	moverBefore, revisionBefore, requestsBefore := t.Mover(), t.Revision(), len(t.Game.Requests())
	waited, playersBefore, wasPaused := t.env.Now.Sub(t.turnStart()), [2]Player{t.Host, t.Guest}, t.IsPaused()
	if err := apply(); err != nil {
		return err
	}
	if t.Game.Over() {
		t.finish(by)
		return nil
	}
	moved, handedOver := t.Revision() != revisionBefore, t.Mover() != moverBefore
	if moved {
		t.Host.Pick, t.Guest.Pick, t.Hint = "", "", ""
	}
	if t.IsPaused() != wasPaused {
		t.followPause(by)
		return nil
	}
	t.turnSeen = t.turnSeen || by == moverBefore
	if handedOver {
		t.delayCredit, t.turnSeen, t.boardRefused, t.Warned = 0, false, false, false
	}
	t.saveTurn(playersBefore)
	switch {
	case moved && t.passTurnToXobot():
	case handedOver && (waited >= lookAwayAfter || t.Settings.Clock.PerTurn):
		t.ShowAnew(t.Mover())
	case len(t.Game.Requests()) != requestsBefore && t.Settings.Clock.PerTurn:
		t.ShowAnew(t.OpponentOf(by.Person))
	default:
		t.Show()
	}
	return nil
}

// referee ends the game with an action against the mover.
func (t *Table) referee(kind game.ActionKind) error {
	return t.advance(nil, func() error { return t.record(game.Action{Kind: kind, Seat: t.Game.Turn().Seat}) })
}

// Void ends the game without a result.
func (t *Table) Void() error { return t.referee(game.Void) }

// Forfeit ends the game as a player's loss.
func (t *Table) Forfeit(person room.PersonID) error { return t.forfeit(person, NoShow) }

// forfeit takes the ruling for a tournament's player who has yet to act.
func (t *Table) forfeit(person room.PersonID, unplayed Ruling) error {
	if t.Match.ID != 0 && !t.hasActed(person) {
		if t.Ruling = unplayed; unplayed == NoShow && t.staysAway(t.OpponentOf(person)) {
			t.Ruling = BothAbsent
			return t.Void()
		}
	} else if t.Match.ID != 0 && unplayed == Excluded {
		t.Ruling = Expelled
	}
	return t.advance(nil, func() error { return t.record(game.Action{Kind: game.Forfeit, Seat: t.SeatOf(person)}) })
}

// Refusal is the error with which a change to a table is turned down. Its Code is one of package game's, or one of those below.
type Refusal struct {
	game.Refusal
	// Table is as it stood when the action was refused. It is nil if there is no such table, or none is to be named.
	Table *Table
	// Count is the limit that was met, for the codes that begin with TooMany.
	Count int
}

// The codes that the rules of the game know nothing of.
const (
	NoSuchTable        game.Code = "no_such_table"
	NotYourGame        game.Code = "not_your_game"
	NotStarted         game.Code = "not_started"
	OldRevision        game.Code = "stale_button"
	NotInTournament    game.Code = "not_in_tournament"
	XobotPlaysOn       game.Code = "xobot_plays_on"
	XobotWillNotAdvise game.Code = "xobot_will_not_advise"
	UndoNotAllowed     game.Code = "undo_not_allowed"
	TooManyStones      game.Code = "too_many_stones"
	TooManyAborts      game.Code = "too_many_aborts"
	TooManyCorrections game.Code = "too_many_corrections"
	TooManyPauses      game.Code = "too_many_pauses"
	NoPauseWithXobot   game.Code = "no_pause_with_xobot"
	CannotPlayFromHere game.Code = "cannot_play_from_here"
	ResultStands       game.Code = "result_stands"
	SamePlayer         game.Code = "same_player"
	NoClock            game.Code = "no_clock"
	NotAPlayer         game.Code = "not_a_player"
)

func (r *Refusal) Error() string { return "refused: " + string(r.Code) }

// Refusal gives the refusal of a code at this table, which may be nil.
func (t *Table) Refusal(code game.Code) error { return t.tooMany(code, 0) }

func (t *Table) tooMany(code game.Code, most int) error {
	return &Refusal{Refusal: game.Refusal{Code: code}, Table: t, Count: most}
}
