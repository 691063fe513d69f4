package simulation

import (
	"sync"
	"sync/atomic"
)

// crashTrigger ends a process just before or just after one of its calls to a platform. Those are the points at
// which a crash can leave the database and the platform disagreeing.
type crashTrigger struct {
	// crash runs once, while no call can reach a platform.
	crash func()
	fired atomic.Bool

	mu sync.Mutex
	// countdown is how many crash points are left to pass, or 0 if the trigger is not armed.
	countdown int
}

// arm makes the process crash at the nth crash point from now.
func (f *crashTrigger) arm(n int) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.countdown = n
}

// survives passes a crash point, and reports whether the process is still running.
func (f *crashTrigger) survives() bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.countdown > 0 && !f.fired.Load() {
		f.countdown--
		if f.countdown == 0 {
			f.fired.Store(true)
			f.crash()
		}
	}
	return !f.fired.Load()
}

// fireNow returns once the process has crashed, which it may have done already.
func (f *crashTrigger) fireNow() {
	f.arm(1)
	f.survives()
}
