package tournament

import (
	"errors"
	"slices"

	"xobot/bot/internal/features/tournament/pairing"
	"xobot/bot/internal/list"
	"xobot/bot/internal/text"
)

// teamPlan is a tournament of so many teams as package pairing sees it, before any round.
func (t *tournament) teamPlan(teams int) pairing.TeamEvent {
	plan := t.plan(teams)
	if teams == 2 {
		plan.Planned = 1
	}
	return pairing.TeamEvent{Format: t.options.chosenFormat(), Teams: teams, Boards: t.options.boards(), Games: plan.Games,
		Planned: plan.Planned, Cycles: plan.Cycles}
}

// teamRound gives the team matches of a round with their boards, which are among some matches of that round.
func (t *tournament) teamRound(round int, matches []pairing.Match, teamOf map[pairing.Seed]pairing.Seed) []pairing.TeamMatch {
	var paired []pairing.TeamMatch
	for row := range t.Tx.Rows(`SELECT first, second, kind FROM team_matches WHERE tournament_id = ? AND round = ? ORDER BY id`,
		t.id, round) {
		var m pairing.TeamMatch
		row.Scan(&m.First, &m.Second, &m.Kind)
		paired = append(paired, m.WithBoards(matches, teamOf))
	}
	return paired
}

// loadTeamRound gives one round's team matches and their boards' rows, for the writer. The results have only
// the teams and the plan.
func (t *tournament) loadTeamRound(round int) (teamResults, []pairing.TeamMatch, []*match) {
	teams, rows := t.teams(), t.matchesWhere(`round = ? AND slot != 0`, round)
	whole{tournament: t, entrants: t.entrantsWhere(`presence = ?`, removed), matches: rows}.forfeitDisqualified()
	paired := t.teamRound(round, list.Map(rows, func(m *match) pairing.Match { return m.Match }), t.teamsByPlayer(teams))
	return teamResults{teams: teams, history: t.teamPlan(len(teams))}, paired, rows
}

// teamHistory is the tournament's team matches so far.
func (w whole) teamHistory(teams []team) pairing.TeamEvent {
	history, teamOf := w.teamPlan(len(teams)), w.teamsByPlayer(teams)
	for i, matches := range w.history.Rounds {
		history.Rounds = append(history.Rounds, w.teamRound(i+1, matches, teamOf))
	}
	return history
}

func asTeamMatch(m pairing.Match) pairing.TeamMatch {
	if m.Second != 0 {
		// Whether it is forfeited is for its boards to say.
		m.Kind = pairing.Played
	}
	return pairing.TeamMatch{First: m.First, Second: m.Second, Kind: m.Kind}
}

// prepareTeamPairings is preparePairings for team matches.
func (w whole) prepareTeamPairings() func(*tournament) error {
	teams, round := w.teams(), w.round()+1
	history, manned := w.teamHistory(teams), list.Map(w.mannedTeams(), func(m team) pairing.Seed { return m.seed })
	lineUps, excused := w.lineUps(teams, w.advanceRulings(round))
	paired, err := history.Event().Pair(manned)
	switch {
	case err != nil && !errors.Is(err, pairing.ErrNoPairing):
		return func(*tournament) error { return err }
	case err != nil && len(manned) < 2:
		return w.prepareFinish(announcementOf("team.ended_deserted"))
	case err != nil:
		return w.prepareFinish(announcementOf("event.ended_unpairable", text.Int("round", round)))
	case len(paired) == 0:
		return w.prepareFinish(nil)
	}
	return func(t *tournament) error {
		var boards []pairing.Match
		for _, m := range list.Map(paired, asTeamMatch) {
			t.Tx.Exec(`INSERT INTO team_matches (tournament_id, round, first, second, kind) VALUES (?, ?, ?, ?, ?)`,
				t.id, round, m.First, m.Second, m.Kind)
			boards = append(boards, history.Seat(m, lineUps[m.First], lineUps[m.Second])...)
		}
		t.publishRound(append(asMatches(boards), excused...))
		return nil
	}
}

// lineUps gives each team's players for the next round, by the team's seed, and the byes of those whom a moderator has left out.
func (w whole) lineUps(teams []team, rulings []advanceRuling) (lineUps [][]pairing.Seed, excused []*match) {
	lineUps = make([][]pairing.Seed, len(teams)+1)
	for _, m := range teams {
		for _, n := range w.lineUp(m, mostPlayers) {
			if slices.ContainsFunc(rulings, func(r advanceRuling) bool { return r.kind == givenBye && r.players[0] == n.id }) {
				excused = append(excused, &match{Match: w.byeOf(n.seed, pairing.Rest), walkover: byRuling})
			} else {
				lineUps[m.seed] = append(lineUps[m.seed], n.seed)
			}
		}
	}
	return lineUps, excused
}
