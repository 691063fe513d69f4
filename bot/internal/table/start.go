package table

import (
	"math/rand/v2"
	"slices"
	"time"

	"xobot/bot/internal/env"
	"xobot/bot/internal/list"
	"xobot/bot/internal/room"
	"xobot/bot/internal/schedule"
	"xobot/game"
)

const (
	// MostGames is how many games a person can have going on.
	MostGames = 4
	// hostStaysFor is how long a host can be expected to watch their challenge.
	hostStaysFor = 5 * time.Minute
)

// New gives a challenge by a speaker, which has no ID until it is saved or started.
func New(e env.Env, in room.ID, terms Terms, host room.Speaker) *Table {
	return &Table{env: e, Terms: terms, Room: in, Stage: Waiting, Since: e.Now,
		Host: Player{Person: host.Person, Chat: host.Chat.ID}}
}

// IsOpen reports whether the guest's place is for no one in particular. It is for anyone, unless the table AwaitsLink.
func (t *Table) IsOpen() bool { return t.Guest.Person == 0 && t.GuestHandle == "" }

// IsFor reports whether the guest's place is the speaker's.
func (t *Table) IsFor(s room.Speaker) bool {
	return t.Guest.Person == s.Person || t.Guest.Person == 0 && t.GuestHandle != "" && t.GuestHandle == s.Handle &&
		room.LoadChat(t.env.Tx, t.Host.Chat).Network == s.Chat.Network
}

// Amend changes a challenge's terms, and with that its Revision.
func (t *Table) Amend(terms Terms) {
	t.Terms = terms
	t.edition++
	t.Save()
	t.Show()
}

// Withdraw ends a challenge because its host, or else its guest, does not want it.
func (t *Table) Withdraw(person room.PersonID) {
	if person == t.Host.Person {
		t.close(Cancelled)
	} else {
		t.close(Declined)
	}
}

func (t *Table) close(as Stage) {
	t.Stage, t.Since = as, t.env.Now
	t.Save()
	if as == Declined {
		t.ShowAnew(&t.Host)
	} else {
		t.Show()
	}
}

// Accept begins the game with the speaker as its guest. One by link moves to the Lobby, unless both players belong to its room.
func (t *Table) Accept(guest room.Speaker, lots *rand.Rand) error {
	if t.needsLobby(guest.Person) {
		t.moveToLobby(guest)
	}
	t.Guest, t.joinedLate = Player{Person: guest.Person, Chat: guest.Chat.ID}, t.env.Now.Sub(t.Since) > hostStaysFor
	if t.HostTurn == ByLot {
		t.HostTurn = HostIn(game.Seat(lots.IntN(2)))
	}
	return t.start(nil, &t.Host)
}

// start begins the game with some plays behind it, after those of the position that it is From, and notifies the players who may
// have looked away.
func (t *Table) start(plays []game.Action, notify ...*Player) (err error) {
	plays = append(t.fromRecord().Plays, plays...)
	if t.Game, err = game.New(t.Settings); err != nil {
		return err
	}
	t.Stage, t.Since, t.StartedAt, t.Warned, t.GuestHandle = Live, t.env.Now, t.env.Now, false, ""
	t.stallsSeen = schedule.Stalled(t.env.Tx)
	t.ByLink = t.ByLink ||
		slices.ContainsFunc(t.Players(), func(p *Player) bool { return room.LoadChat(t.env.Tx, p.Chat).IsShared() })
	if (t.Host.Chat == t.Guest.Chat || t.WithXobot()) && room.LoadChat(t.env.Tx, t.Host.Chat).IsShared() {
		t.metInShared = true
	}
	t.Save()
	for _, play := range plays {
		if t.record(play) != nil || t.Game.Over() {
			return t.Refusal(CannotPlayFromHere)
		}
	}
	if len(plays) > 0 {
		t.Save()
	}
	for _, p := range t.Players() {
		if p.Person == room.Xobot {
			continue
		}
		if !t.ByLink {
			room.SetHome(t.env.Tx, p.Person, t.Room)
		}
		t.AddView(p.Chat)
		t.removeVisitor(p.Person)
	}
	t.DropUnattendedViews()
	Begun.Fire(t.env, t)
	// Xobot's first stone would not bring the board to a chat whose player is on the live board.
	if !t.passTurnToXobot() || t.IsOnPage(t.Host.Person) {
		t.ShowAnew(notify...)
	}
	return nil
}

// MatchID is a pairing of a tournament, which is played as one game or several.
type MatchID int64

// Match is what a table knows of its tournament.
type Match struct {
	ID         MatchID
	Tournament string
	// Round is 0 in an arena.
	Round int
	// NoShow is how long each player has for their first action.
	NoShow time.Duration
}

// StartInMatch begins a tournament's game, and notifies both players. The terms must have a HostTurn.
func StartInMatch(e env.Env, in room.ID, terms Terms, match Match, host, guest Player) error {
	t := &Table{env: e, Terms: terms, Match: match, Room: in, Host: host, Guest: guest}
	return t.start(nil, t.Players()...)
}

// EndInMatch ends a match's game, if one is going on: as a person's forfeit or, with 0, as a draw because the round's time is up.
func EndInMatch(e env.Env, match MatchID, loser room.PersonID) error {
	playing := list.Filter(InMatch(e, match), func(t *Table) bool { return t.Stage == Live })
	switch {
	case len(playing) == 0:
		return nil
	case loser != 0:
		return playing[0].forfeit(loser, Excluded)
	case playing[0].staysAway(&playing[0].Host) && playing[0].staysAway(&playing[0].Guest):
		playing[0].Ruling = BothAbsent
		return playing[0].Void()
	default:
		playing[0].Ruling = RoundOver
		return playing[0].Void()
	}
}

func (t *Table) hasActed(person room.PersonID) bool {
	return slices.ContainsFunc(t.Game.Plays(), func(a game.Action) bool { return a.Seat == t.SeatOf(person) })
}

// CheckingPresence asks a tournament about one of its players.
const CheckingPresence env.Hook[*Presence] = "checking presence"

// Presence has Silent set by a listener if a person has given no command since they were paired for a match.
type Presence struct {
	Match  MatchID
	Person room.PersonID
	Silent bool
}

// IsSilent reports whether a player has yet to show that they are there, without which they win no forfeit.
func (t *Table) IsSilent(p *Player) bool {
	presence := Presence{Match: t.Match.ID, Person: p.Person}
	if t.Match.ID != 0 && !t.hasActed(p.Person) {
		CheckingPresence.Fire(t.env, &presence)
	}
	return presence.Silent
}

// staysAway reports whether a player is silent although they could have answered their board.
func (t *Table) staysAway(p *Player) bool {
	return t.IsSilent(p) && !isOffline(t.env, room.LoadChat(t.env.Tx, p.Chat)) && t.ViewIn(p.Chat).Message != ""
}

// AwaitsFirstAction reports whether the mover would be a no-show if their time ran out now.
func (t *Table) AwaitsFirstAction() bool { return t.Match.ID != 0 && !t.hasActed(t.Mover().Person) }
