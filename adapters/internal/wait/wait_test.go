package wait

import (
	"context"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

func TestSleepEndsWithItsContext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		began := time.Now()
		short, long := Sleep(ctx, time.Second), Sleep(ctx, time.Hour)
		if took := time.Since(began); !short || long || took != time.Minute {
			t.Errorf("got %t and %t after %s, want true and false after a minute", short, long, took)
		}
	})
}

func TestBackoffDoublesUpToItsLimitAndStartsAgain(t *testing.T) {
	pauses := Backoff(100, 500)
	var got []time.Duration
	for range 5 {
		got = append(got, pauses.NextBackOff())
	}
	pauses.Reset()
	got = append(got, pauses.NextBackOff())
	if want := []time.Duration{100, 200, 400, 500, 500, 100}; !slices.Equal(got, want) {
		t.Errorf("got %d, want %d", got, want)
	}
}
