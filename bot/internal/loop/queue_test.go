package loop

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestAnUnhurriedTaskWaitsAMomentForAnother(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := newQueue(time.Time{})
		wakeAfter := func(tasks ...Task) time.Duration {
			began := time.Now()
			for _, j := range tasks {
				if err := q.put(j); err != nil {
					t.Fatal(err)
				}
			}
			<-q.signal
			if batch, _ := q.take(mostInBatch); len(batch) != len(tasks) {
				t.Errorf("a batch of %d, want %d", len(batch), len(tasks))
			}
			return time.Since(began)
		}
		if waited := wakeAfter(Task{Unhurried: true}, Task{}); waited != 0 {
			t.Errorf("a task waited %s behind an unhurried one", waited)
		}
		if time.Sleep(2 * unhurriedWait); len(q.signal) > 0 {
			t.Error("the loop was woken for a task that it had taken")
		}
		if waited := wakeAfter(Task{Unhurried: true}, Task{Unhurried: true}); waited != unhurriedWait {
			t.Errorf("unhurried tasks waited %s, want %s", waited, unhurriedWait)
		}
	})
}
