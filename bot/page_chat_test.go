package bot

import (
	"strings"
	"testing"
	"time"
)

// bothOnPages begins a game in the main channel, in which Ann has Black.
func (r *reading) bothOnPages(terms string) (ann, bob *tab) {
	r.t.Helper()
	r.steps("ann: /play <@bob> first "+terms, "bob: /join")
	return r.visit("ann", atTable(1)), r.visit("bob", atTable(1))
}

// wantTimeLeft asks for the table again, as a page does in order to set its clocks.
func (p *tab) wantTimeLeft(name string, want time.Duration) {
	p.r.t.Helper()
	for _, player := range p.show(atTable(1)).look().Screen.Players {
		if player.Name == name && player.Clock.Left == want.Milliseconds() {
			return
		}
	}
	players := p.look().Screen.Players
	p.r.t.Fatalf("want %v for %s; Black has %+v, and White %+v", want, name, players[0].Clock, players[1].Clock)
}

// With a day for each move, the chat would otherwise ping at every turn.
func TestTheChatBacksOffWhileBothPlayOnPages(t *testing.T) {
	r := liveClub(t)
	ann, bob := r.bothOnPages("1d")
	before := len(r.stages["guild"].since(0))
	for i, point := range strings.Fields("h8 a1 i8 a2 j8 a3") {
		[]*tab{ann, bob}[i%2].plays(point)
		r.steps("  nothing", "+9s", "  nothing")
	}
	r.steps("+6s", "  edited", "  = bob played a3", "  pings nobody", "+2m", "  nothing")
	ann.plays("k8")
	bob.plays("a4")
	ann.plays("l8")
	r.steps("  = Winner: ann", "  pings nobody", "+2m", "  nothing")
	if got := len(r.stages["guild"].since(before)); got != 2 {
		t.Errorf("the game took %d messages", got)
	}
}

func TestTheChatKeepsUpForAPlayerWhoIsInIt(t *testing.T) {
	r := liveClub(t)
	r.steps("ann: /play <@bob> first 1d", "bob: /join")
	ann := r.visit("ann", atTable(1))
	r.visit("bob", lobbyPlace)
	ann.plays("h8")
	r.steps("  = ann played h8", "  pings bob", "bob: a1", "  = bob played a1", "  pings nobody")
	ann.sees("bh8 wa1")
	r.steps("ann: i8", "  pings bob")
	ann.sees("bh8 wa1 bi8")
}

func TestTheChatTakesOverAtOnce(t *testing.T) {
	for name, leave := range map[string]func(*tab){
		"closed":        func(p *tab) { p.close(false) },
		"hidden":        func(p *tab) { p.hide(true) },
		"in the lobby":  func(p *tab) { p.show(lobbyPlace) },
		"signed out":    func(p *tab) { p.r.steps("bob in dm: /signout") },
		"after restart": func(p *tab) { p.r.steps("restart 1s") },
	} {
		t.Run(name, func(t *testing.T) {
			r := liveClub(t)
			ann, bob := r.bothOnPages("1d")
			ann.plays("h8")
			bob.plays("a1")
			leave(bob)
			r.steps("  to main bob played a1", "  pings nobody", "ann: i8", "  = ann played i8", "  pings bob")
		})
	}
}

func TestTheChatWaitsForAPlayersLastPage(t *testing.T) {
	r := liveClub(t)
	ann, bob := r.bothOnPages("1d")
	second := r.visit("bob", atTable(1))
	ann.plays("h8")
	bob.close(true)
	r.steps("  nothing")
	second.hide(true)
	r.steps("  = ann played h8")
	second.hide(false)
	second.plays("a1")
	ann.plays("i8")
	r.steps("  nothing")
	// This page may never have shown him that it is his turn.
	second.close(true)
	r.steps("  = ann played i8", "  pings bob")
}

func TestAMoveOnAPageLeavesTheChatBoardWhereItIs(t *testing.T) {
	r := liveClub(t)
	r.steps("ann: /play <@bob> first", "bob: /join")
	r.visit("ann in side", atTable(1)).plays("h8")
	r.visit("cat in side", atTable(1)).sees("bh8")
	r.visit("bob in dm", atTable(1)).plays("a1")
	r.steps("  SELECT group_concat(key) FROM views JOIN chats ON chats.id = chat_id -> main",
		"  SELECT group_concat(DISTINCT key) FROM players JOIN chats ON chats.id = chat_id -> main")
}

