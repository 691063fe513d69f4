package tournament

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/list"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/paging"
)

func seasonCommands() command.Registry {
	which := command.Param{Name: "season", Read: readSeasonNumber, NumbersApart: true,
		Unnamed: func(word string) bool { return strings.Contains(word, "s") }}
	byName := command.Param{Name: "called", Key: "which_season", Kind: command.FreeText}
	whose := command.Param{Name: "person", Key: "whose_games", Kind: command.Person, AfterText: true}
	only := []command.Param{which, byName}
	paged := []command.Param{which, byName, paging.Param()}
	withEvents := []command.Param{{Name: "events", Aliases: []string{"event"}, Key: "season_events", Kind: command.FreeText},
		which, byName}
	rules := []command.Param{
		{Name: "name", Key: "event_name", Kind: command.FreeText},
		// Any other kind would run "10, 8" together.
		{Name: "points", Key: "season_points", Kind: command.FreeText, Spaced: true},
		{Name: "best", Key: "season_best", Read: countFrom(0, mostSeasonEvents), Unnamed: command.Never, Spaced: true,
			Spellings: map[string]string{"all": "0"}},
	}
	commands := command.Registry{
		{Name: "season", Aliases: []string{"seasons"}, Run: showSeasonOrList},
		{Name: "season list", Params: []command.Param{paging.Param()}, Run: listSeasons},
		{Name: "season show", Implied: true, Params: only, Run: command.On(chooseSeason, showSeasonTable)},
		{Name: "season standings", Params: paged, Run: command.On(chooseSeason, showSeasonTable)},
		{Name: "season player", Params: append([]command.Param{whose}, paged...), Run: command.On(chooseSeason, showSeasonPlayer)},
		{Name: "season events", Params: paged, Run: command.On(chooseSeason, showSeasonEvents)},
		{Name: "season export", Params: only, Run: command.On(chooseSeason, exportSeason)},
		{Name: "season create", Moderators: true, Params: rules, Run: createSeason},
		{Name: "season set", Moderators: true, Params: slices.Concat(only, rules), Run: command.On(chooseOpenSeason, setSeason)},
		{Name: "season add", Moderators: true, Params: withEvents, Run: command.On(chooseOpenSeason, addToSeason)},
		{Name: "season remove", Moderators: true, Params: withEvents, Run: command.On(chooseOpenSeason, removeFromSeason)},
		{Name: "season end", Moderators: true, Params: only, Run: command.On(chooseOpenSeason, endSeason)},
		{Name: "season reopen", Moderators: true, Params: only, Run: command.On(chooseEndedSeason, reopenSeason)},
	}
	for _, c := range commands {
		c.Section = command.Tournaments
	}
	return append(commands,
		// A button cannot carry a mention, so the pages of a player's results name them by their id.
		&command.Command{Name: "seasonrow", Params: []command.Param{which, paging.Param(), {Name: "of", Read: readNumber}},
			Run: command.On(chooseSeason, turnSeasonPlayer)})
}

var seasonNumber = regexp.MustCompile(`^#?s?(\d{1,15})$`)

func readSeasonNumber(word string) (string, bool) {
	return strings.TrimLeft(word, "#s"), seasonNumber.MatchString(word)
}

// chooseSeason gives the season that a call names, or else the only open one, or else the newest.
func chooseSeason(c *command.Call) (*season, error) {
	candidates, err := seasonsMeant(c)
	if err != nil {
		return nil, err
	}
	if going := list.Filter(candidates, (*season).isOpen); len(going) > 1 {
		return nil, askWhichSeason(c, going)
	}
	return candidates[0], nil
}

func chooseOpenSeason(c *command.Call) (*season, error) {
	s, err := chooseSeason(c)
	if err == nil && s.ended {
		return nil, c.Refuse("season_ended", s.titleArg(), text.Word("number", s.number()))
	}
	return s, err
}

// chooseEndedSeason gives the newest of those meant that has ended.
func chooseEndedSeason(c *command.Call) (*season, error) {
	candidates, err := seasonsMeant(c)
	if err != nil {
		return nil, err
	}
	if s := list.Find(candidates, func(s *season) bool { return s.ended }); s != nil {
		return s, nil
	}
	return nil, c.Refuse("season_not_ended", candidates[0].titleArg())
}

func (s *season) isOpen() bool { return !s.ended }

