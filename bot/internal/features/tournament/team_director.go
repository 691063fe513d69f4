package tournament

import (
	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/features/tournament/pairing"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
)

// sayTeamScore adds the teamScore of a match that is a board.
func (d *direction) sayTeamScore(m *match) {
	if d.options.boards() > 0 {
		d.effects = append(d.effects, func(t *tournament) chat.Text { return t.teamScore(m) })
	}
}

// noteTeamScore is sayTeamScore for a ruling on one game, of a board that is over.
func (t *tournament) noteTeamScore(r *feature.Ruling, m *match, games []*table.Table) {
	if t.options.boards() == 0 || !m.Done {
		return
	}
	t.tally(m, games)
	before := r.Note
	r.Note = func(s command.Scope) chat.Text {
		score := t.inLanguageOf(s).teamScore(m)
		if before == nil {
			return score
		}
		return text.Lines(before(s), score)
	}
}

// teamScore gives the team match that a board is part of, as it now stands. A knockout's later rounds do not follow it, which
// is said too.
func (t *tournament) teamScore(board *match) chat.Text {
	r, paired, _ := t.loadTeamRound(board.round)
	m := matchOfTeam(paired, t.teamOf(t.seeded(board.First)).seed)
	line := t.teamMatchLine(r, m)
	if r.history.Format != pairing.Knockout || board.round == t.round() {
		return line
	}
	next, result := t.teamRound(board.round+1, nil, nil), r.history.Result(m)
	for side, seed := range []pairing.Seed{m.First, m.Second} {
		if result.Points[side] == 0 && matchOfTeam(next, seed).First != 0 {
			line = text.Lines(line, t.Text("team.went_through", text.Name("team", r.nameOf(seed))))
		}
	}
	return text.Lines(line, t.Text("director.bracket_stands"))
}

// checkTeamSwap lets only team-mates change boards, since each board is one team's player against the other's.
func (t *tournament) checkTeamSwap(round int, players []*entrant) error {
	if t.options.boards() > 0 && (round != t.round() || len(players) == 2 && t.teamOf(players[0]) != t.teamOf(players[1])) {
		return t.Refuse("swap_in_team_match")
	}
	return nil
}

// placeReserve is place for team matches, whose late players have no part in the rounds that have been paired.
func (d *direction) placeReserve(n *entrant) error {
	switch {
	case !d.takesEntries():
		return d.Refuse("add_no_round_left", d.nameArg())
	case d.countEntrants() >= mostInTeamMatches:
		return d.Refuse("event_full", d.nameArg())
	case d.state == running:
		d.seedLate(n)
	}
	d.saveEntrant(n)
	d.say("team.director_assign")
	return nil
}
