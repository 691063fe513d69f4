package tournament

import (
	"cmp"
	"strconv"

	"xobot/bot/internal/clubpage"
	"xobot/bot/internal/list"
	"xobot/bot/internal/text"
)

func (s *season) pageAddress() clubpage.Address {
	return clubpage.Address{Kind: clubpage.Seasons, ID: int64(s.id)}
}

func (s *season) pageProgress() string {
	if s.ended {
		return s.Label("event.is_finished")
	}
	over, all := s.countEvents()
	return s.Label("club.season_progress", text.Int("over", over), text.Int("all", all))
}

// addSeasons adds nothing if there are none.
func addSeasons(v *clubpage.Visit, seasons []*season) {
	if len(seasons) > 0 {
		v.Add(clubpage.Section{Heading: v.Label("club.seasons"), Items: list.Map(seasons, func(s *season) clubpage.Item {
			return clubpage.Item{Name: v.Link(s.name, s.pageAddress()), Notes: []string{s.pageProgress()}}
		})})
	}
}

// composePage has a column for each finished event.
func (s *season) composePage(v *clubpage.Visit) {
	v.Page = clubpage.Page{Title: s.name, Updates: !s.ended, Notes: []string{s.pageProgress()}}
	events := s.events()
	over := list.Filter(events, func(t *tournament) bool { return t.state == finished })
	table := &clubpage.Table{Label: s.name, Names: s.Label("club.player"),
		Columns: append([]string{s.Label("ranking.points")}, list.Map(over, (*tournament).number)...)}
	section := clubpage.Section{Table: table, Notes: []string{
		s.Label("season.scale", text.Word("points", s.scale.String())), s.describeBest().String(),
	}}
	var rows []seasonRow
	if rows, section.Pages = clubpage.Paged(v, s.table(), rowsOnPage); len(rows) == 0 {
		section.Empty = s.Label("season.no_results")
	}
	for _, row := range rows {
		cells := []clubpage.Cell{{Text: s.Decimal(row.total.value()), Tone: clubpage.Main}}
		for _, t := range over {
			result := list.Find(row.results, func(r seasonResult) bool { return r.event.id == t.id })
			switch written := s.Decimal(result.points.value()); {
			case result.event == nil:
				cells = append(cells, clubpage.Cell{Text: "–"})
			case result.counts:
				cells = append(cells, clubpage.Cell{Text: written})
			default:
				cells = append(cells, clubpage.Cell{Text: "(" + written + ")"})
				section.Notes[1] = s.Sentences(s.describeBest(), s.Text("season.brackets")).String()
			}
		}
		table.Rows = append(table.Rows, clubpage.Row{Place: strconv.Itoa(row.rank), Name: v.Player(row.person), Cells: cells})
	}
	v.Add(section)
	if len(events) > 0 {
		listed := eventList(v, "club.events", events, nil)
		for i, t := range events {
			listed.Items[i].Status.Text = cmp.Or(listed.Items[i].Status.Text, t.number())
		}
		v.Add(listed)
	}
}
