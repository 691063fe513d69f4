package ranking

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/ladder"
	"xobot/ratings"
)

// typedMonth is a month as someone named it: by its number and perhaps a year, or as so many months ago.
type typedMonth struct {
	year   int
	number time.Month
	ago    int
}

var (
	yearFirst = regexp.MustCompile(`^([12]\d{3})(?:[-./](\d{1,2})|[-./]?([a-z]+))$`)
	yearLast  = regexp.MustCompile(`^(?:(\d{1,2})[-./]|([a-z]+)[-./]?)([12]\d{3})$`)
)

// parseMonth takes lower case without spaces.
func parseMonth(word string) (typedMonth, bool) {
	switch strings.TrimSuffix(word, "month") {
	case "this", "now", "current":
		return typedMonth{}, true
	case "last", "previous":
		return typedMonth{ago: 1}, true
	}
	var year string
	if match := yearFirst.FindStringSubmatch(word); match != nil {
		year, word = match[1], match[2]+match[3]
	} else if match := yearLast.FindStringSubmatch(word); match != nil {
		year, word = match[3], match[1]+match[2]
	}
	for number := time.January; number <= time.December; number++ {
		byName := len(word) >= len("jan") && strings.HasPrefix(strings.ToLower(number.String()), word)
		if byName || year != "" && strings.TrimPrefix(word, "0") == strconv.Itoa(int(number)) {
			typed := typedMonth{number: number}
			typed.year, _ = strconv.Atoi(year)
			return typed, true
		}
	}
	return typedMonth{}, false
}

func readMonth(word string) (string, bool) {
	_, ok := parseMonth(word)
	return word, ok
}

// from gives the month meant. Without a year it is the latest of its name that has begun.
func (t typedMonth) from(running ratings.Month) ratings.Month {
	year, number := running.Date()
	switch {
	case t.number == 0:
		return running - ratings.Month(t.ago)
	case t.year == 0:
		return running - ratings.Month(number-t.number+12)%12
	default:
		return running + ratings.Month((t.year-year)*12+int(t.number-number))
	}
}

const mostSuggestions = 25

func suggestMonths(c *command.Call, typed string) []chat.Choice {
	var choices []chat.Choice
	first, month := ladder.MonthSpan(c.Env, c.Room)
	for ; month >= first && len(choices) < mostSuggestions; month-- {
		choice := chat.Choice{Label: monthName(c.Scope, month), Value: isoMonth(month)}
		if strings.Contains(strings.ToLower(choice.Label+" "+choice.Value), strings.ToLower(strings.TrimSpace(typed))) {
			choices = append(choices, choice)
		}
	}
	return choices
}
