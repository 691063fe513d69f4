package bot

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"xobot/bot/chat"
	"xobot/bot/internal/list"
	"xobot/bot/internal/savedstudy"
	"xobot/game/sharedtest"
)

// attach has Ann type something in her private chat, with a file.
func (r *reading) attach(said string, file []byte) {
	s, in := r.place("dm", "ann")
	event := r.typed(s, in, "ann", said)
	event.Attachment = &chat.Attachment{Fetch: func(context.Context, int64) ([]byte, error) { return file, nil }}
	r.during(func() { r.submit(s, event) })
}

func TestARenLibLibraryBecomesAStudy(t *testing.T) {
	t.Parallel()
	r := &reading{club: newClub(t, nil)}
	r.attach("/studies Club evening", sharedtest.Read(t, "data/records/club-130317.lib"))
	r.steps("  = Saved as the study “Club evening”: 314 moves.", "ann in dm: [Open it]", "  = Club evening · Renju")
	r.attach("/show", sharedtest.Read(t, "data/records/club-111127.lib"))
	r.steps("  = This is only the first line.", "ann in dm: [Keep as a study]", "  = ”: 1793 moves.",
		"ann in dm: /studies", "ann in dm: [h8 i9 h7 h9 g9]", "  = variations follow")
}

// wideSGF gives a tree of at least so many moves, whose first line is h8 a15 a8.
func wideSGF(moves int) []byte {
	sgf := []byte("(;GM[4]SZ[15];B[hh]")
	point := func(n int) string { return string([]byte{'a' + byte(n%15), 'a' + byte(n/15)}) }
	for second := 0; moves > 0; second++ {
		sgf = fmt.Appendf(sgf, "(;W[%s]", point(second))
		for third := 105; third < 112; third++ {
			sgf = fmt.Appendf(sgf, "(;B[%s]", point(third))
			for fourth := 120; fourth < 225; fourth, moves = fourth+1, moves-1 {
				sgf = fmt.Appendf(sgf, "(;W[%s])", point(fourth))
			}
			sgf = append(sgf, ')')
		}
		sgf = append(sgf, ')')
	}
	return append(sgf, ')')
}

func TestATreeTooLargeForAStudyStillShowsItsFirstLine(t *testing.T) {
	t.Parallel()
	r := &reading{club: newClub(t, nil)}
	r.attach("/show", wideSGF(savedstudy.MostMoves))
	r.steps("  = Move 4 of 4.", "  = too large for a study", "  SELECT count(*) FROM exhibit_trees -> 0")
	r.attach("/studies", wideSGF(savedstudy.MostMoves))
	r.steps("  = That is too large for a study", "  SELECT count(*) FROM saved_studies -> 0")
	r.attach("/show", append([]byte("(;GM[4]SZ[15];B[aa])"), wideSGF(savedstudy.MostMoves)...))
	r.steps("  = too large for a study", "  SELECT count(*) FROM exhibit_trees -> 0")
}

// The stage fails a message whose text or buttons a platform would not take.
func TestTheLargestStudyFitsAMessage(t *testing.T) {
	t.Parallel()
	r := &reading{club: newClub(t, nil)}
	var labels strings.Builder
	for column := 'a'; column <= 'o'; column++ {
		fmt.Fprintf(&labels, "[%co:%s]", column, strings.Repeat("ж", 40))
	}
	notes := ";B[hh]C[" + strings.Repeat("😀 ", 20_000) + "]LB" + labels.String()
	r.attach("/studies "+strings.Repeat("t", 200), []byte(strings.Replace(string(wideSGF(48_000)), ";B[hh]", notes, 1)))
	r.steps("ann: /studies post=1", "  = 😀 😀", "bob: [1/10 ▸]", "bob: [H: h15]",
		"  = Move 2: White, h15. 7 variations follow.")
}

func TestAPersonsStudiesPostsAndShownTreesAreBounded(t *testing.T) {
	t.Parallel()
	r := meteredClub(t)
	for range savedstudy.MostOfPerson {
		r.steps("ann in dm: /studies h8")
	}
	r.steps("ann in dm: /studies h8", "  ! too_many_studies")
	for range 10 {
		r.steps("ann: /studies post=1")
	}
	r.steps("ann: /studies post=1", "  ! posts_budget", "ann: /show (;GM[4]SZ[15]GN[Old];B[hh]C[x])")
	r.attach("/show", []byte(strings.Repeat("(;GM[4]SZ[15];B[hh]C[x])", 50)))
	r.steps("  SELECT count(*) FROM exhibit_trees -> 50", "ann: [Keep as a study] > Old", "  ! variations_gone")
}

