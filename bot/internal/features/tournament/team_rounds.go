package tournament

import (
	"errors"
	"time"

	"xobot/bot/internal/features/tournament/pairing"
	"xobot/bot/internal/list"
	"xobot/bot/internal/text"
)

// teamPlan is a tournament of so many teams as package pairing sees it, before any round.
func (t *tournament) teamPlan(teams int) pairing.TeamEvent {
	plan := t.plan(teams)
	return pairing.TeamEvent{Format: t.options.chosenFormat(), Teams: teams, Boards: t.options.boards(), Games: plan.Games,
		Planned: plan.Planned, Cycles: plan.Cycles}
}

// teamRound gives the team matches of a round with their boards, which are among some matches of that round.
func (t *tournament) teamRound(round int, matches []pairing.Match, teamOf map[pairing.Seed]pairing.Seed) (paired []pairing.TeamMatch) {
	for row := range t.Tx.Rows(`SELECT first, second, kind FROM team_matches WHERE tournament_id = ? AND round = ? ORDER BY id`,
		t.id, round) {
		var m pairing.TeamMatch
		row.Scan(&m.First, &m.Second, &m.Kind)
		paired = append(paired, m.WithBoards(matches, teamOf))
	}
	return paired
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
	teams := w.teams()
	lineUps := make([][]pairing.Seed, len(teams)+1)
	var manned []pairing.Seed
	for _, m := range teams {
		if lineUps[m.seed] = list.Map(w.lineUp(m, mostPlayers), func(n *entrant) pairing.Seed { return n.seed }); len(lineUps[m.seed]) > 0 {
			manned = append(manned, m.seed)
		}
	}
	history, round := w.teamHistory(teams), w.round()+1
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
		t.publish(round, boards)
		t.nextAt, t.endAt, t.reminded = time.Time{}, t.Now.Add(t.options.roundLength()), false
		return nil
	}
}
