package bot

import (
	"context"
	"errors"
	"fmt"
	"html"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"xobot/bot/chat"
	"xobot/bot/internal/clubpage"
	"xobot/bot/internal/clubsite"
	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/list"
	"xobot/bot/internal/store"
	"xobot/bot/internal/text"
)

// publicClub has its pages on.
type publicClub struct {
	*reading
	slug string
}

func newPublicClub(t testing.TB, added ...feature.Feature) publicClub {
	t.Helper()
	r := &reading{club: newClub(t, withLiveBoard, added...)}
	r.steps("boss: /mod set pages=on")
	return publicClub{r, query[string](r.club, `SELECT slug FROM club_pages`)}
}

// get takes an address below the front page's.
func (c publicClub) get(address string) (page string, found bool) {
	c.t.Helper()
	parsed, err := url.Parse(strings.TrimSuffix(c.slug+"/"+address, "/"))
	c.must(err)
	content, found, err := c.bot.ClubPage(c.t.Context(), parsed.Path, parsed.Query(), "")
	c.must(err)
	return string(content), found
}

var (
	markup   = regexp.MustCompile(`(?s)<head>.*</head>|<[^>]*>`)
	pageLink = regexp.MustCompile(`href="[./]*club/\w+/?([^"]*)"`)
)

// expectOn looks for runs of words on a page, where each tag counts as a space. One after "not " must be absent.
func (c publicClub) expectOn(address string, runs ...string) {
	c.t.Helper()
	page, _ := c.get(address)
	words := html.UnescapeString(strings.Join(strings.Fields(markup.ReplaceAllString(page, " ")), " "))
	for _, run := range runs {
		if run, absent := strings.CutPrefix(run, "not "); strings.Contains(words, run) == absent {
			c.t.Errorf("/%s has %q: %t\n%s", address, run, absent, words)
		}
	}
}

// crawl gives every page that links lead to from the front, in the room's language.
func (c publicClub) crawl() map[string]string {
	c.t.Helper()
	pages := map[string]string{}
	for queue := []string{""}; len(queue) > 0; queue = queue[1:] {
		if pages[queue[0]] != "" || strings.Contains(queue[0], "language=") {
			continue
		}
		page, found := c.get(queue[0])
		if pages[queue[0]] = page; !found {
			c.t.Errorf("a link leads to /%s, which is not found", queue[0])
		}
		for _, link := range pageLink.FindAllStringSubmatch(page, -1) {
			queue = append(queue, html.UnescapeString(link[1]))
		}
	}
	return pages
}

func (c publicClub) expectOnNoPage(secrets ...string) {
	c.t.Helper()
	for address, page := range c.crawl() {
		for _, secret := range secrets {
			if strings.Contains(page, secret) {
				c.t.Errorf("/%s has %q", address, secret)
			}
		}
	}
}

// expectMissing wants the very page that a club which does not exist has.
func (c publicClub) expectMissing(addresses ...string) {
	c.t.Helper()
	for _, address := range addresses {
		want, _ := publicClub{c.reading, "nosuchclub"}.get(address)
		if page, found := c.get(address); found || page != want {
			c.t.Errorf("/%s is found (%t), or differs from a missing club's:\n%s", address, found, page)
		}
	}
}

func (c publicClub) profileOf(account string) string {
	return fmt.Sprint("players/", query[int](c.club, `SELECT person_id FROM accounts WHERE key = ?`, account))
}

// resignAll ends the games that are going on. Their guests lose.
func (c publicClub) resignAll() {
	for _, loser := range c.list(`SELECT key FROM players JOIN accounts USING (person_id) WHERE active AND role = 1`) {
		c.say(loser, "/resign")
	}
}

// startEvent has vip, ann, bob and cat play.
func (c publicClub) startEvent(options string) {
	c.steps("boss: /tournament create game=classic " + options)
	number := query[int](c.club, `SELECT max(id) FROM tournaments`)
	for _, player := range []string{"vip", "ann", "bob", "cat"} {
		c.steps(fmt.Sprintf("%s: /tournament join T%d", player, number))
	}
	c.steps(fmt.Sprintf("boss: /tournament start T%d", number))
}

