package tournament

import (
	"cmp"
	"slices"
	"strconv"

	"xobot/bot/internal/clubpage"
	"xobot/bot/internal/features/tournament/pairing"
	"xobot/bot/internal/list"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
)

const pairingsOnPage = 24

// listedIn gives the matches of a round, or all of an arena's, the latest first.
func (p eventPage) listedIn(round int) []*match {
	if p.options.format() == pairing.Arena {
		latest := slices.Clone(p.matches)
		slices.Reverse(latest)
		return latest
	}
	return list.Filter(p.matches, func(m *match) bool { return m.round == round })
}

// gamesPages gives the page on which each match is listed.
func (p eventPage) gamesPages() map[*match]clubpage.Address {
	pages, before := map[*match]clubpage.Address{}, map[int]int{}
	for i, m := range p.matches {
		to := p.pageAddress(gamesView)
		to.Round, to.Page = m.round, 1+before[m.round]/pairingsOnPage
		if before[m.round]++; p.options.format() == pairing.Arena {
			to.Round, to.Page = 0, 1+(len(p.matches)-1-i)/pairingsOnPage
		}
		pages[m] = to
	}
	return pages
}

func (p eventPage) addRoundTabs(shown, last int) {
	tabs := clubpage.Tabs{Label: p.Label("club.rounds")}
	for round := 1; round <= last; round++ {
		to := p.pageAddress(gamesView)
		to.Round = round
		tabs.Links = append(tabs.Links, p.visit.Tab(strconv.Itoa(round), to, round == shown))
	}
	tabs.Links[shown-1].Text = p.roundName(shown)
	p.visit.Page.Tabs = append(p.visit.Page.Tabs, tabs)
}

func (p eventPage) roundName(round int) string {
	return p.Label("club.round", text.Int("round", round))
}

// addGames shows the latest round unless another is asked for, so a page that is left open follows the tournament.
func (p eventPage) addGames() {
	var s clubpage.Section
	last := len(p.history.Rounds)
	round := min(cmp.Or(p.visit.Address.Round, last), last)
	if p.options.format() != pairing.Arena && last > 0 {
		p.addRoundTabs(round, last)
	}
	var matches []*match
	if matches, s.Pages = clubpage.Paged(p.visit, p.listedIn(round), pairingsOnPage); len(matches) == 0 {
		s.Empty = p.Label("club.no_games")
	}
	s.Pairings = list.Map(matches, p.pairingWithGames)
	p.visit.Add(s)
}

// pairingWithGames gives a match with links to its games, and the position of the latest.
func (p eventPage) pairingWithGames(m *match) clubpage.Pairing {
	shown := p.pairingOf(m.Match)
	if shown.Status = p.visit.LiveIf(m.playing); m.isRuled() {
		shown.Note = p.Label("club.ruled")
	}
	for _, game := range list.Filter(table.InMatch(p.Env, m.id), p.visit.ShowsGame) {
		if game.ID < m.firstGame {
			continue
		}
		shown.Games = append(shown.Games, clubpage.Link{Text: game.ID.String(), URL: p.visit.GameURL(game.ID)})
		shown.Diagram = p.visit.DiagramOf(game)
		for side, seed := range []pairing.Seed{m.First, m.Second} {
			shown.Sides[side].Colour = game.Game.ColourOf(game.SeatOf(p.seeded(seed).person)).String()
		}
	}
	return shown
}

// pairingOf has an empty side for a player who is not yet known.
func (p eventPage) pairingOf(m pairing.Match) (shown clubpage.Pairing) {
	for i, seed := range []pairing.Seed{m.First, m.Second} {
		var side clubpage.Side
		if seed != 0 {
			side.Name, side.Won = p.visit.Player(p.seeded(seed).person), m.Done && m.Points[i] > m.Points[1-i]
			if m.Done && m.Kind != pairing.Rest || m.Points != [2]pairing.Halves{} {
				side.Score = text.Halves(m.Points[i])
			}
		}
		shown.Sides = append(shown.Sides, side)
	}
	switch m.Kind {
	case pairing.Bye, pairing.HalfBye, pairing.Rest:
		shown.Sides, shown.Note = shown.Sides[:1], p.Label("club.bye")
	case pairing.Forfeited:
		shown.Note = p.Label("club.forfeit")
	case pairing.Played:
	}
	return shown
}
