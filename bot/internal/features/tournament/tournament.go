// Package tournament runs tournaments from their creation to their podium. Who meets whom, and who stands
// where, is package pairing's business; the games are package table's.
package tournament

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"time"

	"xobot/bot/internal/command"
	"xobot/bot/internal/features/tournament/pairing"
	"xobot/bot/internal/list"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/bot/internal/table"
)

// ID is a tournament's number, which players see as "T3".
type ID int64

// tournament is loaded, changed and saved within one Env.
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

	entrants []*entrant
	matches  []*match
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

func (t *tournament) number() string { return "T" + strconv.FormatInt(int64(t.id), 10) }

// entrantOf gives a person's entry, or nil.
func (t *tournament) entrantOf(person room.PersonID) *entrant {
	return list.Find(t.entrants, func(n *entrant) bool { return n.person == person })
}

// seeded gives a player of a tournament that has begun, whose entrants are in the order of their seeds.
func (t *tournament) seeded(seed pairing.Seed) *entrant { return t.entrants[seed-1] }

func (t *tournament) sides(m *match) [2]*entrant {
	return [2]*entrant{t.seeded(m.First), t.seeded(m.Second)}
}

func (t *tournament) nameOf(n *entrant) string { return t.NameOf(t.room, n.person) }

func (t *tournament) presentEntrants() []*entrant {
	return slices.DeleteFunc(slices.Clone(t.entrants), func(n *entrant) bool { return n.presence != present })
}

// round is the number of the last round that was paired.
func (t *tournament) round() int {
	if len(t.matches) == 0 {
		return 0
	}
	return t.matches[len(t.matches)-1].round
}

func (t *tournament) unfinishedMatches() []*match {
	return slices.DeleteFunc(slices.Clone(t.matches), func(m *match) bool { return m.Done })
}

// matchOf gives the unfinished match of an entrant, and their side in it, or nil.
func (t *tournament) matchOf(n *entrant) (*match, int) {
	for _, m := range t.unfinishedMatches() {
		if side := slices.Index([]pairing.Seed{m.First, m.Second}, n.seed); side >= 0 {
			return m, side
		}
	}
	return nil, 0
}

// history is the tournament as package pairing sees it.
func (t *tournament) history() pairing.Event {
	h := pairing.Event{
		Format: t.options.format(), Games: t.options.games(), Cycles: 1,
		Planned: t.options.count("rounds", pairing.DefaultRounds(len(t.entrants))), Rounds: make([][]pairing.Match, t.round()),
	}
	if t.options["double"] == room.On {
		h.Cycles = 2
	}
	h.Ratings = list.Map(t.entrants, func(n *entrant) int { return n.elo })
	for _, m := range t.matches {
		h.Rounds[m.round-1] = append(h.Rounds[m.round-1], m.Match)
	}
	return h
}

func (t *tournament) standings() []pairing.Standing {
	if !t.hasBegun() {
		return nil
	}
	return t.history().Standings(t.options.tieBreaks())
}

func (t *tournament) hasBegun() bool { return len(t.entrants) > 0 && t.entrants[0].seed != 0 }

func (t *tournament) seriesID() ID { return cmp.Or(t.series, t.id) }

func (t *tournament) isPaused() bool { return !t.pausedAt.IsZero() }

const columns = `room_id, name, options, state, paused_at, start_at, next_at, end_at, reminded, token, series, planned_at`

