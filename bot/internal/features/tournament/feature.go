package tournament

import (
	"regexp"
	"slices"
	"strings"

	"xobot/bot/chat"
	"xobot/bot/internal/clubpage"
	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/list"
	"xobot/bot/internal/room"
	"xobot/bot/internal/ruling"
	"xobot/bot/internal/schedule"
	"xobot/bot/internal/store"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/paging"
)

// Feature gives the feature.
func Feature() feature.Feature {
	intercepts, readings := shortcuts()
	return feature.Feature{
		Commands: append(commands(), directorCommands()...), Intercepts: intercepts, Readings: readings,
		Deadlines: []feature.Deadline{
			feature.When(timer, func(s command.Scope, id ID) error { return load(s, id).proceed() }),
			feature.When(resultDeadline, takeResult),
		},
		Views: []feature.View{{Kind: string(cardView), Compose: composeCard}},
		Tables: []string{"tournaments", "entrants", "barred", "disqualifications", "seasons", "event_defaults", "matches",
			"advance_rulings", "teams", "team_matches"},
		Listeners: []feature.Listener{
			feature.After(clubpage.Visited, composeClubPage),
			feature.After(table.Finished, noteResult),
			feature.After(table.Revised, noteResult),
			feature.After(table.CheckingPresence, checkPresence),
			feature.After(feature.Acted, noteActed),
			feature.On(feature.Ruled, reviewRuling),
			feature.After(ruling.Confirming, confirmDirection),
			feature.After(feature.PurgeBegun, listDisqualifications),
			feature.On(feature.Purging, continuePurge),
			feature.After(feature.PurgeReversed, dropDisqualifications),
			feature.After(feature.ReportingPurge, reportPurge),
			feature.After(schedule.Resumed, resume),
			feature.On(feature.LinkOpened, followLink),
			feature.After(feature.ShowingLobby, addToLobby),
			feature.On(feature.Expelled, expel),
			feature.On(feature.MemberLeft, func(s command.Scope, left feature.Departure) error { return expel(s, left.Expulsion) }),
			feature.After(feature.CheckingLink, checkLink),
			feature.After(feature.PeopleMerged, mergePeople),
			feature.After(feature.RoomsMerged, mergeRooms),
			feature.After(feature.RoomsMerged, mergeSeasons),
			feature.After(feature.RoomsMerged, mergeDefaults),
		},
	}
}

