package record

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"xobot/game"
	"xobot/game/record/internal/fault"
)

// The signs of a board that is drawn in text. Box-drawing characters are empty points too.
const (
	blackSigns = "●⚫⬤◆■★▲@XxB"
	whiteSigns = "○⚪◯〇◇□☆△OoW"
	emptySigns = ".·・∙+-_*:#十➕"
	// betweenSigns stand between the points: lines, a spreadsheet's separators, and marks around a stone.
	betweenSigns = " \t|│┃║─━═,;\"[]()=!\ufe0e\ufe0f"

	// narrowestBoard is the fewest points that are taken for a row.
	narrowestBoard = 9
)

var (
	framePattern   = regexp.MustCompile(`^[+┌└╔╚┏┗]?[-─━═]*[+┐┘╗╝┓┛]?$`)
	columnsPattern = regexp.MustCompile(`(?i)^\W*a\W*b\W*c\W*d\W*e\W*f\W*g\W*h(?:\W*[i-t])+\W*$`)
)

// isColumnLetters tells the line above or below a board.
func isColumnLetters(text string) bool {
	return !strings.ContainsAny(text, "0123456789") && columnsPattern.MatchString(text)
}

// drawnRow is a line of a drawn board.
type drawnRow struct {
	line int
	// label is its number in the margin, or 0.
	label  int
	points []game.Colour
	// strange is the first sign that means nothing.
	strange string
}

func (row drawnRow) hasStone() bool {
	return slices.ContainsFunc(row.points, func(colour game.Colour) bool { return colour != game.Empty })
}

// rowOf gives no points for a line that is mostly something else.
func rowOf(text string) (row drawnRow) {
	const mostStrange = 3
	text = strings.TrimLeft(text, betweenSigns)
	row.label = number(cmp.Or(text[:span(text, isDigit)], "0"))
	text = strings.TrimRight(text[span(text, isDigit):], "0123456789"+betweenSigns)
	if strings.Contains(text, "+-") && utf8.RuneCountInString(strings.ReplaceAll(text, " ", "")) > game.Size {
		text = strings.ReplaceAll(text, "-", "")
	}
	strange := 0
	for _, sign := range text {
		switch {
		case strings.ContainsRune(betweenSigns, sign):
		case strings.ContainsRune(blackSigns, sign):
			row.points = append(row.points, game.Black)
		case strings.ContainsRune(whiteSigns, sign):
			row.points = append(row.points, game.White)
		case strings.ContainsRune(emptySigns, sign), sign >= '─' && sign <= '╿':
			row.points = append(row.points, game.Empty)
		case strange == mostStrange:
			return drawnRow{}
		default:
			strange, row.strange = strange+1, cmp.Or(row.strange, string(sign))
		}
	}
	return row
}

// isFrame tells a board's border, or the lines between two rows. Fifteen hyphens are a row.
func isFrame(text string) bool {
	return framePattern.MatchString(text) && utf8.RuneCountInString(text) != game.Size || strings.Trim(text, betweenSigns) == ""
}

func isRow(text string) bool { return len(rowOf(text).points) >= narrowestBoard && !isFrame(text) }

func beginsDiagram(text string) bool { return isRow(text) && rowOf(text).strange == "" }

// readDiagram reads a board that is drawn in text. A single row, or a few without a stone, are only rules between games.
func (rd *reader) readDiagram() {
	const mostRows = 99
	first := rd.line
	var rows []drawnRow
	for more := true; more; {
		if isRow(rd.line.text) {
			rows = append(rows, rowOf(rd.line.text))
			rows[len(rows)-1].line = rd.line.number
		}
		more = len(rows) < min(max(game.Size, len(rows[len(rows)-1].points)), mostRows) &&
			rd.advanceIf(func(text string) bool { return isRow(text) || isFrame(text) })
	}
	if len(rows) == 1 || len(rows) < narrowestBoard && !slices.ContainsFunc(rows, drawnRow.hasStone) {
		rd.takeProse(first)
		return
	}
	r := blank()
	err := r.setRows(rows)
	rd.emit(r, first.number, err)
	rd.afterMarkup = true
}

func (r *Record) setRows(rows []drawnRow) error {
	width := len(rows[0].points)
	even := !slices.ContainsFunc(rows, func(row drawnRow) bool { return len(row.points) != width })
	if even && (width != game.Size || len(rows) != game.Size) {
		return fault.At(rows[0].line, fault.WrongSize.Of(fmt.Sprintf("%dx%d", width, len(rows))))
	}
	for _, row := range rows {
		if row.strange != "" {
			return fault.At(row.line, fault.StrangeSign.In(row.strange))
		}
		if len(row.points) != game.Size {
			return fault.At(row.line, fault.RowLength.Counting(len(row.points)))
		}
	}
	// Row 1 is at the bottom, unless the margin says otherwise.
	if rows[0].label != 1 {
		slices.Reverse(rows)
	}
	var stones game.Board
	for i, row := range rows {
		copy(stones[i*game.Size:], row.points)
	}
	r.setUp(stones, game.Empty)
	return nil
}
