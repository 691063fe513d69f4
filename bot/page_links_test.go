package bot

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"xobot/bot/chat"
	"xobot/bot/live"
)

const liveLabel = "⚡ Live board"

func (r *reading) wantLinkRefused(link live.Token) {
	r.t.Helper()
	_, err := r.bot.SignIn(r.t.Context(), live.Credentials{Link: link}, "")
	if refusal, _ := errors.AsType[*live.Refusal](err); refusal == nil || refusal.Code != "link_used" {
		r.t.Fatalf("got %v, want the link refused", err)
	}
}

func (r *reading) wantSignedOut(token live.Token) {
	r.t.Helper()
	if _, err := r.bot.OpenPage(r.t.Context(), token); !errors.Is(err, live.ErrSignedOut) {
		r.t.Fatalf("got %v, want to be signed out", err)
	}
}

func TestWithoutALiveBoardThereIsNoWayToOne(t *testing.T) {
	t.Parallel()
	r := meteredClub(t)
	for _, where := range []string{"main", "private", "shared", "group", "group-dm"} {
		r.steps("ann in "+where+": /live", "  ! no_live_board")
	}
	r.steps("ann in group-dm: /start live-0-1", "  ! no_live_board", "ann: /play <@bob> first", "bob: /join", "ann in group: /play")
	for _, s := range r.stages {
		if slices.ContainsFunc(s.since(0), func(p post) bool { return pressOf(p, liveLabel) != "" }) {
			t.Errorf("%s has the button", s.network)
		}
	}
}

func TestLiveLeadsToAPersonalLinkFromEachKindOfChat(t *testing.T) {
	r := liveClub(t)
	for _, steps := range [][]string{
		{"ann: /live", "  not #link", "bob: [" + liveLabel + "]", "  privately"},
		{"bob in app: /live", "  privately"},
		{"bob in private: /live"},
		{"bob in group-dm: /live"},
		{"bob in group: /live", "  not #link", "bob in group: [" + liveLabel + "]", "  in group-dm-bob"},
	} {
		r.steps(steps...)
		if page := r.openTab(r.use(r.link()).Token).show(lobbyPlace).look(); page.Me.Name != "bob" || page.Screen.Refusal != "" {
			t.Errorf("%s leads to %+v, %+v", steps[0], page.Me, page.Screen)
		}
	}
	// A toast cannot hold a link, and this chat has no way to the private one.
	r.steps("bob in group-shared: /play xobot first", "bob in group-shared: ["+liveLabel+"]", "  ! live_in_private",
		"anon: /live", "  ! anonymous")
}

func TestWhereThereIsAnAppLiveGivesItsButton(t *testing.T) {
	r := liveClub(t)
	const app = "https://chat.example/xobot?startapp="
	r.stages["group"].change(func(a *chat.Abilities) { a.AppLink = app })
	r.steps("ann in group: /play")
	for step, start := range map[string]string{
		"ann in group: /live": "1-1", "bob in group: /live": "0-1", "bob in group: /live #1": "1-1",
	} {
		if r.steps(step); pressOf(r.fresh[0], liveLabel) != app+start {
			t.Errorf("%s gives %s", step, r.describe())
		}
	}
	r.steps("ann in group-dm: /live", "  buttons "+liveLabel, "  SELECT count(*) FROM sign_ins -> 0")
	for _, steps := range [][]string{
		{"ann in group-dm: /live browser"}, {"ann in group: /live browser", "ann in group: [" + liveLabel + "]"},
	} {
		r.steps(steps...)
		r.use(r.link())
	}
}

func TestALinkOpensTheTableThatIsMeant(t *testing.T) {
	r := liveClub(t)
	r.steps("ann: /play <@bob> second", "bob: /join", "ann: /play <@cat> first locked", "cat: /join", "eve in far: /play")
	for step, want := range map[string]int64{
		"ann in dm: /live": 2, "ann in dm: /live #1": 1, "dan in dm: /live": 0, "dan: [" + liveLabel + "] > #1": 1,
	} {
		if r.steps(step); r.use(r.link()).Table != want {
			t.Errorf("%s does not open table %d", step, want)
		}
	}
	r.steps("dan: /live #2", "  ! table_locked", "dan: /live #3", "  ! no_such_table", "dan: /live #4", "  ! no_such_table")
}

