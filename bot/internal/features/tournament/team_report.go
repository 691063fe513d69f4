package tournament

import (
	"slices"
	"strings"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/features/tournament/pairing"
	"xobot/bot/internal/list"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/render"
)

func (t *tournament) teamButton(label text.ID, subcommand string) chat.Button {
	return t.Button(label, "team "+subcommand+" "+t.number())
}

func showTeamStandings(c *command.Call, t *tournament) error {
	w := t.loadWhole()
	c.Reply = w.teamStandingsReply(w.summary(), w.teamResults())
	return nil
}

// mainStandingsReply gives the standings of those who are paired, be they teams or players.
func (w whole) mainStandingsReply(heading chat.Text, players []pairing.Standing) *command.Reply {
	if w.options.boards() > 0 {
		return w.teamStandingsReply(heading, w.teamResults())
	}
	return w.standingsReply(heading, players)
}

// teamStandingsReply gives the teams' standings as a picture under a heading.
func (w whole) teamStandingsReply(heading chat.Text, r teamResults) *command.Reply {
	if len(r.standings) == 0 {
		return command.NewReply(command.Public, text.Lines(heading, w.Text("team.nobody_ranked")))
	}
	reply := command.NewReply(command.Public, w.teamCaption(heading, r),
		[]chat.Button{w.button("button.pairings", "pairings"), w.teamButton("button.team_players", "players")})
	reply.Figure = &outbox.Figure{Alt: w.Label("team.alt"), Standings: w.teamCrosstable(r)}
	return reply
}

// teamCaption names every team, since the picture may not be able to. To make room it shortens their names.
func (w whole) teamCaption(heading chat.Text, r teamResults) chat.Text {
	id := text.ID("team.standing_matches")
	if !r.hasMatches() {
		id = "team.standing"
	}
	for length := teamNameLength; ; length-- {
		lines := list.Map(r.standings, func(s teamStanding) chat.Text {
			return w.Text(id, text.Int("rank", s.Rank), text.Part("team", text.QuoteUpTo(s.name, length)), text.Int("seed", s.Seed),
				text.Word("points", text.Halves(s.Points)), text.Word("boards", text.Halves(s.BoardPoints)))
		})
		caption := text.Paragraphs(heading, text.Lines(lines...), w.teamLegend(r))
		if text.Length(caption.String()) <= chat.MaxCaption || length == 1 {
			return caption
		}
	}
}

func (t *tournament) teamLegend(r teamResults) chat.Text {
	if r.hasMatches() {
		return t.Text("team.legend")
	}
	return t.Text("team.legend_best", text.Part("rule", t.describeCounting()))
}

func (w whole) teamCrosstable(r teamResults) *render.Standings {
	picture := render.Standings{Points: w.Label("tiebreak_short.points")}
	if r.hasMatches() {
		picture.Points, picture.TieBreaks = w.Label("team.short_match_points"), []string{w.Label("team.short_board_points")}
	}
	for _, kind := range w.options.teamTieBreaks() {
		picture.TieBreaks = append(picture.TieBreaks, w.Label(text.ID("tiebreak_short."+kind)))
	}
	for _, s := range r.standings {
		row := render.StandingsRow{Rank: s.Rank, Seed: int(s.Seed), Name: s.name, Points: points(s.Points),
			Withdrawn: !slices.ContainsFunc(s.players, func(n *entrant) bool { return n.presence == present })}
		if r.hasMatches() {
			row.Results = list.Map(r.appearancesOf(s.Seed), appearance.result)
			row.TieBreaks = append([]float64{points(s.BoardPoints)}, list.Map(s.TieBreaks, value)...)
		}
		picture.Rows = append(picture.Rows, row)
	}
	return &picture
}

// teamPodium gives the medals of team matches. Where the last round was one match, its score comes first.
func (w whole) teamPodium() chat.Text {
	r := w.teamResults()
	lines := w.teamMedals(r, mostOnPodium)
	if rounds := r.history.Rounds; len(rounds) > 0 && len(rounds[len(rounds)-1]) == 1 {
		lines = slices.Insert(lines, 0, w.teamMatchLine(r, rounds[len(rounds)-1][0]))
	}
	return text.Lines(lines...)
}

