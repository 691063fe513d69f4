package main

import (
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestStoppingIsBoundedAndASecondSignalEndsIt(t *testing.T) {
	for gap, want := range map[time.Duration]struct {
		why   string
		after time.Duration
	}{time.Millisecond: {"by force", stopTimeout}, time.Second: {"second signal", time.Second}} {
		synctest.Test(t, func(t *testing.T) {
			signals, began, asked := make(chan os.Signal, 2), time.Now(), false
			signals <- os.Interrupt
			time.AfterFunc(gap, func() { signals <- os.Interrupt })
			why := awaitForcedStop(signals, func() { asked = true })
			if !asked || !strings.Contains(why, want.why) || time.Since(began) != want.after {
				t.Errorf("signals %s apart: %q after %s; asked to stop first: %v", gap, why, time.Since(began), asked)
			}
		})
	}
}
