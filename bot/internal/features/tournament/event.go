// Package tournament runs events from their creation to their podium. Who meets whom, and who stands
// where, is package pairing's business; the games are package table's.
package tournament

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"xobot/bot/internal/command"
	"xobot/bot/internal/features/tournament/pairing"
	"xobot/bot/internal/room"
)

// event is a tournament. It is loaded, changed and saved within one job.
type event struct {
	command.Scope
	id      int64
	room    room.ID
	name    string
	options options
	state   state
	// pausedAt is set while a moderator holds it back.
	pausedAt time.Time
	// plannedAt is the start as it was announced, which a weekly event keeps to whatever delayed this one.
	plannedAt time.Time
	// startAt is zero until a time is set, and then the real start once it has begun.
	startAt time.Time
	// nextAt is when the next pairings are due, and zero while a round is being played.
	nextAt time.Time
	// endAt is the end of an arena or of a league's round, and at last of the event.
	endAt time.Time
	// reminded is set once the coming start, or the coming end of a league's round, has been announced.
	reminded bool
	// token makes the link that joins it from a private chat impossible to guess.
	token string
	// series is the id of the first of a weekly event's editions.
	series int64

	entrants []*entrant
	matches  []*match
}

// state is a stage in an event's life. The names are stored, so they never change.
type state string

const (
	open      state = "open"
	running   state = "running"
	finished  state = "finished"
	cancelled state = "cancelled"
)

type entrant struct {
	id     int64
	person room.PersonID
	// chat is the event's chat on the platform that they entered from.
	chat room.ChatID
	// seed is 0 until the start.
	seed      pairing.Seed
	elo       int
	presence  presence
	checkedIn bool
}

// presence is whether an entrant is paired. The names are stored, so they never change.
type presence string

const (
	present   presence = "present"
	withdrawn presence = "withdrawn"
	// removed is withdrawn without the right to rejoin.
	removed presence = "removed"
)

type match struct {
	pairing.Match
	id    int64
	round int
	// walkover says who gets the games that will not be played, once there are any.
	walkover walkover
	// gamesOver counts the games whose end has been dealt with.
	gamesOver int
	// blockedSince is set while a player's other games keep the next one from starting.
	blockedSince time.Time
	// readyAt is when each player of a league's match last said that they were ready.
	readyAt [2]time.Time
	// playing is set while one of its games is going on.
	playing bool
}

// walkover is a set of sides, a bit each. The numbers are stored.
type walkover uint8

const (
	toFirst walkover = 1 << iota
	toSecond
	// decided is set in every walkover, so that one to nobody differs from none.
	decided
	// byNoShow marks a walkover that rests on a game's result, and falls with it.
	byNoShow
	// cutOff marks an arena's game that ended too late to count.
	cutOff
)

func (e *event) number() string { return "T" + strconv.FormatInt(e.id, 10) }

// entrantOf gives a person's entry, or nil.
func (e *event) entrantOf(person room.PersonID) *entrant {
	if i := slices.IndexFunc(e.entrants, func(n *entrant) bool { return n.person == person }); i >= 0 {
		return e.entrants[i]
	}
	return nil
}

// seeded gives a player of an event that has begun, whose entrants are in the order of their seeds.
func (e *event) seeded(seed pairing.Seed) *entrant { return e.entrants[seed-1] }

func (e *event) sides(m *match) [2]*entrant {
	return [2]*entrant{e.seeded(m.First), e.seeded(m.Second)}
}

func (e *event) nameOf(n *entrant) string { return e.NameOf(e.room, n.person) }

func (e *event) presentEntrants() []*entrant {
	return slices.DeleteFunc(slices.Clone(e.entrants), func(n *entrant) bool { return n.presence != present })
}

// round is the number of the last round that was paired.
func (e *event) round() int {
	if len(e.matches) == 0 {
		return 0
	}
	return e.matches[len(e.matches)-1].round
}

func (e *event) unfinishedMatches() []*match {
	return slices.DeleteFunc(slices.Clone(e.matches), func(m *match) bool { return m.Done })
}

// matchOf gives the unfinished match of an entrant, and their side in it, or nil.
func (e *event) matchOf(n *entrant) (*match, int) {
	for _, m := range e.unfinishedMatches() {
		if side := slices.Index([]pairing.Seed{m.First, m.Second}, n.seed); side >= 0 {
			return m, side
		}
	}
	return nil, 0
}

// history is the event as package pairing sees it.
func (e *event) history() pairing.Event {
	h := pairing.Event{
		Format: e.options.format(), Games: e.options.games(), Cycles: 1,
		Planned: e.options.count("rounds", pairing.DefaultRounds(len(e.entrants))), Rounds: make([][]pairing.Match, e.round()),
	}
	if e.options["double"] == room.On {
		h.Cycles = 2
	}
	for _, n := range e.entrants {
		h.Ratings = append(h.Ratings, n.elo)
	}
	for _, m := range e.matches {
		h.Rounds[m.round-1] = append(h.Rounds[m.round-1], m.Match)
	}
	return h
}

func (e *event) standings() []pairing.Standing {
	if !e.hasBegun() {
		return nil
	}
	return e.history().Standings(e.options.tieBreaks())
}

func (e *event) hasBegun() bool { return len(e.entrants) > 0 && e.entrants[0].seed != 0 }

func (e *event) seriesID() int64 { return cmp.Or(e.series, e.id) }

func (e *event) isPaused() bool { return !e.pausedAt.IsZero() }
