package tournament

import (
	"xobot/bot/chat"
	"xobot/bot/internal/features/tournament/pairing"
	"xobot/bot/internal/list"
)

// sayTeamScore adds the team match of which a match is a board, as it stands once the ruling is made.
func (d *direction) sayTeamScore(m *match) {
	if d.options.boards() == 0 {
		return
	}
	d.effects = append(d.effects, func(t *tournament) chat.Text {
		r, paired, _ := t.loadTeamRound(m.round)
		own := t.teamOf(t.seeded(m.First)).seed
		return t.teamMatchLine(r, list.Find(paired, func(m pairing.TeamMatch) bool { return m.First == own || m.Second == own }))
	})
	if d.options.chosenFormat().IsKnockout() && m.round < d.round() {
		d.say("director.bracket_stands")
	}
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
