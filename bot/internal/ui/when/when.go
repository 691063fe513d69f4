// Package when reads a start time as people type it, in any of the bot's languages. It never looks at the wall clock.
package when

import (
	"errors"
	"slices"
	"time"
)

// The reasons why a text gives no start time.
var (
	ErrUnreadable  = errors.New("not a time within the next two years")
	ErrPast        = errors.New("the time has passed")
	ErrNoTimeOfDay = errors.New("a date without a time of day")
)

const yearsAhead = 2

// Parse reads a start time in now's location: "19:00", "fri 7pm", "tomorrow 9:30", "8.1.2027 19:00",
// "jan 8, 2027 7:30 pm", "2027-01-08T19:00Z", "in 1 hour 30 minutes", "zítra v 19:00" or "明日19時", in any case
// and spacing and with the parts in any order. Without a date or a year, it means the next occurrence.
//
// The readings are in now's location, earliest first, and none is before now. There are several when the
// text is ambiguous: "1/8/2027 19:00", "at 7", or a time that a daylight-saving change repeats. A time
// that such a change skips is moved on by the gap. A day without a time, even "fri", is ErrNoTimeOfDay.
func Parse(text string, now time.Time) (readings []time.Time, err error) {
	now = now.Round(0)
	latest := now.AddDate(yearsAhead, 0, 0)
	var past, noTimeOfDay bool
	for _, p := range phrases(text) {
		noTimeOfDay = noTimeOfDay || p.lacksTimeOfDay()
		for _, instant := range p.instants(now) {
			switch {
			case instant.Before(now):
				past = true
			case !instant.After(latest):
				readings = append(readings, instant.In(now.Location()))
			}
		}
	}
	switch {
	case len(readings) > 0:
		slices.SortFunc(readings, time.Time.Compare)
		return slices.CompactFunc(readings, time.Time.Equal), nil
	case past:
		return nil, ErrPast
	case noTimeOfDay:
		return nil, ErrNoTimeOfDay
	default:
		return nil, ErrUnreadable
	}
}

// IsShaped reports whether the whole of text is written as a day or a time, be it past, too far ahead or
// the 31st of February. The start of a shaped text need not be shaped ("fri at", "in 2"), so to find
// where a time ends, look for the longest run of words that is.
func IsShaped(text string) bool { return len(phrases(text)) > 0 }

// DependsOnZone reports whether the location given to Parse matters to text. It does not to "now",
// "in 2h", a time with its own offset, or a text that is not shaped.
func DependsOnZone(text string) bool {
	return slices.ContainsFunc(phrases(text), func(p phrase) bool { return !p.has(offsetPart) && !p.isWait() })
}

// part is a set of the kinds of thing that a text says. It may say each only once.
type part uint16

const (
	clockPart  part = 1 << iota
	periodPart      // in the evening
	datePart
	yearPart
	weekdayPart
	weekPart        // next week
	relativeDayPart // today, tomorrow
	offsetPart
	waitPart // now, in 2h
)

const day = 24 * time.Hour

// phrase is one way to understand a text, before it is resolved to an instant.
type phrase struct {
	parts part
	// dangling is set after a word such as "at", which needs something to follow it.
	dangling bool
	// introduced is set while the part after such a word is read.
	introduced bool

	clock time.Duration // since midnight, as the clock face shows it
	// onDial is set for an hour up to 12 without "am" or "pm", which the period may move. Without a period "7:00" is the
	// morning, but "at 7" is in eitherHalf.
	onDial, eitherHalf bool
	period             period
	// vague and namedHour are set for a clock that a name may well have: "24h", and "noon".
	vague, namedHour bool

	// month is 0 for a day of whichever month has it next.
	year, month, day int
	yearFirst        bool

	weekday    int // since Sunday
	saysNext   bool
	weeksAhead int
	weekStarts []weekStart

	daysAhead int

	offset time.Duration
	// likeRange is set for an offset that could as well be the end of "9:00-10:00".
	likeRange bool

	wait time.Duration
}

func (p phrase) has(parts part) bool { return p.parts&parts != 0 }

func (p phrase) isWait() bool { return p.parts == waitPart }

func (p phrase) lacksTimeOfDay() bool { return !p.has(clockPart | waitPart) }

// isValid reports whether the parts go together, and none is missing that another needs.
func (p phrase) isValid() bool {
	switch {
	case p.parts == 0, p.dangling, p.has(yearPart) && p.month == 0,
		p.has(weekPart) && (!p.has(weekdayPart) || p.has(datePart|relativeDayPart)),
		p.has(relativeDayPart) && p.has(datePart),
		p.has(offsetPart) && !p.has(clockPart),
		p.likeRange && !p.yearFirst:
		return false
	case p.has(waitPart) && !p.isWait():
		return p.parts&^(offsetPart|periodPart) == waitPart|clockPart && p.wait > 0 && p.wait%day == 0
	default:
		return true
	}
}
