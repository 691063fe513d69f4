package bot

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"xobot/bot/internal/command"
	"xobot/bot/internal/features/tournament"
	"xobot/bot/internal/store"
)

// This is the part of TestRulingsMixedWithPlay that is about teams.

var trialTeams = []string{"North", "South", "West"}

// formTeams adds the teams of a trial whose format has any, and puts all who have entered in one.
func (x *trial) formTeams(options string) {
	x.do("boss: /team create " + strings.Join(trialTeams, ", ") + " " + options)
	teams := trialTeams[:2+x.rng.IntN(2)]
	for i, name := range x.people[:len(x.people)-1] {
		x.do(name + ": /team join " + teams[i%len(teams)])
	}
}

func (x *trial) changeTeams() {
	defer x.recount()
	x.do(x.pick(x.pick(x.people...)+": /team join "+x.pick(trialTeams...),
		"boss: /team assign "+x.someone()+" "+x.pick(trialTeams...), "boss: /team order "+x.someone()+x.pick(" 1", " 2", " 9")))
}

// trialTeamMatch has its scores in half points, and then in match points.
type trialTeamMatch struct {
	round          int
	teams          [2]string
	kind           string
	boards, points [2]int
}

// recountTeams holds the teams' standings to the players' matches, which recount has held to the games.
func (x *trial) recountTeams(r tournament.Record, matches []trialMatch) {
	teamOf := map[string]string{}
	x.look(func(s command.Scope) {
		for row := range s.Tx.Rows(`SELECT members.name, teams.name FROM entrants JOIN members USING (person_id)
			JOIN teams ON teams.id = team_id`) {
			var player, team string
			row.Scan(&player, &team)
			teamOf[player] = team
		}
	})
	switch {
	case len(r.Teams) == 0 || len(r.Rounds) == 0:
	case r.Boards == 0:
		x.recountBestOfTeams(r, teamOf)
	default:
		x.recountTeamPlaces(r, x.recountTeamMatches(r, matches, teamOf))
	}
}

func (x *trial) recountBestOfTeams(r tournament.Record, teamOf map[string]string) {
	points, bestRank := map[string][]float64{}, map[string]int{}
	for _, s := range r.Standings {
		if team := teamOf[s.Name]; s.Rank != 0 {
			points[team], bestRank[team] = append(points[team], s.Points), cmp.Or(bestRank[team], s.Rank)
		}
	}
	for _, team := range r.Teams {
		want, place := 0.0, min(1, len(points[team.Name]))
		for _, p := range slices.Sorted(slices.Values(points[team.Name]))[max(0, len(points[team.Name])-r.Best):] {
			want += p
		}
		for _, other := range r.Teams {
			lead := cmp.Or(cmp.Compare(other.Points, team.Points), bestRank[team.Name]-bestRank[other.Name])
			if place > 0 && other.Rank > 0 && lead > 0 {
				place++
			}
		}
		x.expect(team.Points == want && team.Rank == place, "%+v should have %v points and place %d", team, want, place)
	}
}

func (x *trial) recountTeamMatches(r tournament.Record, matches []trialMatch, teamOf map[string]string) []trialTeamMatch {
	var paired []trialTeamMatch
	x.look(func(s command.Scope) {
		paired = store.All(s.Tx, func(row store.Row, m *trialTeamMatch) { row.Scan(&m.round, &m.teams[0], &m.teams[1], &m.kind) },
			`SELECT round, (SELECT name FROM teams WHERE seed = first),
			coalesce((SELECT name FROM teams WHERE seed = second AND seed), ''), kind FROM team_matches`)
	})
	for i := range paired {
		m, done, played := &paired[i], true, false
		// leads has the first team's lead on each board.
		leads := make([]int, r.Boards+1)
		for _, b := range matches {
			side := slices.Index(m.teams[:], teamOf[b.names[0]])
			if b.round != m.round || side < 0 || b.kind == "rest" {
				continue
			}
			board := query[int](x.club, `SELECT slot FROM matches WHERE id = ?`, b.id)
			x.expect(board >= 1 && board <= r.Boards, "match %d is on board %d", b.id, board)
			x.expect(b.names[1] == "" || teamOf[b.names[1]] == m.teams[1-side] && side == 1-board%2, "match %d has the wrong sides", b.id)
			if done, played = done && b.done, played || b.kind == "played"; b.done {
				m.boards[side], m.boards[1-side] = m.boards[side]+b.points[0], m.boards[1-side]+b.points[1]
				leads[board] = (b.points[0] - b.points[1]) * (1 - 2*side)
			}
		}
		if m.kind == "bye" {
			m.boards[0] = 2 * x.games * r.Boards
		}
		lead := m.boards[0] - m.boards[1]
		if r.Format == "knockout" && (played || m.boards[0] > 0) {
			lead = cmp.Or(lead, cmp.Or(leads...), query[int](x.club,
				`SELECT (SELECT seed FROM teams WHERE name = ?) - (SELECT seed FROM teams WHERE name = ?) WHERE ?1 != ''`,
				m.teams[1], m.teams[0]))
		}
		if sign := cmp.Compare(lead, 0); done && (lead != 0 || m.boards[0] > 0) {
			m.points = [2]int{1 + sign, 1 - sign}
		}
	}
	return paired
}

func (x *trial) recountTeamPlaces(r tournament.Record, paired []trialTeamMatch) {
	points, boards, berger := map[string]float64{}, map[string]float64{}, map[string]float64{}
	for _, m := range paired {
		for side, team := range m.teams {
			points[team] += float64(m.points[side])
			boards[team] += float64(m.boards[side]) / 2
		}
	}
	for _, m := range paired {
		for side, team := range m.teams {
			berger[team] += float64(m.points[side]) * points[m.teams[1-side]]
		}
	}
	key := func(team tournament.TeamRecord) []float64 {
		return append([]float64{team.Points, *team.BoardPoints}, team.TieBreaks...)
	}
	for i, team := range r.Teams {
		about := fmt.Sprintf("%s has %v in %+v", team.Name, key(team), paired)
		x.expect(team.Points == points[team.Name] && *team.BoardPoints == boards[team.Name], "%s", about)
		x.expect(r.Format != "roundrobin" || team.TieBreaks[0] == berger[team.Name], "%s", about)
		if r.Format == "knockout" {
			x.expect(!r.Finished || i == 0 || team.Rank > 1, "%s, and shares the first place", about)
			continue
		}
		place := 1
		for _, other := range r.Teams {
			place += max(0, slices.Compare(key(other), key(team)))
		}
		x.expect(team.Rank == place, "%s, and is placed %d", about, team.Rank)
	}
}
