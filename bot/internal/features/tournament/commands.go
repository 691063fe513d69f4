package tournament

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/room"
	"xobot/bot/internal/text"
)

// Commands gives /tournament and its subcommands.
func Commands() command.Registry {
	which := command.Param{Name: "event", Read: readNumber}
	byName := command.Param{Name: "name", Key: "which_event", Rest: true}
	only := []command.Param{which, byName}
	naming := command.Param{Name: "name", Key: "event_name", Rest: true}
	someone := command.Param{Name: "person", Person: true}
	isOpen := func(_ *command.Call, e *event) bool { return e.state == open }
	isUnderWay := func(_ *command.Call, e *event) bool { return e.state == open || e.state == running }
	hasBegun := func(_ *command.Call, e *event) bool { return e.hasBegun() }
	isEntered := func(c *command.Call, e *event) bool { return isUnderWay(c, e) && e.isPresent(c.Person) }
	commands := command.Registry{
		{Name: "tournament", Aliases: []string{"tournaments"}, Run: list},
		{Name: "tournament create", Moderators: true, Run: create, Params: append([]command.Param{naming}, optionParams()...)},
		{Name: "tournament set", Moderators: true, Run: on(isOpen, set), Params: append([]command.Param{which, {Name: "called", Key: "which_event", Rest: true}, naming}, optionParams()...)},
		{Name: "tournament start", Moderators: true, Params: only, Run: on(isUnderWay, start)},
		{Name: "tournament pause", Moderators: true, Params: only, Run: on(func(c *command.Call, e *event) bool { return isUnderWay(c, e) && !e.isPaused() }, setPaused(true))},
		{Name: "tournament resume", Moderators: true, Params: only, Run: on(func(c *command.Call, e *event) bool { return isUnderWay(c, e) && e.isPaused() }, setPaused(false))},
		{Name: "tournament remove", Moderators: true, Params: append([]command.Param{someone}, only...), Run: on(isUnderWay, remove)},
		{Name: "tournament cancel", Moderators: true, Params: only, Run: on(isUnderWay, cancel)},
		{Name: "tournament join", Params: only, Run: on(func(c *command.Call, e *event) bool { return e.mayEnter(c.Person) }, join)},
		{Name: "tournament checkin", Params: only, Run: on(isEntered, checkIn)},
		{Name: "tournament leave", Params: only, Run: on(isEntered, leave)},
		{Name: "tournament list", Run: list},
		{Name: "tournament pairings", Run: on(hasBegun, showPairings), Params: []command.Param{
			which, {Name: "round", Key: "which_round", Read: countFrom(1, 9999), Unnamed: command.Never}, byName,
		}},
		{Name: "tournament standings", Params: only, Run: on(hasBegun, showStandings)},
		{Name: "tournament tiebreaks", Params: append([]command.Param{{Name: "person", Key: "whose_games", Person: true}}, only...), Run: on(hasBegun, explainTieBreaks)},
		{Name: "tournament season", Params: only, Run: on(func(_ *command.Call, e *event) bool { return e.options.weekly() || e.series != 0 }, showSeason)},
		{Name: "tournament export", Params: only, Run: on(hasBegun, export)},
	}
	for _, c := range commands {
		c.Section = command.Events
	}
	return commands
}

var eventNumber = regexp.MustCompile(`^#?t?(\d{1,15})$`)

func readNumber(word string) (string, bool) {
	if match := eventNumber.FindStringSubmatch(word); match != nil {
		return match[1], true
	}
	return "", false
}

// on makes the handler of a command about one event: the one named, or else the only one that it suits.
func on(suits func(*command.Call, *event) bool, handle func(*command.Call, *event) error) func(*command.Call) error {
	return func(c *command.Call) error {
		e, err := choose(c, suits)
		if err != nil {
			return err
		}
		return handle(c, e)
	}
}

const mostPastEvents = 5

func choose(c *command.Call, suits func(*command.Call, *event) bool) (*event, error) {
	if number := c.Arg("event"); number != "" {
		id, _ := strconv.ParseInt(number, 10, 64)
		if e := load(c.Scope, id); e != nil && (e.room == c.Room || !c.Command.Moderators && c.Knows(e.room)) {
			return e, nil
		}
		return nil, c.Refuse("no_such_event")
	}
	current, past := underWay(c.Scope, c.Room), recent(c)
	byName := c.Command.Params[slices.IndexFunc(c.Command.Params, func(p command.Param) bool { return p.Key == "which_event" })]
	if name := c.Arg(byName.Name); name != "" {
		otherName := func(e *event) bool { return !strings.Contains(strings.ToLower(e.name), strings.ToLower(name)) }
		current, past = slices.DeleteFunc(current, otherName), slices.DeleteFunc(past, otherName)
	}
	unsuited := func(e *event) bool { return !suits(c, e) }
	suited, suitedPast := slices.DeleteFunc(slices.Clone(current), unsuited), slices.DeleteFunc(slices.Clone(past), unsuited)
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
	default:
		return nil, c.Refuse("no_such_event")
	}
}

// recent gives the room's last few events that are over, the latest first.
func recent(c *command.Call) []*event {
	return loadAll(c.Scope, `SELECT id FROM tournaments WHERE room_id = ? AND state = 'finished' ORDER BY end_at DESC LIMIT ?`, c.Room, mostPastEvents)
}

func askWhich(c *command.Call, events []*event) error {
	lines := []chat.Text{c.Text("refusal.which_event", text.Word("example", c.Command.Name+" "+events[0].number()))}
	var buttons []chat.Button
	for _, e := range events {
		lines = append(lines, e.summary())
		// A button cannot carry a mention or a long list of options.
		if line := strings.TrimSpace(c.Command.Name + " " + e.number() + " " + c.Options()); len(line) <= 64 && c.Arg("person") == "" {
			buttons = append(buttons, command.Press{Line: line}.Button(e.number()))
		}
	}
	refusal := command.RefuseWith("which_event", text.LinesUpTo(chat.MaxText, lines...))
	refusal.Buttons = command.Rows(buttons, 5)
	return refusal
}

func list(c *command.Call) error {
	events := append(underWay(c.Scope, c.Room), recent(c)...)
	if len(events) == 0 {
		return c.Answer(command.Public, c.Text("event.none"))
	}
	lines, buttons := overview(c, events[:min(len(events), mostEvents)])
	return c.Answer(command.Public, lines, buttons...)
}

func (e *event) isPresent(person room.PersonID) bool {
	n := e.entrantOf(person)
	return n != nil && n.presence == present
}