// seasonsMeant gives at least one, in the order of seasonsOf. A whole name goes before those that only contain it.
func seasonsMeant(c *command.Call) ([]*season, error) {
	if c.Arg("season") != "" {
		s := loadSeason(c.Scope, command.NumberArg[seasonID](c, "season"))
		if s == nil || s.room != c.Room && (c.Command.Moderators || !c.Knows(c.Env, s.room)) {
			return nil, c.Refuse("no_such_season")
		}
		return []*season{s}, nil
	}
	_, besideEvents := splitEvents(c.Arg("events"))
	all, name := seasonsOf(c.Scope, c.Room), cmp.Or(strings.ToLower(c.Arg("called")), besideEvents)
	meant := list.Filter(all, func(s *season) bool { return strings.ToLower(s.name) == name })
	if len(meant) == 0 {
		meant = list.Filter(all, func(s *season) bool { return strings.Contains(strings.ToLower(s.name), name) })
	}
	switch {
	case len(all) == 0:
		return nil, command.RefuseWith("no_such_season", c.Text("season.none"))
	case len(meant) == 0:
		return nil, c.Refuse("no_such_season")
	}
	return meant, nil
}

func askWhichSeason(c *command.Call, seasons []*season) error {
	lines := []chat.Text{c.Text("refusal.which_season", text.Word("example", c.Command.Name+" "+seasons[0].number()))}
	var buttons []chat.Button
	for _, s := range list.UpTo(seasons, mostOpenSeasons) {
		lines = append(lines, s.summary())
		// A button cannot carry a mention or a long list of options.
		if line := strings.TrimSpace(c.Command.Name + " " + s.number() + " " + c.Options()); len(line) <= command.MostButtonData &&
			c.Arg("person") == "" && !strings.Contains(line, "|") {
			buttons = append(buttons, command.Press{Line: line}.Button(s.number()))
		}
	}
	return command.RefuseWith("which_season", text.Lines(lines...)).Asking(buttons, 4)
}

// splitEvents reads a list of tournaments' numbers, and in lower case any season's name beside them, as in "T1 and T2 to Spring".
// It gives nothing for a text without numbers.
func splitEvents(typed string) (numbers []string, seasonName string) {
	words := strings.Fields(strings.ReplaceAll(strings.ToLower(typed), ",", " "))
	if !slices.ContainsFunc(words, func(word string) bool { return !numberShape.MatchString(word) }) {
		return words, ""
	}
	if numbers = list.Filter(words, markedNumber.MatchString); len(numbers) == 0 {
		return nil, ""
	}
	rest := slices.DeleteFunc(words, markedNumber.MatchString)
	for len(rest) > 0 && slices.Contains([]string{"and", "to", "from"}, rest[0]) {
		rest = rest[1:]
	}
	return numbers, strings.Join(rest, " ")
}

// eventsMeant gives the room's tournaments that a call lists by number. If it gives part of a name instead, or nothing, the
// tournament is one of the candidates: the only one so called, or else the one that the moderator is asked to choose.
func (s *season) eventsMeant(c *command.Call, candidates []*tournament) ([]*tournament, error) {
	typed := c.Arg("events")
	words, seasonName := splitEvents(typed)
	if len(words) == 0 || !strings.Contains(strings.ToLower(s.name), seasonName) {
		candidates = list.Filter(candidates, func(t *tournament) bool { return t.isCalled(typed) })
		if len(candidates) == 1 && typed != "" {
			return candidates, nil
		}
		return nil, s.askWhichEvents(c, candidates)
	}
	if len(words) > mostNamedAtOnce {
		return nil, c.Refuse("too_many_season_events", text.Count(mostNamedAtOnce))
	}
	var events []*tournament
	for _, word := range words {
		digits, _ := readNumber(word)
		found := loadAll(c.Scope, `SELECT id FROM tournaments WHERE id = ? AND room_id = ?`, digits, s.room)
		if len(found) == 0 {
			return nil, command.RefuseWith("no_such_event", c.Text("season.no_such_event", text.Word("number", "T"+digits)))
		}
		events = append(events, found[0])
	}
	slices.SortFunc(events, func(a, b *tournament) int { return cmp.Compare(a.id, b.id) })
	return slices.CompactFunc(events, func(a, b *tournament) bool { return a.id == b.id }), nil
}

func (s *season) askWhichEvents(c *command.Call, candidates []*tournament) error {
	line := c.Command.Name + " " + s.number() + " "
	lines := []chat.Text{c.Text("refusal.name_season_events", text.Word("example", line+"T1 T2"))}
	var buttons []chat.Button
	for _, t := range list.UpTo(candidates, mostTournaments) {
		lines, buttons = append(lines, t.summary()), append(buttons, command.Press{Line: line + t.number()}.Button(t.number()))
	}
	return command.RefuseWith("name_season_events", text.LinesUpTo(chat.MaxText, lines...)).Offering(buttons...)
}
