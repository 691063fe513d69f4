package tournament

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/csvfile"
	"xobot/bot/internal/job"
	"xobot/bot/internal/list"
	"xobot/bot/internal/room"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/paging"
)

// seasonPageSize is how many lines a page of any of these lists has.
const seasonPageSize = 10

// cost is about the most that the table takes while the events' places are saved.
func (s *season) cost() time.Duration {
	over, _ := s.countEvents()
	return readCost + time.Duration(over)*2*time.Millisecond
}

// read runs a handler on a snapshot. It must keep to the rules of job.Read.
func (s *season) read(c *command.Call, handle func(*command.Call, *season) error) error {
	return job.Read(c, s.cost(), func(c *command.Call) error {
		if now := loadSeason(c.Scope, s.id); now != nil {
			return handle(c, now)
		}
		return c.Refuse("no_such_season")
	})
}

func (s *season) line(subcommand string) string { return "season " + subcommand + " " + s.number() }

func (s *season) button(label text.ID, subcommand string) chat.Button {
	return s.Button(label, s.line(subcommand))
}

func (s *season) pointsArg(h hundredths) text.Arg { return text.Word("points", s.Decimal(h.value())) }

func (s *season) summary() chat.Text {
	over, all := s.countEvents()
	if s.ended {
		return s.Text("season.summary_ended", s.titleArg())
	}
	return s.Text("season.summary", s.titleArg(), text.Int("over", over), text.Int("all", all))
}

func (s *season) describeBest() chat.Text {
	if s.best == 0 {
		return s.Text("season.all_count")
	}
	return s.Text("season.best_count", text.Count(s.best))
}

func (s *season) describeRules() chat.Text {
	return text.Lines(s.Text("season.scale", text.Word("points", s.scale.String())), s.describeBest())
}

// showSeasonOrList spares a room with one season the list.
func showSeasonOrList(c *command.Call) error {
	if seasons := seasonsOf(c.Scope, c.Room); len(seasons) == 1 {
		return showSeasonTable(c, seasons[0])
	}
	return listSeasons(c)
}

func listSeasons(c *command.Call) error {
	seasons := seasonsOf(c.Scope, c.Room)
	if len(seasons) == 0 {
		return c.Answer(command.Public, c.Text("season.none"))
	}
	page := paging.Asked(c, seasonPageSize, len(seasons))
	seasons = paging.Cut(page, seasons)
	buttons := list.Map(seasons, func(s *season) chat.Button { return command.Press{Line: s.line("standings")}.Button(s.number()) })
	return c.Answer(paging.Mode(c, command.Public), text.Lines(list.Map(seasons, (*season).summary)...),
		append(command.Rows(buttons, 5), page.Buttons(c.Scope, "season list")...)...)
}

// showSeasonTable gives a page of the table, and under it the speaker's own line if that is on another.
func showSeasonTable(c *command.Call, s *season) error {
	return s.read(c, func(c *command.Call, s *season) error {
		rows := s.table()
		page := paging.Asked(c, seasonPageSize, len(rows))
		shown := paging.Cut(page, rows)
		heading, body := text.Lines(s.summary(), s.describeBest()), text.Lines(list.Map(shown, s.rowLine)...)
		buttons := []chat.Button{s.button("button.season_events", "events")}
		if len(rows) == 0 {
			return c.Answer(paging.Mode(c, command.Public), text.Paragraphs(heading, c.Text("season.no_results")), buttons)
		}
		if slices.ContainsFunc(shown, func(row seasonRow) bool { return s.best > 0 && len(row.results) > s.best }) {
			heading = text.Lines(heading, c.Text("season.brackets"))
		}
		isOwn := func(row seasonRow) bool { return row.person == c.Person }
		if i := slices.IndexFunc(rows, isOwn); i >= 0 && !slices.ContainsFunc(shown, isOwn) {
			body = text.Paragraphs(body, s.rowLine(rows[i]))
		}
		buttons = append(buttons, s.button("button.season_own", "player"))
		return c.Answer(paging.Mode(c, command.Public), text.Paragraphs(heading, body),
			append(page.Buttons(c.Scope, s.line("standings")), buttons)...)
	})
}

// rowLine has the first few of the results that count, and in brackets of those that do not.
func (s *season) rowLine(row seasonRow) chat.Text {
	some := func(results []seasonResult, most int, separator string) chat.Text {
		parts := list.Map(list.UpTo(results, most), func(r seasonResult) chat.Text { return text.Plain(s.Decimal(r.points.value())) })
		if len(results) > most {
			parts = append(parts, text.Plain("…"))
		}
		return text.Join(separator, parts...)
	}
	const mostCounted, mostDropped = 6, 3
	counted := list.UpTo(row.results, cmp.Or(s.best, len(row.results)))
	line := s.rowHeading(row)
	if len(row.results) > 1 {
		line = text.Join(" = ", line, some(counted, mostCounted, "+"))
	}
	if dropped := row.results[len(counted):]; len(dropped) > 0 {
		line = slices.Concat(line, text.Plain(" ("), some(dropped, mostDropped, " "), text.Plain(")"))
	}
	return line
}

