// Package table is a challenge and then its game: players, turns, clocks, results and who is watching. It has no words, so any
// front end can play through State and Act. It keeps the table's views up to date, and features/play composes them.
package table

import (
	"strconv"
	"time"

	"xobot/bot/internal/env"
	"xobot/bot/internal/fairplay/shape"
	"xobot/bot/internal/gametype"
	"xobot/bot/internal/room"
	"xobot/game"
	"xobot/ratings"
)

// ID is a table's number, which players see as "#12".
type ID int64

func (id ID) String() string { return "#" + strconv.FormatInt(int64(id), 10) }

// Table is loaded, changed and saved within one Env. Whoever changes a field calls Save, and then Show.
type Table struct {
	env env.Env
	ID  ID
	Terms
	// Match is zero unless the game is a tournament's.
	Match Match
	Room  room.ID
	Stage Stage
	// Since is when the stage began; for a challenge it moves later by any downtime.
	Since, StartedAt time.Time
	Host, Guest      Player
	// GuestHandle keeps the guest's place for a handle that the room does not know yet.
	GuestHandle string
	RematchOf   ID
	// Before is how the match, or the run of rematches, stood before this game.
	Before Score
	// ByLink is set for a challenge that only the holder of its code can take, and for a game whose players met by a code or in
	// a shared chat. Such a game is nobody's way into a room.
	ByLink bool
	// Game is nil until the challenge is taken. Only this package changes it.
	Game   *game.Game
	Ruling Ruling
	// Purged is set while a purge makes the game void, whatever its Ruling.
	Purged, ignoresPurge bool
	// XobotPower is its power in this game, and NextPower what the game turned that into.
	XobotPower, NextPower ratings.Power
	// ModeForced is set if the game is friendly only because the host has fixed Xobot's power.
	ModeForced bool
	// PowerChosen is set if the host named Xobot's level for this game.
	PowerChosen bool
	// Tutored is set in a practice game with Xobot.
	Tutored bool
	// Recorded is set once the ladder has the game, which is then kept.
	Recorded bool
	// Hint is kept for the chat until the next play.
	Hint string
	// Warned is set once the challenge, or this turn of a slow game, has had its warning.
	Warned bool

	// edition counts the changes to a challenge's terms, and actions the game's stored actions.
	edition, actions int
	// delayCredit is the time given back in this turn for a board that was late.
	delayCredit time.Duration
	// turnSeen is set once the mover has been shown that it is their turn, or has acted in it.
	turnSeen bool
	// boardRefused is set if the mover's chat would not take their board in this turn, and refusalCredit is the time given
	// back for that in the whole game.
	boardRefused  bool
	refusalCredit time.Duration
	// stallsSeen is how much of schedule.Stalled has been given back, or was not owed, less any other delay that is owing.
	stallsSeen time.Duration
	// outageCreditedTo is when time was last given back for an outage.
	outageCreditedTo time.Time
	// joinedLate is set if the challenge waited so long that its host may have gone.
	joinedLate bool
	// metInShared is set if the game, or one before it in its series, was offered and taken in one shared chat.
	metInShared bool
	// position is the key by which the game is found, as last saved, or 0.
	position shape.Key
	// waitsOn is the chat that WaitsOn has loaded last.
	waitsOn room.Chat
	// clocks is what ReadClocks has read.
	clocks *Clocks
}

// Stage is how far a table has come. The names are stored, so they never change.
type Stage string

// The stages. A challenge that never became a game ends in one of the last three.
const (
	Waiting   Stage = "waiting"
	Live      Stage = "live"
	Over      Stage = "over"
	Declined  Stage = "declined"
	Cancelled Stage = "cancelled"
	Expired   Stage = "expired"
)

// Terms are what a challenge proposes.
type Terms struct {
	Type     gametype.Type
	Settings game.Settings
	// From is the position that the game starts from, as a word of package notation, or "" for the usual start. Only
	// StartingFrom sets it.
	From string
	// ClockChosen is false while the clock is the default, which a game with Xobot does without.
	ClockChosen    bool
	Rated          bool
	HostTurn       HostTurn
	Undo           Undo
	Locked, Hidden bool
	// Games is the length of a match between two people, and otherwise 0.
	Games int
}

// HostTurn says which seat the host has, and so whether they start, unless the game is From a position.
// The names are stored, so they never change.
type HostTurn string

