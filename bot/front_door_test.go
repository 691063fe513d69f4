package bot

import (
	"slices"
	"strings"
	"testing"
	"unicode"

	"golang.org/x/text/width"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/list"
	"xobot/bot/internal/text"
)

// phoneColumns is about what a phone shows across a row of buttons, which share it equally.
const phoneColumns = 36

func columnsOf(label string) (columns int) {
	for _, r := range label {
		switch kind := width.LookupRune(r).Kind(); {
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			columns += 2
		case !unicode.Is(unicode.Mn, r):
			columns++
		}
	}
	return columns
}

// walk presses, from some commands on, every button of theirs that leads to one of them, and gives each answer by its line.
func (c *club) walk(names ...string) map[string]post {
	s, in := c.place("dm", "ann")
	pages := map[string]post{}
	for waiting := slices.Clone(names); len(waiting) > 0; waiting = waiting[1:] {
		line := command.ParsePress(waiting[0]).Line
		name, _, _ := strings.Cut(line, " ")
		if _, seen := pages[line]; seen || !slices.Contains(names, name) || strings.HasPrefix(line, "settings language=") {
			continue
		}
		event, before := c.event(in, "ann"), len(s.since(0))
		event.Press, event.Answering = line, chat.FullAnswer
		c.submit(s, event)
		pages[line] = s.since(before)[0]
		waiting = append(waiting, list.Map(controlsOf(pages[line].Message), func(b chat.Button) string { return b.Data })...)
	}
	return pages
}

func TestANewcomersPagesFitAPhoneInEveryLanguage(t *testing.T) {
	for _, language := range text.Languages() {
		t.Run(string(language), func(t *testing.T) {
			t.Parallel()
			c := newClub(t, nil)
			c.locale = string(language)
			pages := c.walk("start", "help", "rules", "settings")
			var said strings.Builder
			for line, p := range pages {
				said.WriteString(p.Text.String() + "\n")
				if p.Code != "" || p.Text[len(p.Text)-1].Value == "…" {
					t.Errorf("%q is refused or cut short: %s", line, p.Text)
				}
				for _, row := range p.Buttons {
					for _, button := range row {
						if columnsOf(button.Label) > phoneColumns/len(row) {
							t.Errorf("%q has no room for %q in a row of %d", line, button.Label, len(row))
						}
					}
				}
			}
			for _, one := range typableCommands() {
				if !strings.Contains(said.String(), one.Summary(text.In(language)).String()) {
					t.Errorf("no page lists /%s", one.Name)
				}
			}
			for _, topic := range typableCommands().Find("rules").Param("topic").Choices {
				if _, reached := pages["rules "+topic]; !reached {
					t.Errorf("no button leads to /rules %s", topic)
				}
			}
		})
	}
}

func TestTheFrontDoorHasThreeThingsAndNoTerm(t *testing.T) {
	t.Parallel()
	for line, p := range newClub(t, nil).walk("start", "help") {
		if line != "start" && line != "help" {
			continue
		}
		presses := list.Map(controlsOf(p.Message), func(b chat.Button) string { return b.Data })
		if !slices.Equal(presses[:3], []string{"play xobot", "play link", "learn"}) {
			t.Errorf("/%s leads with %q", line, presses)
		}
		for term := range strings.FieldsSeq("elo swap vcf power + rated renju") {
			if strings.Contains(strings.ToLower(wordsOf(p.Message)), term) {
				t.Errorf("/%s says %q", line, term)
			}
		}
	}
}

func TestRulesSuggestsItsTopics(t *testing.T) {
	t.Parallel()
	c := newClub(t, nil)
	s, in := c.place("", "")
	suggest := func(locale, typed string) []string {
		event := c.event(in, "ann")
		event.Locale = locale
		event.Command = &chat.Invocation{Name: "rules", Arguments: []chat.Argument{{Name: "topic", Value: typed}}}
		return list.Map(s.inbox.Suggest(t.Context(), event, "topic"), func(choice chat.Choice) string { return choice.Value })
	}
	if all := suggest("en", ""); len(all) != 25 || !slices.Contains(all, "terms") {
		t.Errorf("with nothing typed: %q", all)
	}
	for _, try := range []struct{ locale, typed, want string }{
		{"en", "Round R", "roundrobin"}, {"en", "medal", "badges"}, {"ru", "рэн", "renju"}, {"en", "zzz", ""},
	} {
		if got := strings.Join(suggest(try.locale, try.typed), " "); got != try.want {
			t.Errorf("%q suggests %q, want %q", try.typed, got, try.want)
		}
	}
}
