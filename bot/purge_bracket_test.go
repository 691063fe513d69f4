package bot

import (
	"regexp"
	"strings"
	"testing"
)

func TestABracketDoesNotCrownACheat(t *testing.T) {
	t.Parallel()
	markedOnPage := regexp.MustCompile(`class="side winner"><a[^>]*>(?:<bdi>)?ann`)
	for format, rounds := range map[string][]string{
		"knockout": {"cat bob", "vip"}, "doubleknockout": {"cat bob", "vip cat", "bob", "vip"},
	} {
		t.Run(format, func(t *testing.T) {
			t.Parallel()
			c := newPublicClub(t)
			c.startEvent("Cup games=1 format=" + format)
			for _, losers := range rounds {
				for loser := range strings.FieldsSeq(losers) {
					c.steps(loser + ": /resign")
				}
				c.steps("+61s")
			}
			winsMarked := func() int {
				page, _ := c.get("events/1")
				return len(markedOnPage.FindAllString(page, -1))
			}
			before := winsMarked()
			c.steps("boss: /tournament standings T1", "  = * [2] ann", "  not paired again",
				"boss: /mod purge <@ann> | /mod confirm", "+1m", "boss: /tournament standings T1",
				"  = * [1]", "  not * [2]", "  = · disqualified", "  = not paired again")
			c.expectOn("events/1", "not disqualified", "is not paired again")
			if after := winsMarked(); after != before-1 {
				t.Errorf("the page marks %d of the cheat's wins, and %d before: want all but the final", after, before)
			}
			c.steps("boss: /mod unpurge <@ann> | /mod confirm", "+1m", "boss: /tournament standings T1",
				"  = * [2] ann", "  not disqualified")
		})
	}
}
