package think

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestASearchYieldsOnlyWhileOthersWaitAndForHalfItsTimeAtMost(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		y := newYielder(time.Second)
		// This panics if the runtime has dropped the metric.
		y.othersWaiting()
		for _, step := range []struct {
			othersWaiting bool
			want          time.Duration
		}{{false, 0}, {true, time.Second / 2}, {true, 0}} {
			time.Sleep(yieldInterval)
			y.othersWaiting = func() bool { return step.othersWaiting }
			began := time.Now()
			y.pause()
			if time.Since(began) != step.want {
				t.Errorf("others waiting %t: slept for %s, want %s", step.othersWaiting, time.Since(began), step.want)
			}
		}
	})
}
