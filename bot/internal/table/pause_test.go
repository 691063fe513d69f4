package table_test

import (
	"math/rand/v2"
	"strconv"
	"testing"
	"time"

	"xobot/bot/internal/env"
	"xobot/bot/internal/room"
	"xobot/bot/internal/schedule"
	"xobot/bot/internal/table"
	"xobot/game"
)

// act is play for an action that need not change the revision.
func (f *frontEnd) act(person room.PersonID, kind game.ActionKind) {
	f.t.Helper()
	f.must(f.transact(func(e env.Env) error { return table.Act(e, f.id, person, 0, game.Action{Kind: kind}) }))
}

// settle rings the table's timer for as long as it is due, and shows the mover their board.
func (f *frontEnd) settle() {
	f.t.Helper()
	f.must(f.transact(func(e env.Env) error {
		for next, _ := schedule.Next(e.Tx); !next.Due.After(e.Now); next, _ = schedule.Next(e.Tx) {
			if err := table.OnTimer(e, f.id, func(env.Env, room.Chat, time.Time) bool { return true }); err != nil {
				return err
			}
		}
		t := table.State(e, f.id)
		t.ShownInAnswer(t.Mover().Person)
		return nil
	}))
}

// run lets time pass with the bot at work.
func (f *frontEnd) run(d time.Duration) {
	f.t.Helper()
	for end := f.now.Add(d); f.now.Before(end); f.settle() {
		f.must(f.transact(func(e env.Env) error {
			next, _ := schedule.Next(e.Tx)
			f.wait(min(next.Due.Sub(f.now), end.Sub(f.now)))
			return nil
		}))
	}
}

// stopwatch is the clocks as a referee would keep them, second by second.
type stopwatch struct {
	left   [2]time.Duration
	mover  int
	paused bool
	// pauseLeft and graceLeft run down whether or not the bot is at work.
	pauseLeft, graceLeft time.Duration
}

func (w *stopwatch) resume() { w.paused, w.graceLeft = false, time.Minute }

func (w *stopwatch) pass(d time.Duration, atWork bool) {
	for ; d > 0; d -= time.Second {
		switch {
		case w.paused:
			w.pauseLeft -= time.Second
		case w.graceLeft > 0:
			w.graceLeft -= time.Second
		case atWork:
			w.left[w.mover] -= time.Second
		}
		if w.paused && w.pauseLeft <= 0 && (atWork || d == time.Second) {
			w.resume()
		}
	}
}

func TestTheClocksRunOnlyWhileTheMoverCanPlay(t *testing.T) {
	clock := game.Clock{Total: 3 * time.Hour, Increment: 2 * time.Second}
	for seed := range uint64(12) {
		t.Run(strconv.FormatUint(seed, 10), func(t *testing.T) {
			f := sitDownTo(t, game.Settings{Rule: game.Classic, Opening: game.NoOpening, Clock: clock})
			lots := rand.New(rand.NewPCG(seed, 0))
			w := stopwatch{left: [2]time.Duration{clock.Total, clock.Total}}
			people, points := []room.PersonID{f.ann, f.bob}, lots.Perm(game.Points)
			f.settle()
			for step := range 100 {
				who, d := lots.IntN(2), time.Duration(1+lots.IntN(50))*time.Second
				if w.paused && lots.IntN(2) == 0 {
					d *= 40
				}
				switch choice := lots.IntN(8); {
				case choice == 0 && w.paused:
					f.act(people[who], game.Resume)
					w.resume()
				case choice == 0:
					f.act(people[who], game.AskPause)
					f.act(people[1-who], game.AskPause)
					w.paused, w.pauseLeft = true, 30*time.Minute
				case choice == 1 && w.paused:
					f.refused(code(game.GamePaused), people[w.mover], 0, game.Action{Kind: game.Place, Point: game.Point(points[step])})
				case choice == 1:
					f.play(people[w.mover], game.Action{Kind: game.Place, Point: game.Point(points[step])})
					w.left[w.mover] += clock.Increment
					w.mover = 1 - w.mover
				case choice == 2:
					f.wait(d)
					f.must(f.transact(func(e env.Env) error { schedule.AddStall(e.Tx, d); return nil }))
					w.pass(d, false)
				case choice == 3:
					down := schedule.Downtime{Network: "club", Since: f.now}
					f.wait(d)
					f.must(f.transact(func(e env.Env) error { return table.Resume(e, down) }))
					w.pass(d, false)
				case choice == 4:
					f.must(f.transact(func(e env.Env) error { return table.State(e, f.id).AddTime(people[who], d) }))
					w.left[who] += d
				default:
					f.run(d)
					w.pass(d, true)
				}
				f.settle()
				got := state(f, (*table.Table).ReadClocks)
				if held := w.paused || w.graceLeft > 0; got.Left != w.left || got.IsHeld != held {
					t.Fatalf("after step %d the clocks are %+v, want %+v", step, got, w)
				}
			}
		})
	}
}

func TestAPlayerDoesNotChooseTheGrace(t *testing.T) {
	f := sitDown(t)
	f.act(f.ann, game.AskPause)
	f.act(f.bob, game.AskPause)
	f.play(f.ann, game.Action{Kind: game.Resume, Time: time.Hour})
	f.wait(time.Minute + 10*time.Second)
	f.expect("ann to place, ann 4m50s, bob 5m0s")
}

func TestAGameHasOnlySoManyPauses(t *testing.T) {
	f := sitDown(t)
	for range 20 {
		f.act(f.ann, game.AskPause)
		f.act(f.bob, game.AskPause)
		f.act(f.bob, game.Resume)
	}
	f.refused(code(table.TooManyPauses), f.ann, 0, game.Action{Kind: game.AskPause})
}
