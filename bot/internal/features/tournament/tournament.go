// Package tournament runs tournaments from their creation to their podium. Who meets whom, and who stands
// where, is package pairing's business; the games are package table's.
package tournament

import (
	"cmp"
	"strconv"
	"time"

	"xobot/bot/internal/command"
	"xobot/bot/internal/features/tournament/pairing"
	"xobot/bot/internal/room"
	"xobot/bot/internal/table"
)

// ID is a tournament's number, which players see as "T3".
type ID int64

// tournament is loaded, changed and saved within one Env. It holds only its own row: entrants and matches are read as they
// are needed, and saved as soon as they are changed.
type tournament struct {
	command.Scope
	id      ID
	room    room.ID
	name    string
	options options
	state   state
	// pausedAt is set while a moderator holds it back.
	pausedAt time.Time
	// plannedAt is the start as it was announced, which a weekly tournament keeps to whatever delayed this one.
	plannedAt time.Time
	// startAt is zero until a time is set, and then the real start once it has begun.
	startAt time.Time
	// nextAt is when the next pairings are due, and zero while a round is being played.
	nextAt time.Time
	// endAt is the end of an arena or of a league's round, and at last of the tournament.
	endAt time.Time
	// reminded is set once the coming start, or the coming end of a league's round, has been announced.
	reminded bool
	// token makes the link that joins it from a private chat impossible to guess.
	token string
	// series is the id of the first of a weekly tournament's editions.
	series ID
	// revision changes with its entrants and matches.
	revision int
	// listedRound is the last round whose pairings have been announced.
	listedRound int
	// corrected is set while a finished tournament's podium waits to be worked out again.
	corrected bool
	// purging is not stored, and nil but for a purge's work.
	purging *purging
}

// state is a stage in a tournament's life. The names are stored, so they never change.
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
	// chat is the tournament's chat on the platform that they entered from.
	chat room.ChatID
	// seed is 0 until the start.
	seed      pairing.Seed
	elo       int
	presence  presence
	checkedIn bool
	// silent is set from a player's pairing until their next command. They win no forfeit meanwhile.
	silent bool
	// adjustment is what moderators have added to their points, or taken away.
	adjustment pairing.Halves
}

// presence is whether an entrant is paired. The names are stored, so they never change.
type presence string

const (
	present   presence = "present"
	withdrawn presence = "withdrawn"
	// removed is withdrawn without the right to rejoin.
	removed presence = "removed"
	// banned is withdrawn by a ban from the room, after which they may rejoin.
	banned presence = "banned"
)

func (n *entrant) isRanked() bool { return n.presence != removed && n.presence != banned }

type match struct {
	pairing.Match
	id    table.MatchID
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
	// lookAt is when it next needs attention, and zero while it waits for a game's result.
	lookAt time.Time
	// firstGame is 0 until the match is replayed. Its games with lower numbers no longer count.
	firstGame table.ID
}

func (m *match) isRuled() bool { return m.walkover&byRuling != 0 }

// sideOf is 0 for First, and 1 for Second.
func (m *match) sideOf(seed pairing.Seed) int {
	if m.Second == seed {
		return 1
	}
	return 0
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
	// byRuling marks a moderator's result, which is of all the games, played or not. It also marks a bye that a moderator gave.
	byRuling
)

func (t *tournament) number() string { return "T" + strconv.FormatInt(int64(t.id), 10) }

func (t *tournament) nameOf(n *entrant) string { return t.NameOf(t.room, n.person) }

func (t *tournament) sides(m *match) [2]*entrant {
	return [2]*entrant{t.seeded(m.First), t.seeded(m.Second)}
}

// plan is a tournament of so many players as package pairing sees it, before any round and without their ratings.
func (t *tournament) plan(players int) pairing.Event {
	plan := pairing.Event{
		Format: t.options.format(), Games: t.options.games(), Cycles: 1,
		Planned: t.options.count("rounds", pairing.DefaultRounds(players)), Ratings: make([]int, players),
	}
	if t.options["double"] == room.On {
		plan.Cycles = 2
	}
	return plan
}

func (t *tournament) totalRounds() int {
	if t.options.boards() > 0 {
		return t.teamPlan(len(t.teams())).Event().TotalRounds()
	}
	return t.plan(t.countEntrants()).TotalRounds()
}

func (t *tournament) seriesID() ID { return cmp.Or(t.series, t.id) }

func (t *tournament) isPaused() bool { return !t.pausedAt.IsZero() }

func (t *tournament) isUnderWay() bool { return t.state == open || t.state == running }

// zone is the tournament's own, if it has one, or else its room's.
func (t *tournament) zone() *time.Location {
	if zone, ok := room.ParseZone(t.options["zone"]); ok {
		return zone
	}
	return t.Zone(t.room)
}
