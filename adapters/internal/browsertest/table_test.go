package browsertest

import "testing"

func TestClocksTick(t *testing.T) {
	c := newClub(t)
	ann := c.startGame(phone, "classic 5+3")
	ann.act("h8")
	c.bob.act("h9")
	const own, theirs = "#bottom-player .clock", "#top-player .clock"
	ann.sees(own + "[data-running]")
	stopped := ann.text(theirs)
	// Nothing that the bot sends can be what changes it.
	ann.excuseOutage()
	c.network.cut()
	ann.sees(offline)
	ann.await(`text(¤) < ¤`, own, ann.text(own))
	if now := ann.text(theirs); now != stopped {
		t.Errorf("the opponent's clock has gone from %s to %s", stopped, now)
	}
}

func TestSteppingBack(t *testing.T) {
	c := newClub(t)
	ann := c.startGame(phone, "classic")
	ann.act("h8")
	c.bob.act("h9")
	ann.shows("h8 h9")
	ann.press("Previous move")
	ann.shows("h8")
	ann.reads(status, "Move 1 of 2")
	ann.press("Previous move")
	ann.shows("")
	ann.press("Next move")
	ann.shows("h8")

	// The tap that comes back plays nothing.
	ann.tap(cell("c3"))
	ann.shows("h8 h9")
	ann.act("i8")
	ann.press("Previous move")
	ann.shows("h8 h9")
	c.bob.act("i9")
	ann.shows("h8 h9 i8 i9")
}

func TestNewsLeavesTheListOfMovesWhereItIsScrolled(t *testing.T) {
	c := newClub(t)
	ann := c.startGame(desktop, "classic")
	// With room for two rows, a short game needs scrolling.
	evaluate[string](ann, `all("#moves")[0].style.maxHeight = "60px"`)
	for _, column := range []string{"a", "c", "e", "g", "i"} {
		ann.act(column + "1")
		c.bob.act(column + "3")
	}
	ann.reads("#moves [aria-current]", "i3")
	ann.await(showsItsCurrentEntry("#moves") + ` && all("#moves")[0].scrollTop > 0`)
	evaluate[float64](ann, `all("#moves")[0].scrollTop = 0`)
	c.bob.command("draw")
	ann.reads("#choices", "Accept draw")
	if top := evaluate[float64](ann, `all("#moves")[0].scrollTop`); top != 0 {
		t.Errorf("the list has been scrolled to %v", top)
	}
}

func TestRequestsAndRematch(t *testing.T) {
	c := newClub(t)
	ann, bob := c.startGame(phone, "classic friendly undo"), c.bob.open(desktop)
	ann.press("Good luck")
	bob.reads("#notes", "Ann")
	ann.lacks(`#choices [data-line^="courtesy"]`)
	ann.act("h8")
	bob.act("h9")
	ann.act("a1")
	ann.press("Undo")
	bob.press("Allow undo")
	ann.shows("h8 h9")
	bob.shows("h8 h9")

	ann.press("Hint")
	ann.sees("#board [data-mark]")
	ann.act("i8")
	ann.press("Offer draw")
	ann.confirm()
	bob.press("Accept draw")
	ann.reads(status, "A draw, by agreement")

	ann.press("Rematch")
	bob.reads("#notes", "Ann offers a rematch")
	bob.press("Accept")
	bob.act("g7")
	ann.act("g8")
	bob.shows("g7 g8")
	ann.press("Resign")
	ann.press("Cancel")
	bob.act("g6")
	ann.shows("g7 g8 g6")
	ann.resign()
	bob.reads(status, "Winner: Bob, as Ann resigned")
}

func TestMarkupStaysText(t *testing.T) {
	c := newClub(t)
	const name, remark = `<img src=x><b>Eve</b>`, `<script>alert(1)</script><i>&amp;</i> *x*`
	eve := c.member("Eve")
	eve.SetNick(name)
	eve.command("play first classic")
	ann, page := c.ann.open(desktop), eve.open(phone)
	check := func(b *tab, selector, text string) {
		t.Helper()
		b.reads(selector, text)
		if n := evaluate[int](b, `document.querySelectorAll("body :is(img[src=x], b, i, script)").length`); n > 0 {
			t.Errorf("%s: %d elements were made of a text", b.name, n)
		}
	}
	check(ann, "#lists", name)
	ann.press("Join")
	check(ann, "#top-player", name)
	check(ann, status, name)
	page.sees(ownTurn)
	page.say(remark)
	check(ann, "#remarks", name+" "+remark)

	// A phone that has the talk closed shows a remark over the game.
	page.tap("#close-talk")
	ann.say(remark)
	check(page, "#toast", "Ann: "+remark)
	ann.tap("#to-lobby")
	check(ann, "#games", name)
}
