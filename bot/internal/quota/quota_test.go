package quota

import (
	"testing"
	"time"

	"xobot/bot/internal/room"
)

func TestPeopleAndRoomsHaveBudgetsOfTheirOwn(t *testing.T) {
	const ann, bob, cyd, guild, group = 3, 4, 5, 2, 3
	var ledger Limiter
	budget, start := Budget{Name: "test", Person: 6, Room: 10, Per: time.Minute}, time.Unix(1e9, 0)
	for i, step := range []struct {
		at     time.Duration
		person room.PersonID
		in     room.ID
		cost   int
		wait   time.Duration
	}{
		{0, ann, guild, 6, 0},
		{0, ann, guild, 1, 11 * time.Second},
		{0, ann, group, 1, 11 * time.Second},
		{0, bob, guild, 4, 0},
		{0, cyd, guild, 1, 7 * time.Second},
		{0, cyd, group, 6, 0},
		{11 * time.Second, ann, guild, 1, 0},
	} {
		if wait := ledger.Spend(start.Add(step.at), budget, Payer{Person: step.person, Room: step.in}, step.cost); wait != step.wait {
			t.Errorf("step %d: wait %v, want %v", i, wait, step.wait)
		}
	}
	if ledger.Spend(start.Add(time.Hour), budget, Payer{Person: ann, Room: guild}, 1); len(ledger.buckets) != 2 {
		t.Errorf("%d accounts are kept an hour later, want only the two just charged", len(ledger.buckets))
	}
}
