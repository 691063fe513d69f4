package think

import (
	"context"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"xobot/game"
)

// takeSlots takes all of a pool's ordinary slots, and gives one of them.
func takeSlots(pool *Pool) (s *slot) {
	for len(pool.idle) > 0 {
		s = <-pool.idle
	}
	return s
}

func TestTheOrderOfWaitingJobs(t *testing.T) {
	const long, short = 10 * time.Second, 100 * time.Millisecond
	for name, c := range map[string]struct {
		powers []time.Duration
		apart  time.Duration
		want   []int
	}{
		"equals keep their order":       {[]time.Duration{long, long, long}, 0, []int{0, 1, 2}},
		"short ones pass long ones":     {[]time.Duration{long, long, time.Second, short}, time.Second, []int{3, 2, 0, 1}},
		"nobody is passed for too long": {[]time.Duration{long, short, short}, overtakeFactor * long * 2 / 3, []int{1, 0, 2}},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				pool := oneSlotPool(t)
				only := takeSlots(pool)
				var served []int
				for i, power := range c.powers {
					go func() {
						s, from := pool.acquire(t.Context(), power, time.Now())
						served = append(served, i)
						from <- s
					}()
					time.Sleep(c.apart)
					synctest.Wait()
				}
				pool.idle <- only
				synctest.Wait()
				if !slices.Equal(served, c.want) {
					t.Errorf("served %v, want %v", served, c.want)
				}
			})
		})
	}
}

func TestAJobThatGivesUpHoldsUpNobody(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool := oneSlotPool(t)
		only := takeSlots(pool)
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		go pool.acquire(ctx, time.Second, time.Now())
		time.AfterFunc(2*time.Second, func() { pool.idle <- only })
		if s, _ := pool.acquire(t.Context(), time.Minute, time.Now()); s != only || len(pool.queue.waiters) != 0 {
			t.Errorf("got slot %p, and left %d in the queue", s, len(pool.queue.waiters))
		}
	})
}

func TestQuickJobsNeedNoFreeSlot(t *testing.T) {
	pool := oneSlotPool(t)
	takeSlots(pool)
	for range 3 {
		if got := answerTo(t, pool, jobOf(game.Classic, mustBlock, quickPower)); got != "e1" {
			t.Errorf("got %s", got)
		}
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*quickPower)
	defer cancel()
	if _, err := pool.Think(ctx, jobOf(game.Classic, mustBlock, quickPower+1)); err == nil {
		t.Error("a longer job used the quick slot")
	}
}

func TestTheQuickSlotIsLeftAloneWhileASlotIsFree(t *testing.T) {
	pool := oneSlotPool(t)
	for range 20 {
		s, from := pool.acquire(t.Context(), time.Millisecond, time.Now())
		from <- s
		if from != pool.idle {
			t.Fatal("it took the chat's core")
		}
	}
}
