package ranking

import (
	"cmp"
	"slices"
	"strconv"

	"xobot/bot/chat"
	"xobot/bot/internal/clubpage"
	"xobot/bot/internal/command"
	"xobot/bot/internal/ladder"
	"xobot/bot/internal/list"
	"xobot/bot/internal/room"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/badge"
	"xobot/ratings"
	"xobot/render"
)

const (
	rowsOnFront = 5
	rowsOnPage  = 50
	// everyone is the limit that SQLite takes for none.
	everyone = -1
)

func composeClubPage(_ command.Scope, v *clubpage.Visit) {
	switch a := v.Address; {
	case a.Kind == clubpage.Front:
		_, running := ladder.MonthSpan(v.Env, v.Room)
		for _, r := range []ladder.Ranking{ladder.ByElo, ladder.ByPoints} {
			l := ladder.List{Room: v.Room, Month: running, Ranking: r}
			s := rankingSection(v, l, running, rowsOnFront)
			s.Narrow, s.More = true, v.Link(v.Label("club.all"), rankingAddress(l, running))
			v.Add(s)
		}
	case a.Kind == clubpage.Rankings && a.ID == 0:
		composeRanking(v)
	case a.Kind == clubpage.Players && a.View == "":
		if m := room.LoadMember(v.Tx, v.Room, room.PersonID(a.ID)); m.Person != 0 && v.Shows(m.Person) {
			composeProfile(v, m)
		}
	}
}

// rankingAddress leaves the running month out, so that a link to it stays one after the turn.
func rankingAddress(l ladder.List, running ratings.Month) clubpage.Address {
	a := clubpage.Address{Kind: clubpage.Rankings, View: string(l.Ranking)}
	if l.Month != running {
		a.Month = isoMonth(l.Month)
	}
	return a
}

// profileButtons leads from a chat to a person's page, if they have one.
func profileButtons(c *command.Call, person room.PersonID) [][]chat.Button {
	buttons := clubpage.Buttons(c.Scope, c.Chat, c.Room, clubpage.Address{Kind: clubpage.Players, ID: int64(person)})
	if buttons == nil || room.IsOffClubPages(c.Tx, c.Room, person) {
		return nil
	}
	return buttons
}

func composeRanking(v *clubpage.Visit) {
	first, running := ladder.MonthSpan(v.Env, v.Room)
	typed, isMonth := parseMonth(cmp.Or(v.Address.Month, isoMonth(running)))
	l := ladder.List{Room: v.Room, Month: typed.from(running), Ranking: cmp.Or(ladder.Ranking(v.Address.View), ladder.ByElo)}
	if !isMonth || l.Month > running || !slices.Contains(ladder.Rankings(), l.Ranking) {
		return
	}
	rankings, months := clubpage.Tabs{Label: v.Label("club.rankings")}, clubpage.Tabs{Label: v.Label("club.months")}
	tab := func(label string, month ratings.Month, r ladder.Ranking) clubpage.Link {
		to := ladder.List{Room: v.Room, Month: month, Ranking: r}
		return v.Tab(label, rankingAddress(to, running), to == l)
	}
	for _, r := range ladder.Rankings() {
		rankings.Links = append(rankings.Links, tab(v.Label(text.ID("button.top_"+r)), l.Month, r))
	}
	for month := running; month >= first && first < running; month-- {
		months.Links = append(months.Links, tab(monthName(v.Scope, month), month, l.Ranking))
	}
	v.Page.Title, v.Page.Tabs = v.Label("club.rankings"), []clubpage.Tabs{rankings, months}
	v.Add(rankingSection(v, l, running, everyone))
}

