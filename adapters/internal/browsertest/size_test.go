package browsertest

import (
	"encoding/json"
	"testing"

	"github.com/chromedp/cdproto/emulation"

	"xobot/bot"
)

// largestLanguage gives the one in which the page's words take the most bytes.
func largestLanguage(t *testing.T) (largest string) {
	t.Helper()
	var words struct{ Languages []struct{ Code string } }
	must(t, json.Unmarshal(bot.PageWords("en"), &words))
	largest = "en"
	for _, language := range words.Languages {
		if len(bot.PageWords(language.Code)) > len(bot.PageWords(largest)) {
			largest = language.Code
		}
	}
	return largest
}

func TestFirstLoadIsSmall(t *testing.T) {
	const most = 60_000
	c, language := newClub(t), largestLanguage(t)
	c.ann.command("settings language=" + language)
	c.ann.command("play xobot first")
	ann := newTab(t, "Ann", phone)
	call(ann, emulation.SetUserAgentOverride, emulation.SetUserAgentOverrideParams{UserAgent: "Chromium", AcceptLanguage: language})
	ann.visit(c.ann.link())
	ann.sees(`html[lang="` + language + `"] ` + ownTurn)

	// The page has a count of its own, which leaves out the headers. It shows that no response is missing from Chromium's.
	bodies := evaluate[int](ann, `performance.getEntries().reduce((sum, entry) => sum + (entry.encodedBodySize ?? 0), 0)`)
	ann.mu.Lock()
	defer ann.mu.Unlock()
	t.Logf("in %s the first load is %d bytes, of which %d are bodies", language, ann.transferred, bodies)
	if bodies == 0 || ann.transferred < bodies || ann.transferred >= most {
		t.Errorf("%d bytes with headers and %d without, want fewer than %d", ann.transferred, bodies, most)
	}
}
