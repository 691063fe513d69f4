package when

import (
	"maps"
	"strconv"
	"strings"
	"time"
	"unicode"

	"xobot/bot/internal/text"
)

// number reads a few digits, or a small number in words. A group that did not match is 0, and numerals that make none are -1.
func number(written string) int {
	if n, err := strconv.Atoi(written); err == nil || written == "" {
		return n
	}
	for _, words := range []lexicon[int]{czechNumbers, russianNumbers, koreanNumbers} {
		if n, known := words[written]; known {
			return n
		}
	}
	if n, ok := text.HanNumber(written); ok {
		return n
	}
	return -1
}

var months = lexicon[time.Month](text.MonthNames())

func isLatin(r rune) bool { return unicode.Is(unicode.Latin, r) }

func isCyrillic(r rune) bool { return unicode.Is(unicode.Cyrillic, r) }

// monthIn gives the pattern for a month's name in a script.
func monthIn(isLetter func(rune) bool) string {
	names := maps.Clone(months)
	maps.DeleteFunc(names, func(name string, _ time.Month) bool { return !strings.ContainsFunc(name, isLetter) })
	return names.group() + `\.?`
}

// setDate takes a month by number or by name, and a year if there is one.
func (p *phrase) setDate(day, month string, year ...string) bool {
	if p.day, p.month = number(day), int(months[month]); p.month == 0 {
		p.month = number(month)
	}
	if len(year) > 0 {
		p.year = number(year[0])
		if len(year[0]) == 2 {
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

func readDayOfMonth(p *phrase, groups []string) bool {
	p.day = number(groups[0])
	return 1 <= p.day && p.day <= 31
}

func readYear(p *phrase, groups []string) bool {
	p.year = number(groups[0])
	return true
}

// weekday reads a day's name between two patterns. The first has one group, which is "next".
func weekday(before string, names lexicon[int], after string) rule {
	return of(weekdayPart, before+names.group()+after, func(p *phrase, groups []string) bool {
		p.saysNext, p.weekday = groups[0] != "", names[groups[1]]
		return true
	})
}

// weekStart is the weekday on which a week begins.
type weekStart int

const (
	sundayFirst weekStart = iota
	mondayFirst
)

// weeks reads which week a weekday is in. Where speakers disagree on when a week begins, each way gives a reading.
func weeks(ahead lexicon[int], starts ...weekStart) rule {
	return of(weekPart, ahead.group(), func(p *phrase, groups []string) bool {
		p.weeksAhead, p.weekStarts = ahead[groups[0]], starts
		return true
	})
}

func relativeDays(ahead lexicon[int]) rule {
	return of(relativeDayPart, ahead.group(), func(p *phrase, groups []string) bool {
		p.daysAhead = ahead[groups[0]]
		return true
	})
}
