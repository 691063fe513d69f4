package think

import (
	"context"
	"errors"
	"log/slog"
	"runtime"
	"strings"
	"testing"

	"xobot/game"
	"xobot/game/engine"
)

// oneSlotPool gives a pool with one slot free, however many cores there are.
func oneSlotPool(t testing.TB) *Pool {
	t.Helper()
	pool, err := NewPool("", slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	for len(pool.idle) > 1 {
		<-pool.idle
	}
	return pool
}

// endlessStudy holds the core, but for its pauses, until the test ends.
func endlessStudy(t *testing.T, pool *Pool) {
	t.Helper()
	began, ended := make(chan struct{}), make(chan error)
	go func() {
		ended <- pool.Study(t.Context(), Long, func(tools *Tools) {
			close(began)
			for t.Context().Err() == nil {
				tools.Pause()
				runtime.Gosched()
			}
		})
	}()
	<-began
	t.Cleanup(func() {
		if err := <-ended; !errors.Is(err, context.Canceled) || len(pool.idle) != 1 {
			t.Errorf("the study ended with %v, and left %d slots", err, len(pool.idle))
		}
	})
}

func TestAGameNeedNotWaitForAStudyToEnd(t *testing.T) {
	pool := oneSlotPool(t)
	endlessStudy(t, pool)
	g, _ := game.New(game.Settings{Rule: game.Classic, Opening: game.NoOpening})
	thought, err := pool.Think(t.Context(), engine.Job{Game: g, Power: 2 * quickPower})
	if err != nil || len(thought.Actions) != 1 {
		t.Errorf("got %+v, %v", thought, err)
	}
}

func TestShortStudyNeedNotWaitForLong(t *testing.T) {
	pool, ran := oneSlotPool(t), false
	endlessStudy(t, pool)
	if err := pool.Study(t.Context(), Short, func(*Tools) { ran = true }); err != nil || !ran {
		t.Errorf("ran: %v, %v", ran, err)
	}
}

func TestAStudyThatPanicsGivesItsCoreBack(t *testing.T) {
	pool := oneSlotPool(t)
	for range 2 {
		if err := pool.Study(t.Context(), Short, func(*Tools) { panic("oops") }); err == nil || !strings.Contains(err.Error(), "oops") {
			t.Errorf("got %v", err)
		}
	}
}
