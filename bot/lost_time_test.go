package bot

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/schedule"
	"xobot/bot/internal/table"
)

// expectClock checks the time that the mover of a game has left.
func (c *club) expectClock(id table.ID, want time.Duration) {
	c.t.Helper()
	var left time.Duration
	c.must(c.bot.look(context.Background(), func(s command.Scope) {
		t := table.State(s.Env, id)
		left = t.TimeLeft(t.SeatOf(t.Mover().Person))
	}))
	if left != want {
		c.t.Errorf("the mover of game %d has %v left, want %v", id, left, want)
	}
}

func (c *club) metrics() string {
	page := httptest.NewRecorder()
	c.bot.Handler().ServeHTTP(page, httptest.NewRequestWithContext(c.t.Context(), http.MethodGet, "/metrics", nil))
	return page.Body.String()
}

// The bot is on real time here, which passes only when every goroutine of the test sleeps.
func TestAStallOfTheWriterCostsNobodyTime(t *testing.T) {
	t.Parallel()
	for _, stall := range []time.Duration{200 * time.Millisecond, 9 * time.Second} {
		synctest.Test(t, func(t *testing.T) {
			c := newClub(t, nil, feature.Feature{Commands: command.Registry{{
				Name: "stall", Section: command.Club, Run: func(*command.Call) error { time.Sleep(stall); return nil },
			}}})
			c.stop()
			c.start(time.Time{})
			r := &reading{club: c}
			r.steps("ann: /play <@bob> first 1+0", "bob: /join", "ann, bob: h8 | a1")
			time.Sleep(30 * time.Second)
			r.steps("max: /stall | /stall | /stall | /stall")
			r.expectClock(1, 30*time.Second)
			r.steps("ann: i8", "  game moves=h8a1i8 result=")
			if want := `xobot_writer_seconds_count{kind="/stall"} 4`; !strings.Contains(c.metrics(), want) {
				t.Errorf("the metrics lack %s", want)
			}
			if logged := len(c.takeWarnings(`kind=/stall`)) > 0; logged != (stall > time.Second) {
				t.Errorf("a stall of %v was logged: %t", stall, logged)
			}
		})
	}
}

func TestABoardThatIsOnlyALittleLateIsCredited(t *testing.T) {
	t.Parallel()
	r := &reading{club: newClub(t, nil)}
	r.steps("ann: /play <@bob> first 1+0", "bob: /join", "ann, bob: h8 | a1", "limited 400ms", "ann: i8", "working", "+1s")
	r.expectClock(1, time.Minute-600*time.Millisecond)
}

// refusingGroup has a game in the group in which it is gus's turn, and some chats have refused his board.
func refusingGroup(t *testing.T, clock string, refusing ...chat.ID) *reading {
	t.Helper()
	t.Parallel()
	r := &reading{club: newClub(t, nil)}
	r.steps("gus in group-dm: /start", "ann in group: /play <@gus> first "+clock, "gus in group: /join")
	r.steps("ann, gus in group: h8 | a1")
	r.stages["group"].setFault(func(in chat.ID) error {
		if slices.Contains(refusing, in) {
			return chat.ErrUnreachable
		}
		return nil
	})
	r.steps("ann in group: i8")
	return r
}

func TestARefusedBoardGoesOnInPrivate(t *testing.T) {
	r := refusingGroup(t, "1+0", "group")
	r.steps("  to group-dm-gus you can play on here", "  to group-dm-gus ann played i8", "+10s")
	r.expectClock(1, 50*time.Second)
	r.steps("gus in group-dm: a2", "  game moves=h8a1i8a2", "+5m", "  game result=")
}

func TestAGameWaitsTenMinutesInAllForRefusedBoards(t *testing.T) {
	r := refusingGroup(t, "1+0", "group", "group-dm-gus")
	r.steps("+6m")
	r.expectClock(1, time.Minute)
	r.steps("gus in group: a2", "+4m20s")
	r.expectClock(1, 40*time.Second)
	r.steps("+41s", "  game result=white")
}

