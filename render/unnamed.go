package render

import (
	"slices"

	"xobot/render/internal/font"
)

// Unnamed gives the seeds that PNG shows without a name, in order, for the picture's caption to name.
func (s Standings) Unnamed() []int {
	names := map[int]string{}
	for _, row := range s.Rows[:min(len(s.Rows), maxRows)] {
		names[row.Seed] = row.Name
	}
	return undrawable(names)
}

// Unnamed gives the seeds that PNG shows without a name, in order, for the picture's caption to name.
func (b Bracket) Unnamed() []int {
	names := map[int]string{}
	for _, m := range b.shown() {
		names[m.Seeds[0]], names[m.Seeds[1]] = m.Names[0], m.Names[1]
	}
	delete(names, 0)
	return undrawable(names)
}

func undrawable(names map[int]string) (seeds []int) {
	face := newChartFace()
	for seed, name := range names {
		if font.Drawable(name, face) == "" {
			seeds = append(seeds, seed)
		}
	}
	slices.Sort(seeds)
	return seeds
}
