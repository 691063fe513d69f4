package tournament

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/when"
)

// timeInName is a start that was typed without "start=", and so has come as part of a name.
type timeInName struct {
	// name is what is left without the start, and may be empty.
	name, start string
	hasHour     bool
	// sure is set if it ends the name and can be nothing else.
	sure bool
	// shorter is the other reading, if the start's first words may be the name's last.
	shorter *timeInName
}

var leadIn = regexp.MustCompile(`[ ,:(–—-]*(?: start(?:s|ing)?[ :]*)?$`)

// findStart gives the zero value for a name that has nothing like a start in it.
func findStart(name string) timeInName {
	m, found := when.Find(name)
	if !found {
		return timeInName{}
	}
	whole := cutOut(m)
	isSetApart := strings.TrimSpace(leadIn.FindString(m.Before)) != ""
	if shorter, inDoubt := m.Shorter(); inDoubt && !isSetApart {
		whole.sure = false
		if shorter.HasHour {
			whole.shorter = new(cutOut(shorter))
		}
	}
	return whole
}

func cutOut(m when.Mention) timeInName {
	start, after := m.Time, strings.TrimSpace(m.After)
	if _, zone := cutZone(start + " " + after); zone == after {
		start, after = strings.TrimSpace(start+" "+zone), ""
	}
	rest := strings.TrimSpace(leadIn.ReplaceAllString(m.Before, "") + " " + strings.TrimLeft(after, ",:)–—- "))
	return timeInName{name: rest, start: start, hasHour: m.HasHour, sure: m.Sure && after == "" && rest != ""}
}

// askIfStart says that a part of the name has not been taken for the start, and how to have it taken.
func (t *tournament) askIfStart(c *command.Call, found timeInName) error {
	if !found.hasHour {
		return c.Answer(command.Private, c.Text("event.day_in_name", text.Name("start", found.start), text.Word("number", t.number()),
			text.Name("name", cmp.Or(found.name, t.name))))
	}
	line := "retime " + t.number()
	buttons := []chat.Button{command.Styled(chat.Primary, c.Button("button.is_start", line)), c.Dismiss("button.is_name")}
	if found.shorter != nil {
		buttons = append(buttons, c.Button("button.only_start", line+" shorter", text.Name("start", found.shorter.start)))
	}
	return c.Answer(command.Private, c.Text("event.time_in_name", text.Name("start", found.start)), command.Rows(buttons, 2)...)
}

// moveStartOutOfName is the answer to askIfStart. A button has no room for the name, so the start is looked for again.
func moveStartOutOfName(c *command.Call, t *tournament) error {
	found := findStart(t.name)
	if c.Arg("reading") != "" {
		found = *cmp.Or(found.shorter, &timeInName{})
	}
	if t.state != open || !found.hasHour {
		return c.Refuse("stale_button")
	}
	chosen := t.options.chosen()
	name := chosen.cutFrom(c, found.name)
	return t.configure(c, "event_set", name, found.start, chosen)
}

// orSchedule gives the handler of a command whose param takes part of a tournament's name. If that has a time in it which no
// tournament's name has, as in "/tournament start tomorrow 19:00", the call sets the start instead.
func orSchedule(param string, usual command.Handler) command.Handler {
	return func(c *command.Call) error {
		typed := text.Tidy(c.Arg(param), 2*nameLength)
		found := findStart(typed)
		isCalledSo := func(t *tournament) bool { return t.isCalled(typed) }
		if found.start == "" || c.Arg("start") != "" ||
			slices.ContainsFunc(append(underWay(c.Scope, c.Room), recent(c)...), isCalledSo) {
			return usual(c)
		}
		t, err := choose(c, found.name, isOpen)
		switch {
		case err != nil:
			return err
		case t.state != open:
			return c.Refuse("event_has_begun", t.nameArg())
		case param == "name":
			return t.configure(c, "event_set", "", found.start, nil)
		default:
			return t.configure(c, "event_set", c.Arg("name"), found.start, nil)
		}
	}
}
