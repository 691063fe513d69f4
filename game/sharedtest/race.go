package sharedtest

import (
	"runtime/debug"
	"slices"
	"testing"
)

// UnderRace reports whether the race detector is on, under which the longest tests do less.
func UnderRace() bool {
	info, ok := debug.ReadBuildInfo()
	return ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

// SkipUnderRace is for a slow test that uses one goroutine, where the race detector can find nothing and makes it
// many times slower still.
func SkipUnderRace(t testing.TB) {
	t.Helper()
	if UnderRace() {
		t.Skip("it is slow, and uses one goroutine")
	}
}
