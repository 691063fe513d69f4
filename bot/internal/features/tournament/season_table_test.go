package tournament

import (
	"math/rand/v2"
	"slices"
	"testing"

	"xobot/bot/internal/room"
)

func TestParseScale(t *testing.T) {
	for typed, want := range map[string]scale{
		"10,8,6": {10, 8, 6}, "10, 8 ,6": {10, 8, 6}, "3 3 0": {3, 3, 0}, "5，4、1": {5, 4, 1}, "1000": {1000},
		"": nil, "0": nil, "1,2": nil, "1001": nil, "3,-1": nil, "2.5": nil, "10,8,Spring": nil,
	} {
		if got, ok := parseScale(typed); ok != (want != nil) || ok && !slices.Equal(got, want) {
			t.Errorf("%q gives %v, %v", typed, got, ok)
		}
	}
}

func TestSharedPlacesNeitherMakeNorLosePoints(t *testing.T) {
	points, _ := parseScale(defaultScale)
	for place := 1; place <= 12; place++ {
		for players := 1; players <= 12; players++ {
			var apart hundredths
			for i := range players {
				apart += points.share(place+i, 1)
			}
			// Each share is rounded by half a hundredth at most.
			if gap := int(points.share(place, players))*players - int(apart); 2*max(gap, -gap) > players {
				t.Errorf("%d players level in place %d get %d hundredths more than apart", players, place, gap)
			}
		}
	}
	if got := points.share(1, 3); got != 800 {
		t.Errorf("three winners get %d each", got)
	}
}

func TestASeasonCountsTheBestChoiceOfResults(t *testing.T) {
	random := rand.New(rand.NewPCG(16, 28))
	for range 300 {
		best, byPerson, most := random.IntN(5), map[room.PersonID][]seasonResult{}, map[room.PersonID]hundredths{}
		for person := range room.PersonID(8) {
			results := make([]seasonResult, 1+random.IntN(6))
			for i := range results {
				results[i].points = hundredths(50 * random.IntN(6))
			}
			byPerson[person] = results
			for choice := range 1 << len(results) {
				var sum hundredths
				chosen := 0
				for i, r := range results {
					if choice>>i&1 == 1 {
						sum, chosen = sum+r.points, chosen+1
					}
				}
				if best == 0 || chosen <= best {
					most[person] = max(most[person], sum)
				}
			}
		}
		for _, row := range rankSeason(byPerson, best) {
			rank := 1
			for _, total := range most {
				if total > most[row.person] {
					rank++
				}
			}
			if row.total != most[row.person] || row.rank != rank {
				t.Fatalf("best=%d: %+v should have %d in place %d", best, row, most[row.person], rank)
			}
		}
	}
}
