package tournament

import (
	"cmp"
	"slices"
	"strconv"

	"xobot/bot/internal/clubpage"
	"xobot/bot/internal/features/tournament/pairing"
	"xobot/bot/internal/list"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/badge"
)

// teamsView is in addresses that people keep, so it never changes.
const teamsView = "teams"

// withTeamViews gives the tabs of a tournament, from those that it would have without teams.
func (p eventPage) withTeamViews(views []eventView) []eventView {
	teams := eventView{teamsView, p.Label("button.teams"), p.addTeamStandings}
	switch {
	case !p.hasBegun():
		return views
	case p.options.boards() > 0:
		return []eventView{teams, {gamesView, p.Label("club.games"), p.addTeamMatches},
			{standingsView, p.Label("button.team_players"), p.addStandings}}
	case len(p.teams()) > 0:
		return append(views, teams)
	default:
		return views
	}
}

// teamRemark names a player's team, except for someone who is off the pages, whom it would help to recognise.
func (p eventPage) teamRemark(n *entrant) string {
	if !p.visit.Shows(n.person) {
		return ""
	}
	return p.teamOf(n).name
}

func (p eventPage) addTeamStandings() {
	r := p.teamResults()
	table := &clubpage.Table{Label: p.Label("button.teams"), Names: p.Label("team.column"),
		Columns: []string{p.Label("ranking.points")}}
	section := clubpage.Section{Table: table, Notes: []string{p.teamLegend(r).String()}}
	if r.hasMatches() {
		table.Columns = []string{p.Label("team.short_match_points"), p.Label("team.short_board_points")}
		section.Notes = append([]string{p.Label("team.page_legend")}, p.addTieBreakColumns(table, p.options.teamTieBreaks())...)
		for i := range r.history.Rounds {
			table.Columns = append(table.Columns, strconv.Itoa(i+1))
		}
	}
	table.Rows = list.Map(r.standings, func(s teamStanding) clubpage.Row { return p.teamRow(r, s) })
	if len(r.standings) == 0 {
		section.Empty = p.Label("team.nobody_ranked")
	}
	p.visit.Add(section)
}

func (p eventPage) teamRow(r teamResults, s teamStanding) clubpage.Row {
	row := clubpage.Row{Place: strconv.Itoa(s.Rank), Name: clubpage.Link{Text: s.name},
		Cells: []clubpage.Cell{{Text: text.Halves(s.Points), Tone: clubpage.Main}}}
	if p.state == finished && s.Rank <= len(medals) {
		row.Place = badge.Medal(p.Scope, s.Rank).String()
	}
	if !r.hasMatches() {
		row.Remark = p.ListWords(list.Map(list.UpTo(s.players[:len(s.counted)], mostOnPodium), p.nameOf)...).String()
		return row
	}
	row.Cells = append(row.Cells, clubpage.Cell{Text: text.Halves(s.BoardPoints)})
	for _, tieBreak := range s.TieBreaks {
		row.Cells = append(row.Cells, clubpage.Cell{Text: p.Decimal(value(tieBreak))})
	}
	matches := r.matchesOf(s.Seed)
	for i, a := range r.appearancesOf(s.Seed) {
		cell := clubpage.Cell{Text: "–"}
		if a.match != nil && a.match.Kind != pairing.Rest {
			to := p.pageAddress(gamesView)
			to.Round, to.Page = i+1, 1+slices.IndexFunc(r.history.Rounds[i],
				func(m pairing.TeamMatch) bool { return m.First == matches[i].First })/p.teamMatchesOnPage()
			cell = clubpage.Cell{Text: text.Halves(r.history.BoardPoints(matches[i])[a.side]), Tone: resultTones[a.result()],
				URL: p.visit.URL(to), Label: p.teamMatchLine(r, matches[i]).String()}
		}
		row.Cells = append(row.Cells, cell)
	}
	return row
}

func (p eventPage) teamMatchesOnPage() int { return max(1, pairingsOnPage/p.options.boards()) }

// addTeamMatches is addGames with a section for each team match. Its first team's player is on top on every board.
func (p eventPage) addTeamMatches() {
	r, last := p.teamResults(), len(p.history.Rounds)
	if last == 0 {
		p.visit.Add(clubpage.Section{Empty: p.Label("club.no_games")})
		return
	}
	round := min(cmp.Or(p.visit.Address.Round, last), last)
	p.addRoundTabs(round, last)
	rows := p.listedIn(round)
	matches, pages := clubpage.Paged(p.visit, r.history.Rounds[round-1], p.teamMatchesOnPage())
	for i, m := range matches {
		s := clubpage.Section{Heading: p.teamMatchLine(r, m).String()}
		for _, b := range m.Boards {
			shown := p.pairingWithGames(rowOf(b, rows))
			if b.Second == 0 {
				shown.Sides = append(shown.Sides, clubpage.Side{Name: clubpage.Link{Text: p.Label("team.nobody")}, Score: "0"})
				shown.Note = p.Label("club.forfeit")
			}
			if b.Turned {
				slices.Reverse(shown.Sides)
			}
			shown.Note = text.Join(" · ", p.Text("team.board", text.Int("number", b.Slot)), plainUnlessEmpty(shown.Note)).String()
			s.Pairings = append(s.Pairings, shown)
		}
		if i == len(matches)-1 {
			s.Pages = pages
		}
		p.visit.Add(s)
	}
}
