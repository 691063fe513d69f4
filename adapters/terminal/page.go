package terminal

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// page is a message ready to print, perhaps with colour codes in it.
type page struct {
	drawing, text string
	buttons       []string
	// links are parts of the text that are never broken, so that a terminal can open or copy them.
	links []string
}

const (
	gutter = 2
	// narrowestCaption is the least room in which text is put beside a drawing.
	narrowestCaption = 26
)

// fit lays the page out for a window's width, or for a file if that is 0. The text goes beside the
// drawing where there is room, so that a whole board fits into 24 rows.
func (p page) fit(columns int) string {
	var drawing []string
	margin := 0
	for line := range strings.Lines(p.drawing) {
		line = strings.TrimSuffix(line, "\n")
		drawing, margin = append(drawing, line), max(margin, cells(line)+gutter)
	}
	tooWide := func(link string) bool { return cells(link) >= columns-margin }
	var lines []string
	switch {
	case columns == 0:
		lines = slices.Concat(drawing, p.caption(math.MaxInt))
	case drawing == nil || columns-margin < narrowestCaption || slices.ContainsFunc(p.links, tooWide):
		lines = slices.Concat(drawing, p.caption(columns-1))
	default:
		lines = beside(drawing, p.caption(columns-margin-1), margin)
	}
	return strings.Join(lines, "\n") + "\n"
}

func (p page) caption(room int) []string {
	var lines []string
	for paragraph := range strings.SplitSeq(p.text, "\n") {
		lines = append(lines, wrap(pieces(paragraph, p.links), room)...)
	}
	if len(p.buttons) > 0 {
		buttons := slices.Clone(p.buttons)
		for i := 1; i < len(buttons); i++ {
			buttons[i] = "  " + buttons[i]
		}
		lines = append(lines, wrap(buttons, room)...)
	}
	return lines
}

// unspaced are the scripts that put no spaces between words, as part of a character class.
const unspaced = `\p{Han}\p{Hiragana}\p{Katakana}`

// lineStart matches where a line may begin: at a space, or at a character of those scripts, with its style.
var lineStart = regexp.MustCompile(` |(?:\x1b\[[1-9]\d*m)?[` + unspaced + `]`)

// pieces cuts a paragraph wherever a line may begin, except within a link.
func pieces(paragraph string, links []string) []string {
	var cut []string
	done := 0
	for _, at := range lineStart.FindAllStringIndex(paragraph, -1) {
		straddles := func(link string) bool {
			return link != "" && strings.Contains(paragraph[max(at[0]-len(link)+1, 0):min(at[0]+len(link)-1, len(paragraph))], link)
		}
		if !slices.ContainsFunc(links, straddles) {
			cut, done = append(cut, paragraph[done:at[0]]), at[0]
		}
	}
	return append(cut, paragraph[done:])
}

// wrap breaks lines between pieces only, and drops the spaces at a break.
func wrap(pieces []string, room int) []string {
	lines := []string{pieces[0]}
	for _, piece := range pieces[1:] {
		if longer := lines[len(lines)-1] + piece; cells(longer) <= room {
			lines[len(lines)-1] = longer
		} else {
			lines = append(lines, strings.TrimLeft(piece, " "))
		}
	}
	return lines
}

// beside joins two columns, level at the foot, where the prompt is.
func beside(left, right []string, margin int) []string {
	rows := max(len(left), len(right))
	lines := slices.Concat(make([]string, rows-len(left)), left)
	for i, text := range right {
		if row := rows - len(right) + i; text != "" {
			lines[row] += strings.Repeat(" ", margin-cells(lines[row])) + text
		}
	}
	return lines
}

var colourCode = regexp.MustCompile(`\x1b\[[\d;]*m`)

// cells gives how many columns a text takes up.
func cells(text string) int {
	count := 0
	for _, r := range colourCode.ReplaceAllString(text, "") {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.In(r, unicode.Mn, unicode.Cf):
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			count += 2
		default:
			count++
		}
	}
	return count
}
