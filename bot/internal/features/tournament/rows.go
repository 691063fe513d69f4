package tournament

import (
	"encoding/json"
	"time"

	"xobot/bot/internal/command"
	"xobot/bot/internal/features/tournament/pairing"
	"xobot/bot/internal/list"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/bot/internal/table"
)

const (
	columns = `room_id, name, options, state, paused_at, start_at, next_at, end_at, reminded, token, series, planned_at,
		revision, listed_round, corrected`
	values = `?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16`
)

func load(s command.Scope, id ID) *tournament {
	t := &tournament{Scope: s, id: id}
	var options string
	if !s.Tx.First(`SELECT `+columns+` FROM tournaments WHERE id = ?`, id).
		Scan(&t.room, &t.name, &options, &t.state, &t.pausedAt, &t.startAt, &t.nextAt, &t.endAt, &t.reminded, &t.token, &t.series,
			&t.plannedAt, &t.revision, &t.listedRound, &t.corrected) {
		return nil
	}
	s.Tx.Fail(json.Unmarshal([]byte(options), &t.options))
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
	t.id = store.Value[ID](t.Tx, `INSERT INTO tournaments (id, `+columns+`) VALUES (nullif(?1, 0), `+values+`)
		ON CONFLICT DO UPDATE SET (`+columns+`) = (`+values+`) RETURNING id`,
		t.id, t.room, t.name, string(options), t.state, t.pausedAt, t.startAt, t.nextAt, t.endAt, t.reminded, t.token, t.series,
		t.plannedAt, t.revision, t.listedRound, t.corrected)
}

const entrantColumns = `id, person_id, coalesce(chat_id, 0), seed, elo, presence, checked_in, silent, adjustment`

func scanEntrant(row store.Row, p **entrant) {
	n := new(entrant)
	row.Scan(&n.id, &n.person, &n.chat, &n.seed, &n.elo, &n.presence, &n.checkedIn, &n.silent, &n.adjustment)
	*p = n
}

func (t *tournament) entrantsWhere(condition string, args ...any) []*entrant {
	return store.All(t.Tx, scanEntrant, `SELECT `+entrantColumns+` FROM entrants WHERE tournament_id = ? AND `+condition,
		append([]any{t.id}, args...)...)
}

// firstEntrants gives at most so many, in the order of their seeds or, before the start, of their entry.
func (t *tournament) firstEntrants(most int) []*entrant {
	return t.entrantsWhere(`true ORDER BY seed, id LIMIT ?`, most)
}

// entrantOf gives a person's entry, or nil.
func (t *tournament) entrantOf(person room.PersonID) *entrant {
	return append(t.entrantsWhere(`person_id = ? LIMIT 1`, person), nil)[0]
}

// entry gives the entrant of an id, or nil.
func (t *tournament) entry(id int64) *entrant { return append(t.entrantsWhere(`id = ?`, id), nil)[0] }

// seeded gives a player of a tournament that has begun.
func (t *tournament) seeded(seed pairing.Seed) *entrant { return t.entrantsWhere(`seed = ?`, seed)[0] }

func (t *tournament) countEntrants() int {
	return store.Value[int](t.Tx, `SELECT count(*) FROM entrants WHERE tournament_id = ?`, t.id)
}

func (t *tournament) hasBegun() bool {
	return store.Value[bool](t.Tx, `SELECT 1 FROM entrants WHERE tournament_id = ? AND seed = 1`, t.id)
}

func (t *tournament) saveEntrant(n *entrant) {
	t.revision++
	n.id = store.Value[int64](t.Tx, `INSERT INTO entrants
		(id, tournament_id, person_id, chat_id, seed, elo, presence, checked_in, adjustment)
		VALUES (nullif(?1, 0), ?2, ?3, nullif(?4, 0), ?5, ?6, ?7, ?8, ?9) ON CONFLICT DO UPDATE
		SET chat_id = nullif(?4, 0), seed = ?5, elo = ?6, presence = ?7, checked_in = ?8, adjustment = ?9 RETURNING id`,
		n.id, t.id, n.person, n.chat, n.seed, n.elo, n.presence, n.checkedIn, n.adjustment)
}

// saveSeeds numbers all the players in the order given, but for the moderators' swaps, and saves their ratings, in one statement.
func (t *tournament) saveSeeds(players []*entrant) {
	swapPlaces(players, t.advanceRulings(1))
	rows, err := json.Marshal(list.Map(players, func(n *entrant) [2]int64 { return [2]int64{n.id, int64(n.elo)} }))
	t.Tx.Fail(err)
	t.Tx.Exec(`UPDATE entrants SET seed = key + 1, elo = value ->> 1 FROM json_each(?) WHERE entrants.id = value ->> 0`,
		string(rows))
}

