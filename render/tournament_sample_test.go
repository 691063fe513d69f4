package render_test

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strings"

	"xobot/render"
)

func trees() []string {
	return strings.Fields("Alder Birch Cedar Hazel Juniper Larch Maple Olive Rowan Spruce Willow Yew")
}

func awkwardNames() []string {
	return []string{
		"Alder", strings.Repeat("W", 300), "五目並べの名人五目並べの名人五目", "🎉 Birch 👨‍👩‍👧", "Žluťoučký kůň", "Берёза", "שלום", "🙂👍🏽", "",
		"a\x1b[2J\nb\u202e\x07\xff", "𝓒𝓮𝓭𝓪𝓻", "Z" + strings.Repeat("\u0316", 90), "The Very Long Name of a Club Player",
	}
}

// swiss pairs each player with the next in the table whom they have not met, with a bye for the last of an odd field.
func swiss(players, rounds int, names []string) render.Standings {
	random, rows := rand.New(rand.NewPCG(3, 5)), make([]render.StandingsRow, players)
	points, met := make([]float64, players+1), make([][]int, players+1)
	for i := range rows {
		rows[i] = render.StandingsRow{Seed: i + 1, Name: names[i%len(names)]}
	}
	for range rounds {
		for i := range rows {
			rows[i].Results = append(rows[i].Results, render.Won)
		}
		for i := 0; i+1 < players; i += 2 {
			next := i + 1 + max(0, slices.IndexFunc(rows[i+1:], func(r render.StandingsRow) bool {
				return !slices.Contains(met[r.Seed], rows[i].Seed)
			}))
			rows[i+1], rows[next] = rows[next], rows[i+1]
			a, b := &rows[i], &rows[i+1]
			result := []render.Result{render.Won, render.Won, render.Drew, render.Lost, render.Lost}[random.IntN(5)]
			a.Results[len(a.Results)-1], b.Results[len(b.Results)-1] = result, render.Won+render.Lost-result
			met[a.Seed], met[b.Seed] = append(met[a.Seed], b.Seed), append(met[b.Seed], a.Seed)
		}
		for i, row := range rows {
			rows[i].Points += float64(render.Lost-row.Results[len(row.Results)-1]) / 2
			points[row.Seed] = rows[i].Points
		}
		for i, row := range rows {
			sum, least := 0.0, 0.0
			for j, seed := range met[row.Seed] {
				sum += points[seed]
				if j == 0 || points[seed] < least {
					least = points[seed]
				}
			}
			rows[i].TieBreaks = []float64{sum - least, sum}
		}
		slices.SortStableFunc(rows, func(a, b render.StandingsRow) int {
			return cmp.Or(cmp.Compare(b.Points, a.Points), slices.Compare(b.TieBreaks, a.TieBreaks))
		})
	}
	for i := range rows {
		rows[i].Rank = i + 1
	}
	return render.Standings{Rows: rows, TieBreaks: []string{"Cut", "Buch"}}
}

// knockout has its first rounds played. The top seeds have the byes.
func knockout(players, played int, names []string) render.Bracket {
	seeds := []int{1}
	for len(seeds) < players {
		var doubled []int
		for _, seed := range seeds {
			doubled = append(doubled, seed, 2*len(seeds)+1-seed)
		}
		seeds = doubled
	}
	var b render.Bracket
	for random := rand.New(rand.NewPCG(3, 5)); len(seeds) > 1; played-- {
		var round []render.BracketMatch
		var winners []int
		for pair := range slices.Chunk(seeds, 2) {
			var m render.BracketMatch
			for side, seed := range pair {
				if 0 < seed && seed <= players {
					m.Seeds[side], m.Names[side] = seed, names[(seed-1)%len(names)]
				}
			}
			if side := min(random.IntN(2), m.Seeds[1]); played > 0 {
				m.Done, m.Winner, m.Points[side] = true, m.Seeds[side], 1.5+float64(random.IntN(2))/2
				m.Points[1-side] = 2 - m.Points[side]
			}
			round, winners = append(round, m), append(winners, m.Winner)
		}
		b.Rounds, seeds = append(b.Rounds, round), winners
	}
	return b
}
