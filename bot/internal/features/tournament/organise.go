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

// mostTournaments is how many tournaments a room can have open or running.
const mostTournaments = 8

func newTournament(s command.Scope, in room.ID, name string, o options) *tournament {
	const tokenLength = 12
	return &tournament{Scope: s, room: in, name: name, options: maps.Clone(o), state: open,
		token: strings.ToLower(rand.Text()[:tokenLength])}
}

func create(c *command.Call) error {
	switch {
	case text.Tidy(c.Arg("name"), nameLength) == "":
		return c.Refuse("name_the_event")
	case len(underWay(c.Scope, c.Room)) >= mostTournaments:
		return c.Refuse("too_many_events", text.Count(mostTournaments))
	}
	t := newTournament(c.Scope, c.Room, "", options{})
	t.save()
	if !c.Chat.Private {
		t.addCard(c.Chat.ID)
	}
	return t.configure(c, "event_create")
}

func set(c *command.Call, t *tournament) error {
	switch {
	case t.state != open:
		return c.Refuse("event_has_begun", t.nameArg())
	case c.Options() == "" || c.Options() == "event="+c.Arg("event"):
		return c.Answer(command.Private, c.Command.Usage(c.Printer))
	}
	return t.configure(c, "event_set")
}

// configure takes a call's options. What is unclear about the start is asked, and the rest is kept.
func (t *tournament) configure(c *command.Call, deed string) error {
	t.name = cmp.Or(text.Tidy(c.Arg("name"), nameLength), t.name)
	for _, param := range optionParams() {
		if value := c.Arg(param.Name); value != "" && param.Name != "zone" {
			t.options[param.Name] = value
		}
	}
	if err := t.checkOptions(); err != nil {
		return err
	}
	settings := room.LoadSettings(c.Tx, t.room)
	rezoned := c.Arg("zone") != "" && c.Arg("zone") != settings.ZoneName
	if rezoned {
		if at := t.startAt.In(settings.Zone()); c.Arg("start") == "" && !at.IsZero() && when.DependsOnZone(t.options["start"]) {
			t.options["start"] = at.Format(dateLayout)
		}
		settings.ZoneName = c.Arg("zone")
		settings.Save(c.Tx, t.room)
		ladder.ZoneChanged(c.Env, t.room)
	}
	if c.Arg("start") != "" || rezoned && when.DependsOnZone(t.options["start"]) && !t.startAt.IsZero() {
		if err := t.schedule(c, settings); err != nil {
			return err
		}
	}
	modlog.Entry{Kind: deed, Detail: t.name + " " +
		strings.TrimSpace(strings.Replace(c.Options(), "name="+c.Arg("name"), "", 1))}.Write(c)
	t.showCard(true)
	return t.proceed()
}

const dateLayout = "2006-01-02 15:04"

func (t *tournament) checkOptions() error {
	o := t.options
	switch {
	case o.count("minelo", 0) > cmp.Or(o.count("maxelo", 0), o.count("minelo", 0)):
		return t.Refuse("conflicting_options", text.Word("first", "minelo="+o["minelo"]), text.Word("second", "maxelo="+o["maxelo"]))
	case o.format() == pairing.Arena && o.terms().Settings.Clock.PerTurn:
		return t.Refuse("conflicting_options", text.Word("first", "format=arena"), text.Word("second", "time="+o["time"]))
	case o.count("players", mostPlayers) < len(t.entrants):
		return t.Refuse("limit_below_entrants", text.Count(len(t.entrants)))
	case len(o.tieBreaks()) > mostTieBreaks:
		return t.Refuse("too_many_tiebreaks", text.Count(mostTieBreaks))
	}
	return nil
}