func (w whole) teamMedals(r teamResults, most int) []chat.Text {
	return list.Map(list.UpTo(r.standings, most), func(s teamStanding) chat.Text { return w.medalLine(s.Standing, s.name) })
}

// leadingTeams is the line about teams above the players' standings, and nil where they play matches or none has a place.
func (w whole) leadingTeams() chat.Text {
	if w.options.boards() == 0 {
		if leaders := w.teamMedals(w.teamResults(), len(medals)); len(leaders) > 0 {
			return w.Text("team.leaders", text.Part("teams", w.List(leaders...)))
		}
	}
	return nil
}

// teamPairings lists the team matches of a round, even one to come in a round robin, with their boards if all fit the message.
func (t *tournament) teamPairings(heading chat.Text, round int) *command.Reply {
	r, paired, rows := t.loadTeamRound(round)
	if round > t.round() && r.history.Format == pairing.RoundRobin {
		paired = list.Map(r.history.Event().Fixtures(round), asTeamMatch)
	}
	// No more boards than this can fit, so the others' names are not looked up.
	if len(rows) <= mostPairingsListed {
		blocks := list.Map(paired, func(m pairing.TeamMatch) chat.Text { return t.teamMatchWithBoards(r, m, rows) })
		if all := text.Paragraphs(heading, text.Paragraphs(blocks...)); text.Length(all.String()) <= chat.MaxText {
			return command.NewReply(command.Public, all)
		}
	}
	lines := list.Map(paired, func(m pairing.TeamMatch) chat.Text { return t.teamMatchLine(r, m) })
	return command.NewReply(command.Public, text.Paragraphs(heading, text.Lines(lines...), t.Text("team.see_boards", t.numberArg())),
		[]chat.Button{t.teamButton("button.teams", "list")})
}

func (t *tournament) teamMatchLine(r teamResults, m pairing.TeamMatch) chat.Text {
	first := text.Name("first", r.nameOf(m.First))
	if m.Second == 0 {
		return t.Text(text.ID("event.line_"+m.Kind), first)
	}
	second, score, result := text.Name("second", r.nameOf(m.Second)), m.Score(), r.history.Result(m)
	if score == [2]pairing.Halves{} && (!m.Done() || len(m.Boards) == 0) {
		return t.Text("team.match", first, second)
	}
	id, winner := text.ID("team.match_over"), m.First
	switch {
	case !m.Done():
		id = "team.match_so_far"
	case score[0] == score[1] && result.Points[0] != result.Points[1]:
		if id = "team.match_level"; result.Points[0] == 0 {
			winner = m.Second
		}
	}
	return t.Text(id, first, second, scoreArg(score), text.Name("team", r.nameOf(winner)))
}

func scoreArg(score [2]pairing.Halves) text.Arg {
	return text.Word("score", text.Halves(score[0])+":"+text.Halves(score[1]))
}

// teamMatchWithBoards has the first team's player first on every board. The rows are those of the match's round.
func (t *tournament) teamMatchWithBoards(r teamResults, m pairing.TeamMatch, rows []*match) chat.Text {
	lines := []chat.Text{t.teamMatchLine(r, m)}
	for _, b := range m.Boards {
		var names [2]string
		for side, seed := range b.Players() {
			if names[side] = t.Label("team.nobody"); seed != 0 {
				names[side] = t.nameOf(t.seeded(seed))
			}
		}
		id := text.ID("event.line_forfeited")
		if !b.Done {
			id = "event.line_playing"
		} else if b.Kind == pairing.Played {
			id = "event.line_played"
		}
		games := table.NumbersInMatch(t.Tx, rowOf(b, rows).id)
		line := text.Join(" · ", t.Text(id, text.Name("first", names[0]), text.Name("second", names[1]), scoreArg(b.Score())),
			plainUnlessEmpty(strings.Join(list.Map(games, table.ID.String), ", ")))
		lines = append(lines, t.Text("team.numbered", text.Int("number", b.Slot), text.Part("line", line)))
	}
	return text.Lines(lines...)
}

// rowOf finds a board among the matches of its round.
func rowOf(b pairing.Board, round []*match) *match {
	return list.Find(round, func(m *match) bool { return m.First == b.First })
}

func plainUnlessEmpty(words string) chat.Text {
	if words == "" {
		return nil
	}
	return text.Plain(words)
}
