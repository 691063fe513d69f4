package engine

import (
	"context"
	"errors"
	"testing"
	"time"

	"xobot/game"
)

func TestThinkingNeverEmptiesTheClock(t *testing.T) {
	job := Job{Power: time.Minute, Clock: 15 * time.Second}
	for range game.Points {
		job.Clock -= thinkingTime(job)
	}
	if job.Clock < clockReserve {
		t.Errorf("%v is left", job.Clock)
	}
	for _, clock := range []time.Duration{0, 5 * time.Minute} {
		if got := thinkingTime(Job{Power: time.Second, Clock: clock}); got != time.Second {
			t.Errorf("with %v on the clock it thinks for %v of its second", clock, got)
		}
	}
}

// These would run for an hour if the limit under test were ignored.
func TestAnHoursPowerIsCutShort(t *testing.T) {
	for _, opening := range []game.Opening{game.Swap2, game.Yamaguchi} {
		job := Job{Game: opened(t, game.Renju, opening, ""), Power: time.Hour}
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		if actions, err := New().Play(ctx, job); actions != nil || !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%s, context ended: %v, %v", opening, actions, err)
		}
		cancel()
		for _, job.Clock = range []time.Duration{time.Nanosecond, 400 * time.Millisecond} {
			if actions, err := New().Play(t.Context(), job); len(actions) < 3 || err != nil {
				t.Errorf("%s, %v on the clock: %v, %v", opening, job.Clock, actions, err)
			}
		}
	}
}

func TestRefusesAJobWithNothingToPlay(t *testing.T) {
	over := opened(t, game.Classic, game.NoOpening, "h8")
	if err := over.Apply(game.Action{Kind: game.Resign}); err != nil {
		t.Fatal(err)
	}
	for _, g := range []*game.Game{nil, over} {
		if actions, err := New().Play(t.Context(), Job{Game: g}); err == nil {
			t.Errorf("played %v", actions)
		}
	}
}

func TestOnlyALowPowerIsRaisedForAnOpeningDecision(t *testing.T) {
	const ms = time.Millisecond
	for power, want := range map[time.Duration]time.Duration{
		0: ms / 2, ms: 8 * ms, 8 * ms: 64 * ms, 32 * ms: 64 * ms, time.Second: time.Second,
	} {
		if got := thinkingTime(withOpeningPower(Job{Power: power})); got != want {
			t.Errorf("at %v an opening decision gets %v, want %v", power, got, want)
		}
	}
}
