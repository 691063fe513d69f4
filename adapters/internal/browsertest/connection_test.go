package browsertest

import (
	"strings"
	"testing"
	"time"
)

const offline = "#offline"

// excuseOutage allows for the socket, and for the icon, which Chromium fetches when it likes.
func (b *tab) excuseOutage() {
	b.excuse("WebSocket connection to")
	b.excuse("Failed to load resource: net::ERR_")
}

func TestReloadAndTwoTabs(t *testing.T) {
	c := newClub(t)
	ann := c.startGame(phone, "classic")
	ann.act("h8")
	c.bob.act("h9")
	ann.reload()
	ann.shows("h8 h9")

	other := ann.sibling()
	other.visit(c.network.url())
	other.tap(`#games [data-table="1"]`)
	other.act("i8")
	ann.shows("h8 h9 i8")
	ann.lacks(ownTurn)
	c.bob.act("i9")
	ann.act("j8")
	other.shows("h8 h9 i8 i9 j8")

	other.tap("#to-settings")
	other.press("Sign out everywhere")
	other.confirm()
	for _, b := range []*tab{ann, other} {
		b.reads("#notice", "You are not signed in")
	}
}

func TestMoveMadeOffline(t *testing.T) {
	c := newClub(t)
	ann := c.startGame(phone, "classic")
	ann.excuseOutage()
	playOffline := func(point string) {
		ann.sees(ownTurn)
		c.network.cut()
		ann.reads(offline, "Offline")
		ann.tap(cell(point))
		ann.sees(cell(point) + "[data-stone]")
	}

	playOffline("h8")
	c.network.connect(c.program.address)
	ann.reads(status, "Waiting for Bob")
	ann.lacks(offline)
	c.bob.act("h9")
	ann.shows("h8 h9")

	// It is her turn again when the page comes back, but in a position that she has not seen.
	playOffline("a1")
	c.ann.act("i8")
	c.bob.act("i9")
	c.channelShows("i9")
	c.network.connect(c.program.address)
	ann.shows("h8 h9 i8 i9")
	ann.act("j8")
	ann.shows("h8 h9 i8 i9 j8")
	ann.hasSent("h8", 1)
	ann.hasSent("a1", 0)
}

func TestSocketThatDiesSilently(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		bothWays bool
		sendings int
	}{"the move is lost": {true, 2}, "its answer is lost": {false, 1}} {
		t.Run(name, func(t *testing.T) {
			c := newClub(t)
			ann := c.startGame(phone, "classic")
			ann.excuseOutage()
			c.network.silence(test.bothWays)
			ann.act("h8")
			c.bob.act("h9")
			ann.shows("h8 h9")
			ann.hasSent("h8", test.sendings)
			if refusal := ann.text("#toast"); refusal != "" {
				t.Errorf("the page complains: %s", refusal)
			}
		})
	}
}

func TestBotKilledInMidGame(t *testing.T) {
	c := newClub(t)
	ann, bob := c.startGame(phone, "classic"), c.bob.open(desktop)
	ann.act("h8")
	bob.act("h9")
	ann.act("i8")
	bob.sees(ownTurn)

	c.kill()
	for _, b := range []*tab{ann, bob} {
		b.excuseOutage()
		b.sees(offline)
	}
	bob.tap(cell("i9"))
	c.start()
	wholeGame{turns: "j8, a1, k8, a3, l8", moves: afterOpening, line: 5}.play(ann, bob)
	ann.lacks(offline)
	c.channelShows("Winner: Ann")
}

func TestImpatientTapsDoNotHideADeadSocket(t *testing.T) {
	c := newClub(t)
	ann := c.startGame(phone, "classic")
	ann.excuseOutage()
	at := ann.find("button", "Good luck")
	c.network.silence(true)
	pace := time.Tick(500 * time.Millisecond)
	await(t, "a tap to get through", func() bool {
		ann.tapAt(at)
		<-pace
		return !strings.Contains(ann.text("#choices"), "Good luck")
	})
	ann.reads("#notes", "Ann")
}
