package bot

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"

	"xobot/bot/chat"
	"xobot/bot/internal/screen"
	"xobot/bot/live"
)

// clubWithLiveBoard serves the live board, and lets gus and ann be written to in private.
func clubWithLiveBoard(t *testing.T) *reading {
	t.Helper()
	t.Parallel()
	r := &reading{club: newClub(t, func(b *Bot) {
		b.services.LiveBoard = live.Address("https://board.example/")
	})}
	r.steps("ann, gus in group: /top | /top", "ann, gus in group-dm: /start | /start")
	return r
}

// openFirstTable puts table #1 in sight on a person's live board.
func (r *reading) openFirstTable(person string) *Page {
	r.t.Helper()
	r.steps(person + " in group-dm: /live")
	link := regexp.MustCompile(`#link=([\w-]+)`).FindStringSubmatch(r.describe())
	if link == nil {
		r.t.Fatalf("no link in %s", r.describe())
	}
	signIn, err := r.bot.SignIn(r.t.Context(), live.Credentials{Link: live.Token(link[1])}, "en")
	r.must(err)
	page, err := r.bot.OpenPage(r.t.Context(), signIn.Token)
	r.must(err)
	r.t.Cleanup(func() { page.Close(false) })
	page.Handle(live.Request{Show: &live.Place{Screen: live.TableScreen, Table: 1}})
	r.must(r.bot.Settle(r.t.Context()))
	return page
}

func (r *reading) nextUpdate(page *Page) string {
	r.t.Helper()
	r.must(r.bot.Settle(r.t.Context()))
	update, err := page.Take()
	r.must(err)
	return string(update)
}

func TestAPlayerOnTheLiveBoardNeedsNoPrivateCopy(t *testing.T) {
	r := clubWithLiveBoard(t)
	r.steps("ann in group: /play <@gus> first", "gus in group: /join")
	r.openFirstTable("gus")
	r.steps("unreachable group", "ann in group: h8", "  to group-dm-ann ann played h8")
	if p, err := findPost(r.stages["group"], "group-dm-gus", "ann played h8", "", false); err == nil {
		t.Errorf("gus was sent %s", p.Text)
	}
}

func TestAHostOnTheLiveBoardIsToldOfAnUndeliveredChallenge(t *testing.T) {
	r := clubWithLiveBoard(t)
	r.steps("unreachable group-dm-gus", "ann in group-dm: /play <@gus>")
	if update := r.nextUpdate(r.openFirstTable("ann")); !strings.Contains(update, "I cannot reach gus") {
		t.Errorf("the page got %s", update)
	}
}

func TestTheLiveBoardsChoiceGrantsARequestAndNeverMakesOne(t *testing.T) {
	r := clubWithLiveBoard(t)
	r.steps("ann in group: /play <@gus> first", "gus in group: /join", "ann, gus in group: h8 | a1")
	page := r.openFirstTable("gus")
	acceptOffer := func(meanwhile ...string) string {
		r.steps("ann in group: /draw")
		var update struct{ Screen screen.Screen }
		r.must(json.Unmarshal([]byte(r.nextUpdate(page)), &update))
		r.steps(meanwhile...)
		choice := update.Screen.Choices[0]
		page.Handle(live.Request{Press: &live.Press{ID: 1, Line: choice.Line, Revision: choice.Revision}})
		return r.nextUpdate(page)
	}
	if update := acceptOffer("gus in group: /decline"); !strings.Contains(update, "out of date") {
		t.Errorf("the page got %s", update)
	}
	r.steps("ann in group: i8")
	acceptOffer()
	r.steps("  game result=draw")
}

func TestTheFirstReleasesButtonsStillGrantRequests(t *testing.T) {
	t.Parallel()
	r := &reading{club: newClub(t, nil)}
	press := func(data string) {
		s, in := r.place("", "bob")
		event := r.event(in, "bob")
		event.Message, event.Press, event.Answering = s.nextID(), data, chat.FullAnswer
		r.submit(s, event)
	}
	r.steps("ann: /play <@bob> first undo", "bob: /join", "ann, bob: h8 | a1 | i8", "ann: /undo")
	press("undo #1|4|0")
	r.steps("  game moves=h8a1", "ann: /draw")
	press("draw #1|5|0")
	r.steps("  game result=draw")
}
