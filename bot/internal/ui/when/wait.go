package when

import (
	"strconv"
	"strings"
	"time"
)

const decimal = `\d+(?:\.\d+)?`

// wait has a language's patterns for a time from now.
type wait struct {
	before, and, after string
	// amount is one group, which may be optional where "in hour" is good grammar.
	amount string
	// half is half an hour, alone or after some hours.
	half                                 string
	weeks, days, hours, minutes, seconds string
}

// rule has two groups for each unit: the amount and the unit.
func (w wait) rule() rule {
	var units strings.Builder
	for _, unit := range [][2]string{
		{w.amount, w.weeks}, {w.amount, w.days}, {w.amount, w.hours}, {`()`, w.half}, {w.amount, w.minutes}, {w.amount, w.seconds},
	} {
		units.WriteString(`(?: ?` + w.and + unit[0] + ` ?(` + unit[1] + `))?`)
	}
	return of(waitPart, w.before+units.String()+w.after, readWait)
}

func readWait(p *phrase, groups []string) bool {
	// Any longer wait is as much too far ahead, and could overflow.
	const longestWait, halfHour = 10_000 * day, time.Hour / 2
	var sum float64
	var last time.Duration
	for i, unit := range []time.Duration{7 * day, day, time.Hour, halfHour, time.Minute, time.Second} {
		if groups[2*i+1] == "" {
			continue
		}
		count := amount(groups[2*i])
		// The half in "a day and a half" is not of an hour.
		if count < 0 || unit == halfHour && last > time.Hour {
			return false
		}
		sum, last = sum+count*float64(unit), unit
	}
	p.wait = time.Duration(min(sum, float64(longestWait))).Round(time.Second)
	return last != 0
}

func amount(written string) float64 {
	switch {
	case written == "", written == "a ", written == "an ":
		return 1
	case strings.HasPrefix(written, "half"):
		return 0.5
	case written == "полтора":
		return 1.5
	}
	if count, err := strconv.ParseFloat(written, 64); err == nil {
		return count
	}
	return float64(number(written))
}

func readHoursAndMinutes(p *phrase, groups []string) bool {
	p.wait = time.Duration(number(groups[0]))*time.Hour + time.Duration(number(groups[1]))*time.Minute
	return true
}
