package bot

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"xobot/bot/live"
)

func TestASignInLastsThirtyDays(t *testing.T) {
	r := liveClub(t)
	token := r.signIn("ann")
	r.steps("restart 29d23h59m")
	page := r.openTab(token).show(lobbyPlace)
	page.does("settings theme=dark")
	r.steps("+1m")
	r.wantSignedOut(token)
	page.send(live.Request{Press: &live.Press{Line: "play"}}).isClosedBy(live.ErrSignedOut)
	r.steps("  SELECT count(*) FROM tables -> 0")
}

func TestSigningOutAndForgettingEndEverySignIn(t *testing.T) {
	for name, end := range map[string]func(*reading, *tab){
		"in the chat": func(r *reading, _ *tab) { r.steps("ann in dm: /signout", "  = signed out") },
		"on the page": func(_ *reading, p *tab) { p.send(live.Request{Press: &live.Press{Line: "signout"}}) },
		"when banned": func(r *reading, p *tab) {
			r.steps("boss: /mod ban <@ann>")
			p.send(live.Request{Press: &live.Press{Line: "signout"}})
		},
		"after leaving": func(r *reading, p *tab) {
			r.steps("ann: quits")
			p.send(live.Request{Press: &live.Press{Line: "signout"}})
		},
		"by /forget": func(r *reading, _ *tab) { r.steps("ann in dm: /forget | [Yes, erase me]") },
	} {
		t.Run(name, func(t *testing.T) {
			r := liveClub(t)
			token, link := r.signIn("ann"), r.askForLink("ann")
			here, elsewhere, bob := r.openTab(token).show(lobbyPlace), r.visit("ann in far", puzzlePlace), r.visit("bob", lobbyPlace)
			end(r, here)
			here.isClosedBy(live.ErrSignedOut)
			elsewhere.isClosedBy(live.ErrSignedOut)
			r.wantSignedOut(token)
			r.wantLinkRefused(link)
			bob.does("play")
		})
	}
}

func TestAnOpenPageGoesOnAfterAccountsAreLinked(t *testing.T) {
	r := liveClub(t)
	r.steps("ann: /play <@bob> first", "bob: /join")
	pages := []*tab{r.visit("ann", atTable(1)), r.visit("anna in group", lobbyPlace)}
	r.steps("anna in group-dm: /link", "ann in dm: /link CODE")
	pages[0].plays("h8")
	if games := pages[1].look().Games; len(games) != 1 || games[0].State != "their_turn" {
		t.Errorf("her other page has the games %+v", games)
	}
	r.steps("anna in group-dm: /signout")
	for _, page := range pages {
		page.isClosedBy(live.ErrSignedOut)
	}
}

func TestAnOpenPageGoesOnAfterRoomsAreMerged(t *testing.T) {
	r := liveClub(t)
	r.steps("ann: /play first", "gus in group: /play", "boss in group: /mod ban <@troll>")
	ann, gus := r.visit("ann", lobbyPlace), r.visit("gus in group", lobbyPlace)
	gus.isRefused("join #1", "no_such_table")
	r.steps("boss in group: /mod link | [Show me the code]", "boss: /mod link CODE")
	for _, page := range []*tab{ann, gus} {
		if got := page.listed(); got != "[#2 #1]" {
			t.Errorf("%s has the tables %s", page.look().Me.Name, got)
		}
	}
	gus.does("join #1")
	ann.show(atTable(1)).plays("h8")
	gus.show(atTable(1)).sees("bh8")
}

func TestASignInFromAPrivateChatOutlastsLeavingARoom(t *testing.T) {
	r := liveClub(t)
	r.steps("ann: /top", "bob: /play")
	page := r.visit("ann in dm", atTable(1))
	page.sees("")
	r.steps("ann: quits")
	page.isKeptOut("no_such_table")
	page.show(lobbyPlace).does("play xobot first")
	r.steps("  in dm-ann")
}

func TestAPersonsOldestPagesAndSignInsGiveWay(t *testing.T) {
	r := liveClub(t)
	token := r.signIn("ann")
	var pages []*tab
	for range 9 {
		pages = append(pages, r.openTab(token))
	}
	pages[0].isClosedBy(live.ErrReplaced)
	for range 19 {
		r.signIn("ann")
	}
	r.settle()
	pages[1].isClosedBy(nil)
	r.signIn("ann")
	r.settle()
	pages[1].isClosedBy(live.ErrSignedOut)
}

func TestTheLiveBoardIsInTheMetrics(t *testing.T) {
	r := liveClub(t)
	page := r.visit("ann", lobbyPlace)
	r.visit("bob", lobbyPlace).close(false)
	r.wantLinkRefused("MADEUP")
	page.does("play", "abort #1")
	page.isRefused("forget", "only_in_chat")
	response := httptest.NewRecorder()
	r.bot.Handler().ServeHTTP(response, httptest.NewRequest(http.MethodGet, "/metrics", nil))
	for _, want := range []string{
		"open_pages 1", `sign_ins_total{outcome="ok"} 2`, `sign_ins_total{outcome="refused"} 1`,
		`page_commands_total{outcome="ok"} 2`, `page_commands_total{outcome="refused"} 1`,
	} {
		if !strings.Contains(response.Body.String(), "\nxobot_"+want+"\n") {
			t.Errorf("the metrics lack %s", want)
		}
	}
}
