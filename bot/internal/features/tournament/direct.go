package tournament

import (
	"cmp"
	"crypto/rand"
	"errors"
	"maps"
	"strings"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/features/tournament/pairing"
	"xobot/bot/internal/features/tournament/when"
	"xobot/bot/internal/ladder"
	"xobot/bot/internal/modlog"
	"xobot/bot/internal/room"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
)

// mostEvents is how many events a room can have open or running.
const mostEvents = 8

func newEvent(s command.Scope, in room.ID, name string, o options) *event {
	const tokenLength = 12
	return &event{Scope: s, room: in, name: name, options: maps.Clone(o), state: open, token: strings.ToLower(rand.Text()[:tokenLength])}
}

func create(c *command.Call) error {
	switch {
	case text.Tidy(c.Arg("name"), nameLength) == "":
		return c.Refuse("name_the_event")
	case len(underWay(c.Scope, c.Room)) >= mostEvents:
		return c.Refuse("too_many_events", text.Count(mostEvents))
	}
	e := newEvent(c.Scope, c.Room, "", options{})
	e.save()
	if !c.Chat.Private {
		e.addCard(c.Chat.ID)
	}
	return e.configure(c, "event_create")
}

func set(c *command.Call, e *event) error {
	switch {
	case e.state != open:
		return c.Refuse("event_has_begun", e.nameArg())
	case c.Options() == "" || c.Options() == "event="+c.Arg("event"):
		return c.Answer(command.Private, c.Command.Usage(c.Printer))
	}
	return e.configure(c, "event_set")
}

// configure takes a call's options. What is unclear about the start is asked, and the rest is kept.
func (e *event) configure(c *command.Call, deed string) error {
	e.name = cmp.Or(text.Tidy(c.Arg("name"), nameLength), e.name)
	for _, param := range optionParams() {
		if value := c.Arg(param.Name); value != "" && param.Name != "zone" {
			e.options[param.Name] = value
		}
	}
	if err := e.checkOptions(); err != nil {
		return err
	}
	settings := room.LoadSettings(c.Tx, e.room)
	rezoned := c.Arg("zone") != "" && c.Arg("zone") != settings.ZoneName
	if rezoned {
		if at := e.startAt.In(settings.Zone()); c.Arg("start") == "" && !at.IsZero() && when.DependsOnZone(e.options["start"]) {
			e.options["start"] = at.Format(dateLayout)
		}
		settings.ZoneName = c.Arg("zone")
		settings.Save(c.Tx, e.room)
		ladder.ZoneChanged(c.Scope, e.room)
	}
	if c.Arg("start") != "" || rezoned && when.DependsOnZone(e.options["start"]) && !e.startAt.IsZero() {
		if err := e.schedule(c, settings); err != nil {
			return err
		}
	}
	modlog.Entry{Kind: deed, Detail: e.name + " " + strings.TrimSpace(strings.Replace(c.Options(), "name="+c.Arg("name"), "", 1))}.Write(c)
	e.showCard(true)
	return e.proceed()
}

const dateLayout = "2006-01-02 15:04"

func (e *event) checkOptions() error {
	o := e.options
	switch {
	case o.count("minelo", 0) > cmp.Or(o.count("maxelo", 0), o.count("minelo", 0)):
		return e.Refuse("conflicting_options", text.Word("first", "minelo="+o["minelo"]), text.Word("second", "maxelo="+o["maxelo"]))
	case o.format() == pairing.Arena && o.terms().Clock.PerTurn:
		return e.Refuse("conflicting_options", text.Word("first", "format=arena"), text.Word("second", "time="+o["time"]))
	case o.count("players", mostPlayers) < len(e.entrants):
		return e.Refuse("limit_below_entrants", text.Count(len(e.entrants)))
	case len(o.tieBreaks()) > mostTieBreaks:
		return e.Refuse("too_many_tiebreaks", text.Count(mostTieBreaks))
	}
	return nil
}

