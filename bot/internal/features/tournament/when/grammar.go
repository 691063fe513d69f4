package when

import (
	"regexp"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// rule reads one part from the start of a text.
type rule struct {
	pattern *regexp.Regexp
	// gives is the parts that the rule reads, or 0 for a joining word such as "at".
	gives part
	// read notes the pattern's groups in the phrase, and reports whether they are in range. It may be nil.
	read func(p *phrase, groups []string) bool
}

const (
	monthName = `(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|` +
		`sep(?:tember|t)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?`
	weekdayName = `(sun(?:day)?|mon(?:day)?|tue(?:sday|s)?|wed(?:nesday|s)?|thu(?:rsday|rs|r)?|fri(?:day)?|sat(?:urday)?)\.?`
	ordinal     = `(\d\d?)(?:st|nd|rd|th)?`
	yearFirst   = `(\d{4}) ?[-./] ?(\d\d?) ?[-./] ?(\d\d?)`
	amount      = `(\d+(?:\.\d+)?|half an? |an? )`
	andThen     = ` ?(?:and )?`
)

var grammar = sync.OnceValue(func() []rule {
	of := func(gives part, pattern string, read func(*phrase, []string) bool) rule {
		return rule{regexp.MustCompile(`^(?:` + pattern + `)`), gives, read}
	}
	var wait strings.Builder
	for _, unit := range []string{`weeks?|w`, `days?|d`, `hours?|hrs?|h`, `minutes?|mins?|m`, `seconds?|secs?|s`} {
		wait.WriteString(`(?:` + andThen + amount + ` ?(?:` + unit + `))?`)
	}
	return []rule{
		of(0, `on the|on|the|at|@`, nil),

		of(clockPart, `(\d\d?) ?: ?(\d\d)(?::(\d\d)(?:\.0+)?)?`, readClock),
		of(clockPart, `(\d\d?)[.h](\d\d)()`, readClock),
		of(clockPart, `(\d\d?)(?:[:.](\d\d))?() ?h`, read24HourClock),
		of(clockPart, `(\d\d?)(?: ?[:.] ?(\d\d)(?::(\d\d))?)? ?([ap])\.?m\.?`, read12HourClock),
		of(clockPart, `(?:at|@) ?(\d\d?)()()`, readClock),
		of(clockPart, `(?:at|@) ?([1-9]|1[01])`, func(p *phrase, g []string) bool { return p.setClock(number(g[0])+12, 0, 0) }),
		of(clockPart, `noon|midday`, func(p *phrase, _ []string) bool { return p.setClock(12, 0, 0) }),
		of(clockPart, `midnight`, func(p *phrase, _ []string) bool { return p.setClock(24, 0, 0) }),

		of(datePart|yearPart, yearFirst+`\.?`, readYearFirst),
		of(datePart|yearPart, yearFirst+` ?t`, func(p *phrase, g []string) bool { p.dangling = true; return readYearFirst(p, g) }),
		of(datePart, `(\d\d?) ?\. ?(\d\d?)(?: ?\.)?`, readDayFirst),
		of(datePart|yearPart, `(\d\d?)\.(\d\d?)\.(\d\d)`, readDayFirst),
		of(datePart, `(\d\d?) ?/ ?(\d\d?)`, readDayFirst),
		of(datePart, `(\d\d?) ?/ ?(\d\d?)`, readMonthFirst),
		of(datePart|yearPart, `(\d\d?) ?[/-] ?(\d\d?) ?[/-] ?(\d{4}|\d\d)`, readDayFirst),
		of(datePart|yearPart, `(\d\d?) ?[/-] ?(\d\d?) ?[/-] ?(\d{4}|\d\d)`, readMonthFirst),
		of(datePart, ordinal+`\.? ?(?:of )?`+monthName, readDayFirst),
		of(datePart|yearPart, `(\d\d?)-`+monthName+`-(\d{4})`, readDayFirst),
		of(datePart, monthName+` ?(?:the )?`+ordinal, readMonthFirst),
		of(yearPart, `(\d{4})`, func(p *phrase, g []string) bool { p.year = number(g[0]); return true }),

		of(weekdayPart, `(?:this |(next) )?`+weekdayName, readWeekday),
		of(relativeDayPart, `(today|tonight|tomorrow|yesterday)`, readRelativeDay),

		of(offsetPart, `utc|gmt|z`, nil),
		of(offsetPart, `(utc|gmt)? ?([+-]) ?(\d\d?)(?::?(\d\d))?`, readOffset),

		of(waitPart, `now`, nil),
		of(waitPart, `in`+wait.String(), readWait),
		of(waitPart, `in ?()()(\d+) ?h ?(\d\d)()`, readWait),
	}
})

// phrases gives every way to understand the whole of a text.
func phrases(text string) []phrase {
	const longest, longestAsTyped = 120, 1000
	if len(text) > longestAsTyped {
		return nil
	}
	text = strings.ReplaceAll(strings.ToLower(norm.NFKC.String(text)), ",", " ")
	text = strings.Join(strings.Fields(text), " ")
	if len(text) > longest {
		return nil
	}
	return phrase{}.parseRest(text)
}

// parseRest tries every rule on the rest of a text. No part comes twice, so the search is shallow.
func (p phrase) parseRest(rest string) (whole []phrase) {
	if rest == "" && p.isValid() {
		return []phrase{p}
	}
	for _, r := range grammar() {
		if p.has(r.gives) || r.gives == 0 && p.dangling {
			continue
		}
		match := r.pattern.FindStringSubmatch(rest)
		if match == nil || splitsWord(rest, len(match[0])) {
			continue
		}
		longer := p
		longer.parts, longer.dangling = p.parts|r.gives, r.gives == 0
		if r.read == nil || r.read(&longer, match[1:]) {
			whole = append(whole, longer.parseRest(strings.TrimPrefix(rest[len(match[0]):], " "))...)
		}
	}
	return whole
}

// splitsWord reports whether an index is between two letters or between two digits.
func splitsWord(text string, at int) bool {
	if at == len(text) {
		return false
	}
	before, after := rune(text[at-1]), rune(text[at])
	return unicode.IsLetter(before) && unicode.IsLetter(after) || unicode.IsDigit(before) && unicode.IsDigit(after)
}
