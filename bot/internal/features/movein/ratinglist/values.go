package ratinglist

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"xobot/bot/internal/csvfile"
	"xobot/bot/internal/ladder"
)

var (
	// ratingShape has the thousands, the rest and the first decimal. No rating is as low as 1.48, so "1.480" can only be 1480.
	ratingShape = regexp.MustCompile(`^(?:(\d)[.,'’]?)?(\d{3})(?:[.,](\d)\d*)?$`)
	// scientificShape is 1.480E+03, but not 1.48E+03, which has lost a digit.
	scientificShape = regexp.MustCompile(`^(\d)[.,](\d{3})(\d*)e\+?0*3$|^(\d)[.,](\d{2})(\d*)e\+?0*2$`)
	noRating        = regexp.MustCompile(`^(?:0(?:[.,]0+)?|[-–—?]*|n/?a|none|null|unr(?:ated)?\.?)$`)
)

// readRating rounds a rating to a whole number, and gives 0 for a cell which says that there is none.
func readRating(cell string) (elo int, ok bool) {
	cell = strings.TrimPrefix(strings.Join(strings.Fields(Key(cell)), ""), "'")
	parts := ratingShape.FindStringSubmatch(scientificShape.ReplaceAllString(cell, "$1$2$4$5.${3}${6}0"))
	if parts == nil {
		return 0, noRating.MatchString(cell)
	}
	if elo, _ = strconv.Atoi(parts[1] + parts[2]); parts[3] >= "5" {
		elo++
	}
	return elo, elo >= ladder.LowestElo && elo <= ladder.HighestElo
}

// Key gives what two spellings of one name share: they may differ in letter case, in how their characters are composed, in
// invisible ones, in spacing, and in an "@" in front. Accents count.
func Key(name string) string {
	visible := strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cf, unicode.Variation_Selector) {
			return -1
		}
		return r
	}, csvfile.FromText(name))
	words := strings.Fields(norm.NFKC.String(cases.Fold().String(norm.NFKC.String(visible))))
	if len(words) > 0 {
		words[0] = cmp.Or(strings.TrimLeft(words[0], "@"), words[0])
	}
	if joined := strings.Join(words, ""); isEastAsian(joined) {
		return joined
	}
	return strings.Join(words, " ")
}

// isEastAsian reports whether a name is all in scripts that put the surname first, with or without a space after it.
func isEastAsian(name string) bool {
	return !strings.ContainsFunc(name, func(r rune) bool {
		return r != 'ー' && !unicode.In(r, unicode.Han, unicode.Hangul, unicode.Hiragana, unicode.Katakana)
	})
}