// With the chat failing, only a page can show Bob his turn.
func TestNothingThatAPageSaysOrWithholdsEarnsTime(t *testing.T) {
	for name, c := range map[string]struct {
		before, after func(*tab)
		used          time.Duration
	}{
		"it takes nothing":       {used: 30 * time.Second},
		"it says it is hidden":   {before: func(p *tab) { p.hide(true) }, used: 30 * time.Second},
		"it fails after it":      {after: func(p *tab) { p.close(true) }, used: 30 * time.Second},
		"it looks away after it": {after: func(p *tab) { p.show(lobbyPlace) }, used: 30 * time.Second},
		"it takes a glance": {
			before: func(p *tab) { p.show(lobbyPlace) }, after: func(p *tab) { p.show(atTable(1)).show(lobbyPlace) },
			used: 30 * time.Second,
		},
		"it is not sent the turn": {before: func(p *tab) { p.show(lobbyPlace) }},
	} {
		t.Run(name, func(t *testing.T) {
			r := liveClub(t)
			ann, bob := r.bothOnPages("5+0")
			r.steps("failing")
			if c.before != nil {
				c.before(bob)
			}
			if ann.plays("h8"); c.after != nil {
				c.after(bob)
			}
			r.steps("+30s")
			ann.wantTimeLeft("bob", 5*time.Minute-c.used)
		})
	}
}

func TestAFlagFallsOnAPageThatTakesNothing(t *testing.T) {
	r := liveClub(t)
	ann, bob := r.bothOnPages("3+0")
	ann.plays("h8")
	bob.plays("a1")
	ann.plays("i8")
	r.steps("+2m59s", "  pings nobody", "  SELECT state FROM tables -> live", "+1s", "  = Winner: ann")
	if got := ann.look().Screen.Ending; got != "won" {
		t.Errorf("her ending is %q", got)
	}
}

func TestTableTalkReachesEachPersonOnce(t *testing.T) {
	r := liveClub(t)
	r.steps("ann: /play <@bob> first friendly", "bob: /join", "dan: /play")
	ann, cat, elsewhere := r.visit("ann", atTable(1)), r.visit("cat", atTable(1)), r.visit("dan", atTable(2))
	ann.does("say #1 <b>hi</b> *there*")
	r.steps("  to main <b>hi</b> *there*", "bob: /say hello", "  nothing")
	bob := r.visit("bob", atTable(1))
	cat.does("say #1 good luck")
	r.steps("  nothing")
	bob.hide(true)
	ann.does("say #1 still there?")
	r.steps("  to main still there?")
	for _, page := range []*tab{ann, cat} {
		page.hasHeard("ann: <b>hi</b> *there*", "bob: hello", "cat: good luck", "ann: still there?")
	}
	elsewhere.hasHeard()
	ann.isRefused("say #1", "nothing_to_say")
}

func TestAPuzzleIsSolvedOnThePageUnseenByTheChat(t *testing.T) {
	r := liveClub(t)
	ann := r.visit("ann", puzzlePlace)
	before := len(r.stages["guild"].since(0))
	ann.does(ann.look().Screen.Choices[0].Line)
	for query[string](r.club, `SELECT state FROM attempts`) == "solving" {
		ann.does("puzzle hint")
		next, _, _ := strings.Cut(query[string](r.club, `SELECT line FROM attempts`), " ")
		old := ann.look().Screen.Revision
		if ann.plays(next); ann.press("sure a1", old).Refusal == "" {
			t.Fatal("a move for the position before was taken")
		}
	}
	if shown := ann.look().Screen; shown.Ending != "won" || shown.Move != nil {
		t.Errorf("the solved puzzle is %+v", shown)
	}
	if posts := r.stages["guild"].since(before); len(posts) > 0 {
		t.Errorf("the chat got: %s", posts[0].Text)
	}
	if bob := r.visit("bob", puzzlePlace); bob.look().Screen.Board != nil || bob.press("sure h8", 0).Refusal == "" {
		t.Error("her puzzle is his too")
	}
}

func TestAPageFollowsWhatItsPersonDoesInTheChat(t *testing.T) {
	r := liveClub(t)
	ann := r.visit("ann", puzzlePlace)
	if r.steps("ann: /puzzle"); ann.look().Screen.Move == nil {
		t.Errorf("the puzzle is not on %+v", ann.look().Screen)
	}
	if r.steps("ann: /settings language=cs"); ann.look().Me.Language != "cs" {
		t.Errorf("the page is for %+v", ann.look().Me)
	}
}
