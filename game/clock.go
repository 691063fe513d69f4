package game

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// Clock is a time control. The zero Clock is untimed. A turn is all that a seat does before the other
// must act, so three opening stones earn one increment.
type Clock struct {
	// Total is each seat's time at the start, and Increment is added for each completed turn.
	Total, Increment time.Duration
	// PerTurn makes Total the time for each turn, with nothing carried over.
	PerTurn bool
}

const day = 24 * time.Hour

var (
	fischerPattern = regexp.MustCompile(`^(\d{1,3}(?:[.,]\d{1,2})?)\+(\d{1,3})$`)
	daysPattern    = regexp.MustCompile(`^(\d{1,2})d$`)
	errClock       = errors.New("a clock is 0.25 to 180 minutes + 0 to 180 seconds (5+3), 1d to 14d, or untimed")
)

// ParseClock reads minutes + seconds ("5+3"), days for each turn ("1d") or "untimed".
func ParseClock(s string) (Clock, error) {
	if s == "untimed" {
		return Clock{}, nil
	}
	if match := daysPattern.FindStringSubmatch(s); match != nil {
		if days, _ := strconv.Atoi(match[1]); days >= 1 && days <= 14 {
			return Clock{Total: time.Duration(days) * day, PerTurn: true}, nil
		}
	}
	if match := fischerPattern.FindStringSubmatch(s); match != nil {
		minutes, _ := strconv.ParseFloat(strings.Replace(match[1], ",", ".", 1), 64)
		seconds, _ := strconv.Atoi(match[2])
		if minutes >= 0.25 && minutes <= 180 && seconds <= 180 {
			total := time.Duration(math.Round(minutes*100)) * (time.Minute / 100)
			return Clock{Total: total, Increment: time.Duration(seconds) * time.Second}, nil
		}
	}
	return Clock{}, errClock
}

// Timed is false for the zero Clock.
func (c Clock) Timed() bool { return c.Total > 0 }

// String gives what ParseClock reads.
func (c Clock) String() string {
	switch {
	case !c.Timed():
		return "untimed"
	case c.PerTurn:
		return fmt.Sprintf("%dd", c.Total/day)
	default:
		return fmt.Sprintf("%.5g+%g", c.Total.Minutes(), c.Increment.Seconds())
	}
}

// clocks is both seats' time. Nothing ticks: the running clock is a reading and the time it was taken.
type clocks struct {
	Clock
	// left is each seat's time as of the start of the present turn.
	left [2]time.Duration
	// turnStart is when the present turn began, moved later by any credit. In a pause it is when that began, and after
	// one it is when the clocks run again, which may be still to come.
	turnStart time.Duration
	paused    bool
}

// spent gives what the present turn has cost by a time.
func (c *clocks) spent(at time.Duration) time.Duration {
	if c.paused {
		return 0
	}
	return max(0, at-c.turnStart)
}

// stop charges the turn that ends at a time to its seat.
func (c *clocks) stop(seat Seat, at time.Duration) {
	c.left[seat] = max(0, c.left[seat]-c.spent(at))
	c.turnStart = max(c.turnStart, at)
}

// reward gives a seat what a completed turn earns.
func (c *clocks) reward(seat Seat) {
	c.left[seat] += c.Increment
	if c.PerTurn {
		c.left[seat] = c.Total
	}
}

// revoke takes back the reward for an undone turn, but never a seat's last second.
func (c *clocks) revoke(seat Seat) {
	c.left[seat] = max(c.left[seat]-c.Increment, min(c.left[seat], time.Second))
}