func (e *event) schedule(c *command.Call, settings room.Settings) error {
	typed := e.options["start"]
	readings, err := when.Parse(typed, e.Now.In(settings.Zone()))
	switch {
	case errors.Is(err, when.ErrPast):
		return c.Refuse("start_is_past", text.Name("start", typed), text.Word("now", e.localTime(e.Now)))
	case errors.Is(err, when.ErrNoTimeOfDay):
		return c.Refuse("start_needs_time", text.Name("start", typed))
	case err != nil:
		return c.RefuseValue("start", typed)
	case len(readings) > 1:
		e.startAt, e.plannedAt = time.Time{}, time.Time{}
		question := c.Refuse("ambiguous_start", text.Name("start", typed), e.nameArg())
		for _, reading := range readings {
			line := "tournament set " + e.number() + " start=" + reading.UTC().Format("2006-01-02T15:04Z")
			question.Buttons = append(question.Buttons, []chat.Button{command.Press{Line: line}.Button(e.localTime(reading) + reading.Format(" -07:00"))})
		}
		return c.RefuseAfterAll(question)
	}
	e.startAt, e.plannedAt = readings[0], readings[0]
	// A start that is near already needs no reminder, unless there are people to call.
	e.reminded = e.startAt.Sub(e.Now) <= startReminder && (len(e.entrants) == 0 || e.options.checkIn() == 0)
	if settings.ZoneName == "" && when.DependsOnZone(typed) {
		return c.Answer(command.Private, c.Text("event.which_zone", text.Word("time", e.localTime(e.startAt)), text.Word("number", e.number())),
			[]chat.Button{c.Button("button.utc", "tournament set "+e.number()+" zone=UTC")})
	}
	return nil
}

func (e *event) isBetweenRounds() bool {
	return e.state == running && e.options.format() != pairing.Arena && len(e.unfinishedMatches()) == 0
}

// start begins the event, or cuts the pause before its next round short.
func start(c *command.Call, e *event) error {
	switch {
	case e.state == open:
		if e.dropUnchecked(); len(e.entrants) < 2 {
			return c.Refuse("too_few_entrants", e.nameArg())
		}
		e.begin()
	case e.isBetweenRounds():
		e.nextAt, e.pausedAt = e.Now, time.Time{}
	default:
		return c.Refuse("event_has_begun", e.nameArg())
	}
	modlog.Entry{Kind: "event_start", Detail: e.name}.Write(c)
	return e.proceed()
}

// setPaused holds back, or lets go, the start and all new games. Those being played go on.
func setPaused(paused bool) func(*command.Call, *event) error {
	return func(c *command.Call, e *event) error {
		if e.state != open && e.state != running || e.isPaused() == paused {
			return c.Refuse("event_unchanged", text.Part("status", e.summary()))
		}
		deed := "event_resume"
		if paused {
			deed, e.pausedAt = "event_pause", e.Now
		} else {
			e.extend(e.Now.Sub(e.pausedAt))
			e.pausedAt = time.Time{}
		}
		e.announce(logged(modlog.Entry{Kind: deed, Detail: e.name}.Write(c)))
		e.showCard(false)
		return e.proceed()
	}
}

func remove(c *command.Call, e *event) error {
	person, err := c.Anyone("person")
	n := e.entrantOf(person)
	switch {
	case err != nil:
		return err
	case n == nil || n.presence == removed || e.state != open && e.state != running:
		return c.Refuse("not_entered", text.Name("name", c.NameOf(e.room, person)), e.nameArg())
	}
	deed := modlog.Entry{Kind: "event_remove", About: person, Detail: e.name}.Write(c)
	c.Reply = command.NewReply(command.Public, deed(c.In(c.Chat.ID)))
	if m, _ := e.matchOf(n); m != nil {
		if err := table.EndMatchGame(c.Scope, m.id, person); err != nil {
			return err
		}
	}
	return e.withdraw(n, removed)
}

// cancel calls an event off, and with it a weekly one's later editions. Games being played go on.
func cancel(c *command.Call, e *event) error {
	if e.state != open && e.state != running {
		return c.Refuse("event_unchanged", text.Part("status", e.summary()))
	}
	e.callOff(logged(modlog.Entry{Kind: "event_cancel", Detail: e.name}.Write(c)))
	return e.proceed()
}