func commands() command.Registry {
	which := command.Param{Name: "event", Read: readNumber}
	byName := command.Param{Name: "name", Key: "which_event", Kind: command.FreeText}
	only := []command.Param{which, byName}
	naming := command.Param{Name: "name", Key: "event_name", Kind: command.FreeText}
	someone := command.Param{Name: "person", Kind: command.Person, AfterText: true}
	isUnderWay := func(_ *command.Call, t *tournament) bool { return t.isUnderWay() }
	isEntered := func(c *command.Call, t *tournament) bool { return isUnderWay(c, t) && t.isPresent(c.Person) }
	commands := command.Registry{
		{Name: "tournament", Everyday: true, Aliases: []string{"tournaments"}, Run: showList},
		{Name: "tournament create", Moderators: true, Run: create, Params: append([]command.Param{naming}, optionParams()...)},
		{Name: "tournament set", Moderators: true, Run: orSchedule("called", onNamedBy("called", isOpen, set)),
			Params: append([]command.Param{which, {Name: "called", Key: "which_event", Kind: command.FreeText}, naming},
				optionParams()...)},
		{Name: "tournament start", Moderators: true, Params: only, Run: orSchedule("name", on(isUnderWay, start))},
		{Name: "tournament pause", Moderators: true, Params: only,
			Run: on(func(c *command.Call, t *tournament) bool { return isUnderWay(c, t) && !t.isPaused() }, setPaused(true))},
		{Name: "tournament resume", Moderators: true, Params: only,
			Run: on(func(c *command.Call, t *tournament) bool { return isUnderWay(c, t) && t.isPaused() }, setPaused(false))},
		{Name: "tournament remove", Moderators: true, Params: append([]command.Param{someone}, only...), Run: on(isUnderWay, remove)},
		{Name: "tournament result", Moderators: true, Params: resultParams(), Run: proposeResult},
		{Name: "tournament cancel", Moderators: true, Params: only, Run: on(isUnderWay, cancel)},
		{Name: "tournament join", Backs: "join", Params: only,
			Run: on(func(c *command.Call, t *tournament) bool { return t.mayEnter(c.Person) }, join)},
		{Name: "tournament checkin", Aliases: []string{"checkin"}, Params: only, Run: on(isEntered, checkIn)},
		{Name: "tournament leave", Backs: "leave", Params: only, Run: on(isEntered, leave)},
		{Name: "tournament list", Run: showList, Params: []command.Param{paging.Param()}},
		{Name: "tournament show", Implied: true, Backs: "watch", Params: only, Run: on(isUnderWay, watch)},
		{Name: "tournament pairings", Aliases: []string{"pairings"}, Run: onBegun(offWriter(showPairings)), Params: []command.Param{
			which, {Name: "round", Key: "which_round", Read: countFrom(1, 9999), Unnamed: command.Never}, byName, paging.Param(),
		}},
		{Name: "tournament standings", Aliases: []string{"standings", "bracket"},
			Params: []command.Param{which, byName, paging.Param()}, Run: onBegun(offWriterWithPage(showStandings))},
		{Name: "tournament tiebreaks", Params: append([]command.Param{{Name: "person", Key: "whose_games", Kind: command.Person}},
			only...), Run: onBegun(explainTieBreaks)},
		{Name: "tournament season", Params: only, Run: on(hasSeasonTable, showSeason)},
		{Name: "tournament export", Params: only, Run: onBegun(export)},
	}
	for _, c := range commands {
		c.Section = command.Tournaments
	}
	commands = append(slices.Concat(commands, teamCommands(), seasonCommands()), defaultsCommand())
	return append(commands, &command.Command{Name: "here", OnPage: true, Run: sayHere},
		&command.Command{Name: "retime", Moderators: true, Run: on(isOpen, moveStartOutOfName),
			Params: []command.Param{which, {Name: "reading", Choices: []string{"shorter"}}}})
}

func isOpen(_ *command.Call, t *tournament) bool { return t.state == open }

var numberShape = regexp.MustCompile(`^#?t?(\d{1,15})$`)

func readNumber(word string) (string, bool) {
	if match := numberShape.FindStringSubmatch(word); match != nil {
		return match[1], true
	}
	return "", false
}

// on makes the handler of a command about one tournament: the one named, or else the only one that it suits.
func on(suits func(*command.Call, *tournament) bool, handle func(*command.Call, *tournament) error) command.Handler {
	return onNamedBy("name", suits, handle)
}

// onBegun is on for a command that reads a tournament's results.
func onBegun(handle func(*command.Call, *tournament) error) command.Handler {
	return on(func(_ *command.Call, t *tournament) bool { return t.hasBegun() }, ifBegun(handle))
}

func ifBegun(handle func(*command.Call, *tournament) error) func(*command.Call, *tournament) error {
	return func(c *command.Call, t *tournament) error {
		if !t.hasBegun() {
			return c.Refuse("event_not_begun", text.Part("status", t.summary()))
		}
		return handle(c, t)
	}
}

// onNamedBy is on for a command that takes part of a tournament's name in another parameter.
func onNamedBy(param string, suits func(*command.Call, *tournament) bool,
	handle func(*command.Call, *tournament) error) command.Handler {
	return command.On(func(c *command.Call) (*tournament, error) { return choose(c, c.Arg(param), suits) }, handle)
}

const mostPast = 5

