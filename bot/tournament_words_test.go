package bot

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"xobot/bot/chat"
	"xobot/bot/internal/gametype"
	"xobot/bot/internal/text"
)

// answers gives what a step brings in the guild.
func (c *club) answers(step func()) []post {
	s, _ := c.place("", "")
	before := len(s.since(0))
	step()
	return s.since(before)
}

func TestTheCaptionNamesWhomThePictureCannot(t *testing.T) {
	t.Parallel()
	for name, field := range map[string]struct {
		format, name string
		players      int
	}{
		"swiss":      {"swiss", "김민준", 36},
		"long names": {"swiss", strings.Repeat("五目", 14), 36},
		"knockout":   {"knockout", "さくら", 30},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c := newClub(t, nil)
			c.say("boss", "/tournament create "+strings.Repeat("Cup ", 15)+"game=classic format="+field.format)
			for i := range field.players {
				c.say(fmt.Sprint(i+1, field.name), "/join T1")
			}
			c.say("boss", "/tournament start")
			caption := c.answers(func() { c.say("boss", "/standings") })[0].Text.String()
			if text.Length(caption) > chat.MaxCaption {
				t.Errorf("the caption is %d long", text.Length(caption))
			}
			for seed := 1; seed <= min(field.players, 32); seed++ {
				begins := fmt.Sprint(seed, string([]rune(field.name)[:3]))
				if !regexp.MustCompile(fmt.Sprintf(`\[%d\] %s|\. %[2]s\S* \[%[1]d\]`, seed, begins)).MatchString(caption) {
					t.Fatalf("seed %d is not named in:\n%s", seed, caption)
				}
			}
		})
	}
}

func TestTheButtonsOfABriefingLeadToRules(t *testing.T) {
	t.Parallel()
	var terms []string
	for _, kind := range gametype.All() {
		terms = append(terms, "game="+string(kind))
	}
	for _, opening := range gametype.FreeOpenings() {
		terms = append(terms, "game=renju opening="+string(opening))
	}
	c, pressed := newClub(t, nil), 0
	for i, options := range terms {
		c.say("boss", "/tournament create Cup "+options)
		for _, answer := range c.answers(func() { c.say("ann", fmt.Sprint("/join T", i+1)) }) {
			for _, row := range answer.Buttons {
				for _, button := range row {
					if strings.HasPrefix(button.Data, "rules ") {
						pressed++
						if page := c.answers(func() { c.say("ann", "/"+button.Data) })[0]; page.Code != "" {
							t.Errorf("%s: %q is refused: %s", options, button.Data, page.Text)
						}
					}
				}
			}
		}
		c.say("boss", "/tournament cancel")
	}
	if pressed < len(terms) {
		t.Errorf("only %d buttons for %d tournaments", pressed, len(terms))
	}
}

func TestTheExampleOfANewTournamentHasAStartInEveryLanguage(t *testing.T) {
	t.Parallel()
	c := newClub(t, nil)
	for _, language := range text.Languages() {
		for _, span := range text.In(language).Text("refusal.name_the_event") {
			if span.Kind == chat.Code && strings.HasPrefix(span.Value, "/") {
				c.say("boss", span.Value)
			}
		}
	}
	if n := query[int](c, `SELECT count(*) FROM tournaments WHERE start_at > 0`); n != len(text.Languages()) {
		t.Errorf("%d of the examples set a start", n)
	}
}

func TestAPageCannotEnterATournament(t *testing.T) {
	r := liveClub(t)
	r.steps("ann: /play <@bob> first", "bob: /join", "boss: /tournament create Cup")
	r.visit("ann", atTable(1)).isRefused("join T1", "only_in_chat")
}