// fill gives the club something on every kind of page.
func (c publicClub) fill() {
	c.steps("vip: /play <@bob> first", "bob: /join", "vip, bob: h8 | a1 | i8 | a3 | j8 | a5 | k8 | a7 | l8", "+31d")
	for _, format := range []string{"swiss rounds=2", "roundrobin", "knockout", "doubleknockout", "arena duration=5m"} {
		c.startEvent("Cup format=" + format)
		for query[bool](c.club, `SELECT 1 FROM tournaments WHERE state = 'running'`) {
			c.resignAll()
			c.steps("+61s")
		}
		c.resignAll()
	}
	c.steps("boss: /season create Spring best=2", "boss: /season add T1 T2 T3", "boss: /tournament create Coming",
		"vip: /tournament join Coming")
	c.startEvent("Running format=swiss")
	c.steps("+2s")
}

func TestClubPagesNeverWaitOnTheWriterOrTheJobsReaders(t *testing.T) {
	t.Parallel()
	c := newPublicClub(t)
	c.fill()
	var blocked, released sync.WaitGroup
	release := make(chan struct{})
	hold := func() { blocked.Done(); <-release }
	blocked.Add(1 + readers)
	released.Go(func() {
		c.must(c.bot.write(func(s command.Scope) { s.Tx.Exec(`UPDATE rooms SET name = 'Uncommitted'`); hold() }))
	})
	for range readers {
		released.Go(func() { c.must(c.bot.services.Readers.Read(t.Context(), func(*store.Tx) { hold() })) })
	}
	defer released.Wait()
	defer close(release)
	blocked.Wait()

	pages := c.crawl()
	for _, address := range []string{
		"rankings/elo", "rankings/points?month=2027-01", "players/4", "events", "events/1/crosstable", "events/2/games?round=1",
		"events/3/bracket", "events/4/bracket", "events/5/games", "events/6", "events/7/standings", "seasons/1", "games", "games/1",
	} {
		if !strings.Contains(pages[address], "The guild") {
			t.Errorf("no link has led to /%s", address)
		}
	}
	for address := range pages {
		for _, language := range text.Languages() {
			joint := map[bool]string{true: "&", false: "?"}[strings.Contains(address, "?")]
			if page, _ := c.get(address + joint + "language=" + string(language)); !strings.Contains(page, `lang="`+string(language)) {
				t.Errorf("/%s is not in %s", address, language)
			}
		}
	}
}

func TestClubPagesShowWhatHasHappened(t *testing.T) {
	t.Parallel()
	c := newPublicClub(t)
	c.expectOn("", "The guild", "Nobody is in this ranking", "no games to show")
	c.steps("ann: /play <@bob> first", "bob: /join", "ann, bob: h8 | a1 | i8 | a3 | j8 | a5 | k8 | a7 | l8", "+2s")
	won, lost := query[int](c.club, `SELECT max(elo) FROM members`), query[int](c.club, `SELECT min(elo) FROM members`)
	c.expectOn("rankings", fmt.Sprintf("1 ann %d ? 1 2 bob %d ? 1", won, lost), "? provisional")
	c.expectOn("rankings/points", "🥇 ann 1 1")
	c.expectOn(c.profileOf("ann"), fmt.Sprintf("Elo %d? Place 1 Rated games 1", won), "Classic 1 0 0", "January 2027 🥇")
	c.expectOn("games/1", "ann – bob", fmt.Sprintf("ann +%d 1 bob −%d 0", won-1200, 1200-lost), "Winner: ann, with five")

	c.steps("+31d")
	c.expectOn("rankings/points", "February 2027", "Nobody is in this ranking")
	c.expectOn("rankings/points?month=2027-01", "🥇 ann 1 1")

	c.steps("boss: /tournament create Duel format=roundrobin double=on game=classic", "ann, bob: /join T1 | /join T1",
		"boss: /tournament start", "+2s")
	c.expectOn("events/1", "Duel Live", "Round 1 of 2")
	c.steps("ann: /resign", "+61s", "ann: /resign", "+2s")
	c.expectOn("events/1", "🥇 bob 2", "🥈 ann 0", "not Live")
	c.expectOn("events", "2027-02-10 · 🥇 bob")
	c.expectOn("games/2", "Duel, round 1")
	c.expectOn("events/1/crosstable", "1 bob 2 × 2 2 ann 0 0 ×")
	c.expectOn("events/1/games?round=1", "Round 1", "#2", "not #3")
	c.expectMissing("events/2", "events/1/bracket", "games/4", "players/1", "players/2", "players/99", "rankings/luck",
		"rankings/elo?month=2030-01", "rankings?page=x", "seasons/1", "else", "games/-1", "games/1/more")
}

