package bot

import (
	"context"
	"fmt"
	"slices"

	"xobot/bot/internal/command"
	"xobot/bot/internal/features/tournament"
	"xobot/bot/internal/store"
	"xobot/bot/internal/table"
	"xobot/game"
)

// trialGame and trialMatch have their scores in half points.
type trialGame struct {
	id, match      int64
	names          [2]string
	mover          string
	live, recorded bool
	scores         [2]int
}

type trialMatch struct {
	id                          int64
	round, slot                 int
	names                       [2]string
	points                      [2]int
	kind                        string
	done, walkover, short, long bool
}

func (x *trial) look(work func(command.Scope)) { x.must(x.bot.look(context.Background(), work)) }

func (x *trial) format() string {
	return query[string](x.club, `SELECT options ->> 'format' FROM tournaments`)
}

func (x *trial) loadGames() (games []trialGame) {
	x.look(func(s command.Scope) {
		for _, id := range table.AllGames(s.Tx) {
			t := table.IgnoringPurges([]*table.Table{table.State(s.Env, id)})[0]
			g := trialGame{id: int64(id), match: int64(t.Match.ID), live: t.Stage == table.Live, recorded: t.Recorded,
				names: [2]string{s.NameOf(t.Room, t.Host.Person), s.NameOf(t.Room, t.Guest.Person)}}
			if g.live {
				g.mover = s.NameOf(t.Room, t.Mover().Person)
			} else if t.Outcome().Result() != game.NoResult {
				g.scores = [2]int{int(t.ScoreOf(&t.Host)), int(t.ScoreOf(&t.Guest))}
			}
			games = append(games, g)
		}
	})
	return games
}

func (x *trial) loadMatches() (matches []trialMatch) {
	const name = `coalesce((SELECT name FROM entrants JOIN members USING (person_id) WHERE seed = %s AND seed > 0), '')`
	x.look(func(s command.Scope) {
		matches = store.All(s.Tx, func(row store.Row, m *trialMatch) {
			row.Scan(&m.id, &m.round, &m.slot, &m.names[0], &m.names[1], &m.points[0], &m.points[1], &m.kind, &m.done,
				&m.walkover, &m.short, &m.long)
		}, fmt.Sprintf(`SELECT id, round, slot, `+name+`, `+name+`, first_points, second_points, kind, done,
			walkover != 0, short, long FROM matches ORDER BY round, id`, "first", "second"))
	})
	return matches
}

func (x *trial) record() (r tournament.Record) {
	x.look(func(s command.Scope) {
		s.Tx.Fail(tournament.Export(s, func(exported tournament.Record) error { r = exported; return nil }))
	})
	return r
}

// snapshot is all that a ruling can change, as text.
func (x *trial) snapshot() string {
	return fmt.Sprint(x.loadGames(), x.loadMatches(), x.record().Standings,
		query[string](x.club, `SELECT (SELECT count(*) FROM ledger) || ' ' || (SELECT count(*) FROM advance_rulings)`))
}

func (x *trial) expect(holds bool, format string, args ...any) {
	x.t.Helper()
	if !holds {
		x.t.Fatalf("%s\n%+v\n%+v", fmt.Sprintf(format, args...), x.loadMatches(), x.record().Standings)
	}
}

