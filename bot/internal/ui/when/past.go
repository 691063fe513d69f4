package when

import (
	"slices"
	"time"
)

// Span is a stretch of time from its First moment to its Last.
type Span struct{ First, Last time.Time }

// yearsBack is enough to find a 29th of February.
const yearsBack = 8

// ParsePast reads a day, with or without a time, in now's location: "2027-01-08", "8.1.", "jan 8 7pm", "fri" or "today". Without
// a year or a date, it means the latest such day up to today. A day spans all of itself, and a time its minute. There are several
// readings when the text is ambiguous, as "1/8/2027" is, and none if it is no day. It also reads a month, and "last week".
func ParsePast(text string, now time.Time) (readings []Span) {
	if unit, ok := calendarUnit(foldSpaced(text), now); ok {
		return []Span{unit}
	}
	today := time.Date(now.Year(), now.Month(), now.Day(), 0, 0, 0, 0, time.UTC)
	for _, p := range phrases(text) {
		date, ok := p.latestDate(today)
		if !ok {
			continue
		}
		zone := now.Location()
		if p.has(offsetPart) {
			zone = time.FixedZone("", int(p.offset.Seconds()))
		}
		span := func(from, length time.Duration) Span {
			return Span{wallTimeIn(date.Add(from), zone)[0], wallTimeIn(date.Add(from+length), zone)[0].Add(-time.Millisecond)}
		}
		if !p.has(clockPart) {
			readings = append(readings, span(0, day))
		}
		for _, clock := range p.timesOfDay() {
			readings = append(readings, span(clock, time.Minute))
		}
	}
	slices.SortFunc(readings, func(a, b Span) int { return a.First.Compare(b.First) })
	return slices.CompactFunc(readings, func(a, b Span) bool { return a.First.Equal(b.First) })
}

func (p phrase) latestDate(today time.Time) (date time.Time, ok bool) {
	switch {
	case p.has(waitPart|weekPart) || p.saysNext || p.vague:
		return time.Time{}, false
	case p.has(yearPart | relativeDayPart):
		date, ok = p.namedDate(today)
		return date, ok && p.fitsWeekday(date)
	}
	for date = today; date.Year() >= today.Year()-yearsBack; date = date.Add(-day) {
		if !p.has(datePart) && p.fitsWeekday(date) || date.Day() == p.day && (p.month == 0 || int(date.Month()) == p.month) {
			return date, p.fitsWeekday(date)
		}
	}
	return time.Time{}, false
}
