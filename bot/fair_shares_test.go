package bot

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/quota"
	"xobot/bot/internal/room"
)

func TestALongCommandIsRefusedUnread(t *testing.T) {
	t.Parallel()
	r := &reading{club: newClub(t, nil)}
	for _, rest := range []string{strings.Repeat("a ", 2030), strings.Repeat("\uFDFA", 4070), strings.Repeat("\uFDFA", 56)} {
		r.steps("boss: /tournament create "+rest, "  ! too_long", "  = 80 words and 1000 characters", "max: "+rest, "  nothing")
	}
	r.steps("boss: /tournament create "+strings.Repeat("a ", 78), "  = (T1)")

	s, in := r.place("", "")
	event := r.event(in, "boss")
	event.Answering = chat.FullAnswer
	name := chat.Argument{Name: "name", Value: strings.Repeat("a", 6000)}
	event.Command = &chat.Invocation{Name: "tournament create", Arguments: []chat.Argument{name}}
	if answer := (<-s.inbox.Submit(event)).Answer; answer.Code != "too_long" {
		t.Errorf("a slash command got %q", answer.Text)
	}
}

func TestAPastedRecordMayBeLongerThanACommand(t *testing.T) {
	t.Parallel()
	r := &reading{club: newClub(t, nil)}
	r.steps("ann: /show (;GM[4]SZ[15]C["+strings.Repeat("a ", 1500)+"];B[hh];W[ii]) renju", "  = Renju", "  picture yes")
}

func TestRightsAndBudgetComeBeforeAnyArgument(t *testing.T) {
	t.Parallel()
	var read atomic.Int32
	param := command.Param{Name: "what", Read: func(word string) (string, bool) { read.Add(1); return word, true }}
	nothing := func(*command.Call) error { return nil }
	r := meteredClub(t, feature.Feature{Commands: command.Registry{
		{Name: "decree", Section: command.Club, Moderators: true, Params: []command.Param{param}, Run: nothing},
		{Name: "wish", Section: command.Club, Params: []command.Param{param}, Run: nothing},
	}})
	r.steps("ann: /decree rain", "  ! not_moderator")
	r.spend(quota.Commands, quota.Payer{Person: firstPerson}, quota.Commands.Person)
	r.steps("ann: /wish rain", "  ! commands_budget")
	s, in := r.place("", "")
	if !s.inbox.NeedsRights(r.typed(s, in, "ann", "/decree rain")) || read.Load() != 0 {
		t.Errorf("%d arguments were read, or the command needs no rights", read.Load())
	}
	if r.steps("boss: /decree rain"); read.Load() != 1 {
		t.Errorf("%d of a moderator's arguments were read", read.Load())
	}
}

func TestOnePersonsBacklogHoldsUpNobodyElse(t *testing.T) {
	t.Parallel()
	var served []string
	c := newClub(t, nil, feature.Feature{Commands: command.Registry{{
		Name: "note", Section: command.Club, Params: []command.Param{{Name: "what", Kind: command.Verbatim}},
		Run: func(c *command.Call) error { served = append(served, c.Arg("what")); return nil },
	}}})
	s, in := c.place("", "")
	var want []string
	c.must(c.bot.look(t.Context(), func(command.Scope) {
		for i := range 1000 {
			want = append(want, fmt.Sprint(i))
			s.inbox.Submit(c.typed(s, in, "max", fmt.Sprint("/note ", i)))
		}
		for range 3 {
			s.inbox.Submit(c.typed(s, in, "bob", "/note bob"+strings.Repeat(" ", 4000)))
		}
		s.inbox.Submit(c.typed(s, in, "ann", "/note ann"))
	}))
	c.settle()
	if at := slices.Index(served, "ann"); at != 64+2 {
		t.Errorf("ann came after %d others", at)
	}
	ofMax := slices.DeleteFunc(served, func(note string) bool { return note == "ann" || note == "bob" })
	if want = want[:64+quota.Events.Person]; !slices.Equal(ofMax, want) {
		t.Errorf("served %v, want %v", ofMax, want)
	}
}

