package bot

import (
	"fmt"
	"strings"
	"testing"

	"xobot/bot/chat"
	"xobot/bot/internal/text"
)

// playForEvidence has two people play a short rated game, which the first resigns.
func (r *reading) playForEvidence(where, first, second, clock string) {
	r.steps(
		fmt.Sprintf("%s in %s: /play <@%s> first %s", first, where, second, clock), fmt.Sprintf("%s in %s: /join", second, where),
		fmt.Sprintf("%s, %s in %s: h8 | i9 | j6 | g9 | h9 | h7 | i8 | g8 | g7 | f6 | /resign", first, second, where))
}

func TestEvidenceNeverReachesAGroup(t *testing.T) {
	t.Parallel()
	r := &reading{club: newClub(t, nil)}
	group := r.stages["group"]
	group.abilities.Unmetered, group.abilities.StartLink = false, "https://t.example/bot?start="
	r.playForEvidence("group", "max", "bob", "5+3")
	r.steps(
		"boss in group: /mod evidence <@max>", "  ! no_private_chat", "  buttons Open the private chat",
		"anon in group: /mod evidence <@max>", "  ! anonymous", "  = Ask again as yourself",
		"boss in group-dm: /start",
		"boss in group: /mod evidence <@max>", "  to group-dm-boss Evidence: max", "  to group to your private chat",
		// The second look needs no engine, and the third finds no game.
		"boss in group: /mod evidence <@max>", "  to group-dm-boss Evidence: max",
		"boss in group: /mod evidence <@cat>", "  to group-dm-boss cat has no finished",
	)
	for _, p := range r.allPosts() {
		for _, secret := range []string{"Evidence", "Comparing", "has no finished"} {
			if p.in != "group-dm-boss" && strings.Contains(p.Text.String(), secret) {
				t.Errorf("%s was shown %s", p.in, p.Text)
			}
		}
	}
}

// A button stands for a slash command here, as the only event that the guild answers privately.
func TestEvidenceIsAnsweredInPlaceWhereThatIsPrivate(t *testing.T) {
	t.Parallel()
	r := &reading{club: newClub(t, nil)}
	r.stages["guild"].abilities.Unmetered = false
	r.playForEvidence("main", "max", "bob", "5+3")
	r.steps("boss: /mod evidence <@max>", "  ! no_private_chat")
	r.pressing("boss", "mod evidence @max", "  = Evidence: max", "  privately", "  not Comparing")
	r.steps("boss in dm: /help", "boss: /mod evidence <@max>", "  to dm-boss Evidence: max")
}

func TestTheLongestEvidenceKeepsItsLimits(t *testing.T) {
	t.Parallel()
	r := &reading{club: newClub(t, nil)}
	long := func(letter string) string { return strings.Repeat(letter, text.NameLength) }
	for _, clock := range []string{"180+180", "14d"} {
		for _, other := range []string{"a", "b", "c"} {
			r.playForEvidence("main", long("m"), long(other), clock)
			r.playForEvidence("main", long(other), "dan", clock)
		}
	}
	r.steps("boss: /mod evidence <@"+long("m")+">", "  = Score against "+long("c"), "  = 33%, 6 games",
		"  = short ones too: 6",
		"UPDATE engine_matches SET choices = 9, matches = 5")
	for _, language := range text.Languages() {
		r.steps("boss: /language "+string(language), "boss: /mod evidence <@"+long("m")+">")
		report := r.fresh[len(r.fresh)-1].Text.String()
		// The rest is for two more warnings, longer numbers and a room's long name.
		const spare = 200
		if !strings.HasSuffix(report, text.In(language).Text("evidence.limits").String()) || text.Length(report) > chat.MaxText-spare {
			t.Errorf("the report has %d characters:\n%s", text.Length(report), report)
		}
	}
}
