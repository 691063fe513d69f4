package simulation

import (
	"database/sql"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"xobot/game"
)

// phase says whether the bot has had its chance to do all that is due.
type phase bool

const (
	idle phase = true
	busy phase = false
)

// invariant is something that must hold of the database. Its query gives a row for each violation, and may use
// @now.
type invariant struct {
	violation string
	from      phase
	query     string
}

var invariants = []invariant{
	{"a rating strays from its ledger", busy, `SELECT name || ' has ' || elo FROM members m
		WHERE elo != 1200 + (SELECT total(change) FROM ledger l WHERE (l.room_id, l.person_id) = (m.room_id, m.person_id))`},
	{"a game is not rated exactly once", busy, `SELECT '#' || t.id FROM tables t
		WHERE NOT EXISTS (SELECT 1 FROM players WHERE table_id = t.id AND person_id = 1)
		AND (SELECT count(*), total(change) FROM ledger WHERE table_id = t.id) != (2 * (state = 'over' AND rated
			AND ruling IN ('', 'expelled')
			AND NOT EXISTS (SELECT 1 FROM actions WHERE table_id = t.id AND kind IN ('abort', 'void'))), 0)`},

	{"a month was skipped", busy, `SELECT 'room ' || room_id FROM months
		GROUP BY room_id HAVING count(*) != max(month) - min(month) + 1`},
	{"a month was turned early", busy, `SELECT 'room ' || room_id FROM months GROUP BY room_id HAVING sum(ends_at > @now) > 1`},
	{"a month was not turned", idle, `SELECT 'room ' || room_id FROM months GROUP BY room_id
		HAVING max(ends_at) <= @now OR room_id NOT IN (SELECT subject FROM deadlines WHERE kind = 'month.turn')`},
	// A turn records each rated player's Elo, and then takes the decay that is due.
	{"a turn did not take effect exactly once", busy, `WITH turns AS (
			SELECT m.room_id, m.month, m.ends_at, r.person_id, min(r.month) <= m.month - 6 AND sum(r.month > m.month - 6) < 10 AS idle
			FROM months m JOIN results r ON r.room_id = m.room_id AND r.month <= m.month AND r.rated
			WHERE m.month < (SELECT max(month) FROM months WHERE room_id = m.room_id) GROUP BY 1, 2, 4)
		SELECT 'person ' || t.person_id || ' in month ' || t.month FROM turns t
		LEFT JOIN scores s ON (s.room_id, s.person_id, s.ranking, s.month) = (t.room_id, t.person_id, 'elo', t.month)
		WHERE (idle AND score >= 1200) IS NOT (SELECT count(*) FROM ledger l
			WHERE (l.room_id, l.person_id, l.reason, l.at) = (t.room_id, t.person_id, 'decay', t.ends_at)) OR score ISNULL`},

	{"a pairing has not exactly one game", busy, `SELECT 'match ' || id || ' has ' || games FROM (
			SELECT *, (SELECT count(*) FROM tables WHERE match_id = m.id) AS games FROM matches m WHERE second != 0)
		WHERE games > 1 OR games = 0 AND kind = 'played' AND blocked_since ISNULL`},
	{"a player is paired twice in a round", busy, `SELECT 'seed ' || seed || ' in round ' || round FROM (
			SELECT tournament_id, round, first AS seed FROM matches
			UNION ALL SELECT tournament_id, round, second FROM matches WHERE second != 0)
		GROUP BY tournament_id, round, seed HAVING count(*) > 1`},

	{"a table has no deadline", busy, `SELECT '#' || id FROM tables
		WHERE id NOT IN (SELECT subject FROM deadlines WHERE kind = 'table')`},
	{"a deadline has not fired", idle, `SELECT kind || ' ' || subject FROM deadlines
		WHERE due <= @now AND network NOT IN (SELECT name FROM networks WHERE NOT online)`},
	{"a seat is taken at a table that is over, or free at one that is not", busy, `SELECT '#' || id FROM players
		JOIN tables ON id = table_id
		WHERE active != (state IN ('waiting', 'live'))`},
	{"a tournament waits for nothing", idle, `SELECT name FROM tournaments t WHERE state = 'running'
		AND id NOT IN (SELECT subject FROM deadlines WHERE kind = 'tournament')
		AND id NOT IN (SELECT tournament_id FROM matches JOIN tables ON match_id = matches.id WHERE tables.state = 'live')`},
}

