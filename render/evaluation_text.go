package render

import (
	"math"
	"strconv"
	"strings"
)

// A drawn evaluation's measures, in characters.
const (
	evaluationColumns = 48
	barRows           = 4
	evaluationMargin  = "  "
)

// Drawing draws the graph for a terminal in 13 lines of at most 54 columns, each ended by a newline. Black's
// bars are of X and White's of O, a proved win's cap is #, and flagged moves are numbered at the top. With colour
// it uses ANSI codes for the caps and flags. In a long game a column shows the last of several moves.
func (e Evaluation) Drawing(colour bool) string {
	width := min(2*e.slots(), evaluationColumns)
	if e.slots() > width/2 {
		width = min(e.slots(), width)
	}
	columns := make([]Bar, width)
	for column := range columns {
		if index := ((column+1)*e.slots() - 1) / width; index < len(e.Bars) {
			columns[column] = e.Bars[index]
		}
	}
	var text strings.Builder
	put := func(code, line string) {
		line = strings.TrimRight(line, " ")
		if colour && code != "" && line != "" {
			line = "\x1b[1;38;5;" + code + "m" + line + "\x1b[0m"
		}
		text.WriteString(line + "\n")
	}
	const flagCode, capCode = "167", "35"
	put(flagCode, e.numberRow(e.flags(width/4), width))
	put(capCode, capRow(columns, 1))
	for row := barRows; row > 0; row-- {
		put("", barRow(columns, row, 'X'))
	}
	put("", evaluationMargin+strings.Repeat("-", width))
	for row := 1; row <= barRows; row++ {
		put("", barRow(columns, -row, 'O'))
	}
	put(capCode, capRow(columns, -1))
	put("", e.numberRow(e.ticks(width/5), width))
	return text.String()
}

func rowOf(columns []Bar, symbol byte, filled func(Bar) bool) string {
	row := []byte(evaluationMargin)
	for _, bar := range columns {
		row = append(row, ' ')
		if filled(bar) {
			row[len(row)-1] = symbol
		}
	}
	return string(row)
}

// barRow counts rows up from the even line, or down if negative.
func barRow(columns []Bar, row int, symbol byte) string {
	return rowOf(columns, symbol, func(b Bar) bool { return math.Round(b.share()*barRows)/float64(row) >= 1 })
}

func capRow(columns []Bar, way float64) string {
	return rowOf(columns, '#', func(b Bar) bool { return b.Proved && b.share()*way > 0 })
}

// numberRow starts each move's number at its column, or as near as the others allow.
func (e Evaluation) numberRow(moves []int, width int) string {
	places := make([]int, len(moves))
	for i, move := range moves {
		places[i] = (move - 1) * width / e.slots()
	}
	var row strings.Builder
	for i, place := range spaced(places, len(strconv.Itoa(len(e.Bars)))+1, 0, width-1) {
		row.WriteString(strings.Repeat(" ", max(0, len(evaluationMargin)+place-row.Len())) + strconv.Itoa(moves[i]))
	}
	return row.String()
}
