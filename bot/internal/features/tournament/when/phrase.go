package when

import "time"

// part is a set of the kinds of thing that a text says. It may say each only once.
type part uint8

const (
	clockPart part = 1 << iota
	datePart
	yearPart
	weekdayPart
	nearDayPart // today, tomorrow
	offsetPart
	waitPart // now, in 2h
)

const day = 24 * time.Hour

// phrase is one way to understand a text, before it is set against the calendar.
type phrase struct {
	parts part
	// dangling is set after a word such as "at", which needs something to follow it.
	dangling bool

	clock time.Duration // since midnight, as the clock face shows it
	// halfOpen says that nothing but the 24-hour habit puts the clock before noon.
	halfOpen bool

	year, month, day int
	yearFirst        bool

	weekday  time.Weekday
	saysNext bool

	daysAhead int
	tonight   bool

	offset time.Duration
	// likeRange is an offset that could as well be the end of "9:00-10:00".
	likeRange bool

	wait time.Duration
}

func (p phrase) has(parts part) bool { return p.parts&parts != 0 }

func (p phrase) isWait() bool { return p.parts == waitPart }

func (p phrase) lacksTimeOfDay() bool { return !p.has(clockPart | waitPart) }

// coherent reports whether the parts make a whole.
func (p phrase) coherent() bool {
	switch {
	case p.parts == 0, p.dangling,
		p.has(yearPart) && !p.has(datePart),
		p.has(nearDayPart) && p.has(datePart),
		p.has(offsetPart) && !p.has(clockPart),
		p.likeRange && !p.yearFirst:
		return false
	case p.has(waitPart) && !p.isWait():
		return p.parts&^offsetPart == waitPart|clockPart && p.wait > 0 && p.wait%day == 0
	default:
		return true
	}
}
