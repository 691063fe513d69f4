package tournament

import (
	"encoding/json"
	"slices"

	"xobot/bot/internal/command"
	"xobot/bot/internal/list"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/bot/internal/table"
)

func load(s command.Scope, id ID) *tournament {
	t := &tournament{Scope: s, id: id}
	var options string
	if !s.Tx.First(`SELECT room_id, name, options, state, paused_at, start_at, next_at, end_at, reminded, token, series, planned_at FROM tournaments WHERE id = ?`, id).
		Scan(&t.room, &t.name, &options, &t.state, &t.pausedAt, &t.startAt, &t.nextAt, &t.endAt, &t.reminded, &t.token, &t.series, &t.plannedAt) {
		return nil
	}
	s.Tx.Fail(json.Unmarshal([]byte(options), &t.options))
	t.entrants = store.All(s.Tx, func(row store.Row, p **entrant) {
		n := new(entrant)
		row.Scan(&n.id, &n.person, &n.chat, &n.seed, &n.elo, &n.presence, &n.checkedIn)
		*p = n
	}, `SELECT id, person_id, coalesce(chat_id, 0), seed, elo, presence, checked_in FROM entrants WHERE tournament_id = ? ORDER BY seed, id`, id)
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
	return loadAll(s, `SELECT id FROM tournaments WHERE room_id = ? AND state IN ('open', 'running') ORDER BY start_at NULLS LAST, id`, in)
}

// save writes the tournament's own row, giving a new one its number.
func (t *tournament) save() {
	options, err := json.Marshal(t.options)
	t.Tx.Fail(err)
	t.id = store.Value[ID](t.Tx, `INSERT INTO tournaments (id, room_id, name, options, state, paused_at, start_at, next_at, end_at, reminded, token, series, planned_at)
		VALUES (nullif(?1, 0), ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13) ON CONFLICT DO UPDATE SET
		name = ?3, options = ?4, state = ?5, paused_at = ?6, start_at = ?7, next_at = ?8, end_at = ?9, reminded = ?10, series = ?12, planned_at = ?13 RETURNING id`,
		t.id, t.room, t.name, string(options), t.state, t.pausedAt, t.startAt, t.nextAt, t.endAt, t.reminded, t.token, t.series, t.plannedAt)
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
	m.id = store.Value[table.MatchID](t.Tx, `INSERT OR REPLACE INTO matches (id, tournament_id, round, first, second, kind, first_points, second_points,
			done, short, long, walkover, games_over, blocked_since, first_ready, second_ready, playing)
		VALUES (nullif(?, 0), ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id`,
		m.id, t.id, m.round, m.First, m.Second, m.Kind, m.Points[0], m.Points[1],
		m.Done, m.Short, m.Long, m.walkover, m.gamesOver, m.blockedSince, m.readyAt[0], m.readyAt[1], m.playing)
}