func TestAStudysNumberIsGoodOnlyForItsOwnerInPrivate(t *testing.T) {
	t.Parallel()
	r := &reading{club: newClub(t, nil)}
	r.steps("ann in group-dm: /studies title=Secret h8")
	for _, line := range []string{"walk 1", "walk 1 node=0", "managestudy 1 do=export", "managestudy 1 do=delete"} {
		for _, by := range []struct{ person, where, code string }{
			{"ann", "group", "studies_in_private"}, {"bob", "group-dm", "study_gone"},
		} {
			s, in := r.place(by.where, by.person)
			event := r.event(in, by.person)
			event.Message, event.Press, event.Answering = s.nextID(), line, chat.Toast
			r.during(func() { r.submit(s, event) })
			if len(r.fresh) != 1 || r.fresh[0].Code != by.code {
				t.Errorf("%s from %v gives %s", line, by, r.describe())
			}
		}
	}
}

func TestThePagePostsAStudyToTheChatThatItWasOpenedFrom(t *testing.T) {
	r := liveClub(t)
	r.steps("ann in dm: /studies title=Traps h8 i9")
	ann, bob := r.signIn("ann"), r.signIn("bob")
	if answer := r.upload(bob, "poststudy study=1", 0, ""); answer.Refusal != "study_gone" {
		t.Errorf("Bob is answered %+v", answer)
	}
	var answer tabAnswer
	r.during(func() { answer = r.upload(ann, "poststudy study=1", 0, "") })
	if !strings.Contains(fmt.Sprint(answer), "Posted to the chat that you opened") {
		t.Errorf("Ann is answered %+v", answer)
	}
	r.steps("  to main Traps", "bob: [◀]", "  = Move 1: Black, h8.")
}

func TestAStudysLinkIsMadeOpenedAndNeverMadeAgain(t *testing.T) {
	r := liveClub(t)
	s, _ := r.place("dm", "ann")
	s.change(func(a *chat.Abilities) { a.LinkButtons = true })
	const prefix = liveAddress + "analysis#study="
	// link gives where the study's board leads, and leaves its owner's choices open.
	link := func() string {
		r.steps("ann in dm: /studies", "ann in dm: [h8]")
		address := pressOf(r.fresh[len(r.fresh)-1], "Open on the web")
		r.steps("ann in dm: [Share, export or delete]")
		return address
	}
	r.steps("ann in dm: /studies h8")
	if address := link(); address != "" {
		t.Fatalf("a private study leads to %s", address)
	}
	r.steps("  not "+prefix, "ann in dm: [Make a link]", "  = "+prefix, "  buttons Withdraw the link | Export as SGF | Delete")
	first := link()
	r.steps("  = "+first, "  SELECT '"+prefix+"' || token FROM saved_studies -> "+first,
		"ann in dm: [Withdraw the link]", "  not "+prefix, "ann in dm: [Make a link]")
	if second := link(); second == first || second == "" {
		t.Errorf("after %s comes %q", first, second)
	}
}

func TestOnlyOnesOwnStudiesAreSuggestedForAPost(t *testing.T) {
	t.Parallel()
	r := &reading{club: newClub(t, nil)}
	r.steps("ann in dm: /studies title=Traps h8", "ann in dm: /studies title=Kagetsu h8", "bob in dm: /studies title=Traps h9")
	s, in := r.place("", "")
	for _, try := range []struct {
		person, typed string
		want          []string
	}{
		{"ann", "", []string{"2: Kagetsu · ID 2", "1: Traps · ID 1"}}, {"ann", " tRAP", []string{"1: Traps · ID 1"}},
		{"ann", "2", []string{"2: Kagetsu · ID 2"}}, {"ann", "3", nil}, {"cyd", "", nil},
	} {
		event := r.event(in, try.person)
		event.Command = &chat.Invocation{Name: "studies", Arguments: []chat.Argument{{Name: "post", Value: try.typed}}}
		got := list.Map(s.inbox.Suggest(t.Context(), event, "post"), func(c chat.Choice) string { return c.Value + ": " + c.Label })
		if !slices.Equal(got, try.want) {
			t.Errorf("%s, having typed %q, is offered %q", try.person, try.typed, got)
		}
	}
}

func TestAGroupIsLedToTheListInThePrivateChat(t *testing.T) {
	t.Parallel()
	r := &reading{club: newClub(t, nil)}
	r.steps("ann in group: /studies title=Secret h8", "ann in group: /studies", "  ! studies_in_private")
	buttons := controlsOf(r.fresh[0].Message)
	if len(buttons) != 1 || !strings.HasPrefix(buttons[0].URL, privateLink) {
		t.Fatalf("the refusal offers %+v", buttons)
	}
	start := "/start " + strings.TrimPrefix(buttons[0].URL, privateLink)
	r.steps("ann in group-dm: "+start, "  = Secret", "ann in group: "+start, "  ! studies_in_private", "  not Secret")
}
