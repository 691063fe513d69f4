package when

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Mention is a day or a time within a name.
type Mention struct {
	Before, Time, After string
	// HasHour is set if Time says more than a day.
	HasHour bool
	// Sure is set if no name would end so. It is not for "Arena 24h", nor for "Friday Blitz 19:00", whose day may be Friday.
	// Where the name ends may still be in doubt: see Shorter.
	Sure bool
}

// Find gives the longest part of a name that may have been meant as a start. Words that names are made of, as in
// "Friday Blitz" and "High Noon", are none.
func Find(name string) (best Mention, found bool) {
	plain := normalise(name)
	typed, folded := []rune(plain), fold(plain)
	g := grammarFor(folded)
	cut := func(rest string) int { return len(typed) - utf8.RuneCountInString(rest) }
	var lacksDay, nameHasDay bool
	// Each place to begin costs a parse, so of a name too long to be kept only the end is searched.
	const mostSearched = 60
	for at := range folded {
		if utf8.RuneCountInString(folded[at:]) > mostSearched {
			continue
		}
		readings, rest := g.longestAt(folded, at)
		if readings == nil {
			continue
		}
		from, to := cut(folded[at:]), cut(rest)
		m := Mention{Before: string(typed[:from]), Time: string(typed[from:to]), After: string(typed[to:])}
		hasDay := slices.ContainsFunc(readings, phrase.hasDay)
		if slices.ContainsFunc(readings, m.standsOut) && len(m.Time) >= len(best.Time) {
			m.HasHour = slices.ContainsFunc(readings, phrase.hasHour)
			m.Sure = strings.HasSuffix(m.Before, " ") && slices.ContainsFunc(readings, m.isSurelyTime)
			best, found, lacksDay = m, true, !hasDay
		}
		nameHasDay = nameHasDay || hasDay
	}
	best.Sure = best.Sure && (!lacksDay || !nameHasDay)
	return best, found
}

// Shorter gives the mention without its first words, if those may as well end the name, as in "Black Friday 19:00".
func (m Mention) Shorter() (shorter Mention, found bool) {
	for {
		word, rest, _ := strings.Cut(m.Time, " ")
		if rest == "" || !mayBeInName(word) {
			return shorter, found
		}
		m = Mention{Before: m.Before + word + " ", Time: rest, After: m.After}
		if readings := phrases(rest); readings != nil {
			m.HasHour = slices.ContainsFunc(readings, phrase.hasHour)
			shorter, found = m, true
		}
	}
}

// EndsLikeName reports whether a time is whole without its last words, with which a name may begin: "19:00 Пятница",
// "19:00 This Evening". An English weekday there is promised to be the day.
func EndsLikeName(typed string) bool { return endsInForeignDay(typed) || endsInTitle(typed) }

// endsInTitle looks for last words that have capitals as a title's do, and are not English for a day, "pm" or "UTC".
func endsInTitle(typed string) bool {
	if !IsShaped(typed) {
		return false
	}
	words := strings.Fields(typed)
	for i := len(words) - 1; i > 0 && isCapitalised(words[len(words)-1]); i-- {
		ending := strings.Join(words[i:], " ")
		if !isCapitalised(ending) || ending == strings.ToUpper(ending) ||
			!slices.ContainsFunc(phrases(strings.Join(words[:i], " ")), phrase.hasHour) {
			continue
		}
		return !isPromised("7pm "+ending) && !isPromised("7 "+ending)
	}
	return false
}

// isPromised reports whether a time is in English, and has no part of the day but "tonight".
func isPromised(typed string) (promised bool) {
	grammar(englishRules()).parse(phrase{}, fold(typed), func(p phrase, rest string) {
		promised = promised || rest == "" && (!p.has(periodPart) || p.has(relativeDayPart))
	})
	return promised
}

func endsInForeignDay(typed string) bool {
	at := strings.LastIndexByte(typed, ' ')
	last := typed[at+1:]
	first, _ := utf8.DecodeRuneInString(last)
	if at < 0 || unicode.IsLower(first) {
		return false
	}
	isEnglish := false
	grammar(englishRules()).parse(phrase{}, fold(last), func(_ phrase, rest string) { isEnglish = isEnglish || rest == "" })
	return !isEnglish && slices.ContainsFunc(phrases(last), phrase.lacksTimeOfDay) && unicode.IsLetter(first) &&
		slices.ContainsFunc(phrases(typed[:at]), phrase.hasHour)
}

var yearShape = regexp.MustCompile(`^\d{4}$`)

// mayBeInName reports whether a word of a time has a capital, or is a year, or is a weekday or a part of the day in full.
// Czech and Russian names have those in lower case: "Černý pátek". In Korean a bare weekday is how any start begins.
func mayBeInName(word string) bool {
	const longestAbbreviation = 3
	isInFull := utf8.RuneCountInString(word) > longestAbbreviation && strings.ContainsFunc(word, isSpacedLetter)
	return isCapitalised(word) || yearShape.MatchString(word) || isInFull &&
		slices.ContainsFunc(phrases(word), func(p phrase) bool { return p.parts == weekdayPart || p.parts == periodPart })
}

func isCapitalised(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	return unicode.IsUpper(first)
}

// longestAt gives the readings of the longest phrase that begins at an index, if a word can begin there, and what follows it.
func (g grammar) longestAt(folded string, at int) (readings []phrase, rest string) {
	before, _ := utf8.DecodeLastRuneInString(folded[:at])
	first, _ := utf8.DecodeRuneInString(folded[at:])
	if first == ' ' || at > 0 && !strings.ContainsRune(" ([", before) && !isUnspaced(before) && !isUnspaced(first) {
		return nil, ""
	}
	rest = folded[at:]
	g.parse(phrase{}, rest, func(p phrase, left string) {
		if len(left) < len(rest) {
			readings, rest = nil, left
		}
		if len(left) == len(rest) {
			readings = append(readings, p)
		}
	})
	return readings, rest
}

func isUnspaced(r rune) bool { return unicode.IsLetter(r) && !isSpacedLetter(r) }

// standsOut reports whether a reading of the mention is unlike the words of a name.
func (m Mention) standsOut(p phrase) bool {
	first, _ := utf8.DecodeRuneInString(m.Time)
	switch {
	case p.has(datePart), p.wait > 0, p.has(clockPart) && (!p.namedHour || p.has(relativeDayPart)):
		return true
	case m.After != "":
		return p.has(relativeDayPart) && strings.HasSuffix(m.Before, " ") && !unicode.IsUpper(first)
	default:
		return p.has(relativeDayPart) || unicode.IsLower(first) && !p.isWait() && strings.Contains(m.Time, " ")
	}
}

func (p phrase) hasDay() bool { return p.has(datePart | weekdayPart | relativeDayPart | waitPart) }

func (p phrase) hasHour() bool { return !p.lacksTimeOfDay() }

// isSurelyTime leaves out a wait that is written as a title, as in "Gone in 60 Seconds".
func (m Mention) isSurelyTime(p phrase) bool {
	return p.has(clockPart) && !p.vague ||
		p.isWait() && p.wait > 0 && p.wait < day && !slices.ContainsFunc(strings.Fields(m.Time), isCapitalised)
}
