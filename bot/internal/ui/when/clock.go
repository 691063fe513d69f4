package when

import (
	"slices"
	"strings"
	"time"
)

const halfDay = day / 2

// period is a part of the day, which says in which half an hour is.
type period uint8

const (
	smallHours period = iota
	morning
	midday
	afternoon
	evening
	night
)

// holds reports whether a time since midnight can be in the period. A night lasts into the next day.
func (d period) holds(clock time.Duration) bool {
	switch hour := clock / time.Hour; d {
	case smallHours:
		return hour < 7
	case morning:
		return hour < 12
	case midday:
		return 10 <= hour && hour < 19
	case afternoon:
		return 12 <= hour && hour < 24
	case evening:
		return 16 <= hour && hour < 25
	default:
		return hour < 6 || 17 <= hour && hour < 30
	}
}

// timesOfDay gives all that the clock can mean, as times since midnight.
func (p phrase) timesOfDay() []time.Duration {
	clocks, early := []time.Duration{p.clock}, p.clock%halfDay
	switch {
	case !p.has(clockPart):
		return nil
	case !p.has(periodPart) && p.eitherHalf:
		return append(clocks, p.clock+halfDay)
	case !p.has(periodPart):
		return clocks
	case p.onDial && p.period == morning && p.clock >= halfDay:
		// People disagree on whether twelve in the morning is midnight or noon.
		return append(clocks, early)
	case p.onDial:
		clocks = []time.Duration{early, early + halfDay, early + day}
	}
	return slices.DeleteFunc(clocks, func(clock time.Duration) bool { return !p.period.holds(clock) })
}

func (p *phrase) setClock(hour, minute, second int) bool {
	p.clock = time.Duration(hour)*time.Hour + time.Duration(minute)*time.Minute + time.Duration(second)*time.Second
	return min(hour, minute) >= 0 && p.clock <= day && minute < 60 && second < 60
}

func read24HourClock(p *phrase, groups []string) bool {
	return p.setClock(number(groups[0]), number(groups[1]), number(groups[2]))
}

func readClock(p *phrase, groups []string) bool {
	p.onDial = number(groups[0]) <= 12
	return read24HourClock(p, groups)
}

// readSpokenClock takes an hour and its minutes as they are said, which leaves open which half of the day "7" is in.
func readSpokenClock(p *phrase, groups []string) bool {
	hour, minute := number(groups[0]), number(groups[1])
	if fraction, named := map[string]int{"一刻": 15, "半": 30, "반": 30, "三刻": 45}[groups[1]]; named {
		minute = fraction
	}
	p.onDial, p.eitherHalf = hour <= 12, 0 < hour && hour < 12 && !strings.HasPrefix(groups[0], "0")
	return p.setClock(hour, minute, 0)
}

func read12HourClock(p *phrase, groups []string) bool {
	hour, isAfternoon := number(groups[0]), groups[3] == "p"
	// "19:00 pm" says the same thing twice, but "19:00 am" and "0 pm" contradict themselves.
	if hour > 23 || hour > 12 && !isAfternoon || hour == 0 && isAfternoon {
		return false
	}
	hour %= 12
	if isAfternoon {
		hour += 12
	}
	return p.setClock(hour, number(groups[1]), number(groups[2]))
}

// vaguely marks a way to write a time that is also a way to write a version or a length, as "2.10" and "24h" are.
func vaguely(read reader) reader {
	return func(p *phrase, groups []string) bool {
		p.vague = !p.introduced
		return read(p, groups)
	}
}

// namedHours reads such words as "noon".
func namedHours(hours lexicon[int]) rule {
	return of(clockPart, hours.group(), func(p *phrase, groups []string) bool {
		p.namedHour = true
		return p.setClock(hours[groups[0]], 0, 0)
	})
}

func readPeriod(periods lexicon[period]) reader {
	return func(p *phrase, groups []string) bool {
		p.period = periods[groups[0]]
		return true
	}
}

// hourOfPeriod reads a bare hour that its period follows: "7 in the evening".
func hourOfPeriod(hour string, periods lexicon[period]) rule {
	return of(clockPart|periodPart, hour+periods.group(), func(p *phrase, groups []string) bool {
		p.period = periods[groups[1]]
		return readSpokenClock(p, []string{groups[0], ""})
	})
}

// periodOfDay reads a word that is both, such as "tonight".
func periodOfDay(pattern string, daysAhead int, d period) rule {
	return of(relativeDayPart|periodPart, pattern, func(p *phrase, _ []string) bool {
		p.daysAhead, p.period = daysAhead, d
		return true
	})
}

// beforeClock keeps a rule for a short or common word from taking the first word of a name that follows the time.
func beforeClock(r rule) rule {
	read := r.read
	r.read = func(p *phrase, groups []string) bool { return !p.has(clockPart) && read(p, groups) }
	return r
}

func readOffset(p *phrase, groups []string) bool {
	minutes := number(groups[3])
	p.offset = time.Duration(number(groups[2]))*time.Hour + time.Duration(minutes)*time.Minute
	if groups[1] == "-" {
		p.offset, p.likeRange = -p.offset, groups[0] == ""
	}
	return minutes < 60 && -12*time.Hour <= p.offset && p.offset <= 14*time.Hour
}
