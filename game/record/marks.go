package record

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"xobot/game"
)

// colourWords are what players mark a move's colour with, in small letters.
var colourWords = func() map[string]game.Colour {
	words := map[string]game.Colour{}
	for colour, list := range map[game.Colour]string{
		game.Black: "● ⚫ b black 黑 黑棋 黑方 黑子 黒 黒番 흑 흑돌 ч чёрные черные чёрный черный č černý černé černá cerny czarne schwarz",
		game.White: "○ ◯ 〇 ⚪ w white 白 白棋 白方 白子 白番 백 백돌 б белые белый bílý bílé bílá bily białe weiß weiss",
	} {
		for word := range strings.FieldsSeq(list) {
			words[word] = colour
		}
	}
	return words
}()

// colourWord reads the word for a colour that a text begins with, even if a point follows without a space.
func colourWord(text string) (colour game.Colour, size int) {
	const longest = 16
	for i, r := range text {
		if i > longest || i > 0 && (!unicode.IsLetter(r) || isLetter(text[i]) && span(text[i+1:], isDigit) > 0) {
			break
		}
		if size = i + utf8.RuneLen(r); !unicode.IsLetter(r) {
			break
		}
	}
	return colourWords[strings.ToLower(text[:min(size, len(text))])], size
}

// marking is how a move string marks its colours.
type marking struct {
	// before and after say on which side of its move a mark stands. With neither, there are no marks.
	before, after bool
	// both is set if both colours are marked. A mark then holds until the next one.
	both bool
}

// markingOf tells marks from a stray letter, and from the "black" or "white" that names a winner.
func markingOf(text string) (m marking) {
	var first, last token
	var beforeMove, afterMove [game.White + 1]bool
	for t := range tokens(text) {
		if t.colour == game.Empty && !t.isMove() {
			continue
		}
		beforeMove[last.colour] = beforeMove[last.colour] || t.isMove()
		afterMove[t.colour] = afterMove[t.colour] || last.text != "" && last.isMove()
		if last = t; first.text == "" {
			first = t
		}
	}
	if first.colour == game.Empty {
		m.after = last.colour != game.Empty && afterMove[game.Black] && afterMove[game.White]
		m.both = m.after
		return m
	}
	m.both = beforeMove[game.Black] && beforeMove[game.White]
	m.before = m.both || !isClaim(first.text)
	return m
}

var (
	// numberedMarksPattern begins "B1: h8 W2: i9", in which B1 is no point.
	numberedMarksPattern = regexp.MustCompile(`(?i)^b ?1\W+[a-o]\d+\W+w ?[12]\W+[a-o]\d`)
	numberedMarkPattern  = regexp.MustCompile(`(?i)\b([bw]) ?(\d+)\W+([a-z]\d+)`)
)

// numbersBeforeMarks rewrites marks that look like points.
func numbersBeforeMarks(text string) string {
	if !strings.ContainsAny(text, "wW") || !numberedMarksPattern.MatchString(text) {
		return text
	}
	return numberedMarkPattern.ReplaceAllString(text, "$2 $1 $3")
}