func load(s command.Scope, id ID) *tournament {
	t := &tournament{Scope: s, id: id}
	var options string
	if !s.Tx.First(`SELECT `+columns+` FROM tournaments WHERE id = ?`, id).
		Scan(&t.room, &t.name, &options, &t.state, &t.pausedAt, &t.startAt, &t.nextAt, &t.endAt, &t.reminded, &t.token, &t.series,
			&t.plannedAt) {
		return nil
	}
	s.Tx.Fail(json.Unmarshal([]byte(options), &t.options))
	t.entrants = store.All(s.Tx, func(row store.Row, p **entrant) {
		n := new(entrant)
		row.Scan(&n.id, &n.person, &n.chat, &n.seed, &n.elo, &n.presence, &n.checkedIn)
		*p = n
	}, `SELECT id, person_id, coalesce(chat_id, 0), seed, elo, presence, checked_in FROM entrants WHERE tournament_id = ?
		ORDER BY seed, id`, id)
	t.matches = store.All(s.Tx, func(row store.Row, p **match) {
		m := new(match)
		row.Scan(&m.id, &m.round, &m.First, &m.Second, &m.Kind, &m.Points[0], &m.Points[1], &m.Done, &m.Short, &m.Long,
			&m.walkover, &m.gamesOver, &m.blockedSince, &m.readyAt[0], &m.readyAt[1], &m.playing)
		*p = m
	}, `SELECT id, round, first, second, kind, first_points, second_points, done, short, long, walkover, games_over, blocked_since,
		first_ready, second_ready, playing FROM matches WHERE tournament_id = ? ORDER BY round, id`, id)
	return t
}

func loadAll(s command.Scope, query string, args ...any) []*tournament {
	return list.Map(store.Column[ID](s.Tx, query, args...), func(id ID) *tournament { return load(s, id) })
}

// underWay gives a room's tournaments that are open or running, the soonest first.
func underWay(s command.Scope, in room.ID) []*tournament {
	return loadAll(s, `SELECT id FROM tournaments WHERE room_id = ? AND state IN ('open', 'running')
		ORDER BY start_at NULLS LAST, id`, in)
}

// save writes the tournament's own row, giving a new one its number.
func (t *tournament) save() {
	options, err := json.Marshal(t.options)
	t.Tx.Fail(err)
	t.id = store.Value[ID](t.Tx, `INSERT INTO tournaments (id, `+columns+`)
		VALUES (nullif(?1, 0), ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13)
		ON CONFLICT DO UPDATE SET (`+columns+`) = (?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13) RETURNING id`,
		t.id, t.room, t.name, string(options), t.state, t.pausedAt, t.startAt, t.nextAt, t.endAt, t.reminded, t.token, t.series,
		t.plannedAt)
}

func (t *tournament) saveEntrant(n *entrant) {
	n.id = store.Value[int64](t.Tx, `INSERT INTO entrants (id, tournament_id, person_id, chat_id, seed, elo, presence, checked_in)
		VALUES (nullif(?1, 0), ?2, ?3, nullif(?4, 0), ?5, ?6, ?7, ?8)
		ON CONFLICT DO UPDATE SET chat_id = nullif(?4, 0), seed = ?5, elo = ?6, presence = ?7, checked_in = ?8 RETURNING id`,
		n.id, t.id, n.person, n.chat, n.seed, n.elo, n.presence, n.checkedIn)
}

func (t *tournament) deleteEntrant(n *entrant) {
	t.Tx.Exec(`DELETE FROM entrants WHERE id = ?`, n.id)
	t.entrants = slices.DeleteFunc(slices.Clone(t.entrants), func(other *entrant) bool { return other == n })
}

func (t *tournament) saveMatch(m *match) {
	m.id = store.Value[table.MatchID](t.Tx,
		`INSERT OR REPLACE INTO matches (id, tournament_id, round, first, second, kind, first_points, second_points,
			done, short, long, walkover, games_over, blocked_since, first_ready, second_ready, playing)
		VALUES (nullif(?, 0), ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id`,
		m.id, t.id, m.round, m.First, m.Second, m.Kind, m.Points[0], m.Points[1],
		m.Done, m.Short, m.Long, m.walkover, m.gamesOver, m.blockedSince, m.readyAt[0], m.readyAt[1], m.playing)
}

func (t *tournament) isUnderWay() bool { return t.state == open || t.state == running }
