package browsertest

import (
	"os"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

// audit runs axe-core on what the tab shows, light and dark.
func (b *tab) audit(axe []byte, what string) {
	b.t.Helper()
	if !evaluate[bool](b, `"axe" in window`) {
		b.do(chromedp.Evaluate[chromedp.Void](string(axe)))
	}
	for _, theme := range []string{"light", "dark"} {
		features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: theme}}
		call(b, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features})
		// A club page without a board follows the device by its style sheet alone.
		b.await(`(document.documentElement.dataset.theme === ¤ || all("footer").length > 0 && !all("#board").length) &&
			!document.getAnimations().some((a) => a.playState === "running" && Number.isFinite(a.effect.getComputedTiming().endTime))`,
			theme)
		findings := evaluate[[]string](b, `axe.run({resultTypes: ["violations"], preload: false})
			.then(({violations}) => violations.filter(({impact}) => impact === "serious" || impact === "critical")
			.flatMap(({id, nodes}) => nodes.slice(0, 3).map((node) => id + " at " + node.target + ": " + node.failureSummary)))`)
		for _, finding := range findings {
			b.t.Errorf("%s, %s: %s", what, theme, finding)
		}
	}
}

func readAxe(t *testing.T) []byte {
	t.Helper()
	axe, err := os.ReadFile("../../web/node_modules/axe-core/axe.min.js")
	need(t, `axe-core ("npm ci" in adapters/web installs it)`, err)
	return axe
}

func TestAccessibilityOfAGame(t *testing.T) {
	axe, c := readAxe(t), newClub(t)
	ann := c.startGame(phone, soosyrv8.terms+" friendly 5+3")
	ann.act("h8")
	ann.tap(cell("a1"))
	ann.sees("#toast")
	ann.audit(axe, "an opening with a refusal")

	ann.press("Rules")
	ann.sees("#dialog")
	ann.audit(axe, "a reply")
	ann.press("Close")
	ann.press("Offer draw")
	ann.sees("#dialog")
	ann.audit(axe, "a question")
	ann.press("Cancel")
	ann.say("hello")
	ann.audit(axe, "the talk")

	bob := c.bob.open(desktop)
	ann.tap("#close-talk")
	wholeGame{turns: "h9 i8, white i9 2, black c3 j8, j8 a1, k8, a3, l8", moves: afterOpening, line: 5}.play(ann, bob)
	bob.say("well played")
	bob.audit(axe, "a finished game on a desktop")
}

func TestAccessibilityOfTheRoom(t *testing.T) {
	axe, c := readAxe(t), newClub(t)
	c.bob.command("play classic " + c.ann.Mention())
	c.member("Cat").command("play renju")
	ann := c.ann.open(phone)
	ann.reads(status, "Bob challenges you")
	ann.audit(axe, "a challenge")
	ann.tap("#to-lobby")
	ann.reads("#lists", "Cat")
	ann.audit(axe, "the lobby")
	ann.tap("#to-settings")
	ann.sees("#settings")
	ann.audit(axe, "the settings")
	ann.press("Close")
	ann.press("Puzzles")
	ann.sees(ownTurn)
	ann.audit(axe, "a puzzle")

	ann.visit(c.network.url() + "?table=99")
	ann.sees("#notice button")
	ann.excuseOutage()
	c.network.cut()
	ann.sees(offline)
	ann.audit(axe, "a refused table, offline")
	c.network.connect(c.program.address)
	c.ann.command("signout")
	ann.reads("#notice", "You are not signed in")
	ann.audit(axe, "signed out")
}