func (x *trial) recount() {
	if x.t.Failed() {
		return
	}
	x.expect(query[int](x.club, `SELECT count(*) FROM members m WHERE elo != 1200 +
		(SELECT coalesce(sum(change), 0) FROM ledger WHERE room_id = m.room_id AND person_id = m.person_id)`) == 0,
		"a rating is not 1200 plus its rows")
	matches, games, r := x.loadMatches(), x.loadGames(), x.record()
	seated := map[string]bool{}
	for _, m := range matches {
		x.recountMatch(m, slices.DeleteFunc(slices.Clone(games),
			func(g trialGame) bool { return g.match != m.id || g.id <= x.replayed[m.id] }))
		for _, name := range m.names {
			seat := fmt.Sprint(name, " in round ", m.round)
			x.expect(name == "" || !seated[seat], "two pairings for %s", seat)
			seated[seat] = true
		}
	}
	counted := x.afterPurges(r, matches)
	for _, s := range r.Standings {
		want := pointsFrom(counted, s.Name, r.Format == "arena") + x.adjustments[s.Name]
		x.expect(s.Points == want, "%s has %v points, and %v by the results", s.Name, s.Points, want)
		if r.Finished && s.Rank != 0 {
			monthly := query[float64](x.club, `SELECT coalesce(sum(half_points), 0) / 2.0 FROM event_points JOIN members USING (person_id)
				WHERE name = ?`, s.Name)
			x.expect(monthly == max(0, want), "%s has %v points in the month's ranking", s.Name, monthly)
		}
	}
	ranked := slices.DeleteFunc(slices.Clone(r.Standings), func(s tournament.StandingRecord) bool { return s.Rank == 0 })
	x.recountTeams(r, counted)
	if r.Format.IsKnockout() && r.Boards == 0 {
		x.recountKnockoutPlaces(r, ranked, matches)
	} else {
		x.recountPlaces(r, ranked, counted)
	}
}

// recountMatch holds a match's points to its games, and its games to any ruling.
func (x *trial) recountMatch(m trialMatch, games []trialGame) {
	ruled, isRuled := x.ruled[m.id]
	var played [2]int
	for _, g := range games {
		x.expect(g.names == m.names, "game %d is between others than match %d", g.id, m.id)
		played = [2]int{played[0] + g.scores[0], played[1] + g.scores[1]}
		agrees := g.scores == [2]int{} || !g.recorded || g.scores == [2]int{ruled[0] / x.games, ruled[1] / x.games}
		x.expect(!isRuled || !g.live && agrees, "game %d is at odds with the ruling on match %d", g.id, m.id)
	}
	switch {
	case isRuled:
		x.expect(m.done && m.points == ruled, "match %d was ruled %v", m.id, ruled)
	case m.names[1] == "":
		x.expect(m.points == [2]int{map[string]int{"bye": 2, "halfbye": 1}[m.kind] * x.games}, "bye %d has other points", m.id)
	case m.walkover && x.format() == "arena" && m.points == [2]int{}:
		// It ended too late to count.
	case m.walkover && x.format() == "roundrobin" && len(games) == 0:
		// Either player may have been given a bye in advance.
		x.expect(max(m.points[0], m.points[1]) <= 2*x.games, "match %d has too many points", m.id)
	case m.walkover || m.kind == "forfeited":
		// What was not played is given to either, both or neither.
		rest := [2]int{m.points[0] - played[0], m.points[1] - played[1]}
		x.expect(min(rest[0], rest[1]) >= 0 && rest[0]+rest[1] <= 2*max(1, x.games-len(games)),
			"match %d has games of %v", m.id, played)
	default:
		x.expect(m.points == played, "match %d has games of %v", m.id, played)
	}
}

// pointsFrom adds up a player's finished matches, in an arena by the table in docs/pairing.md.
func pointsFrom(matches []trialMatch, name string, arena bool) (points float64) {
	streak, hasDrawn := 0, false
	for _, m := range matches {
		side := slices.Index(m.names[:], name)
		if side < 0 || !m.done {
			continue
		}
		own, theirs, factor := m.points[side], m.points[1-side], float64(1+min(streak/2, 1))
		switch {
		case !arena:
			points += float64(own) / 2
		case own > theirs:
			points, streak, hasDrawn = points+2*factor, streak+1, false
		case own < theirs || m.kind == "forfeited":
			streak = 0
		case own > 0:
			if !m.short && (!hasDrawn || m.long) {
				points += factor
			}
			streak, hasDrawn = 0, true
		}
	}
	return points
}
