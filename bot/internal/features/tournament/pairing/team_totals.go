package pairing

import (
	"cmp"
	"slices"
)

// TeamTotal is a team's row in a tournament whose players are paired as individuals.
type TeamTotal struct {
	Team Seed
	Rank int
	// Points is the sum of those of the players who are Counted.
	Points Halves
	// Counted are the team's players with the most points, the best first.
	Counted []Standing
}

// TeamTotals ranks teams by the points of their best few players, and level ones by their best placed player. The players are
// in the order of their ranks. A team that has none of them has no row.
func TeamTotals(players []Standing, teamOf map[Seed]Seed, best int) []TeamTotal {
	members := map[Seed][]Standing{}
	for _, s := range players {
		if team := teamOf[s.Seed]; team != 0 {
			members[team] = append(members[team], s)
		}
	}
	var totals []TeamTotal
	bestRank := map[Seed]int{}
	for team, rows := range members {
		bestRank[team] = rows[0].Rank
		// A knockout's ranks are not in the order of its points.
		slices.SortStableFunc(rows, func(a, b Standing) int { return cmp.Compare(b.Points, a.Points) })
		total := TeamTotal{Team: team, Counted: rows[:min(best, len(rows))]}
		for _, s := range total.Counted {
			total.Points += s.Points
		}
		totals = append(totals, total)
	}
	compare := func(a, b TeamTotal) int {
		return cmp.Or(cmp.Compare(b.Points, a.Points), cmp.Compare(bestRank[a.Team], bestRank[b.Team]))
	}
	slices.SortFunc(totals, func(a, b TeamTotal) int { return cmp.Or(compare(a, b), cmp.Compare(a.Team, b.Team)) })
	for i := range totals {
		if totals[i].Rank = i + 1; i > 0 && compare(totals[i-1], totals[i]) == 0 {
			totals[i].Rank = totals[i-1].Rank
		}
	}
	return totals
}
