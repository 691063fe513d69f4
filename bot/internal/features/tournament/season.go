package tournament

import (
	"encoding/json"
	"strconv"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/bot/internal/text"
)

// seasonID is a season's number, which players see as "S2".
type seasonID int64

// season is a set of tournaments whose final places bring points. A tournament is in one season at most. No total is stored:
// see table.
type season struct {
	command.Scope
	id    seasonID
	room  room.ID
	name  string
	scale scale
	// best is how many of a player's results count, or 0 for all.
	best int
	// ended fixes its events and its rules. Its table still follows their corrections.
	ended bool
}

func seasonsWhere(s command.Scope, condition string, args ...any) []*season {
	return store.All(s.Tx, func(row store.Row, p **season) {
		found := &season{Scope: s}
		var scale []byte
		row.Scan(&found.id, &found.room, &found.name, &scale, &found.best, &found.ended)
		s.Tx.Fail(json.Unmarshal(scale, &found.scale))
		*p = found
	}, `SELECT id, room_id, name, scale, best, ended FROM seasons WHERE `+condition, args...)
}

// loadSeason gives nil if there is none of that number.
func loadSeason(s command.Scope, id seasonID) *season {
	return append(seasonsWhere(s, `id = ?`, id), nil)[0]
}

// seasonsOf gives a room's seasons: the open ones and then the ended, the newest of each first.
func seasonsOf(s command.Scope, in room.ID) []*season {
	return seasonsWhere(s, `room_id = ? ORDER BY ended, id DESC`, in)
}

// season gives the one that the tournament counts for, or nil.
func (t *tournament) season() *season {
	return append(seasonsWhere(t.Scope, `id = (SELECT season_id FROM tournaments WHERE id = ?)`, t.id), nil)[0]
}

// save gives a new season its number.
func (s *season) save() {
	scale, err := json.Marshal(s.scale)
	s.Tx.Fail(err)
	s.id = store.Value[seasonID](s.Tx, `INSERT INTO seasons (id, room_id, name, scale, best, ended)
		VALUES (nullif(?1, 0), ?2, ?3, ?4, ?5, ?6)
		ON CONFLICT DO UPDATE SET name = ?3, scale = ?4, best = ?5, ended = ?6 RETURNING id`,
		s.id, s.room, s.name, string(scale), s.best, s.ended)
}

// events gives the season's tournaments that were not called off: the finished in the order of their end, and then the others.
func (s *season) events() []*tournament {
	return loadAll(s.Scope, `SELECT id FROM tournaments WHERE season_id = ? AND state != 'cancelled'
		ORDER BY iif(state = 'finished', end_at, NULL) NULLS LAST, id`, s.id)
}

func (s *season) countEvents() (over, all int) {
	s.Tx.First(`SELECT count(*) FILTER (WHERE state = 'finished'), count(*) FROM tournaments
		WHERE season_id = ? AND state != 'cancelled'`, s.id).Scan(&over, &all)
	return over, all
}

func (s *season) eventsUnderWay() []*tournament {
	return loadAll(s.Scope, `SELECT id FROM tournaments WHERE season_id = ? AND state IN ('open', 'running') ORDER BY id`, s.id)
}

// joinSeasonOf keeps a weekly tournament's new edition in the season of the one before, unless that has ended.
func (t *tournament) joinSeasonOf(earlier *tournament) {
	if s := earlier.season(); s != nil && !s.ended {
		t.Tx.Exec(`UPDATE tournaments SET season_id = ? WHERE id = ?`, s.id, t.id)
	}
}

func (s *season) number() string { return "S" + strconv.FormatInt(int64(s.id), 10) }

// title is the season's name and number.
func (s *season) title() chat.Text {
	return s.Text("season.title", text.Part("name", text.QuoteUpTo(s.name, nameLength)), text.Word("number", s.number()))
}

func (s *season) titleArg() text.Arg { return text.Part("season", s.title()) }

// seasonLine is for a tournament's card and podium, and nil if it is in no season.
func (t *tournament) seasonLine() chat.Text {
	if s := t.season(); s != nil && t.state != cancelled {
		if t.options.boards() > 0 {
			return t.Text("season.counts_by_player", s.titleArg())
		}
		return t.Text("season.counts_for", s.titleArg())
	}
	return nil
}

// mergeSeasons keeps the seasons of both rooms.
func mergeSeasons(s command.Scope, m feature.RoomMerge) {
	s.Tx.Exec(`UPDATE seasons SET room_id = ? WHERE room_id = ?`, m.Into, m.From)
}
