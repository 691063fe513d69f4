package ranking

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"

	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/ladder"
	"xobot/bot/internal/text"
	"xobot/ratings"
)

// typedMonth is a month as someone named it: by its number and perhaps a year, or as so many months ago.
type typedMonth struct {
	year   int
	number time.Month
	ago    int
}

// monthWords are those of all the languages at once, since the people of one room may speak several.
type monthWords struct {
	months              map[string]typedMonth
	yearFirst, yearLast *regexp.Regexp
}

var knownWords = sync.OnceValue(func() monthWords {
	months, years := map[string]typedMonth{}, []string{}
	for _, language := range text.Languages() {
		spellings := func(id text.ID) []string { return strings.Split(bare(text.In(language).Label(id)), ",") }
		add := func(id text.ID, meant typedMonth) {
			for _, word := range spellings(id) {
				months[word] = meant
			}
		}
		add("typed_month.this", typedMonth{})
		add("typed_month.last", typedMonth{ago: 1})
		for number := time.January; number <= time.December; number++ {
			add(text.ID("typed_month."+strconv.Itoa(int(number))), typedMonth{number: number})
		}
		for _, word := range spellings("typed_month.year") {
			years = append(years, regexp.QuoteMeta(word))
		}
	}
	year := `(?:` + strings.Join(years, "|") + `)`
	// A month in figures has to be set apart from its year.
	return monthWords{
		months:    months,
		yearFirst: regexp.MustCompile(`^([12]\d{3})(?:(?:[-./]|` + year + `)(\d{1,2})|(?:[-./]|` + year + `)?(.*\D))$`),
		yearLast:  regexp.MustCompile(`^(?:(\d{1,2})[-./]|(.*?\D)[-./]?)([12]\d{3})` + year + `?$`),
	}
})

// bare gives words in lower case, without spaces or accents.
func bare(words string) string {
	dropped := runes.Predicate(func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Mn, r) })
	plain, _, _ := transform.String(transform.Chain(norm.NFKD, runes.Remove(dropped), norm.NFC), strings.ToLower(words))
	return plain
}

func parseMonth(words string) (typedMonth, bool) {
	known, word := knownWords(), bare(words)
	var year, figures string
	if match := known.yearFirst.FindStringSubmatch(word); match != nil {
		year, figures, word = match[1], match[2], match[3]
	} else if match := known.yearLast.FindStringSubmatch(word); match != nil {
		year, figures, word = match[3], match[1], match[2]
	}
	typed, found := known.months[strings.TrimPrefix(word, "0")]
	for number := time.January; number <= time.December && !found; number++ {
		beginsName := len(word) >= len("jan") && strings.HasPrefix(strings.ToLower(number.String()), word)
		typed, found = typedMonth{number: number}, beginsName || strings.TrimPrefix(figures, "0") == strconv.Itoa(int(number))
	}
	if !found || year != "" && typed.number == 0 {
		return typedMonth{}, false
	}
	typed.year, _ = strconv.Atoi(year)
	return typed, true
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

func suggestMonths(c *command.Call, typed string) (choices []chat.Choice) {
	first, running := ladder.MonthSpan(c.Env, c.Room)
	named, isName := parseMonth(typed)
	for month := running; month >= first && len(choices) < mostSuggestions; month-- {
		choice := chat.Choice{Label: monthName(c.Scope, month), Value: isoMonth(month)}
		if isName && named.from(running) == month || strings.Contains(bare(choice.Label+"|"+choice.Value), bare(typed)) {
			choices = append(choices, choice)
		}
	}
	return choices
}
