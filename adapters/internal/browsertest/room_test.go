package browsertest

import (
	"strings"
	"testing"
)

func TestWatching(t *testing.T) {
	c := newClub(t)
	cat := c.member("Cat").open(phone)
	c.ann.command("play first classic")
	c.bob.command("join")
	c.ann.act("h8")
	cat.press("Watch")
	cat.shows("h8")
	cat.tap(cell("c3"))
	c.bob.act("h9")
	cat.shows("h8 h9")
	cat.hasSent("c3", 0)
	cat.lacks("#tools button")

	c.ann.command("lock")
	dan := c.member("Dan").open(desktop)
	dan.visit(c.network.url() + "?table=1")
	dan.reads("#notice", "locked")
	dan.lacks("#board")
}

func TestSwitchBetweenGames(t *testing.T) {
	c := newClub(t)
	ann, cat := c.startGame(phone, "classic"), c.member("Cat")
	ann.act("h8")
	cat.command("play first classic " + c.ann.Mention())
	const first, second = `#games [data-table="1"]`, `#games [data-table="2"]`
	ann.reads(second, "challenges you")
	ann.tap(second)
	ann.press("Accept")
	ann.reads(second, "their turn")
	cat.act("c3")
	ann.act("d4")
	ann.reads(first, "their turn")

	c.bob.act("h9")
	ann.reads(first+"[data-needs-viewer]", "your turn")
	ann.shows("c3 d4")
	ann.tap(first)
	ann.shows("h8 h9")
	evaluate[bool](ann, `history.back() ?? true`)
	ann.shows("c3 d4")

	c.bob.command("resign")
	ann.reads(first, "has ended")
	ann.tap(first)
	ann.reads(status, "Bob resigned")
}

func TestAButtonThatTakesAnothersPlaceGetsNoTapMeantForThat(t *testing.T) {
	c := newClub(t)
	ann := c.startGame(phone, "classic")
	ann.find("button", "Good luck")
	// The observer sees the new button before any timer can run.
	evaluate[bool](ann, `new MutationObserver(() => {
		const accept = document.querySelector('#choices [data-line^="grant"]');
		if (accept) window.cameDisabled ??= accept.disabled;
	}).observe(document.body, {subtree: true, childList: true}) ?? true`)
	c.bob.command("draw")
	ann.await(`window.cameDisabled === true`)
	ann.press("Accept draw")
	ann.reads(status, "A draw")
}

func TestPuzzle(t *testing.T) {
	c := newClub(t)
	ann := c.ann.open(phone)
	ann.press("Puzzles")
	const said = status + ", #notes"
	for {
		ann.sees(ownTurn + ", #status[data-ending]")
		switch point := evaluate[string](ann, `all("#board [data-mark]")[0]?.dataset.point ?? ""`); {
		case ann.text("#status[data-ending]") != "":
			ann.sees(`#status[data-ending="won"]`)
			ann.changes("#title", func() { ann.press("Next puzzle") })
			ann.sees(ownTurn)
			return
		case point == "":
			ann.changes(said, func() { ann.press("Hint") })
		default:
			ann.changes(said, func() { ann.tap(cell(point)) })
		}
	}
}

func TestTournamentGamesOpenByThemselves(t *testing.T) {
	c := newClub(t)
	ann := c.ann.open(phone)
	c.ann.command("tournament create Cup format=roundrobin game=classic games=2 checkin=off")
	c.ann.command("tournament join")
	c.bob.command("tournament join")
	c.ann.command("tournament start")
	ann.reads("#top-player", "Bob")
	ann.await(`location.search === "?table=1"`)
	c.bob.command("resign")
	ann.await(`location.search === "?table=2"`)
	ann.reads("#title", "#2")
	ann.reads("#toast", "Winner: Ann")
}

func TestLanguageChange(t *testing.T) {
	c := newClub(t)
	ann := c.startGame(phone, "classic")
	ann.set("language", "cs")
	inCzech := func() {
		t.Helper()
		ann.sees(`html[lang="cs"]`)
		// The first of these the bot words, and the second the page.
		ann.sees(`#tools button:not([aria-label="Abort"])[data-line^="abort"]`)
		ann.await(`all("#bottom-player .stone")[0].ariaLabel.toLowerCase().startsWith("čern")`)
	}
	inCzech()
	ann.reload()
	inCzech()
}

func TestLinkWorksOnce(t *testing.T) {
	c := newClub(t)
	link := c.ann.link()
	ann, stranger := newTab(t, "Ann", phone), newTab(t, "a stranger", desktop)
	ann.visit(link)
	ann.sees("#lobby")
	if address := evaluate[string](ann, "location.href"); strings.Contains(address, "link=") {
		t.Errorf("the token is still in the address: %s", address)
	}
	const refused = "status of 403"
	stranger.excuse(refused)
	stranger.visit(link)
	stranger.reads("#notice", "That link has been used")
	stranger.reload()
	stranger.reads("#notice", "You are not signed in")

	again := ann.sibling()
	again.excuse(refused)
	again.visit(link)
	again.reads("#toast", "you are still signed in")
	again.sees("#lobby")
}
