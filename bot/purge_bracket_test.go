package bot

import (
	"strings"
	"testing"

	"xobot/bot/chat"
)

func TestABracketDoesNotCrownACheat(t *testing.T) {
	for format, games := range map[string]int{"knockout": 1, "doubleknockout": 2} {
		t.Run(format, func(t *testing.T) {
			l := newLeague(t)
			l.stages["guild"].abilities.Pictures = chat.PlainDrawing
			r := &reading{club: l.club}
			r.steps("boss: /tournament create Cup games=1 game=classic format="+format,
				"max, ann: /tournament join | /tournament join", "boss: /tournament start")
			for range games {
				r.steps("ann: /resign", "+5m")
			}
			shows := func(crowned string, purged bool) {
				t.Helper()
				said := l.hear(func() { l.say("boss", "/tournament standings T1") })
				l.expect(said, crowned)
				if strings.Count(said, "* [") != 1 || strings.Contains(said, "· disqualified") != purged ||
					strings.Contains(said, "not paired again") != purged {
					t.Errorf("purged is %v, but the standings are:\n%s", purged, said)
				}
			}
			shows("* [1] max", false)
			l.carryOut("/mod purge <@max>")
			shows("* [2] ann", true)
			l.carryOut("/mod unpurge <@max>")
			shows("* [1] max", false)
		})
	}
}
