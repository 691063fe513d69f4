package clubpage

import (
	"fmt"
	"slices"
	"strconv"
)

// Graph is a rating's line in a square of 100 by 100, which the page stretches.
type Graph struct {
	// Label says the graph in words. From and To stand under its ends.
	Label, From, To string
	// Line is an SVG path, and End is how far down it ends.
	Line, End string
	Levels    []Level
}

// Level is a round value, and how far down its line is.
type Level struct {
	Value int
	Down  string
}

// GraphOf draws at least two values, at even steps.
func GraphOf(values []int) *Graph {
	const mostSteps = 4
	least, most, step := slices.Min(values), slices.Max(values), 10
	for i := 0; most-least > mostSteps*step; i++ {
		// This goes 10, 20, 50, 100 and so on.
		step = step * [...]int{4, 5, 4}[i%3] / 2
	}
	bottom := least - (least%step+step)%step
	top := bottom + (most-bottom)/step*step + step
	down := func(value int) string {
		return strconv.FormatFloat(float64(100*(top-value))/float64(top-bottom), 'f', 1, 64)
	}
	g := &Graph{End: down(values[len(values)-1])}
	line := []byte("M")
	for i, value := range values {
		line = fmt.Appendf(line, " %.1f %s", float64(100*i)/float64(len(values)-1), down(value))
	}
	for value := bottom; value <= top; value += step {
		g.Levels = append(g.Levels, Level{value, down(value)})
	}
	g.Line = string(line)
	return g
}
