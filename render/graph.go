package render

import (
	"slices"
	"time"
)

// Graph is a rating over time. Its points are evenly spaced, since games come in bursts that a true
// time axis would squash, and the dates under them tell the time.
type Graph struct {
	// Points are in order of time, oldest first. Without any, the graph is blank.
	Points []GraphPoint
	// Dark is the dark theme.
	Dark bool `json:",omitempty"`
}

// GraphPoint is a rating, and when it was reached. The date shown is that in Time's own zone.
type GraphPoint struct {
	Time  time.Time
	Value int
}

// values are clamped to the range that fits in print.
func (g Graph) values() []int {
	const least, most = -999, 9999
	values := make([]int, len(g.Points))
	for i, p := range g.Points {
		values[i] = min(max(p.Value, least), most)
	}
	return values
}

// scale is a vertical axis with round numbers on it.
type scale struct{ low, step, steps int }

// scaleFor takes at most the given number of steps, which is 3 or more, and leaves room above and below.
func scaleFor(values []int, maxSteps int) scale {
	const room = 5
	low, high := slices.Min(values)-room, slices.Max(values)+room
	for power := 10; ; power *= 10 {
		for _, step := range []int{power, 2 * power, 5 * power / 2, 5 * power} {
			bottom := low - (low%step+step)%step
			if steps := (high - bottom + step - 1) / step; steps <= maxSteps {
				return scale{bottom, step, steps}
			}
		}
	}
}

// height runs from 0 at the bottom of the scale to 1 at its top.
func (s scale) height(value float64) float64 {
	return (value - float64(s.low)) / float64(s.step*s.steps)
}

// along runs from 0 at the first point to 1 at the last. A lone point is the last.
func (g Graph) along(index int) float64 {
	if len(g.Points) == 1 {
		return 1
	}
	return float64(index) / float64(len(g.Points)-1)
}

type dateLabel struct {
	along float64
	date  string
}

// dates labels the last point and, where their dates are others, the first and the middle one.
func (g Graph) dates() []dateLabel {
	label := func(index int) dateLabel {
		return dateLabel{g.along(index), g.Points[index].Time.Format(time.DateOnly)}
	}
	first, middle, last := label(0), label(len(g.Points)/2), label(len(g.Points)-1)
	switch {
	case first.date == last.date:
		return []dateLabel{last}
	case middle.date == first.date || middle.date == last.date:
		return []dateLabel{first, last}
	default:
		return []dateLabel{first, middle, last}
	}
}