func (t *tournament) schedule(c *command.Call, settings room.Settings) error {
	typed := t.options["start"]
	readings, err := when.Parse(typed, t.Now.In(settings.Zone()))
	switch {
	case errors.Is(err, when.ErrPast):
		return c.Refuse("start_is_past", text.Name("start", typed), text.Word("now", t.localTime(t.Now)))
	case errors.Is(err, when.ErrNoTimeOfDay):
		return c.Refuse("start_needs_time", text.Name("start", typed))
	case err != nil:
		return c.RefuseValue("start", typed)
	case len(readings) > 1:
		t.startAt, t.plannedAt = time.Time{}, time.Time{}
		question := c.Refuse("ambiguous_start", text.Name("start", typed), t.nameArg())
		for _, reading := range readings {
			line := "tournament set " + t.number() + " start=" + reading.UTC().Format("2006-01-02T15:04Z")
			question.Buttons = append(question.Buttons,
				[]chat.Button{command.Press{Line: line}.Button(t.localTime(reading) + reading.Format(" -07:00"))})
		}
		question.Question = true
		return c.RefuseAfterAll(question)
	}
	t.startAt, t.plannedAt = readings[0], readings[0]
	// A start that is near already needs no reminder, unless there are people to call.
	t.reminded = t.startAt.Sub(t.Now) <= startReminder && (len(t.entrants) == 0 || t.options.checkIn() == 0)
	if settings.ZoneName == "" && when.DependsOnZone(typed) {
		return c.Answer(command.Private,
			c.Text("event.which_zone", text.Word("time", t.localTime(t.startAt)), text.Word("number", t.number())),
			[]chat.Button{c.Button("button.utc", "tournament set "+t.number()+" zone=UTC")})
	}
	return nil
}

func (t *tournament) isBetweenRounds() bool {
	return t.state == running && t.options.format() != pairing.Arena && len(t.unfinishedMatches()) == 0
}

// start begins the tournament, or cuts the pause before its next round short.
func start(c *command.Call, t *tournament) error {
	switch {
	case t.state == open:
		t.dropUnchecked()
		if len(t.entrants) < 2 {
			return c.Refuse("too_few_entrants", t.nameArg())
		}
		t.begin()
	case t.isBetweenRounds():
		t.nextAt, t.pausedAt = t.Now, time.Time{}
	default:
		return c.Refuse("event_has_begun", t.nameArg())
	}
	modlog.Entry{Kind: "event_start", Detail: t.name}.Write(c)
	return t.proceed()
}

// setPaused holds back, or lets go, the start and all new games. Those being played go on.
func setPaused(paused bool) func(*command.Call, *tournament) error {
	return func(c *command.Call, t *tournament) error {
		if !t.isUnderWay() || t.isPaused() == paused {
			return c.Refuse("event_unchanged", text.Part("status", t.summary()))
		}
		deed := "event_resume"
		if paused {
			deed, t.pausedAt = "event_pause", t.Now
		} else {
			t.extend(t.Now.Sub(t.pausedAt))
			t.pausedAt = time.Time{}
		}
		t.announce(logged(modlog.Entry{Kind: deed, Detail: t.name}.Write(c)))
		t.showCard(false)
		return t.proceed()
	}
}

func remove(c *command.Call, t *tournament) error {
	person, err := c.Anyone("person")
	n := t.entrantOf(person)
	switch {
	case err != nil:
		return err
	case n == nil || n.presence == removed || !t.isUnderWay():
		return c.Refuse("not_entered", c.NameArg("name", t.room, person), t.nameArg())
	}
	deed := modlog.Entry{Kind: "event_remove", About: person, Detail: t.name}.Write(c)
	c.Reply = command.NewReply(command.Public, deed(c.In(c.Chat.ID)))
	if m, _ := t.matchOf(n); m != nil {
		if err := table.EndInMatch(c.Env, m.id, person); err != nil {
			return err
		}
	}
	return t.withdraw(n, removed)
}

// cancel calls a tournament off, and with it a weekly one's later editions. Games being played go on.
func cancel(c *command.Call, t *tournament) error {
	if !t.isUnderWay() {
		return c.Refuse("event_unchanged", text.Part("status", t.summary()))
	}
	t.callOff(logged(modlog.Entry{Kind: "event_cancel", Detail: t.name}.Write(c)))
	return t.proceed()
}
