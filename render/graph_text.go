package render

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"xobot/render/internal/colour"
)

// A drawn graph's measures, in characters.
const (
	graphColumns = 56
	rowsPerStep  = 2
)

// Drawing draws the graph for a terminal in at most 10 lines of 80 columns, each ended by a newline.
// With colour it uses ANSI codes and block characters. Without, it is ASCII. A blank graph has no lines.
func (g Graph) Drawing(colour bool) string {
	values := g.values()
	if len(values) == 0 {
		return ""
	}
	axis := scaleFor(values, 4)
	top := axis.steps * rowsPerStep
	// A level is a height in rows, from the middle of the bottom one.
	var levels [graphColumns]float64
	for column := range levels {
		levels[column] = axis.height(valueAlong(values, float64(column)/(graphColumns-1))) * float64(top)
	}
	var text strings.Builder
	for row := top; row >= 0; row-- {
		var label, latest string
		if row%rowsPerStep == 0 {
			label = strconv.Itoa(axis.low + row/rowsPerStep*axis.step)
		}
		if row == int(math.Round(levels[graphColumns-1])) {
			latest = " " + strconv.Itoa(values[len(values)-1])
		}
		line := fmt.Sprintf("%6s |%s%s", label, graphRow(levels[:], row, colour), latest)
		text.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	dates := []byte(strings.Repeat(" ", graphColumns))
	for _, d := range g.dates() {
		copy(dates[int(d.along*float64(graphColumns-len(time.DateOnly))):], d.date)
	}
	fmt.Fprintf(&text, "%8s%s\n", "", dates)
	return text.String()
}

// valueAlong reads the line through the values, from 0 at the first to 1 at the last.
func valueAlong(values []int, along float64) float64 {
	index, share := math.Modf(along * float64(len(values)-1))
	from, to := values[int(index)], values[min(int(index)+1, len(values)-1)]
	return float64(from) + share*float64(to-from)
}

func graphRow(levels []float64, row int, coloured bool) string {
	blocks := []rune(" ▁▂▃▄▅▆▇█")
	cells := make([]rune, len(levels))
	for column, level := range levels {
		switch {
		case coloured:
			cells[column] = blocks[int(math.Round(colour.Clamp(level-float64(row)+0.5)*float64(len(blocks)-1)))]
		case int(math.Round(level)) == row:
			cells[column] = '*'
		default:
			cells[column] = ' '
		}
	}
	if coloured {
		return "\x1b[38;5;33m" + string(cells) + "\x1b[0m"
	}
	return string(cells)
}
