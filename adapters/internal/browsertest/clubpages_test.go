package browsertest

import (
	"fmt"
	"regexp"
	"testing"
)

var smallPhone = device{"small phone", 320, 568, true}

// publish turns the Discord server's pages on, and gives their address.
func (c *club) publish() (address string) {
	c.t.Helper()
	c.ann.command("mod set pages=on")
	c.channelShows("/settings pages=off")
	for _, m := range c.channel.Messages() {
		if slug := regexp.MustCompile(`club/\w+`).FindString(m.Text); slug != "" {
			address = c.network.url() + slug
		}
	}
	return address
}

// startEvent has Ann, Bob and two with awkward names play a tournament.
func (c *club) startEvent(options string) []member {
	c.t.Helper()
	players := []member{c.ann, c.bob, c.member("<img src=x> Maximiliana Wolfesch"), c.member("김민준 محمد")}
	c.ann.command("tournament create Cup game=classic " + options)
	for _, player := range players {
		player.command("tournament join")
	}
	c.ann.command("tournament start")
	c.channelShows("round 1 of")
	return players
}

// fitsItsWidth checks that only a table's or bracket's own box scrolls sideways.
func (b *tab) fitsItsWidth(what string) {
	b.t.Helper()
	if width := evaluate[int64](b, `document.documentElement.scrollWidth`); width > b.device.width {
		b.t.Errorf("%s is %d px wide on a %s", what, width, b.device.name)
	}
}

func TestClubPagesFitAPhoneAndAreAccessible(t *testing.T) {
	axe, c := readAxe(t), newClub(t)
	front := c.publish()
	c.ann.command("play first")
	c.bob.command("join")
	c.ann.act("h8")
	c.bob.command("resign")
	c.startEvent("format=doubleknockout")
	c.ann.command("season create Spring")
	c.ann.command("season add T1")
	c.channelShows("Added to the season")
	visitor := newTab(t, "a visitor", smallPhone)
	for path, shown := range map[string]string{
		"": ".items", "/rankings?language=ru": "tbody tr", "/players/3": ".graph", "/events": ".items", "/events/1": ".bracket",
		"/events/1/standings": "tbody tr", "/events/1/games": ".diagram", "/seasons/1": ".items", "/games": ".diagram",
		"/games/1": `[data-point="h8"][data-stone]`,
	} {
		visitor.visit(front + path)
		visitor.sees(shown)
		visitor.lacks("main img")
		visitor.fitsItsWidth(path)
		visitor.audit(axe, "the club page "+path)
	}
}

func TestAnEventsPageUpdatesWhereItsReaderIs(t *testing.T) {
	axe, c := readAxe(t), newClub(t)
	front := c.publish()
	players := c.startEvent("format=swiss rounds=2")
	visitor := newTab(t, "a visitor", smallPhone)
	visitor.visit(front)
	visitor.tap(".items a")
	visitor.reads("tbody", players[2].Name)
	visitor.reads("tbody", players[3].Name)

	const place = `[scrollY, all(".box")[0].scrollLeft, all("tbody th")[0].getBoundingClientRect().left,
		document.activeElement.className]`
	nameLeft := evaluate[float64](visitor, `all("tbody th")[0].getBoundingClientRect().left`)
	evaluate[bool](visitor, `(all(".box")[0].focus(), all(".box")[0].scrollLeft = 60, scrollTo(0, 70), true)`)
	want := fmt.Sprintf("70,60,%v,box", nameLeft)
	visitor.await(`String(`+place+`) === ¤`, want)
	c.ann.command("resign")
	visitor.reads("td.main", "1")
	if got := evaluate[string](visitor, `String(`+place+`)`); got != want {
		t.Errorf("after an update the reader is at %s, want %s", got, want)
	}

	c.bob.command("settings pages=off")
	visitor.await(`text("tbody").includes("Anonymous") && !document.documentElement.outerHTML.includes("Bob")`)
	visitor.tapAt(visitor.find("nav a", "Crosstable"))
	visitor.sees("td.won a")
	visitor.fitsItsWidth("the crosstable")
	visitor.audit(axe, "the crosstable")

	visitor.excuse("404")
	c.ann.command("mod set pages=off")
	visitor.reads("h1", "no such page")
	visitor.lacks("table")
}

func TestAGameOnAClubPageIsSteppedThroughWhileItGoesOn(t *testing.T) {
	c := newClub(t)
	front := c.publish()
	c.ann.command("play first")
	c.bob.command("join")
	c.ann.act("h8")
	c.bob.act("h9")
	c.channelShows("h9")
	visitor := newTab(t, "a visitor", phone)
	visitor.visit(front + "/games")
	visitor.tap(".pairing.live > a")
	visitor.reads("#step", "2 / 2")
	visitor.press("Previous move")
	visitor.lacks(cell("h9") + "[data-stone]")

	c.ann.act("i8")
	visitor.reads("#step", "1 / 3")
	visitor.press("To the last move")
	visitor.sees(cell("i8") + `[data-stone="black"]`)
	c.bob.command("resign")
	visitor.reads(".pairing", "Bob resigned")
	visitor.lacks("[data-updates]")
}