func (s *season) rowHeading(row seasonRow) chat.Text {
	return s.Text("season.row", text.Int("rank", row.rank), s.NameArg("name", s.room, row.person), s.pointsArg(row.total))
}

// podium gives no medal for no points.
func (s *season) podium(rows []seasonRow) chat.Text {
	const mostShown = 12
	var lines []chat.Text
	for i, row := range rows {
		if row.rank > len(medals) || row.total == 0 {
			break
		} else if i == mostShown {
			lines = append(lines, text.Plain("…"))
			break
		}
		lines = append(lines, s.Text(medals[row.rank-1], s.NameArg("name", s.room, row.person), s.pointsArg(row.total)))
	}
	return text.Lines(lines...)
}

func showSeasonPlayer(c *command.Call, s *season) error {
	person, err := c.AnyoneOrSelf("person")
	if err != nil {
		return err
	}
	return s.showResultsOf(c, person)
}

func turnSeasonPlayer(c *command.Call, s *season) error {
	return s.showResultsOf(c, command.NumberArg[room.PersonID](c, "of"))
}

func (s *season) showResultsOf(c *command.Call, person room.PersonID) error {
	return s.read(c, func(c *command.Call, s *season) error {
		row := list.Find(s.table(), func(row seasonRow) bool { return row.person == person })
		switch {
		case row.results == nil && c.Arg("of") != "":
			// Anyone can send a button's data, so this names nobody.
			return c.Refuse("stale_button")
		case row.results == nil:
			return c.Refuse("no_season_results", c.NameArg("name", s.room, person), s.titleArg())
		}
		page := paging.Asked(c, seasonPageSize, len(row.results))
		return c.Answer(paging.Mode(c, command.Private), text.Paragraphs(text.Lines(s.summary(), s.describeBest()), s.rowHeading(row),
			text.Lines(list.Map(paging.Cut(page, row.results), s.resultLine)...)),
			page.Buttons(c.Scope, "seasonrow "+s.number()+" of="+strconv.FormatInt(int64(person), 10))...)
	})
}

func (s *season) resultLine(r seasonResult) chat.Text {
	place, line := text.ID("season.place"), text.ID("season.result")
	if r.shared {
		place = "season.place_shared"
	}
	if !r.counts {
		line = "season.result_dropped"
	}
	placed := s.Text(place, text.Int("rank", r.place))
	if r.event.options.boards() > 0 {
		placed = s.Text("season.among_players", text.Part("place", placed))
	}
	return s.Text(line, r.event.nameArg(), r.event.numberArg(), s.pointsArg(r.points), text.Part("place", placed))
}

func showSeasonEvents(c *command.Call, s *season) error {
	return s.read(c, func(c *command.Call, s *season) error {
		events := s.events()
		page := paging.Asked(c, mostTournaments, len(events))
		lines, buttons := overview(c, paging.Cut(page, events))
		if len(events) == 0 {
			lines = c.Text("season.how_to_add", text.Word("number", s.number()))
		}
		return c.Answer(paging.Mode(c, command.Public),
			text.Clip(text.Paragraphs(text.Lines(s.summary(), s.describeRules()), lines), chat.MaxText),
			append(buttons, page.Buttons(c.Scope, s.line("events"))...)...)
	})
}

// exportSeason answers with a CSV that has a row for each result.
func exportSeason(c *command.Call, s *season) error {
	return s.read(c, func(c *command.Call, s *season) error {
		cells := [][]string{{"rank", "id", "name", "total", "tournament", "tournament_name", "ended", "place", "points", "counts"}}
		zone := c.Zone(s.room)
		for _, row := range s.table() {
			player := []string{strconv.Itoa(row.rank), strconv.FormatInt(int64(row.person), 10),
				csvfile.Text(c.NameOf(s.room, row.person)), figures(row.total.value())}
			for _, r := range row.results {
				cells = append(cells, slices.Concat(player, []string{r.event.number(), csvfile.Text(r.event.name),
					r.event.endAt.In(zone).Format(time.DateOnly), strconv.Itoa(r.place), figures(r.points.value()),
					strconv.FormatBool(r.counts)}))
			}
		}
		content, err := csvfile.Write(cells)
		c.Reply = command.NewReply(command.Public, s.summary())
		c.Reply.File = &chat.File{Name: "xobot-" + s.number() + ".csv", Content: content}
		return err
	})
}
