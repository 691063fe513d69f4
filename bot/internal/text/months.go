package text

import (
	"maps"
	"strings"
	"time"
)

var unaccented = strings.NewReplacer("á", "a", "č", "c", "ď", "d", "é", "e", "ě", "e", "í", "i", "ň", "n", "ó", "o", "ř", "r",
	"š", "s", "ť", "t", "ú", "u", "ů", "u", "ý", "y", "ž", "z", "ё", "е")

// Fold gives a text in lower case and without the accents that people leave out as they type, character for character.
func Fold(typed string) string { return unaccented.Replace(strings.ToLower(typed)) }

var monthNames = func() map[string]time.Month {
	months := map[string]time.Month{}
	for i, names := range []string{
		"january jan leden ledna январь января янв",
		"february feb unor unora февраль февраля фев февр",
		"march mar brezen brezna март марта мар",
		"april apr duben dubna апрель апреля апр",
		"may kveten kvetna май мая",
		"june jun cerven cervna июнь июня июн",
		"july jul cervenec cervence июль июля июл",
		"august aug srpen srpna август августа авг",
		"september sept sep zari сентябрь сентября сент сен",
		"october oct rijen rijna октябрь октября окт",
		"november nov listopad listopadu ноябрь ноября нояб ноя",
		"december dec prosinec prosince декабрь декабря дек",
	} {
		for name := range strings.FieldsSeq(names) {
			months[name] = time.Month(i + 1)
		}
	}
	return months
}()

// MonthNames gives the months by their names, folded, in the languages that do not number them.
func MonthNames() map[string]time.Month { return maps.Clone(monthNames) }

// HanNumber reads a number below 100 in Chinese or Japanese numerals.
func HanNumber(numerals string) (int, bool) {
	digits := map[string]int{"零": 0, "一": 1, "二": 2, "两": 2, "兩": 2, "三": 3, "四": 4, "五": 5, "六": 6, "七": 7, "八": 8, "九": 9}
	tens, ones, hasTens := strings.Cut(numerals, "十")
	if !hasTens {
		n, ok := digits[strings.TrimPrefix(numerals, "零")]
		return n, ok || numerals == "零"
	}
	n, knowsTens := digits[tens]
	if tens == "" {
		n, knowsTens = 1, true
	}
	rest, knowsOnes := digits[ones]
	return 10*n + rest, knowsTens && (knowsOnes || ones == "")
}
