package when

import (
	"slices"
	"strconv"
	"strings"
	"time"
)

// number reads a few digits. A group that did not match is 0.
func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

func (p *phrase) setClock(hour, minute, second int) bool {
	p.clock = time.Duration(hour)*time.Hour + time.Duration(minute)*time.Minute + time.Duration(second)*time.Second
	return p.clock <= day && minute < 60 && second < 60
}

func readFullClock(p *phrase, groups []string) bool {
	return p.setClock(number(groups[0]), number(groups[1]), number(groups[2]))
}

func readClock(p *phrase, groups []string) bool {
	p.halfOpen = number(groups[0]) < 12
	return readFullClock(p, groups)
}

func readHalfClock(p *phrase, groups []string) bool {
	hour, isAfternoon := number(groups[0]), groups[3] == "p"
	// "19:00 pm" says the same thing twice, but "19:00 am" and "0 pm" contradict themselves.
	if hour > 23 || hour > 12 && !isAfternoon || hour == 0 && isAfternoon {
		return false
	}
	if hour %= 12; isAfternoon {
		hour += 12
	}
	return p.setClock(hour, number(groups[1]), number(groups[2]))
}

// setDate takes a month by number or by name, and a year if there is one.
func (p *phrase) setDate(day, month string, year ...string) bool {
	p.day, p.month = number(day), number(month)
	for m := time.January; m <= time.December; m++ {
		if strings.HasPrefix(month, strings.ToLower(m.String()[:3])) {
			p.month = int(m)
		}
	}
	if len(year) > 0 {
		if p.year = number(year[0]); len(year[0]) == 2 {
			p.year += 2000
		}
	}
	return 1 <= p.day && p.day <= 31 && 1 <= p.month && p.month <= 12
}

func readDayFirst(p *phrase, groups []string) bool {
	return p.setDate(groups[0], groups[1], groups[2:]...)
}

func readMonthFirst(p *phrase, groups []string) bool {
	return p.setDate(groups[1], groups[0], groups[2:]...)
}

func readYearFirst(p *phrase, groups []string) bool {
	p.yearFirst = true
	return p.setDate(groups[2], groups[1], groups[0])
}

func readWeekday(p *phrase, groups []string) bool {
	p.saysNext = groups[0] != ""
	p.weekday = time.Weekday(slices.Index([]string{"sun", "mon", "tue", "wed", "thu", "fri", "sat"}, groups[1][:3]))
	return true
}

func readNearDay(p *phrase, groups []string) bool {
	p.daysAhead = map[string]int{"yesterday": -1, "tomorrow": 1}[groups[0]]
	p.tonight = groups[0] == "tonight"
	return true
}

func readOffset(p *phrase, groups []string) bool {
	minutes := number(groups[3])
	p.offset = time.Duration(number(groups[2]))*time.Hour + time.Duration(minutes)*time.Minute
	if groups[1] == "-" {
		p.offset, p.likeRange = -p.offset, groups[0] == ""
	}
	return minutes < 60 && -12*time.Hour <= p.offset && p.offset <= 14*time.Hour
}

// readWait takes an amount, or none, of each unit from weeks to seconds.
func readWait(p *phrase, groups []string) bool {
	// Any longer wait is as much too far ahead, and could overflow.
	const longest = 10_000 * day
	var sum float64
	for i, unit := range []time.Duration{7 * day, day, time.Hour, time.Minute, time.Second} {
		count, _ := strconv.ParseFloat(groups[i], 64)
		switch {
		case strings.HasPrefix(groups[i], "half"):
			count = 0.5
		case strings.HasPrefix(groups[i], "a"):
			count = 1
		}
		sum += count * float64(unit)
	}
	p.wait = time.Duration(min(sum, float64(longest))).Round(time.Second)
	return strings.Join(groups, "") != ""
}
