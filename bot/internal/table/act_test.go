package table_test

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/env"
	"xobot/bot/internal/room"
	"xobot/bot/internal/schedule"
	"xobot/bot/internal/store"
	"xobot/bot/internal/table"
	"xobot/game"
)

// frontEnd plays at one table as the live board does: by Act and State alone, each in a transaction of its own.
type frontEnd struct {
	t   *testing.T
	db  *store.DB
	now time.Time
	id  table.ID
	// ann is the host, and starts. bob is her guest, and cat only belongs to their room.
	ann, bob, cat room.PersonID
}

// sitDown begins a rated game of renju with the Soosyrv-8 opening, at 5+3, in which fouls are refused.
func sitDown(t *testing.T) *frontEnd {
	t.Helper()
	return sitDownTo(t, game.Settings{
		Rule: game.Renju, Opening: game.Soosyrv8, RefuseFouls: true,
		Clock: game.Clock{Total: 5 * time.Minute, Increment: 3 * time.Second},
	})
}

func sitDownTo(t *testing.T, settings game.Settings) *frontEnd {
	t.Helper()
	db, err := store.Open(t.Context(), filepath.Join(t.TempDir(), "club.db"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	f := &frontEnd{t: t, db: db, now: time.Date(2027, 1, 10, 12, 0, 0, 0, time.UTC)}
	f.must(f.transact(func(e env.Env) error {
		speaker := func(name string) room.Speaker {
			return room.Identify(e.Tx, e.Now, "club", chat.Chat{ID: "hall", Community: "club"}, chat.User{ID: chat.UserID(name)})
		}
		ann, bob := speaker("ann"), speaker("bob")
		schedule.SetOnline(e.Tx, "club", e.Now)
		challenge := table.New(e, ann.Room, table.Terms{Type: "renju", Rated: true, HostTurn: table.HostFirst, Settings: settings}, ann)
		err := challenge.Accept(bob, nil)
		f.id, f.ann, f.bob, f.cat = challenge.ID, ann.Person, bob.Person, speaker("cat").Person
		return err
	}))
	return f
}

func (f *frontEnd) must(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f *frontEnd) transact(work func(env.Env) error) error {
	return f.db.Transact(func(tx *store.Tx) error { return work(env.Env{Tx: tx, Now: f.now}) })
}

// state gives what a function reads from the table's State.
func state[T any](f *frontEnd, read func(*table.Table) T) (value T) {
	f.t.Helper()
	f.must(f.transact(func(e env.Env) error { value = read(table.State(e, f.id)); return nil }))
	return value
}

func (f *frontEnd) revision() int { return state(f, (*table.Table).Revision) }

func (f *frontEnd) name(p *table.Player) string {
	return map[room.PersonID]string{f.ann: "ann", f.bob: "bob"}[p.Person]
}

// summary has whose turn it is, what it calls for, and both clocks.
func (f *frontEnd) summary(t *table.Table) string {
	tasks := map[game.Task]string{
		game.Placing: "place", game.Swapping: "swap", game.Declaring: "declare", game.Offering: "offer", game.Choosing: "choose",
	}
	return fmt.Sprintf("%s to %s, ann %v, bob %v", f.name(t.Mover()), tasks[t.Game.Turn().Task],
		t.TimeLeft(t.SeatOf(f.ann)), t.TimeLeft(t.SeatOf(f.bob)))
}

func (f *frontEnd) expect(want string) {
	f.t.Helper()
	if got := state(f, f.summary); got != want {
		f.t.Fatalf("got %q, want %q", got, want)
	}
}

// unseen is how long a turn is free while nobody reports, by table.Shown, that the mover has seen it.
const unseen = 3 * time.Minute

func (f *frontEnd) wait(d time.Duration) { f.now = f.now.Add(d) }

func (f *frontEnd) play(person room.PersonID, actions ...game.Action) {
	f.t.Helper()
	before := f.revision()
	f.must(f.transact(func(e env.Env) error { return table.Act(e, f.id, person, before, actions...) }))
	if after := f.revision(); after <= before {
		f.t.Fatalf("the revision went from %d to %d", before, after)
	}
}

// refused checks that some actions get a refusal, and that they leave the table as it was. It gives the refusal's Count.
func (f *frontEnd) refused(want game.Refusal, person room.PersonID, revision int, actions ...game.Action) (count int) {
	f.t.Helper()
	whole := func(t *table.Table) string { return fmt.Sprint(t.Stage, t.Revision(), t.Game.Plays(), f.summary(t)) }
	before := state(f, whole)
	err := f.transact(func(e env.Env) error { return table.Act(e, f.id, person, revision, actions...) })
	refusal, ok := errors.AsType[*table.Refusal](err)
	if !ok || refusal.Refusal != want || refusal.Table.ID != f.id {
		f.t.Fatalf("got %+v (%v), want %+v", refusal, err, want)
	}
	if after := state(f, whole); after != before {
		f.t.Fatalf("a refusal changed %s into %s", before, after)
	}
	return refusal.Count
}

func point(name string) game.Point {
	p, ok := game.ParsePoint(name)
	if !ok {
		panic(name)
	}
	return p
}

// naming gives the actions for some points, whatever naming a point does in the turn.
func naming(points string) (actions []game.Action) {
	for name := range strings.FieldsSeq(points) {
		actions = append(actions, game.Action{Kind: game.Place, Point: point(name)})
	}
	return actions
}

func code(c game.Code) game.Refusal { return game.Refusal{Code: c} }

func codeAt(c game.Code, name string) game.Refusal { return game.Refusal{Code: c, Point: point(name)} }

func TestAWholeTimedGameOfSoosyrv8(t *testing.T) {
	f := sitDown(t)
	ann, bob := f.ann, f.bob
	first := f.revision()
	f.expect("ann to place, ann 5m0s, bob 5m0s")

	// Three stones are one turn, and earn one increment. The clock runs from the first.
	f.refused(code(game.NotYourTurn), bob, first, naming("h8")...)
	f.refused(codeAt(game.FirstStoneCentre, "a1"), ann, first, naming("a1")...)
	f.play(ann, naming("h8")...)
	f.wait(10 * time.Second)
	f.expect("ann to place, ann 4m50s, bob 5m0s")
	f.refused(code(table.OldRevision), ann, first, naming("h9")...)
	f.play(ann, naming("h9 h10")...)
	f.expect("bob to swap, ann 4m53s, bob 5m0s")

	// Bob swaps. The clocks stay with the people.
	f.wait(unseen)
	f.expect("bob to swap, ann 4m53s, bob 5m0s")
	f.wait(20 * time.Second)
	f.play(bob, game.Action{Kind: game.TakeColour, Colour: game.Black})
	f.expect("ann to place, ann 4m53s, bob 4m43s")

	f.wait(unseen + 5*time.Second)
	f.play(ann, naming("h7")...)
	f.wait(5 * time.Second)
	f.expect("ann to declare, ann 4m43s, bob 4m43s")
	f.refused(code(game.InvalidCount), ann, 0, game.Action{Kind: game.Declare, Count: 9})
	f.play(ann, game.Action{Kind: game.Declare, Count: 2})
	f.expect("bob to swap, ann 4m46s, bob 4m43s")

	// Bob keeps Black by offering. The four stones are on one column, so i9 mirrors g9.
	f.wait(unseen + 30*time.Second)
	f.play(bob, naming("g9")...)
	f.expect("bob to offer, ann 4m46s, bob 4m13s")
	f.refused(game.Refusal{Code: game.SymmetricOffer, Point: point("i9"), Twin: point("g9")}, bob, 0, naming("i9")...)
	f.play(bob, naming("g8")...)
	f.expect("ann to choose, ann 4m46s, bob 4m16s")
	offers := state(f, func(t *table.Table) []game.Point { return t.Game.Offers() })
	if !slices.Equal(offers, []game.Point{point("g9"), point("g8")}) {
		t.Errorf("the offers are %v", offers)
	}

	f.wait(unseen + 6*time.Second)
	f.refused(codeAt(game.ChooseFifth, "a1"), ann, 0, naming("a1")...)
	f.play(ann, naming("g9 a1")...)
	f.expect("bob to place, ann 4m43s, bob 4m16s")

	exchange := func(black, white string) {
		t.Helper()
		f.wait(unseen + time.Second)
		f.play(bob, naming(black)...)
		f.wait(unseen + 4*time.Second)
		f.play(ann, naming(white)...)
	}
	exchange("k4", "a3")
	exchange("l4", "a5")
	exchange("m5", "a7")
	exchange("m6", "a9")
	f.expect("bob to place, ann 4m39s, bob 4m24s")
	f.refused(codeAt(game.Forbidden3x3, "m4"), bob, 0, naming("m4")...)
	f.refused(codeAt(game.CellNotEmpty, "h8"), bob, 0, naming("h8")...)
	exchange("f10", "a11")
	exchange("e11", "a13")
	f.play(bob, naming("i7")...)

	got := state(f, func(t *table.Table) string {
		outcome := t.Outcome()
		return fmt.Sprintf("%s: %s has %s as %v after %v; ann %d%+d, bob %d%+d", t.Stage, f.name(t.WithColour(outcome.Winner)),
			outcome.Reason, outcome.Winner, t.Game.Moves(), t.Host.Elo, t.Host.EloChange, t.Guest.Elo, t.Guest.EloChange)
	})
	const want = "over: bob has five as black after h8h9h10h7g9a1k4a3l4a5m5a7m6a9f10a11e11a13i7; ann 1200-16, bob 1200+16"
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	f.must(f.transact(func(e env.Env) error {
		in := table.State(e, f.id).Room
		if loser, winner := room.LoadMember(e.Tx, in, ann).Elo, room.LoadMember(e.Tx, in, bob).Elo; loser != 1184 || winner != 1216 {
			t.Errorf("the room has ann at %d and bob at %d", loser, winner)
		}
		return nil
	}))
	f.refused(code(game.GameOver), ann, 0, naming("a15")...)
}

func TestOnlyItsPlayersActAtATable(t *testing.T) {
	f := sitDown(t)
	for _, person := range []room.PersonID{f.cat, 0, room.Xobot, room.Former} {
		f.refused(code(table.NotYourGame), person, 0, naming("h8")...)
		f.refused(code(table.NotYourGame), person, 0, game.Action{Kind: game.Resign})
	}
	// The seat is the person's, whatever the action says.
	f.refused(code(game.NotYourTurn), f.bob, 0, game.Action{Kind: game.Place, Point: game.Centre, Seat: game.First})
}

func TestAPlayerIsNoReferee(t *testing.T) {
	f := sitDown(t)
	for _, kind := range []game.ActionKind{game.Flag, game.Forfeit, game.Void, game.Credit, game.AddTime, "juggle"} {
		f.refused(code(game.InvalidMove), f.ann, 0, game.Action{Kind: kind, Time: time.Minute})
	}
}

func TestThereIsNoSuchTable(t *testing.T) {
	f := sitDown(t)
	f.id++
	if !state(f, func(t *table.Table) bool { return t == nil }) {
		t.Error("it has a state")
	}
	err := f.transact(func(e env.Env) error { return table.Act(e, f.id, f.ann, 0, naming("h8")...) })
	if refusal, ok := errors.AsType[*table.Refusal](err); !ok || refusal.Code != table.NoSuchTable || refusal.Table != nil {
		t.Errorf("got %v", err)
	}
}

func TestActionsAreDoneAllOrNone(t *testing.T) {
	f := sitDown(t)
	f.refused(codeAt(game.ThirdStoneZone, "a1"), f.ann, 0, naming("h8 h9 a1")...)
	if count := f.refused(code(table.TooManyStones), f.ann, 0, naming("h8 h9 h10 h7")...); count != 3 {
		t.Errorf("the turn is said to take %d stones", count)
	}
	f.play(f.ann, naming("h8 h9 h10")...)
}

func TestAMoveAfterTheFlagHasFallenIsRefused(t *testing.T) {
	f := sitDown(t)
	f.wait(unseen + 5*time.Minute + time.Second)
	f.expect("ann to place, ann 0s, bob 5m0s")
	f.refused(code(game.OutOfTime), f.ann, 0, naming("h8")...)
}
