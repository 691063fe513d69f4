package when

import (
	"slices"
	"time"
)

// In this file a date is a midnight in UTC, where every day has 24 hours, and a wall time is a date plus
// what the clock face shows.

// instants gives all that a phrase can mean, in the past too.
func (p phrase) instants(now time.Time) (all []time.Time) {
	if p.isWait() {
		return []time.Time{now.Add(p.wait)}
	}
	for _, clock := range p.timesOfDay() {
		all = append(all, p.instantsAt(clock, now)...)
	}
	return all
}

func (p phrase) instantsAt(clock time.Duration, now time.Time) (instants []time.Time) {
	if p.has(offsetPart) {
		now = now.In(time.FixedZone("", int(p.offset.Seconds())))
	}
	on := func(date time.Time) []time.Time { return wallTimeIn(date.Add(clock), now.Location()) }
	today := time.Date(now.Year(), now.Month(), now.Day(), 0, 0, 0, 0, time.UTC)
	if p.has(datePart | relativeDayPart | waitPart) {
		if date, ok := p.namedDate(today); ok && p.fitsWeekday(date) {
			return on(date)
		}
		return nil
	}
	if p.has(weekPart) {
		for _, start := range p.weekStarts {
			sinceStart := func(weekday int) int { return (weekday - int(start) + 7) % 7 }
			instants = append(instants, on(today.AddDate(0, 0, 7*p.weeksAhead+sinceStart(p.weekday)-sinceStart(int(today.Weekday()))))...)
		}
		return instants
	}
	date := today
	if p.saysNext {
		date = date.Add(day)
	}
	for !p.fitsWeekday(date) || !slices.ContainsFunc(on(date), now.Before) {
		date = date.Add(day)
	}
	// People disagree on whether "next Friday" can be the Friday of this week.
	if p.saysNext && weekOf(date) == weekOf(today) {
		return append(on(date), on(date.Add(7*day))...)
	}
	return slices.DeleteFunc(on(date), func(instant time.Time) bool { return !instant.After(now) })
}

func (p phrase) fitsWeekday(date time.Time) bool {
	return !p.has(weekdayPart) || int(date.Weekday()) == p.weekday
}

func weekOf(date time.Time) int {
	_, week := date.ISOWeek()
	return week
}

// namedDate counts today as the next occurrence of its own date, so that a time earlier today is past rather than a year ahead.
func (p phrase) namedDate(today time.Time) (date time.Time, ok bool) {
	if !p.has(datePart) {
		return today.AddDate(0, 0, p.daysAhead).Add(p.wait), true
	}
	if p.month == 0 {
		for date = today; date.Day() != p.day; {
			date = date.Add(day)
		}
		return date, true
	}
	in := func(year int) (time.Time, bool) {
		date := time.Date(year, time.Month(p.month), p.day, 0, 0, 0, 0, time.UTC)
		return date, date.Day() == p.day
	}
	if p.has(yearPart) {
		return in(p.year)
	}
	for ahead := range yearsAhead + 1 {
		if date, exists := in(today.Year() + ahead); exists && !date.Before(today) {
			return date, true
		}
	}
	return time.Time{}, false
}

// wallTimeIn gives the instant of a wall time in a zone: both instants if the zone repeats that time, and if the zone
// skips it, the time moved on by the gap. time.Date promises neither.
func wallTimeIn(wall time.Time, zone *time.Location) []time.Time {
	offsetAt := func(instant time.Time) time.Duration {
		_, seconds := instant.In(zone).Zone()
		return time.Duration(seconds) * time.Second
	}
	offsets := slices.Compact([]time.Duration{offsetAt(wall.Add(-day)), offsetAt(wall.Add(day))})
	var instants []time.Time
	for _, offset := range offsets {
		if instant := wall.Add(-offset); offsetAt(instant) == offset {
			instants = append(instants, instant)
		}
	}
	if instants == nil {
		return []time.Time{wall.Add(-offsets[0])}
	}
	return instants
}