func rankingSection(v *clubpage.Visit, l ladder.List, running ratings.Month, most int) clubpage.Section {
	name := v.Label(text.ID("ranking." + l.Ranking))
	s := clubpage.Section{Heading: name + " · " + monthName(v.Scope, l.Month)}
	var shown shownList = l
	if l.Ranking == ladder.ByElo && l.Month == running {
		shown, s.Heading = ladder.LiveElo(v.Room), name
	}
	counted := v.Label("club.games")
	if l.Ranking == ladder.ByTournaments {
		name, counted = v.Label("ranking.points"), v.Label("club.events")
	}
	s.Table = &clubpage.Table{Label: s.Heading, Names: v.Label("club.player"), Columns: []string{name, counted}}
	var entries []ladder.Entry
	if entries, s.Pages = clubpage.Paged(v, shown.Leaders(v.Tx, most), rowsOnPage); len(entries) == 0 {
		s.Empty = v.Label("club.empty_ranking")
	}
	for _, e := range entries {
		row := clubpage.Row{Place: strconv.Itoa(shown.Rank(v.Tx, e)), Name: v.Player(e.Person), Cells: []clubpage.Cell{
			{Text: scoreText(v.Scope, l.Ranking, e.Score).String(), Tone: clubpage.Main}, {Text: strconv.Itoa(e.Games)},
		}}
		if e.Badge > 0 {
			row.Place = badge.Medal(v.Scope, e.Badge).String()
		}
		if l.Ranking == ladder.ByElo && e.Games < ladder.ProvisionalGames {
			row.Cells[0].Small, s.Notes = provisionalMark, []string{provisionalNote(v)}
		}
		s.Table.Rows = append(s.Table.Rows, row)
	}
	return s
}

func provisionalNote(v *clubpage.Visit) string {
	return v.Label("top.provisional", text.Word("mark", provisionalMark), text.Int("games", ladder.ProvisionalGames))
}

func composeProfile(v *clubpage.Visit, m room.Member) {
	v.Page.Title = m.Name
	facts := clubpage.Section{Facts: []clubpage.Fact{
		{Name: v.Label("ranking.elo"), Value: strconv.Itoa(m.Elo)}, {Name: v.Label("club.place"), Value: "–"},
		{Name: v.Label("club.rated_games"), Value: strconv.Itoa(m.RatedGames)},
	}, Graph: ratingGraph(v, m)}
	if m.IsRanked() {
		facts.Facts[1].Value = strconv.Itoa(room.EloRank(v.Tx, m.Room, m.Elo))
	}
	if m.RatedGames < ladder.ProvisionalGames {
		facts.Facts[0].Value += provisionalMark
		facts.Notes = []string{provisionalNote(v)}
	}
	v.Add(facts)

	totals := &clubpage.Table{Label: v.Label("club.results"), Names: v.Label("club.game_type"),
		Columns: []string{v.Label("club.won"), v.Label("club.drawn"), v.Label("club.lost")}}
	for _, total := range ladder.Totals(v.Tx, m) {
		totals.Rows = append(totals.Rows, clubpage.Row{
			Name: clubpage.Link{Text: v.Label(text.ID("game." + total.Game))},
			Cells: list.Map([]int{total.Wins, total.Draws, total.Losses},
				func(n int) clubpage.Cell { return clubpage.Cell{Text: strconv.Itoa(n)} }),
		})
	}
	badges := badgeItems(v, m)
	if len(totals.Rows) > 0 {
		v.Add(clubpage.Section{Heading: totals.Label, Narrow: len(badges) > 0, Table: totals})
	}
	if len(badges) > 0 {
		v.Add(clubpage.Section{Heading: v.Label("club.badges"), Narrow: len(totals.Rows) > 0, Items: badges})
	}
}

// ratingGraph is nil for a rating that has never changed.
func ratingGraph(v *clubpage.Visit, m room.Member) *clubpage.Graph {
	points := ladder.History(v.Tx, m)
	if len(points) < 2 {
		return nil
	}
	values := list.Map(points, func(p render.GraphPoint) int { return p.Value })
	g := clubpage.GraphOf(values)
	g.From, g.To = v.Date(points[0].Time), v.Date(points[len(points)-1].Time)
	g.Label = v.Label("profile.graph", text.Int("elo", m.Elo), text.Int("first", values[0]),
		text.Int("least", slices.Min(values)), text.Int("most", slices.Max(values)))
	return g
}

// badgeItems has a line for each month in which a member has any, the latest first.
func badgeItems(v *clubpage.Visit, m room.Member) (items []clubpage.Item) {
	_, running := ladder.MonthSpan(v.Env, v.Room)
	badges := append(ladder.FinalBadges(v.Tx, m.Room, m.Person), ladder.LiveBadges(v.Tx, m.Room, m.Person)...)
	for len(badges) > 0 {
		month := badges[len(badges)-1].Month
		from := slices.IndexFunc(badges, func(b ladder.Badge) bool { return b.Month == month })
		to := rankingAddress(ladder.List{Month: month, Ranking: badges[from].Ranking}, running)
		items = append(items, clubpage.Item{
			Name: v.Link(monthName(v.Scope, month), to), Notes: []string{badgesText(v.Scope, badges[from:]).String()},
		})
		badges = badges[:from]
	}
	return items
}
