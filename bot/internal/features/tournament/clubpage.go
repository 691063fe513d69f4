package tournament

import (
	"cmp"
	"slices"
	"strconv"

	"xobot/bot/chat"
	"xobot/bot/internal/clubpage"
	"xobot/bot/internal/command"
	"xobot/bot/internal/features/tournament/pairing"
	"xobot/bot/internal/list"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/badge"
	"xobot/bot/internal/ui/tableui"
)

const (
	eventsOnFront = 3
	eventsOnPage  = 20
	rowsOnPage    = 64
)

// The views of an event's page. The names are in addresses that people keep, so they never change.
const (
	standingsView  = "standings"
	bracketView    = "bracket"
	crosstableView = "crosstable"
	gamesView      = "games"
)

func (t *tournament) pageAddress(view string) clubpage.Address {
	return clubpage.Address{Kind: clubpage.Events, ID: int64(t.id), View: view}
}

// pageButtons leads from a chat to the tournament's page, if the room has pages.
func (t *tournament) pageButtons(in room.Chat) [][]chat.Button {
	return clubpage.Buttons(t.Scope, in, t.room, t.pageAddress(""))
}

// offWriterWithPage is offWriter for an answer that gets the pageButtons, which no job can make.
func offWriterWithPage(handle func(*command.Call, *tournament) error) func(*command.Call, *tournament) error {
	return func(c *command.Call, t *tournament) error {
		buttons := t.pageButtons(c.Chat)
		return offWriter(func(c *command.Call, t *tournament) error {
			err := handle(c, t)
			if c.Reply != nil {
				c.Reply.Buttons = append(c.Reply.Buttons, buttons...)
			}
			return err
		})(c, t)
	}
}

func composeClubPage(_ command.Scope, v *clubpage.Visit) {
	switch a := v.Address; {
	case a.Kind == clubpage.Front:
		addSeasons(v, list.Filter(seasonsOf(v.Scope, v.Room), (*season).isOpen))
		current := list.UpTo(underWay(v.Scope, v.Room), eventsOnFront)
		if s := eventList(v, "club.events", current, list.UpTo(pastEvents(v), eventsOnFront-len(current))); len(s.Items) > 0 {
			s.More = v.Link(v.Label("club.all"), clubpage.Address{Kind: clubpage.Events})
			v.Page.Sections = slices.Insert(v.Page.Sections, 0, s)
		}
	case a.Kind == clubpage.Events && a.ID == 0 && a.View == "":
		composeEvents(v)
	case a.Kind == clubpage.Events:
		if t := load(v.Scope, ID(a.ID)); t != nil && t.room == v.Room {
			eventPage{t.loadWhole(), v}.compose()
		}
	case a.Kind == clubpage.Games && a.ID != 0:
		if game := table.State(v.Env, table.ID(a.ID)); v.ShowsGame(game) {
			linkToEvent(v, game)
		}
	case a.Kind == clubpage.Seasons && a.View == "":
		if s := loadSeason(v.Scope, seasonID(a.ID)); s != nil && s.room == v.Room {
			s.composePage(v)
		}
	}
}

// linkToEvent leads from a game's page to its round, if it is a tournament's.
func linkToEvent(v *clubpage.Visit, game *table.Table) {
	t := load(v.Scope, ID(OfMatch(v.Tx, game.Match.ID)))
	if t == nil {
		return
	}
	to, label := t.pageAddress(gamesView), v.Label("board.occasion_arena", t.nameArg())
	if to.Round = game.Match.Round; to.Round > 0 {
		label = v.Label("board.occasion", t.nameArg(), text.Int("round", to.Round))
	}
	v.Page.Tabs = []clubpage.Tabs{{Label: t.name, Links: []clubpage.Link{v.Link(label, to)}}}
}

// pastEvents lists those that have finished, the latest first.
func pastEvents(v *clubpage.Visit) []ID {
	return store.Column[ID](v.Tx, `SELECT id FROM tournaments WHERE room_id = ? AND state = 'finished'
		ORDER BY end_at DESC, id DESC`, v.Room)
}

func composeEvents(v *clubpage.Visit) {
	v.Page.Title, v.Page.Updates = v.Label("club.events"), true
	if v.Address.Page <= 1 {
		if current := underWay(v.Scope, v.Room); len(current) > 0 {
			v.Add(eventList(v, "club.current_events", current, nil))
		}
		addSeasons(v, seasonsOf(v.Scope, v.Room))
	}
	ids, pages := clubpage.Paged(v, pastEvents(v), eventsOnPage)
	past := eventList(v, "club.past_events", nil, ids)
	if past.Pages = pages; len(ids) == 0 {
		past.Empty = v.Label("club.no_events")
	}
	v.Add(past)
}