// savePoints takes everyone's final half points, in the order of their seeds.
func (t *tournament) savePoints(bySeed []int64) {
	t.Tx.Exec(`UPDATE entrants SET points = ? ->> (seed - 1) WHERE tournament_id = ?`, store.List(bySeed), t.id)
}

const matchColumns = `round, first, second, kind, first_points, second_points, done, short, long, walkover, games_over,
	blocked_since, first_ready, second_ready, playing, look_at, slot, first_game`

// unfinished names its index, since another would serve too, by walking all the rounds.
const unfinished = `matches INDEXED BY matches_unfinished WHERE tournament_id = ? AND NOT done`

func (t *tournament) matchesWhere(condition string, args ...any) []*match {
	return t.loadMatches(`matches WHERE tournament_id = ? AND `+condition, args)
}

func (t *tournament) unfinishedWhere(condition string, args ...any) []*match {
	return t.loadMatches(unfinished+` AND `+condition, args)
}

func (t *tournament) loadMatches(from string, args []any) []*match {
	return store.All(t.Tx, func(row store.Row, p **match) {
		m := new(match)
		row.Scan(&m.id, &m.round, &m.First, &m.Second, &m.Kind, &m.Points[0], &m.Points[1], &m.Done, &m.Short, &m.Long,
			&m.walkover, &m.gamesOver, &m.blockedSince, &m.readyAt[0], &m.readyAt[1], &m.playing, &m.lookAt, &m.Slot,
			&m.firstGame)
		*p = m
	}, `SELECT id, `+matchColumns+` FROM `+from, append([]any{t.id}, args...)...)
}

// loadMatch gives a match and its tournament, or nils if it has been paired again.
func loadMatch(s command.Scope, id table.MatchID) (*tournament, *match) {
	t := load(s, store.Value[ID](s.Tx, `SELECT tournament_id FROM matches WHERE id = ?`, id))
	if t == nil {
		return nil, nil
	}
	return t, t.matchesWhere(`id = ?`, id)[0]
}

// round is the number of the last round that was paired.
func (t *tournament) round() int {
	return store.Value[int](t.Tx, `SELECT coalesce(max(round), 0) FROM matches WHERE tournament_id = ?`, t.id)
}

func (t *tournament) hasUnfinishedMatches() bool {
	return store.Value[bool](t.Tx, `SELECT 1 FROM `+unfinished+` LIMIT 1`, t.id)
}

// nextLook gives when the first of the matches needs attention, or the zero time.
func (t *tournament) nextLook() time.Time {
	return store.Value[time.Time](t.Tx, `SELECT min(look_at) FROM `+unfinished, t.id)
}

// matchesOf gives those of a player's matches and byes that meet a condition.
func (t *tournament) matchesOf(n *entrant, condition string, args ...any) []*match {
	return t.loadMatches(`matches WHERE id IN (SELECT id FROM matches WHERE tournament_id = ? AND first = ?
		UNION ALL SELECT id FROM matches WHERE tournament_id = ?1 AND second = ?2) AND `+condition, append([]any{n.seed}, args...))
}

// matchIn gives a player's match or bye in a round, or nil.
func (t *tournament) matchIn(round int, n *entrant) *match {
	return append(t.matchesOf(n, `round = ?`, round), nil)[0]
}

// unfinishedOf gives a player's unfinished matches, of which only a replay makes more than one.
func (t *tournament) unfinishedOf(n *entrant) []*match { return t.matchesOf(n, `NOT done ORDER BY id`) }

// gamesOf gives the games that count for a match, in order.
func (t *tournament) gamesOf(m *match) []*table.Table {
	games := table.IgnoringPurges(table.InMatch(t.Env, m.id))
	return list.Filter(games, func(game *table.Table) bool { return game.ID >= m.firstGame })
}

func (t *tournament) saveMatch(m *match) {
	t.revision++
	m.id = store.Value[table.MatchID](t.Tx, `INSERT OR REPLACE INTO matches (id, tournament_id, `+matchColumns+`)
		VALUES (nullif(?, 0), ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id`,
		m.id, t.id, m.round, m.First, m.Second, m.Kind, m.Points[0], m.Points[1],
		m.Done, m.Short, m.Long, m.walkover, m.gamesOver, m.blockedSince, m.readyAt[0], m.readyAt[1], m.playing, m.lookAt, m.Slot,
		m.firstGame)
}