func TestAnEventsPageShowsRulingsButNotTheirReasons(t *testing.T) {
	t.Parallel()
	c := newPublicClub(t)
	c.startEvent("Cup format=swiss")
	c.steps("boss: /tournament result T1 round=1 winner=<@ann> rudeness | /mod confirm",
		"boss: /director points T1 <@ann> -2 rudeness | /mod confirm")
	c.expectOn("events/1", "4 ann −2 by ruling −1")
	c.expectOn("events/1/games", "by ruling")
	c.expectOnNoPage("rudeness")
}

func TestARulingOrAPurgeIsOnTheClubPagesAtOnce(t *testing.T) {
	t.Parallel()
	c := newPublicClub(t)
	c.steps("ann: /play <@bob> first", "bob: /join", "ann, bob: h8 | a1 | i8 | a3 | j8 | a5 | k8 | a7 | l8")
	c.expectOn("rankings", "1 ann")
	c.steps("boss: /mod elo <@bob> 1650 moved | /mod confirm")
	c.expectOn("rankings", "1 bob")
	// The copy is made between the confirmation and the purge's steps.
	c.steps("boss: /mod purge <@ann> | /mod confirm")
	c.expectOn("games/1", "Winner: ann")
	c.steps("+1s")
	c.expectOn("games/1", "void", "not Winner")
}

func TestAMissingClubPageTakesNoPlaceAmongTheCopies(t *testing.T) {
	t.Parallel()
	c := newPublicClub(t)
	c.expectMissing("events/1")
	c.steps("boss: /tournament create Cup")
	c.expectOn("events/1", "Cup")
}

func TestATeamMatchOnTheClubPagesIsWonByATeam(t *testing.T) {
	t.Parallel()
	c := newPublicClub(t)
	c.steps("boss: /tournament create Prague vs Brno boards=2 game=classic",
		"ann, bob, cat: /team join Prague | /team join Prague | /team join Prague", "dan: /team join Brno",
		"boss: /tournament start", "dan: /resign")
	c.expectOn("events", "🥇 Prague")
	c.expectOn("events/1", "🥇 Prague 2 2", "🥈 Brno 0 0")
	c.expectOn("events/1/games", "Round 1 Prague – Brno 2:0 ann 1 dan 0 Board 1 #1 bob 1")
	c.expectOn("events/1/standings", "– cat Prague 0 – 1200")
}

func TestADoubleKnockoutsPageHasBothBracketsAndBothFinals(t *testing.T) {
	t.Parallel()
	c := newPublicClub(t)
	c.startEvent("Cup format=doubleknockout")
	for _, losers := range [][]string{{"cat", "bob"}, {"ann", "cat"}, {"bob"}, {"vip"}, {"vip"}} {
		for _, loser := range losers {
			c.steps(loser + ": /resign")
		}
		c.steps("+61s")
	}
	c.expectOn("events/1", "Winners' bracket", "Second final", "Losers' bracket", "not Live")
	if page, _ := c.get("events/1"); strings.Count(page, `class="more"`) != 7 {
		t.Errorf("not all 7 pairings lead to their games:\n%s", page)
	}
	c.expectOn("events/1/standings", "🥇 ann", "🥈 "+vipName, "🥉 bob", "4 cat")
}

func TestClubPagesShowNoHiddenOrLockedGameAndNoOtherRoom(t *testing.T) {
	t.Parallel()
	c := newPublicClub(t)
	for _, terms := range []string{"hidden", "locked", "friendly"} {
		c.steps("ann: /play <@bob> first "+terms, "bob: /join", "ann, bob: h8 | a1", "+2s")
		c.expectOnNoPage("games/")
		c.steps("bob: /resign")
	}
	c.steps("anna in group: /play <@gus> first", "gus in group: /join | /resign", "boss in group: /tournament create Theirs",
		"boss in group: /season create Theirs", "+2s")
	c.expectOnNoPage("games/", "anna", "Theirs")
	c.expectOn(c.profileOf("ann"), "no games to show")
	c.expectMissing("games/1", "games/2", "games/3", "games/4", "events/1", "seasons/1", c.profileOf("anna"))

	// No time passes from here on, so only a withdrawal ends a copy.
	c.steps("ann: /play <@bob> first", "bob: /join", "ann: h8", "+2s")
	c.expectOn("games", "Being played ann bob")
	c.expectOn("games/5", "ann – bob", "Live")
	c.steps("ann: /lock")
	c.expectMissing("games/5")
	c.expectOnNoPage("games/")
}

