package table

import (
	"slices"
	"time"

	"xobot/bot/internal/env"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/schedule"
	"xobot/bot/internal/store"
	"xobot/game"
)

// A series is the games that two people play in a row: a match, whose Terms have a number of Games, or else a run of rematches.
// Each table holds the score before it, so a series needs none of its earlier games.

// Score is in half points.
type Score struct{ Host, Guest int }

// Played counts the games that the score comes from.
func (s Score) Played() int { return (s.Host + s.Guest) / 2 }

// Score gives how the series stands, with this game if it has a result.
func (t *Table) Score() Score {
	score := t.Before
	if t.Stage != Over || t.Outcome().Result() == game.NoResult {
		return score
	}
	host := t.ScoreOf(&t.Host)
	return Score{score.Host + int(host), score.Guest + int(host.Other())}
}

// IsDecided reports whether the table is a match's, which nobody can catch up in any more, or which has had all its games.
func (t *Table) IsDecided() bool {
	score := t.Score()
	return t.Games > 0 && (max(score.Host, score.Guest) > t.Games || score.Played() >= t.Games)
}

// GoesOn reports whether the game is over, and its match is not.
func (t *Table) GoesOn() bool { return t.Stage == Over && t.Games > 0 && !t.IsDecided() }

// Next gives the challenge that follows a finished game, with a speaker who played it as its host and no guest yet. The other
// player starts, unless a match's game has to be played again. After a match, it begins another.
func (t *Table) Next(host room.Speaker) *Table {
	next, seat := New(t.env, t.Room, t.Terms, host), t.SeatOf(host.Person)
	if !t.GoesOn() || t.Score() != t.Before {
		seat = seat.Other()
	}
	next.RematchOf, next.HostTurn, next.Rated, next.ByLink = t.ID, HostIn(seat), t.Rated || t.ModeForced, t.ByLink
	next.metInShared = t.metInShared
	if t.needsLobby(t.Guest.Person) {
		t.enterLobby()
		next.Room = room.Lobby
	}
	if !t.IsDecided() {
		next.Before = t.Score()
	}
	if host.Person != t.Host.Person {
		next.Before = Score{next.Before.Guest, next.Before.Host}
	}
	return next
}

// NextGame is when a match's next game begins by itself. Its subject is the game before, and OnNextGame handles it.
const NextGame schedule.Kind[ID] = "table.next"

// breakInMatch is for looking at the last board, and for ending the match.
const breakInMatch = 20 * time.Second

// ScheduleNextGame is for a game that has just ended. If there is any doubt that both players are still there, the next one waits
// until they agree on it, as on a rematch.
func (t *Table) ScheduleNextGame() {
	inDoubt := t.Ruling != "" ||
		slices.Contains([]game.Reason{game.ByTime, game.ByForfeit, game.Aborted, game.Voided}, t.Outcome().Reason)
	if t.GoesOn() && !t.WithXobot() && !inDoubt {
		NextGame.SetOn(t.env.Tx, t.ID, t.NextGameAt(), room.LoadChat(t.env.Tx, t.Host.Chat).Network)
	}
}

// NextGameAt is when the match goes on, if it AwaitsNextGame.
func (t *Table) NextGameAt() time.Time { return t.Since.Add(breakInMatch) }

// AwaitsNextGame reports whether the match's next game will begin by itself.
func (t *Table) AwaitsNextGame() bool { return t.GoesOn() && NextGame.IsSet(t.env.Tx, t.ID) }

// OnNextGame begins the game that follows one of a match, if both players can still play it.
func OnNextGame(e env.Env, id ID) error {
	t := State(e, id)
	if t == nil || !t.GoesOn() {
		return nil
	}
	NextGame.Clear(e.Tx, id)
	// The last board no longer counts down.
	Changed.Fire(e, t)
	t.Show()
	if slices.ContainsFunc(t.Players(), func(p *Player) bool {
		return !room.IsMember(e.Tx, t.Room, p.Person) || room.IsBanned(e.Tx, e.Now, t.Room, p.Person) || IsBusy(e.Tx, p.Person) ||
			room.Blocks(e.Tx, p.Person, t.OpponentOf(p.Person).Person) || t.VisitOf(p.Person) == Kicked || t.ChatForNext(p) == 0
	}) || t.Host.Person == t.Guest.Person {
		return nil
	}
	next := t.Next(room.Speaker{Person: t.Host.Person, Chat: room.Chat{ID: t.Host.Chat}})
	next.Guest = Player{Person: t.Guest.Person, Chat: t.Guest.Chat}
	return next.start(nil, next.Players()...)
}

// ChatForNext gives a player's chat, or 0 if that is a shared one which has gone on to show something else. A game by link may be
// in a chat of another room, so it is 0 too if they have quit that, or it has banned either player.
func (t *Table) ChatForNext(p *Player) room.ChatID {
	tx := t.env.Tx
	switch in := room.LoadChat(tx, p.Chat); {
	case in.IsShared() && View.Subject(outbox.NewestView(tx, p.Chat)) != t.ID:
		return 0
	case t.ByLink && in.Community != "":
		at := room.OfCommunity(tx, in.Network, in.Community)
		isBanned := func(p *Player) bool { return room.IsBanned(tx, t.env.Now, at, p.Person) }
		if !room.IsMember(tx, at, p.Person) || slices.ContainsFunc(t.Players(), isBanned) {
			return 0
		}
	}
	return p.Chat
}

// EndMatch gives up a match between two of its games. Its score goes on as that of a run of rematches.
func (t *Table) EndMatch() {
	NextGame.Clear(t.env.Tx, t.ID)
	t.Games = 0
	t.Save()
	t.Show()
}

// HasNext reports whether a game has followed this one. It looks only among its host's later games, which are indexed.
func (t *Table) HasNext() bool {
	return store.Value[bool](t.env.Tx, `SELECT 1 FROM players CROSS JOIN tables ON id = table_id
		WHERE person_id = ?1 AND table_id > ?2 AND rematch_of = ?2 AND started_at NOTNULL`, t.Host.Person, t.ID)
}
