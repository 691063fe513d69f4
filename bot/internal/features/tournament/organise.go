package tournament

import (
	"cmp"
	"crypto/rand"
	"maps"
	"strings"
	"time"

	"xobot/bot/internal/command"
	"xobot/bot/internal/features/tournament/pairing"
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
	name, start := text.Tidy(c.Arg("name"), 2*nameLength), c.Arg("start")
	if name == "" {
		// In "start=19:00 Tokyo" the city can only be the name.
		start, name = cutZone(start)
	}
	switch {
	case name == "":
		return c.Refuse("name_the_event")
	case len(underWay(c.Scope, c.Room)) >= mostTournaments:
		return c.Refuse("too_many_events", text.Count(mostTournaments))
	}
	plain := options{}
	name = plain.cutFrom(c, name)
	var found timeInName
	if start == "" {
		found = findStart(name)
		if found.hasHour && text.Tidy(name, nameLength) != name {
			// A name that is too long would lose the end of the start before that could be asked about.
			found = *cmp.Or(found.shorter, &found)
			found.sure = found.name != ""
		}
		if found.sure {
			name, start = plain.cutFrom(c, found.name), found.start
		}
	}
	t := newTournament(c.Scope, c.Room, "", inheritedOptions(c.Tx, c.Room))
	t.save()
	if !c.Chat.Private {
		t.addCard(c.Chat.ID)
	}
	if err := t.configure(c, "event_create", name, start, plain); err != nil {
		return err
	}
	if found.start == "" || found.sure {
		return t.tellOfOptionsInName(c, name, plain)
	}
	return t.askIfStart(c, found)
}

func set(c *command.Call, t *tournament) error {
	switch {
	case t.state != open:
		return c.Refuse("event_has_begun", t.nameArg())
	case c.Options() == "" || c.Options() == "event="+c.Arg("event"):
		return c.Answer(command.Private, c.Command.Usage(c.Printer))
	}
	return t.configure(c, "event_set", c.Arg("name"), c.Arg("start"), nil)
}

// configure takes a call's options, and those that were typed as part of the name. What is unclear about the start is asked, and
// the rest is kept.
func (t *tournament) configure(c *command.Call, deed, name, start string, inName options) error {
	oldName, before := t.name, maps.Clone(t.options)
	t.name = cmp.Or(text.Tidy(name, nameLength), t.name)
	chosen := givenOptions(c)
	maps.Copy(chosen, inName)
	t.takeOptions(chosen)
	if err := t.checkOptions(); err != nil {
		return err
	}
	t.nameTeamsAfterEvent()
	if err := t.setStart(c, start); err != nil {
		return err
	}
	detail := []string{cmp.Or(oldName, t.name)}
	if detail[0] != t.name {
		detail = append(detail, "name="+t.name)
	}
	chosen["start"] = start
	for _, param := range optionParams() {
		if value := cmp.Or(c.Arg(param.Name), chosen[param.Name]); c.Arg(param.Name) != "" ||
			value != "" && value != before[param.Name] {
			detail = append(detail, param.Name+"="+value)
		}
	}
	modlog.Entry{Kind: deed, Detail: strings.Join(detail, " ")}.Write(c)
	t.showCard(true)
	return t.proceed()
}

func (t *tournament) checkOptions() error {
	o := t.options
	switch {
	case o.count("minelo", 0) > cmp.Or(o.count("maxelo", 0), o.count("minelo", 0)):
		return t.Refuse("conflicting_options", text.Word("first", "minelo="+o["minelo"]), text.Word("second", "maxelo="+o["maxelo"]))
	case o.format() == pairing.Arena && o.terms().Settings.Clock.PerTurn:
		return t.Refuse("conflicting_options", text.Word("first", "format=arena"), text.Word("second", "time="+o["time"]))
	case o.count("players", mostPlayers) < t.countEntrants():
		return t.Refuse("limit_below_entrants", text.Count(t.countEntrants()))
	case max(len(o.tieBreaks()), len(o.teamTieBreaks())) > mostTieBreaks:
		return t.Refuse("too_many_tiebreaks", text.Count(mostTieBreaks))
	}
	return t.checkBoards()
}

func (t *tournament) isBetweenRounds() bool {
	return t.state == running && t.options.format() != pairing.Arena && !t.hasUnfinishedMatches()
}

// start begins the tournament, or cuts the pause before its next round short.
func start(c *command.Call, t *tournament) error {
	switch {
	case t.state == open:
		t.dropUnchecked()
		if t.lacksTeams() {
			return c.Refuse("too_few_teams", t.nameArg(), t.numberArg())
		}
		if t.countEntrants() < 2 {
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
	for _, m := range t.unfinishedOf(n) {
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