func TestWhoeverIsOffTheClubPagesIsNowhereOnThemAtOnce(t *testing.T) {
	for name, steps := range map[string][]string{
		"by the setting": {"vip: /settings pages=off"},
		"by leaving":     {"vip: quits"},
		"by /forget":     {"vip in dm: /forget | [Yes, erase me]"},
		"by another login": {"anna in group: /settings pages=off", "vip: /settings pages=on",
			"vip in dm: /link", "anna in group-dm: /link CODE"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c := newPublicClub(t)
			c.fill()
			profile := c.profileOf("vip")
			c.expectOnNoPage(vipHandle)
			c.expectOn("events/1", vipName)
			c.steps(steps...)
			c.expectOnNoPage(vipName, profile+`"`, `games/1"`)
			c.expectMissing(profile, "games/1")
			c.expectOn("events/1", "Anonymous")
		})
	}
}

func TestWhoeverIsOffTheClubPagesIsInNoTeamOnThem(t *testing.T) {
	t.Parallel()
	c := newPublicClub(t)
	for i, options := range []string{"boards=1", "rounds=1"} {
		c.steps("boss: /tournament create Cup game=classic "+options, fmt.Sprintf("boss: /team create T%d Prague, Brno", i+1),
			"vip: /team join Prague", "bob: /team join Brno", "boss: /tournament start", "bob: /resign")
	}
	c.expectOn("events/2/teams", "Prague "+vipName)
	c.steps("vip: /settings pages=off")
	c.expectOnNoPage(vipName, `games/1"`)
	c.expectOn("events/2/teams", "Prague Anonymous")
}

func TestAPlatformsIDIsNoNameForTheClubPages(t *testing.T) {
	t.Parallel()
	c := newPublicClub(t)
	c.steps("ann: /play <@80351110224678912> first", "80351110224678912: /join | /resign", "+2s")
	c.expectOn("rankings", "2 Anonymous")
	c.expectOnNoPage("80351110224678912")
}

func TestNamesStayTextOnClubPages(t *testing.T) {
	t.Parallel()
	c := newPublicClub(t)
	c.fill()
	const name = `"><img src=x>&'`
	for _, table := range []string{"rooms", "members", "tournaments", "seasons"} {
		c.must(c.bot.write(func(s command.Scope) { s.Tx.Exec(`UPDATE `+table+` SET name = ?`, name) }))
	}
	c.expectOnNoPage("<img src=x")
	c.expectOn("events/1", name)
}

func TestOnlyAnAdminMakesClubPagesPublicAndTheRoomHearsOfIt(t *testing.T) {
	t.Parallel()
	r := &reading{club: newClub(t, withLiveBoard)}
	r.stages["guild"].change(func(a *chat.Abilities) { a.LinkButtons = true })
	r.steps(
		"boss in group: /mod link | [Show me the code]", "boss: /mod link CODE", "boss: /mod set moderator=<@ann> announce=off",
		"ann: /club", "  ! pages_are_off", "cat in dm: /club", "  ! lobby_has_no_pages", "ann: /top", "  not On the web",
		"ann: /mod set pages=on zone=Asia/Tokyo", "  ! not_moderator", "  SELECT count(*) FROM club_pages -> 0",
		"boss: /mod set pages=on", "  to main /settings pages=off", "  to group "+liveAddress+"club/",
		"boss: /mod set pages=on", "  not /settings pages=off", "boss: /mod log", "  = boss made the club pages public",
	)
	c := publicClub{r, query[string](r.club, `SELECT slug FROM club_pages`)}
	c.steps("bob: /club", "  = "+liveAddress+"club/"+c.slug)
	c.expectOn("", "Rankings")
	c.steps("ann: /mod set pages=off", "  to group ann turned the club pages off")
	c.expectMissing("", "rankings", "events", "games")
	c.steps("boss: /mod set pages=on")
	c.expectOn("", "Rankings")

	c.steps("boss: /mod link | [Show me the code]", "boss in far: /mod link CODE",
		"  to far pages are off", "  to group pages are off")
	c.expectMissing("")
}

