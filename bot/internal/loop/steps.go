package loop

import (
	"time"

	"xobot/bot/internal/env"
	"xobot/bot/internal/schedule"
	"xobot/bot/internal/store"
)

// Long work pauses between its steps to leave the writer to others. Simulated time stands still until it is told to pass, so
// there a pause lasts only until the next commit.

// longestPause tells a pause from the wait before a step that has failed is tried again.
const longestPause = time.Second

// skipPauses makes the next steps due on simulated time, and reports whether there are any.
func (l *Loop) skipPauses(tx *store.Tx, now time.Time) (found bool) {
	for _, kind := range l.pausesToSkip() {
		found = kind.SkipWait(tx, now, longestPause) || found
	}
	return found
}

// resumeSteps makes them due however far off they are, since simulated time may begin before the last run ended.
func (l *Loop) resumeSteps(e env.Env) error {
	for _, kind := range l.pausesToSkip() {
		kind.BringForward(e.Tx, e.Now)
	}
	return nil
}

func (l *Loop) pausesToSkip() []schedule.Kind[int64] {
	if !l.IsSimulated() {
		return nil
	}
	return l.Steps
}
