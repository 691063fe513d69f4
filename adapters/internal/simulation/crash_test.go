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
func (c *crashTrigger) arm(n int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.countdown = n
}

// survives passes a crash point, and reports whether the process is still running.
func (c *crashTrigger) survives() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.countdown > 0 && !c.fired.Load() {
		c.countdown--
		if c.countdown == 0 {
			c.fired.Store(true)
			c.crash()
		}
	}
	return !c.fired.Load()
}

// fireNow returns once the process has crashed, which it may have done already.
func (c *crashTrigger) fireNow() {
	c.arm(1)
	c.survives()
}