func eventList(v *clubpage.Visit, heading text.ID, current []*tournament, past []ID) clubpage.Section {
	all := slices.Concat(current, list.Map(past, func(id ID) *tournament { return load(v.Scope, id) }))
	return clubpage.Section{Heading: v.Label(heading), Items: list.Map(all, func(t *tournament) clubpage.Item {
		about := text.Join(" · ", t.describeFormat(), t.Text("event.entrants", text.Count(t.countEntrants())))
		return clubpage.Item{
			Name: v.Link(t.name, t.pageAddress("")), Status: v.LiveIf(t.isLive()),
			Notes: []string{about.String(), text.Join(" · ", t.pageTime(), t.winners()).String()},
		}
	})}
}

func (t *tournament) isLive() bool { return t.state == running && !t.isPaused() }

// winners gives the players or teams in first place, once the tournament is over.
func (t *tournament) winners() chat.Text {
	if t.state != finished {
		return nil
	}
	var names []chat.Text
	if t.options.boards() > 0 {
		for _, s := range t.loadWhole().teamResults().standings {
			if s.Rank == 1 {
				names = append(names, text.Quote(s.name))
			}
		}
	} else {
		for i, place := range t.finalPlaces() {
			if place == 1 {
				names = append(names, text.Quote(t.nameOf(t.seeded(pairing.Seed(i+1)))))
			}
		}
	}
	if names == nil {
		return nil
	}
	return text.Join(" ", badge.Medal(t.Scope, 1), t.List(list.UpTo(names, len(medals))...))
}

// pageTime is the status or, once the tournament is over, the day on which it began.
func (t *tournament) pageTime() chat.Text {
	if t.state == finished {
		return text.Plain(t.Date(t.startAt.In(t.zone())))
	}
	return t.status()
}

// eventPage is a tournament as a visitor sees it.
type eventPage struct {
	whole
	visit *clubpage.Visit
}

// eventView is one of the tabs of an eventPage.
type eventView struct {
	name, label string
	compose     func()
}

// views has the usual one first.
func (p eventPage) views() []eventView {
	if !p.hasBegun() {
		return []eventView{{standingsView, "", p.addEntrants}}
	}
	standings := eventView{standingsView, p.Label("button.standings"), p.addStandings}
	games := eventView{gamesView, p.Label("club.games"), p.addGames}
	if p.options.format().IsKnockout() {
		return []eventView{{bracketView, p.Label("club.bracket"), p.addBrackets}, standings, games}
	}
	return []eventView{standings, {crosstableView, p.Label("club.crosstable"), p.addCrosstable}, games}
}

func (p eventPage) compose() {
	v, views := p.visit, p.withTeamViews(p.views())
	asked := cmp.Or(v.Address.View, views[0].name)
	shown := list.Find(views, func(view eventView) bool { return view.name == asked })
	if shown.compose == nil {
		return
	}
	v.Page = clubpage.Page{Title: p.name, Status: v.LiveIf(p.isLive()), Updates: p.isUnderWay(), Notes: []string{
		text.Join(" · ", p.describeFormat(), tableui.Terms(p.Printer, p.options.terms())).String(), p.pageTime().String(),
	}}
	if len(views) > 1 {
		v.Page.Tabs = []clubpage.Tabs{{Label: p.name, Links: list.Map(views, func(view eventView) clubpage.Link {
			return v.Tab(view.label, p.pageAddress(view.name), view.name == asked)
		})}}
	}
	shown.compose()
	if s := p.season(); s != nil {
		addSeasons(v, []*season{s})
	}
}

// addEntrants is for a tournament that has not begun.
func (p eventPage) addEntrants() {
	entered := list.Filter(p.entrants, func(n *entrant) bool { return n.presence == present })
	s := clubpage.Section{Heading: p.Label("event.entrants", text.Count(len(entered)))}
	s.Table = &clubpage.Table{Label: s.Heading, Names: p.Label("club.player"), Columns: []string{p.Label("ranking.elo")}}
	entered, s.Pages = clubpage.Paged(p.visit, entered, rowsOnPage)
	for _, n := range entered {
		s.Table.Rows = append(s.Table.Rows, clubpage.Row{
			Name: p.visit.Player(n.person), Remark: p.teamRemark(n),
			Cells: []clubpage.Cell{p.eloCell(n, room.EloOf(p.Tx, p.room, n.person))},
		})
	}
	p.visit.Add(s)
}

// eloCell is empty for someone who is off the pages, whom it would help to recognise.
func (p eventPage) eloCell(n *entrant, elo int) clubpage.Cell {
	if !p.visit.Shows(n.person) {
		return clubpage.Cell{}
	}
	return clubpage.Cell{Text: strconv.Itoa(elo)}
}
