package tournament

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"time"

	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/gametype"
	"xobot/bot/internal/list"
	"xobot/bot/internal/modlog"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/tableui"
)

// A room's defaults are copied into each tournament at its creation, so changing them changes no tournament.

// fromDefaults is the key under which a tournament's options list those that came from the room, and from no moderator.
const fromDefaults = "from_defaults"

// isAboutStart picks out the options that belong to one event, and are never a default.
func isAboutStart(name string) bool { return name == "start" || name == "zone" }

// defaultableOptions has the format first.
func defaultableOptions() []string {
	return slices.DeleteFunc(list.Map(optionParams(), func(p command.Param) string { return p.Name }), isAboutStart)
}

func defaultsCommand() *command.Command {
	names := append(defaultableOptions(), "all")
	params := []command.Param{
		{Name: "event", Key: "defaults_event", Read: readNumber, Unnamed: markedNumber.MatchString},
		{Name: "clear", Key: "defaults_clear", Kind: command.List, Alone: "all", Unnamed: command.Never,
			Read: func(word string) (string, bool) { return word, slices.Contains(names, word) }},
	}
	for _, p := range optionParams() {
		// These are read only to be refused with the reason.
		p.Unlisted = isAboutStart(p.Name)
		if p.Name == "format" || p.Name == "game" {
			p.Unnamed = nil
		}
		params = append(params, p)
	}
	return &command.Command{Name: "defaults", Section: command.Tournaments, Moderators: true, Params: params, Run: setDefaults}
}

func loadDefaults(tx *store.Tx, in room.ID) options {
	defaults := options{}
	if saved := store.Value[[]byte](tx, `SELECT options FROM event_defaults WHERE room_id = ?`, in); saved != nil {
		tx.Fail(json.Unmarshal(saved, &defaults))
	}
	return defaults
}

func saveDefaults(tx *store.Tx, in room.ID, defaults options) {
	tx.Exec(`DELETE FROM event_defaults WHERE room_id = ?`, in)
	if len(defaults) > 0 {
		saved, err := json.Marshal(defaults)
		tx.Fail(err)
		tx.Exec(`INSERT INTO event_defaults (room_id, options) VALUES (?, ?)`, in, string(saved))
	}
}

// mergeDefaults keeps those of the room that stays, if it has any.
func mergeDefaults(s command.Scope, m feature.RoomMerge) {
	s.Tx.Exec(`UPDATE OR IGNORE event_defaults SET room_id = ? WHERE room_id = ?`, m.Into, m.From)
}

// setDefaults shows the defaults after any change: first an event's options replace them, then some are cleared, then some set.
func setDefaults(c *command.Call) error {
	if c.Arg("start")+c.Arg("zone") != "" {
		return c.Refuse("start_is_no_default")
	}
	before := loadDefaults(c.Tx, c.Room)
	defaults := maps.Clone(before)
	if c.Arg("event") != "" {
		t := numbered(c, command.NumberArg[ID](c, "event"))
		if t == nil {
			return c.Refuse("no_such_event")
		}
		if defaults = t.options; defaults[roundsByDefault] != "" {
			delete(defaults, "rounds")
		}
	}
	names, cleared := defaultableOptions(), strings.Fields(c.Arg("clear"))
	maps.DeleteFunc(defaults, func(name, _ string) bool {
		return !slices.Contains(names, name) || slices.Contains(cleared, name) || slices.Contains(cleared, "all")
	})
	maps.Copy(defaults, givenOptions(c))
	if err := newTournament(c.Scope, c.Room, "", defaults).checkOptions(); err != nil {
		return err
	}
	if !maps.Equal(defaults, before) {
		saveDefaults(c.Tx, c.Room, defaults)
		deed := "defaults_set"
		if len(defaults) == 0 {
			deed = "defaults_clear"
		}
		modlog.Entry{Kind: deed, Detail: defaults.asTyped()}.Write(c)
	}
	return showDefaults(c, defaults)
}

func showDefaults(c *command.Call, defaults options) error {
	saved, t := c.Text("defaults.none"), newTournament(c.Scope, c.Room, "", defaults)
	if len(defaults) > 0 {
		saved = c.Text("defaults.saved", text.Part("options", text.Code(defaults.asTyped())))
	}
	return c.Answer(command.Private, text.Paragraphs(saved,
		text.Lines(c.Text("defaults.result"), t.describeFormat(), tableui.Terms(c.Printer, defaults.terms()), t.describeLimits()),
		c.Text("defaults.how")))
}

func (o options) asTyped() string {
	var words []string
	for _, name := range defaultableOptions() {
		if o[name] != "" {
			words = append(words, name+"="+strings.ReplaceAll(o[name], " ", ","))
		}
	}
	return strings.Join(words, " ")
}

// givenOptions gives a call's options, but for the start and its zone.
func givenOptions(c *command.Call) options {
	given := options{}
	for _, name := range defaultableOptions() {
		if value := c.Arg(name); value != "" {
			given[name] = value
		}
	}
	return given
}

// inheritedOptions gives the options that a room's new tournament begins with.
func inheritedOptions(tx *store.Tx, in room.ID) options {
	o := loadDefaults(tx, in)
	if len(o) > 0 {
		o[fromDefaults] = strings.Join(list.Filter(defaultableOptions(), func(name string) bool { return o[name] != "" }), " ")
	}
	return o
}

// chosen gives the options without those that came from the room's defaults.
func (o options) chosen() options {
	chosen := maps.Clone(o)
	for _, name := range append(strings.Fields(o[fromDefaults]), fromDefaults) {
		delete(chosen, name)
	}
	return chosen
}

// takeOptions sets what a moderator has given. One of the room's defaults gives way if it then conflicts or has no use, and so do
// an opening that was meant for another game, rounds that were not meant for teams, and a time for a first move at another pace.
func (t *tournament) takeOptions(given options) {
	before := t.options
	t.options = before.chosen()
	maps.Copy(t.options, given)
	meantForOthers := map[string]bool{
		"opening": cmp.Or(gametype.Type(given["game"]), before.terms().Type) != before.terms().Type,
		"rounds":  given.boards() > 0 && before.boards() == 0,
	}
	var kept []string
	for name := range strings.FieldsSeq(before[fromDefaults]) {
		if given[name] != "" || meantForOthers[name] {
			continue
		}
		if t.options[name] = before[name]; t.checkOptions() != nil || slices.Contains(t.options.unused(), name) {
			delete(t.options, name)
		} else {
			kept = append(kept, name)
		}
	}
	if i := slices.Index(kept, "noshow"); i >= 0 && t.options.usualNoShow() != before.usualNoShow() {
		delete(t.options, "noshow")
		kept = slices.Delete(kept, i, i+1)
	}
	if len(kept) > 0 {
		t.options[fromDefaults] = strings.Join(kept, " ")
	}
}

// usualNoShow is what noShow would be if it were not set.
func (o options) usualNoShow() time.Duration {
	o = maps.Clone(o)
	delete(o, "noshow")
	return o.noShow()
}