func TestAGameOfDaysWaitsADayForARefusedBoard(t *testing.T) {
	r := refusingGroup(t, "1d", "group", "group-dm-gus")
	r.steps("+1d23h", "  game result=", "+61m", "  game result=black")
}

func TestARefusedBoardIsTriedAgain(t *testing.T) {
	r := refusingGroup(t, "1+0", "group", "group-dm-gus")
	r.stages["group"].setFault(nil)
	r.steps("+40s", "  to group ann played i8")
	r.expectClock(1, 50*time.Second)
}

func TestBlockingTheBotEarnsNoTime(t *testing.T) {
	t.Parallel()
	r := &reading{club: newClub(t, nil)}
	r.steps("ann in group-dm: /play first 1+0", "gus in group-dm: /join #1", "ann in group-dm: h8", "gus in group-dm: a1",
		"unreachable group-dm-gus", "ann in group-dm: i8", "+20s")
	r.expectClock(1, 40*time.Second)
}

func TestADeadShardStopsOnlyItsOwnClocks(t *testing.T) {
	t.Parallel()
	r := &reading{club: newClub(t, nil)}
	r.steps("ann: /play <@bob> first 1+0", "bob: /join", "ann, bob: h8 | a1",
		"cat in far: /play <@dan> first 1+0", "dan in far: /join", "cat, dan in far: h8 | a1", "+30s")
	shards := r.stages["guild"].inbox.(chat.ShardInbox)
	shards.ShardOffline(farShard, 20*time.Second)
	r.steps("+10s")
	r.expectClock(1, 20*time.Second)
	r.steps("+1h", "ann: /games", "  game result=white")
	shards.ShardOnline(farShard)
	r.settle()
	r.expectClock(2, 50*time.Second)
	r.steps("+51s", "cat in far: /games", "  game result=white")
}

func TestAFailingDeadlineIsTriedEverLater(t *testing.T) {
	t.Parallel()
	const doomed schedule.Kind[int64] = "toy.doomed"
	c := newClub(t, nil, feature.Feature{Deadlines: []feature.Deadline{
		feature.When(doomed, func(command.Scope, int64) error { return errors.New("doomed") }),
	}})
	c.write(func(s command.Scope) { doomed.Set(s.Tx, 1, s.Now) })
	// At once, after 1, 3, 7 … 511 minutes, and then every 6 hours.
	if c.advance(24 * time.Hour); len(c.takeFaults()) != 12 {
		t.Error("it was not tried 12 times in a day")
	}
}

func TestWaitingForABoardStoresLittleHoweverShortTheClock(t *testing.T) {
	t.Parallel()
	for _, fault := range []error{errors.New("502 Bad Gateway"), chat.ErrUnreachable} {
		r := &reading{club: newClub(t, nil)}
		r.steps("ann in group: /play <@gus> first 1+0", "gus in group: /join", "ann, gus in group: h8 | a1", "+59500ms")
		r.steps("ann in group: i8")
		r.stages["group"].setFault(func(chat.ID) error { return fault })
		r.steps("gus in group: a2", "+2m", "  game result=")
		if actions := query[int](r.club, `SELECT count(*) FROM actions`); actions > 12 {
			t.Errorf("after %v, %d actions are stored", fault, actions)
		}
		r.stages["group"].setFault(nil)
		r.steps("+50s", "  game result=white")
	}
}

func TestAnOutageIsCreditedOnceWhateverHappensInIt(t *testing.T) {
	t.Parallel()
	r := &reading{club: newClub(t, nil)}
	r.steps("cat in far: /play <@dan> first 1+0", "dan in far: /join", "cat, dan in far: h8 | a1", "+50s")
	shards := r.stages["guild"].inbox.(chat.ShardInbox)
	shards.ShardOffline(farShard, 0)
	r.steps("+20s", "dan in dm: /draw", "+5s")
	shards.ShardOnline(farShard)
	r.settle()
	r.expectClock(1, 10*time.Second)
}