func (c publicClub) linksShown() []string {
	buttons := slices.Concat(c.fresh[len(c.fresh)-1].Buttons...)
	return list.Filter(list.Map(buttons, func(b chat.Button) string { return b.URL }), func(url string) bool { return url != "" })
}

func TestChatsLinkToClubPages(t *testing.T) {
	t.Parallel()
	c := newPublicClub(t)
	c.startEvent("Cup")
	c.steps("boss: /tournament create Next")
	stage := c.stages["guild"]
	stage.change(func(a *chat.Abilities) { a.LinkButtons = true })
	for said, want := range map[string]string{
		"/top points": "rankings/points", "/profile": c.profileOf("ann"),
		"/tournament show T2": "events/2", "/tournament standings T1": "events/1",
	} {
		c.steps("ann: " + said)
		if !slices.Contains(c.linksShown(), liveAddress+"club/"+c.slug+"/"+want) {
			t.Errorf("%s links to %v, want %s", said, c.linksShown(), want)
		}
	}
	if c.steps("ann: /settings pages=off", "ann: /profile"); len(c.linksShown()) > 0 {
		t.Errorf("a profile that is off the pages links to %v", c.linksShown())
	}
}

func TestWatchersShareOneCopyOfAClubPage(t *testing.T) {
	t.Parallel()
	var composed atomic.Int32
	begun, resume := make(chan struct{}), make(chan struct{})
	c := newPublicClub(t, feature.Feature{Listeners: []feature.Listener{
		feature.After(clubpage.Visited, func(command.Scope, *clubpage.Visit) {
			if composed.Add(1) == 1 {
				close(begun)
				<-resume
			}
		}),
	}})
	c.steps("vip: /play <@bob> first", "bob: /join | /resign")
	// One more comes than can wait, while the first page is held up with vip on it.
	const waiting = 256
	results := make(chan error, waiting+1)
	var outdated atomic.Int32
	for range waiting + 1 {
		go func() {
			page, _, err := c.bot.ClubPage(context.Background(), c.slug+"/rankings", nil, "")
			if strings.Contains(string(page), vipName) {
				outdated.Add(1)
			}
			results <- err
		}()
	}
	<-begun
	if err := <-results; !errors.Is(err, clubsite.ErrBusy) {
		t.Errorf("the one too many got %v", err)
	}
	c.steps("vip: /settings pages=off")
	close(resume)
	for range waiting {
		c.must(<-results)
	}
	if composed.Load() != 2 || outdated.Load() != 1 {
		t.Errorf("the page was composed %d times, and %d got the first; want 2 and 1", composed.Load(), outdated.Load())
	}
}

func TestWithdrawalsCannotKeepAClubPageFromBeingFinished(t *testing.T) {
	t.Parallel()
	var c publicClub
	composed := 0
	c = newPublicClub(t, feature.Feature{Listeners: []feature.Listener{
		feature.After(clubpage.Visited, func(command.Scope, *clubpage.Visit) {
			if composed++; composed < 5 {
				c.say("cat", "/settings pages=off")
			}
		}),
	}})
	if c.expectOn("", "The guild"); composed != 1 {
		t.Errorf("one visit had its page composed %d times", composed)
	}
}

func bigSwiss(t testing.TB) publicClub {
	c := newPublicClub(t)
	c.fillSwiss()
	c.exec(`UPDATE members SET seen_at = 1, rated_games = 20`)
	c.steps("p512: /tournament join", "boss: /tournament start")
	c.ageSwiss()
	return c
}

func TestLongListsOnClubPagesHavePages(t *testing.T) {
	t.Parallel()
	c := bigSwiss(t)
	c.expectOn("events/1/crosstable?page=8", " 449 p", " 512 p", "not  448 p", "1 … 7 8")
	c.expectOn("events/1/games?page=99", "Round 7", "1 … 10 11")
	c.expectOn("rankings?page=5", "1 … 4 5 6 … 101")
}

// BenchmarkClubPage compares composing the crosstable of 512 players with serving its copy.
func BenchmarkClubPage(b *testing.B) {
	c := bigSwiss(b)
	for _, name := range []string{"composed", "copy"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if name == "composed" {
					c.must(c.bot.write(func(s command.Scope) { clubpage.Withdraw(s.Env) }))
				}
				_, _, err := c.bot.ClubPage(b.Context(), c.slug+"/events/1/crosstable", nil, "")
				c.must(err)
			}
		})
	}
}
