package bot

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/think"
	"xobot/game"
	"xobot/game/engine"
)

func (c *club) begin() {
	c.say("ann", "/play <@bob> first")
	c.say("bob", "/join")
}

func TestARedeliveredEventDoesNothing(t *testing.T) {
	t.Parallel()
	c := newClub(t, nil)
	s, in := c.place("", "")
	event := c.typed(s, in, "ann", "/play xobot")
	c.submit(s, event)
	c.submit(s, event)
	c.restart(24 * time.Hour)
	c.submit(s, event)
	if tables := query[int](c, `SELECT count(*) FROM tables`); tables != 1 {
		t.Errorf("%d tables, want 1", tables)
	}
}

func TestAPanicHarmsNoOtherEvent(t *testing.T) {
	t.Parallel()
	c := newClub(t, func(b *Bot) {
		all := &b.services.Commands
		*all = append(*all, &command.Command{Name: "boom", Section: command.Club, Run: func(c *command.Call) error {
			c.Tx.Exec(`DELETE FROM tables`)
			panic("boom")
		}})
	})
	c.begin()
	s, in := c.place("", "")
	s.inbox.Submit(c.typed(s, in, "ann", "h8"))
	s.inbox.Submit(c.typed(s, in, "cat", "/boom"))
	c.submit(s, c.typed(s, in, "bob", "i9"))
	if moves := c.latest("guild", "ann").Moves; moves != "h8i9" {
		t.Errorf("moves %q, want h8i9", moves)
	}
	if _, err := findPost(s, in.ID, "Something went wrong", "", false); err != nil {
		t.Error(err)
	}
	if faults := c.takeFaults(); len(faults) != 1 || !strings.Contains(faults[0], "panic: boom") {
		t.Errorf("logged %q, want the panic", faults)
	}
}

type thinkerFunc func(context.Context, engine.Job) (think.Thought, error)

func (f thinkerFunc) Think(ctx context.Context, job engine.Job) (think.Thought, error) {
	return f(ctx, job)
}

func TestAFailureOfXobotVoidsTheGame(t *testing.T) {
	t.Parallel()
	for name, thinker := range map[string]thinkerFunc{
		"error":   func(context.Context, engine.Job) (think.Thought, error) { return think.Thought{}, errors.New("broken") },
		"nothing": func(context.Context, engine.Job) (think.Thought, error) { return think.Thought{}, nil },
		"occupied point": func(context.Context, engine.Job) (think.Thought, error) {
			return think.Thought{Actions: []game.Action{{Kind: game.Place, Point: game.Centre}}}, nil
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := newClub(t, func(b *Bot) { b.services.Thinker = thinker })
			c.say("ann", "/play xobot")
			c.say("ann", "h8")
			if g := c.latest("guild", "ann"); g.Reason != game.Voided || g.Moves != "h8" || len(c.takeFaults()) != 1 {
				t.Errorf("game %+v, want it void and logged", g)
			}
			if games := query[int](c, `SELECT xobot_games FROM members`); games != 0 {
				t.Errorf("the void game was counted")
			}
		})
	}
}

func TestXobotThinksAgainAfterARestartAndHoldsUpNobody(t *testing.T) {
	t.Parallel()
	c := newClub(t, func(b *Bot) {
		b.services.Thinker = thinkerFunc(func(ctx context.Context, _ engine.Job) (think.Thought, error) {
			<-ctx.Done()
			return think.Thought{}, ctx.Err()
		})
	})
	s, in := c.place("", "")
	c.must((<-s.inbox.Submit(c.typed(s, in, "ann", "/play xobot second"))).Err)
	c.must((<-s.inbox.Submit(c.typed(s, in, "bob", "/play"))).Err)
	c.tamper = nil
	c.restart(time.Hour)
	if g := c.latest("guild", "ann"); g.ToAct != "ann" || g.Moves == "" {
		t.Errorf("game %+v, want Xobot to have moved", g)
	}
}