// The host's turns.
const (
	ByLot      HostTurn = ""
	HostFirst  HostTurn = "first"
	HostSecond HostTurn = "second"
)

// HostIn gives the HostTurn that puts the host in a seat.
func HostIn(seat game.Seat) HostTurn {
	return [...]HostTurn{game.First: HostFirst, game.Second: HostSecond}[seat]
}

// Undo is what a challenge says about taking moves back, if anything. The names are stored, so they never change.
type Undo string

// What it can say.
const (
	UndoAllowed Undo = "undo"
	UndoBarred  Undo = "noundo"
)

// Player is someone at a table. An open table's guest has no Person yet.
type Player struct {
	Person room.PersonID
	// Chat is where they play; it is 0 for Xobot and for a guest who has yet to come. Fallback is where they play if
	// that cannot be reached.
	Chat, Fallback room.ChatID
	// Elo is their rating before the game, once that is over.
	Elo, EloChange int
	// BackBy is set while they have left the game.
	BackBy time.Time
	// Pick and Courtesy are kept for the chat: the column or row tapped so far, and what they have said by button.
	Pick     string
	Courtesy uint8
	// warned is set once they have been told that their time is low.
	warned bool
}

// The hooks. All but one come after the table is saved.
const (
	// Begun is fired before a game's first board is shown.
	Begun env.Hook[*Table] = "game begun"
	// XobotsTurnChanged is fired in a game with Xobot whenever its turn may have begun or been called off. A listener
	// has to find that turn and pass it to PlayXobot.
	XobotsTurnChanged env.Hook[*Table] = "Xobot's turn changed"
	// AskingXobot is fired, before the table is saved, when a play would have Xobot reply. A listener may refuse that.
	AskingXobot env.Hook[*Consultation] = "asking Xobot"
	// TimeIsShort is fired once the mover is due a warning.
	TimeIsShort env.Hook[*Table] = "time is short"
	// Finished is fired when a game has ended and been rated, and Revised when a moderator has changed its result.
	Finished env.Hook[*Table] = "game finished"
	Revised  env.Hook[*Table] = "result revised"
)

// Revision tells the table's states apart, so that an action meant for one is refused in any other. It is never 0.
func (t *Table) Revision() int {
	if t.Game == nil {
		return -1 - t.edition
	}
	return 1 + t.Game.Revision()
}

// Players gives the host and the guest.
func (t *Table) Players() []*Player { return []*Player{&t.Host, &t.Guest} }

// Seats reports whether a person is one of the players.
func (t *Table) Seats(person room.PersonID) bool {
	return person == t.Host.Person || person == t.Guest.Person
}

// SeatOf gives a player's seat. It means something once lots are drawn, which is by the time there is a game.
func (t *Table) SeatOf(person room.PersonID) game.Seat {
	if (person == t.Host.Person) == (t.HostTurn == HostSecond) {
		return game.Second
	}
	return game.First
}

// At gives the player in a seat.
func (t *Table) At(seat game.Seat) *Player {
	if seat == t.SeatOf(t.Host.Person) {
		return &t.Host
	}
	return &t.Guest
}

// PlayerOf gives the player who is a person.
func (t *Table) PlayerOf(person room.PersonID) *Player { return t.At(t.SeatOf(person)) }

// OpponentOf gives the other player.
func (t *Table) OpponentOf(person room.PersonID) *Player { return t.At(t.SeatOf(person).Other()) }

// WithColour gives the player who has a colour.
func (t *Table) WithColour(colour game.Colour) *Player { return t.At(t.Game.SeatOf(colour)) }

// Mover gives the player whose turn it is.
func (t *Table) Mover() *Player { return t.At(t.Game.Turn().Seat) }

// WithXobot reports whether Xobot is playing, which it only ever does as the guest.
func (t *Table) WithXobot() bool { return t.Guest.Person == room.Xobot }

// ForbidsHelp reports whether the game is played without help. A tournament's is, even if it moves no Elo.
func (t *Table) ForbidsHelp() bool { return t.Rated || t.Match.ID != 0 }

// IsLiveWithoutHelp reports whether the game ForbidsHelp and is going on.
func (t *Table) IsLiveWithoutHelp() bool { return t.Stage == Live && t.ForbidsHelp() }