// inspect makes every check that holds whatever is going wrong, and brings the simulation's state up to date.
func (s *simulation) inspect(when phase) error {
	// The screens come first: the bot may be running, and only the database may be ahead.
	shown, onPages := s.screens.everShown(), s.screens.everOnPages()
	now := state{at: s.clock.now(), closed: map[int]*record{}}
	s.db.exec(`SAVEPOINT inspection`)
	defer s.db.exec(`RELEASE inspection`)
	var err error
	now.games, err = s.db.readGames()
	if err != nil {
		return err
	}
	maps.Copy(now.closed, s.state.closed)
	violations := []error{now.follows(s.state), now.explains(shown), now.explainsPages(onPages)}
	for _, r := range invariants {
		if r.from == idle && when != idle {
			continue
		}
		if cases := s.db.column(r.query, sql.Named("now", now.at.UnixMilli())); len(cases) > 0 {
			violations = append(violations, fmt.Errorf("%s: %s", r.violation, strings.Join(cases, ", ")))
		}
	}
	for _, g := range now.live() {
		if when == idle && g.mover() == xobot && !s.isCutOff(s.communityOf(g.people()[0])) {
			violations = append(violations, fmt.Errorf("no move comes from Xobot in %s", g.number()))
		}
	}
	s.counters.add("inspections", 1)
	err = errors.Join(violations...)
	if err == nil {
		s.state = now
	}
	return err
}

// follows checks that games have only grown, and moves those that have rightly been deleted to closed.
func (s state) follows(earlier state) error {
	var violations []error
	for _, was := range inOrder(earlier.games) {
		switch is := s.games[was.id]; {
		case is == nil && was.mayBeDeleted(earlier.at, s.at):
			s.closed[was.id] = was
		case is == nil:
			violations = append(violations, fmt.Errorf("game %s is lost", was.number()))
		case len(is.Plays()) < len(was.Plays()), !slices.Equal(is.Plays()[:len(was.Plays())], was.Plays()),
			was.Over() && is.board() != was.board():
			violations = append(violations, fmt.Errorf("a stored move is lost: %s has become %s", was.board(), is.board()))
		}
	}
	return errors.Join(violations...)
}

// mayBeDeleted reports whether a game, as seen at one time, could by another have been over for an hour
// without a result that counts.
func (r *record) mayBeDeleted(seen, now time.Time) bool {
	if r.Over() {
		return !r.inMatch && (!r.rated || r.Outcome().Result() == game.NoResult) && now.Sub(r.changed) >= time.Hour
	}
	return !r.inMatch && (!r.rated || r.MayAbort()) && now.Sub(seen) >= time.Hour
}

// explains checks that every board ever shown is a position that its stored game has passed through.
func (s state) explains(shown []shownBoard) error {
	for _, seen := range shown {
		if g := s.games[seen.game]; s.closed[seen.game] == nil && (g == nil || !g.hasBeen(seen.board)) {
			return fmt.Errorf("a shown move is lost: %s showed %s", seen.on.network(), seen.board)
		}
	}
	return nil
}

// checkClocks checks that those on a platform have paid nothing for the time since it was lost.
func (s *simulation) checkClocks(on community, lost state) error {
	for _, was := range lost.live() {
		is := s.state.games[was.id]
		if s.communityOf(was.mover()) != on || is == nil || len(is.Plays()) != len(was.Plays()) {
			continue
		}
		if reason := is.Outcome().Reason; reason == game.ByTime || reason == game.ByForfeit || reason == game.Aborted ||
			!is.Over() && is.timeLeft(s.state.at) < was.timeLeft(lost.at) {
			return fmt.Errorf("%s was charged for downtime in %s: %s left has become %s",
				was.mover(), was.number(), was.timeLeft(lost.at), is.timeLeft(s.state.at))
		}
	}
	return nil
}