func TestAFloodOfTalkStopsShortOfTheWriter(t *testing.T) {
	t.Parallel()
	r := meteredClub(t)
	r.spend(quota.Events, quota.Payer{Account: "max"}, quota.Events.Person-1)
	r.steps("max: hello | hello | hello | hello | /top", "  nothing", "ann: /top", "  posted", "+1s", "max: /top", "  posted")
	if want := `xobot_writer_seconds_count{kind="flood"} 1` + "\n"; !strings.Contains(r.metrics(), want) {
		t.Errorf("the metrics lack %s", want)
	}
}

func TestHangingDownloadsHoldUpOnlyTheirOwnPersonOrCommunity(t *testing.T) {
	t.Parallel()
	c := newClub(t, nil)
	hanging := make(chan struct{})
	upload := func(place, person string, wait <-chan struct{}) <-chan chat.Outcome {
		s, in := c.place(place, person)
		event := c.event(in, person)
		event.Command, event.Answering = &chat.Invocation{Name: "show"}, chat.FullAnswer
		event.Attachment = &chat.Attachment{Fetch: func(context.Context, int64) ([]byte, error) {
			if wait != nil {
				<-wait
			}
			return []byte("h8i9"), nil
		}}
		return s.inbox.Submit(event)
	}
	expect := func(place, person, code string) {
		t.Helper()
		if answer := (<-upload(place, person, nil)).Answer; answer.Code != code {
			t.Errorf("%s got %q, want the code %q", person, answer.Text, code)
		}
	}
	for range 16 {
		upload("", "max", hanging)
	}
	expect("", "max", "busy")
	expect("", "ann", "")
	for i := range 16 {
		upload("", fmt.Sprint("friend", i), hanging)
	}
	expect("", "ann", "busy")
	expect("far", "fay", "")
	close(hanging)
	c.settle()
	expect("", "max", "")
}

func TestMembersAreFoundByNameInAnyLetterCase(t *testing.T) {
	t.Parallel()
	c := newClub(t, nil)
	c.say("ann", "/top")
	for name, same := range map[string]string{"Žofie": "žOFIE", "ΣΟΦΌΣ": "σοφός", "a*[b]?^-": "A*[B]?^-", "五子": "五子"} {
		c.write(func(s command.Scope) {
			s.Tx.Exec(`UPDATE members SET name = ?`, name)
			if !slices.Equal(room.ByName(s.Tx, firstRoom, same), []room.PersonID{firstPerson}) {
				t.Errorf("%s is not found as %s", name, same)
			}
			for _, other := range []string{"*", "??", same + "s", "[^x]*"} {
				if len(room.ByName(s.Tx, firstRoom, other)) > 0 {
					t.Errorf("%s is found as %s", name, other)
				}
			}
		})
	}
}

func TestLeavingComesAfterWhatItsAuthorHasSaid(t *testing.T) {
	t.Parallel()
	c := newClub(t, nil)
	c.say("ann", "/play")
	c.say("bob", "/top")
	s, in := c.place("", "")
	c.must(c.bot.look(t.Context(), func(command.Scope) {
		s.inbox.Submit(c.typed(s, in, "bob", strings.Repeat("я", 2100)))
		s.inbox.Submit(c.typed(s, in, "bob", "/join"))
		leaving := c.event(in, "bob")
		leaving.Left = true
		s.inbox.Submit(leaving)
	}))
	if c.settle(); query[int](c, `SELECT count(*) FROM deadlines WHERE kind = 'table.return'`) != 1 {
		t.Error("the game does not know that bob has left")
	}
}

func TestLongMessagesSpendTheBudgetSooner(t *testing.T) {
	t.Parallel()
	r := meteredClub(t)
	r.spend(quota.Events, quota.Payer{Account: "max"}, quota.Events.Person-10)
	r.steps("max: "+strings.Repeat("a", 4096), "max: /top", "  posted", "max: /top", "  nothing")
}

func TestNoPlatformWaitsToConfirmAFlood(t *testing.T) {
	t.Parallel()
	c := newClub(t, nil)
	s, in := c.place("", "")
	var confirmed []bool
	c.must(c.bot.look(t.Context(), func(command.Scope) {
		for range 4 {
			confirmed = append(confirmed, len(s.inbox.Submit(c.typed(s, in, "max", strings.Repeat("a", 4096)))) > 0)
		}
	}))
	if want := []bool{false, false, true, true}; !slices.Equal(confirmed, want) {
		t.Errorf("confirmed before the writer came to them: %v, want %v", confirmed, want)
	}
}
