package tournament

import (
	"fmt"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/features/tournament/pairing"
	"xobot/bot/internal/list"
	"xobot/bot/internal/store"
	"xobot/bot/internal/text"
)

// describeTeams is what a card's format says of teams, or nil.
func (t *tournament) describeTeams() chat.Text {
	switch {
	case t.options.boards() > 0:
		return t.Text("team.boards", text.Count(t.options.boards()))
	case len(t.teams()) > 0:
		return t.describeCounting()
	default:
		return nil
	}
}

func (t *tournament) describeCounting() chat.Text {
	return t.Text("team.counting", text.Count(t.options.bestOfTeam()))
}

// teamLines gives each team's size and first players, for a card, and nil for a tournament without teams.
func (t *tournament) teamLines() chat.Text {
	// Both leave room for the rest of a card.
	const mostNames, mostLength = 16, chat.MaxText / 2
	teams := t.teams()
	if len(teams) == 0 && t.options.boards() == 0 {
		return nil
	}
	var lines []chat.Text
	over := !t.isUnderWay()
	line := func(id text.ID, name, condition string, team teamID) {
		condition += ` AND (presence = 'present' OR presence = 'withdrawn' AND ?)`
		size := store.Value[int](t.Tx, `SELECT count(*) FROM entrants WHERE tournament_id = ? AND `+condition, t.id, team, over)
		names := list.Map(t.entrantsWhere(condition+boardOrder+` LIMIT ?`, team, over, mostNames/max(2, len(teams))), t.cardName)
		if size > len(names) {
			names = append(names, text.Plain("…"))
		}
		if size > 0 || team != 0 {
			lines = append(lines, t.Detailed(t.Text(id, text.Name("team", name), text.Int("size", size)), t.List(names...)))
		}
	}
	for _, m := range teams {
		line("team.size", m.name, `team_id = ?`, m.id)
	}
	line("team.size_teamless", "", `coalesce(team_id, 0) = ?`, 0)
	return text.Lines(longestStart(mostLength, lines), t.teamsWarning(len(teams)))
}

// teamsWarning says when team matches that have not begun have too few teams for themselves, or for their rounds.
func (t *tournament) teamsWarning(teams int) chat.Text {
	switch o := t.options; {
	case o.boards() == 0 || t.state != open:
		return nil
	case teams < 2:
		return t.Text("team.needs_teams", t.numberArg())
	case t.isOneMatch() && o.chosen()["rounds"] == "":
		return nil
	case o.chosenFormat() == pairing.Swiss && o.count("rounds", 0) > pairing.SafeRounds(teams):
		return t.Text("team.too_many_rounds", text.Int("rounds", pairing.SafeRounds(teams)))
	default:
		return nil
	}
}

// longestStart gives as many of some lines as fit, and shows if there are more.
func longestStart(limit int, lines []chat.Text) chat.Text {
	if all := text.Lines(lines...); text.Length(all.String()) <= limit {
		return all
	}
	return text.Lines(text.LinesUpTo(limit-2, lines...), text.Plain("…"))
}

// rosterButtons show a team each.
func (t *tournament) rosterButtons(teams []team) [][]chat.Button {
	return teamRows(list.Map(teams, func(m team) chat.Button {
		return command.Press{Line: fmt.Sprintf("team list %s id=%d", t.number(), m.id)}.Button(m.name)
	}))
}

// teamRows has as few buttons to a row as four rows allow, since a phone cuts their labels short.
func teamRows(buttons []chat.Button) [][]chat.Button {
	return command.Rows(buttons, max(2, (len(buttons)+3)/4))
}

// listTeams shows the teams, or one of them.
func listTeams(c *command.Call, t *tournament) error {
	if len(t.teams()) == 1 || c.Arg("name")+c.Arg("id") != "" {
		m, err := t.teamMeant(c)
		if err != nil {
			return err
		}
		return offWriter(func(c *command.Call, t *tournament) error { return t.loadWhole().showTeam(c, m) })(c, t)
	}
	heading := text.Lines(t.summary(), t.describeTeams())
	return c.Answer(command.Public, text.Paragraphs(heading, t.teamLines(), t.Text("team.tap_for_roster")),
		t.rosterButtons(t.teams())...)
}

// showTeam gives a team's latest match, and its players in order with their points.
func (w whole) showTeam(c *command.Call, m team) error {
	r, players, scored := w.teamResults(), w.roster(m), map[pairing.Seed]pairing.Halves{}
	for _, s := range w.standings() {
		scored[s.Seed] = s.Points
	}
	lines, counted := []chat.Text{w.summary()}, 0
	if row := list.Find(r.standings, func(s teamStanding) bool { return s.Seed == m.seed }); row.players != nil {
		players, counted = row.players, len(row.counted)
	}
	if latest := append([]pairing.TeamMatch{{}}, r.matchesOf(m.seed)...)[len(r.history.Rounds)]; latest.First != 0 {
		rows := list.Filter(w.matches, func(row *match) bool { return row.round == len(r.history.Rounds) })
		lines = append(lines, text.Plain(" "), w.teamMatchWithBoards(r, latest, rows))
	}
	lines = append(lines, text.Plain(" "), w.Text("team.size", m.arg(), text.Int("size", len(players))))
	seated := 0
	for i, n := range list.UpTo(players, mostPairingsListed) {
		parts := []chat.Text{text.Quote(w.nameOf(n)), w.Text("team.elo", text.Int("elo", n.elo))}
		if w.hasBegun() {
			parts = append(parts, text.Plain(text.Halves(scored[n.seed])))
		}
		switch {
		case i < counted:
			parts = append(parts, w.Text("team.counted"))
		case n.presence != present:
			parts = append(parts, w.Text("team.absent"))
		case w.options.boards() > 0 && seated == w.options.boards():
			parts = append(parts, w.Text("team.reserve"))
		default:
			seated++
		}
		lines = append(lines, w.Text("team.numbered", text.Int("number", i+1), text.Part("line", text.Join(" · ", parts...))))
	}
	var buttons []chat.Button
	if w.takesEntries() {
		buttons = append(buttons, w.joinTeamButton(c.Chat, m))
	}
	return c.Answer(command.Public, longestStart(chat.MaxText, lines), command.Rows(buttons, 1)...)
}
