package browsertest

import (
	"testing"

	"github.com/chromedp/chromedp/kb"
)

const crosshair = "#board .crosshair"

func TestAimingByTouch(t *testing.T) {
	c := newClub(t)
	ann := c.startGame(phone, "classic")
	at := func(point string) spot { return ann.find(cell(point), "") }

	ann.touch(at("c3"))
	ann.reads(crosshair, "c3")
	ann.slide(spot{at("c3").X, float64(phone.height) - 5})
	ann.lacks(crosshair)
	ann.lift()

	ann.touch(at("g7"))
	ann.reads(crosshair, "g7")
	ann.slide(at("h8"))
	ann.reads(crosshair, "h8")
	ann.shows("")
	ann.changes(status, ann.lift)
	ann.lacks(crosshair)
	ann.shows("h8")

	// A finger that came down before the opponent's move plays nothing after it.
	ann.touch(at("d4"))
	c.bob.act("h9")
	ann.sees(ownTurn)
	ann.lift()
	ann.act("i8")
	ann.shows("h8 h9 i8")
}

func TestConfirmSetting(t *testing.T) {
	c := newClub(t)
	ann := c.startGame(phone, "classic")
	ann.set("confirm", "on")
	ann.tap(cell("c3"))
	ann.sees(cell("c3") + "[data-tentative]")
	ann.press("Cancel")
	ann.lacks("[data-tentative]")
	ann.tap(cell("d4"))
	ann.tap(cell("h8"))
	ann.changes(status, func() { ann.press("Play h8") })
	c.bob.act("h9")

	ann.sees(ownTurn)
	ann.tap(cell("i8"))
	ann.sees(cell("i8") + "[data-tentative]")
	ann.act("i8")
	ann.shows("h8 h9 i8")
}

func TestRefusedFoulIsTakenBack(t *testing.T) {
	c := newClub(t)
	ann := c.startGame(phone, renju.terms+" fouls=refuse")
	takeTurns("h8 a1 i8, white a3, j9, a5, j10, a7", ann, c.bob)
	const moves = "h8 a1 i8 a3 j9 a5 j10 a7"
	ann.sees(ownTurn)
	// The stone is drawn before the bot has heard of it.
	ann.excuseOutage()
	c.network.cut()
	ann.tap(cell("j8"))
	ann.shows(moves + " j8")
	c.network.connect(c.program.address)

	ann.await(`/3.3|double three/i.test(text("#toast")) && all("#board .foul").length === 2`)
	ann.shows(moves)
	ann.act("o1")
	ann.shows(moves + " o1")
}

func TestKeyboard(t *testing.T) {
	c := newClub(t)
	ann := c.startGame(desktop, "classic")
	for tabs := 0; !evaluate[bool](ann, `"point" in document.activeElement.dataset`); tabs++ {
		if tabs == 10 {
			t.Fatal("Tab does not reach the board")
		}
		ann.keys(kb.Tab)
	}
	ann.changes(status, func() { ann.keys(kb.ArrowUp + kb.ArrowLeft + kb.Enter) })
	c.bob.act("h8")
	ann.reads("#announcer", "h8")
	ann.sees(cell("h8") + `[aria-label="h8, White, last move"]`)
	ann.changes(status, func() { ann.keys("c12 ") })
	ann.shows("g9 h8 c12")
	ann.keys(kb.PageUp)
	ann.shows("g9 h8")
}