func TestABoardWithoutRoomForFiveIsADrawRatedOnce(t *testing.T) {
	t.Parallel()
	c := newClub(t, nil)
	c.begin()
	var points [2][]game.Point
	for p := range game.Point(game.Points) {
		side := (p.Column()/2 + p.Row()) % 2
		points[side] = append(points[side], p)
	}
	for i := 0; c.latest("guild", "ann").Reason == ""; i++ {
		c.say([]string{"ann", "bob"}[i%2], points[i%2][i/2].String())
	}
	c.restart(time.Minute)
	if g := c.latest("guild", "ann"); g.Result != game.Draw || g.Reason != game.ByDeadBoard {
		t.Errorf("game %+v, want a dead board", g)
	}
	if rows := query[int](c, `SELECT count(*) FROM ledger`); rows != 2 {
		t.Errorf("%d ledger rows, want 2", rows)
	}
}

func TestAStuckChatHoldsUpNoOther(t *testing.T) {
	t.Parallel()
	c := newClub(t, nil)
	s, stuck := c.place("", "")
	_, other := c.place("side", "")
	reached := make(chan struct{})
	s.setFault(func(in chat.ID) error {
		if in == stuck.ID {
			<-reached
		} else {
			close(reached)
		}
		return nil
	})
	<-s.inbox.Submit(c.typed(s, stuck, "ann", "/top"))
	c.submit(s, c.typed(s, other, "bob", "/top"))
	if posts := s.since(0); len(posts) != 2 {
		t.Errorf("%d messages, want 2", len(posts))
	}
}

func TestTheOutboxKeepsToLimitsAndSendsOnlyTheNewestBoard(t *testing.T) {
	t.Parallel()
	c := newClub(t, nil)
	s, _ := c.place("", "")
	s.mu.Lock()
	s.abilities.Limits = []chat.Limit{{Budget: "all", Count: 2, Per: time.Minute}}
	s.mu.Unlock()
	c.begin()
	for i, point := range strings.Fields("h8 a1 i8 a2") {
		c.say([]string{"ann", "bob"}[i%2], point)
	}
	c.advance(59 * time.Second)
	if posts := s.since(0); len(posts) != 2 {
		t.Fatalf("%d messages within the minute, want 2", len(posts))
	}
	c.advance(time.Second)
	if posts := s.since(2); len(posts) != 1 || !strings.Contains(posts[0].Text.String(), "bob played a2") {
		t.Errorf("then %v, want only the newest board", posts)
	}
}

func TestAGroupKeepsItsGamesAndRatingsUnderANewID(t *testing.T) {
	t.Parallel()
	c := newClub(t, nil)
	c.begin()
	s, old := c.place("", "")
	moved := chat.Chat{ID: "super", Community: "super"}
	c.submit(s, chat.Event{Chat: old, Moved: &moved})
	c.submit(s, chat.Event{Chat: old, Moved: &moved})
	c.submit(s, c.typed(s, moved, "ann", "h8"))
	if _, err := findPost(s, moved.ID, "ann played h8", "", false); err != nil {
		t.Error(err)
	}
}

func TestMovePointAutocompletes(t *testing.T) {
	t.Parallel()
	c := newClub(t, nil)
	c.begin()
	c.say("ann", "h8")
	s, in := c.place("", "")
	event := c.event(in, "bob")
	event.Command = &chat.Invocation{Name: "move", Arguments: []chat.Argument{{Name: "point", Value: "H"}}}
	choices := s.inbox.Suggest(t.Context(), event, "point")
	if len(choices) != game.Size-1 || choices[0].Value != "h7" {
		t.Errorf("choices %v, want the free points of column h, the nearest first", choices)
	}
}

// The race detector is what finds a suggestion that is written after its caller has gone.
func TestASuggestionMayOutliveItsCaller(t *testing.T) {
	t.Parallel()
	c := newClub(t, nil)
	s, in := c.place("", "ann")
	event := c.event(in, "ann")
	event.Command = &chat.Invocation{Name: "power"}
	for wait := range 50 {
		ctx, cancel := context.WithTimeout(context.Background(), time.Duration(wait)*20*time.Microsecond)
		_ = slices.Clone(s.inbox.Suggest(ctx, event, "power"))
		cancel()
		c.settle()
	}
	if len(s.inbox.Suggest(context.Background(), event, "power")) == 0 {
		t.Error("nothing is suggested after the time-outs")
	}
}