func choose(c *command.Call, name string, suits func(*command.Call, *tournament) bool) (*tournament, error) {
	if c.Arg("event") != "" {
		if t := numbered(c, command.NumberArg[ID](c, "event")); t != nil {
			return t, nil
		}
		refusal := c.Refuse("no_such_event")
		if c.Command.Name == "tournament pairings" && c.Arg("round") == "" {
			refusal.Text = text.Lines(refusal.Text,
				c.Text("event.round_hint", text.Word("example", c.Command.Name+" round="+c.Arg("event"))))
		}
		return nil, refusal
	}
	current, past := underWay(c.Scope, c.Room), recent(c)
	if name != "" {
		otherName := func(t *tournament) bool { return !t.isCalled(name) || c.Unread != nil && !t.hasWords(name) }
		current, past = slices.DeleteFunc(current, otherName), slices.DeleteFunc(past, otherName)
	}
	suitable := func(t *tournament) bool { return suits(c, t) }
	suited, suitedPast := list.Filter(current, suitable), list.Filter(past, suitable)
	switch {
	case len(suited) == 1:
		return suited[0], nil
	case len(suited) > 1:
		return nil, askWhich(c, suited)
	case len(suitedPast) > 0:
		return suitedPast[0], nil
	case len(current)+len(past) > 0:
		// The handler can say best why it does not suit.
		return slices.Concat(current, past)[0], nil
	case c.Unread != nil:
		return nil, c.Unread(c.Printer)
	case c.Command.Name == "tournament standings":
		// Where there is no tournament, the standings meant may be the room's.
		return nil, c.Refuse("no_such_event").Offering(c.Button("button.top", "top"))
	default:
		return nil, c.Refuse("no_such_event")
	}
}

// numbered gives the tournament of a number, or nil if the call may not be about it.
func numbered(c *command.Call, id ID) *tournament {
	if t := load(c.Scope, id); t != nil && (t.room == c.Room || !c.Command.Moderators && c.Knows(c.Env, t.room)) {
		return t
	}
	return nil
}

func (t *tournament) isCalled(part string) bool {
	return strings.Contains(strings.ToLower(t.name), strings.ToLower(part))
}

// hasWords is isCalled for whole words.
func (t *tournament) hasWords(words string) bool {
	return strings.Contains(" "+strings.ToLower(t.name)+" ", " "+strings.ToLower(words)+" ")
}

// recent gives the room's last few tournaments that are over, the latest first.
func recent(c *command.Call) []*tournament {
	return loadAll(c.Scope, `SELECT id FROM tournaments WHERE room_id = ? AND state = 'finished' ORDER BY end_at DESC LIMIT ?`,
		c.Room, mostPast)
}

func askWhich(c *command.Call, tournaments []*tournament) error {
	lines := []chat.Text{c.Text("refusal.which_event", text.Word("example", c.Command.Name+" "+tournaments[0].number()))}
	var buttons []chat.Button
	for _, t := range tournaments {
		lines = append(lines, t.summary())
		// A button cannot carry a mention or a long list of options.
		if line := strings.TrimSpace(c.Command.Name + " " + t.number() + " " + c.Options()); len(line) <= command.MostButtonData &&
			c.Arg("person")+c.Arg("winner") == "" {
			buttons = append(buttons, command.Press{Line: line}.Button(t.number()))
		}
	}
	return command.RefuseWith("which_event", text.LinesUpTo(chat.MaxText, lines...)).Asking(buttons, 5)
}

// showList gives those under way, and then those that are over, the latest first.
func showList(c *command.Call) error {
	const over = `FROM tournaments WHERE room_id = ? AND state = 'finished'`
	current := underWay(c.Scope, c.Room)
	page := paging.Asked(c, mostTournaments, len(current)+store.Value[int](c.Tx, `SELECT count(*) `+over, c.Room))
	shown := paging.Cut(page, current)
	shown = append(shown, loadAll(c.Scope, `SELECT id `+over+` ORDER BY end_at DESC LIMIT ? OFFSET ?`,
		c.Room, page.Size-len(shown), max(0, page.Offset()-len(current)))...)
	if len(shown) == 0 {
		return c.Answer(command.Public, c.Text("event.none"))
	}
	lines, buttons := overview(c, shown)
	return c.Answer(paging.Mode(c, command.Public), lines, append(buttons, page.Buttons(c.Scope, "tournament list")...)...)
}

func (t *tournament) isPresent(person room.PersonID) bool {
	n := t.entrantOf(person)
	return n != nil && n.presence == present
}
