package when

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"xobot/bot/internal/text"
)

// rule reads one part from the start of a folded text.
type rule struct {
	pattern *regexp.Regexp
	// gives is the parts that the rule reads, or 0 for a joining word such as "at".
	gives part
	// read notes the pattern's groups in the phrase, and reports whether they are in range. It may be nil.
	read reader
}

type reader func(p *phrase, groups []string) bool

func of(gives part, pattern string, read reader) rule {
	return rule{regexp.MustCompile(`^(?:` + pattern + `)`), gives, read}
}

// lexicon has what each of some words means.
type lexicon[T comparable] map[string]T

// counted numbers some lists of words, which are divided by bars, from first on.
func counted(first int, lists ...string) lexicon[int] {
	words := lexicon[int]{}
	for i, list := range lists {
		for word := range strings.SplitSeq(list, "|") {
			if word != "" {
				words[word] = first + i
			}
		}
	}
	return words
}

// choice is the pattern for one of the words, the longest first.
func (l lexicon[T]) choice() string {
	words := slices.SortedFunc(maps.Keys(l), func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) })
	return strings.Join(words, "|")
}

func (l lexicon[T]) group() string { return "(" + l.choice() + ")" }

// script has the rules that are tried only on a text with one of its letters.
type script struct {
	letters []*unicode.RangeTable
	rules   func() []rule
}

var (
	figures      = sync.OnceValue(inFigures)
	englishRules = sync.OnceValue(english)
	scripts      = []script{
		{[]*unicode.RangeTable{unicode.Latin}, sync.OnceValue(func() []rule { return slices.Concat(englishRules(), czech()) })},
		{[]*unicode.RangeTable{unicode.Cyrillic}, sync.OnceValue(russian)},
		{[]*unicode.RangeTable{unicode.Hangul}, sync.OnceValue(korean)},
		{[]*unicode.RangeTable{unicode.Han, unicode.Hiragana},
			sync.OnceValue(func() []rule { return slices.Concat(inHan(), japanese(), chinese()) })},
	}
)

// grammar is the rules that may apply to a text.
type grammar []rule

func grammarFor(folded string) grammar {
	rules := slices.Clone(figures())
	for _, s := range scripts {
		if strings.ContainsFunc(folded, func(r rune) bool { return unicode.In(r, s.letters...) }) {
			rules = append(rules, s.rules()...)
		}
	}
	return rules
}

// longest is the most characters that are read, once spaces are single.
const longest = 120

// normalise gives a text in its plainest characters and with single spaces, or "" if it is too long.
func normalise(typed string) string {
	const longestAsTyped = 1000
	if len(typed) > longestAsTyped {
		return ""
	}
	plain := strings.Join(strings.Fields(norm.NFKC.String(typed)), " ")
	if utf8.RuneCountInString(plain) > longest {
		return ""
	}
	return plain
}

var commas = strings.NewReplacer(",", " ", "、", " ")

// fold gives a text as the rules expect it, character for character.
func fold(plain string) string { return commas.Replace(text.Fold(plain)) }

func foldSpaced(typed string) string {
	return strings.Join(strings.Fields(fold(normalise(typed))), " ")
}

// phrases gives every way to understand the whole of a text.
func phrases(typed string) (whole []phrase) {
	folded := foldSpaced(typed)
	grammarFor(folded).parse(phrase{}, folded, func(p phrase, rest string) {
		if rest == "" {
			whole = append(whole, p)
		}
	})
	return whole
}

// parse tries every rule on the rest of a text, and yields each phrase that can be made of its start, with what is left.
// No part comes twice, so the search is shallow.
func (g grammar) parse(p phrase, rest string, yield func(p phrase, rest string)) {
	if p.isValid() {
		yield(p, rest)
	}
	if rest = strings.TrimLeft(rest, " "); rest == "" {
		return
	}
	for _, r := range g {
		if p.has(r.gives) || r.gives == 0 && p.dangling {
			continue
		}
		match := r.pattern.FindStringSubmatch(rest)
		if match == nil || splitsWord(rest, len(match[0])) {
			continue
		}
		longer := p
		longer.parts, longer.dangling, longer.introduced = p.parts|r.gives, r.gives == 0, p.dangling
		if r.read == nil || r.read(&longer, match[1:]) {
			g.parse(longer, skipParticle(rest[len(match[0]):]), yield)
		}
	}
}

// skipParticle skips what Korean, Japanese and Chinese put after a part, as others put "at" before it.
func skipParticle(rest string) string {
	for _, particle := range []string{"에", "부터", "に", "の", "から", "的", "开始", "開始", "시작"} {
		if after, found := strings.CutPrefix(strings.TrimPrefix(rest, " "), particle); found {
			return after
		}
	}
	return rest
}

// splitsWord reports whether an index is between two digits, or two letters of scripts that put spaces between words.
func splitsWord(folded string, at int) bool {
	before, _ := utf8.DecodeLastRuneInString(folded[:at])
	after, _ := utf8.DecodeRuneInString(folded[at:])
	return isSpacedLetter(before) && isSpacedLetter(after) || unicode.IsDigit(before) && unicode.IsDigit(after)
}

func isSpacedLetter(r rune) bool { return unicode.In(r, unicode.Latin, unicode.Cyrillic) }