// The stage checks the limits of each message.
func TestEveryCurrentBoardHasTheLiveButton(t *testing.T) {
	r := liveClub(t)
	r.steps("ann: /play", "ann: /abort", "ann: /play <@bob>", "ann: /abort")
	games := map[string][]string{
		"friendly":            {"ann: h8", "bob: a1", "ann: /draw", "ann: /undo", "bob: /leave"},
		"game=renju friendly": {"ann: h8", "ann: /draw", "ann: /undo"},
		"swap2 friendly":      {"ann: h8 h9 i8", "ann: /undo", "ann: /draw", "bob: /swap two"},
		"renju soosyrv8 friendly": {"ann: h8 h9 i9", "ann: /draw", "bob: /white", "bob: g7", "bob: /offers 2",
			"ann: /black", "ann: a1 b3"},
		"renju taraguchi10": {"ann: h8", "bob: /white", "bob: h9", "ann: /black", "ann: i9",
			"bob: /white", "bob: g7", "bob: /draw"},
	}
	for _, where := range []string{"main", "group"} {
		for terms, steps := range games {
			for _, step := range slices.Concat([]string{"ann: /play <@bob> first " + terms, "bob: /join"}, steps) {
				r.steps(strings.Replace(step, ":", " in "+where+":", 1))
				s, in := r.place(where, "")
				board, err := findPost(s, in.ID, fmt.Sprint("#", query[int](r.club, `SELECT max(id) FROM tables`)), liveLabel, false)
				if err != nil || board.gone {
					t.Errorf("%s in %s, after %s: %v\n%s", terms, where, step, err, r.describe())
				}
			}
			r.steps("+15d")
			if _, err := findPost(r.stages["guild"], "main", "", liveLabel, false); err == nil {
				t.Errorf("%s: the button outlasts the game", terms)
			}
		}
	}
}

func TestALinkWorksOnceAndForTenMinutes(t *testing.T) {
	r := liveClub(t)
	first, second, third := r.askForLink("ann"), r.askForLink("ann"), r.askForLink("ann")
	r.wantSignedOut(first)
	r.steps("+9m59s")
	token := r.use(first).Token
	for _, link := range []live.Token{first, token, "", "MADEUP"} {
		r.wantLinkRefused(link)
	}
	var racing sync.WaitGroup
	for range 8 {
		racing.Go(func() { _, _ = r.bot.SignIn(t.Context(), live.Credentials{Link: second}, "") })
	}
	racing.Wait()
	r.steps("  SELECT count(*) FROM sign_ins WHERE kind != 'link' -> 2", "+1s")
	r.wantLinkRefused(third)
}

func TestNoTokenIsStoredOrLogged(t *testing.T) {
	r := liveClub(t)
	r.steps("failing", "ann in dm: /live", "  nothing", "  SELECT count(*) FROM outbox -> 1", "+10s", "working", "+1m")
	link := r.link()
	tokens := regexp.MustCompile(fmt.Sprint(link, "|", r.use(link).Token, "|", r.askForLink("bob")))
	r.expectNowhere(tokens)
	// The write-ahead log still has the rows that have been deleted.
	for _, suffix := range []string{"", "-wal"} {
		content, err := os.ReadFile(r.database + suffix)
		if r.must(err); tokens.Match(content) || bytes.Contains(content, []byte("#link=")) {
			t.Errorf("a token is in club.db%s", suffix)
		}
	}
	if logged := r.takeWarnings(""); len(logged) == 0 || slices.ContainsFunc(logged, tokens.MatchString) {
		t.Errorf("the failures were logged as %q", logged)
	}
}

func TestALinkThatARestartHasWipedIsApologisedFor(t *testing.T) {
	r := liveClub(t)
	r.steps("failing", "ann in dm: /live", "restart 1s", "working", "+1m", "  = Ask again with /live",
		"  SELECT count(*) FROM views -> 0")
}

func TestAMadeUpDeepLinkGrantsNothing(t *testing.T) {
	r := liveClub(t)
	r.steps("ann in group: /play", "boss in side: /top", "bob: /top", "eve in group-dm: /start live-1-1", "  ! not_in_room",
		"ann in group: quits", "ann in group-dm: /start live-1-1", "  ! not_in_room")
	for _, start := range []string{"live-1-2", "live-1-99", "live-1", "live--", "live-1-99999999999999999999"} {
		r.steps("eve in group-dm: /start " + start)
		r.openTab(r.use(r.link()).Token).show(atTable(1)).isKeptOut("no_such_table")
	}
	// Bob is in the guild, but nothing says that he can see its channel "side".
	r.steps("bob in dm: /start live-0-" + query[string](r.club, `SELECT id FROM chats WHERE key = 'side'`))
	r.openTab(r.use(r.link()).Token).does("play")
	if slices.ContainsFunc(r.fresh, func(p post) bool { return p.in == "side" }) {
		t.Errorf("he has posted there:\n%s", r.describe())
	}
}
