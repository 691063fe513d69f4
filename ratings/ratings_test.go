package ratings_test

import (
	"math"
	"testing"
	"time"
	_ "time/tzdata"

	"xobot/ratings"
)

func TestEloChange(t *testing.T) {
	for _, c := range []struct{ rating, opponent, win, draw, loss int }{
		{1200, 1200, 16, 0, -16},
		{1216, 1184, 15, -1, -17},
		{1200, 1400, 24, 8, -8},
		{1600, 1200, 3, -13, -29},
		{2400, 100, 0, -16, -32},
	} {
		for score, want := range map[ratings.Score]int{ratings.Win: c.win, ratings.Draw: c.draw, ratings.Loss: c.loss} {
			if got := ratings.EloChange(c.rating, c.opponent, score); got != want {
				t.Errorf("%d against %d with %d half points: %+d, want %+d", c.rating, c.opponent, score, got, want)
			}
		}
	}
}

func TestEloIsConservedAndALossNeverGains(t *testing.T) {
	for rating := -500; rating <= 3000; rating++ {
		for _, score := range []ratings.Score{ratings.Loss, ratings.Draw, ratings.Win} {
			own, other := ratings.EloChange(rating, 1200, score), ratings.EloChange(1200, rating, score.Other())
			if own+other != 0 || score == ratings.Loss && own > 0 {
				t.Fatalf("%d against 1200 with %d half points: %+d and %+d", rating, score, own, other)
			}
		}
	}
}

func TestPowerAfter(t *testing.T) {
	for _, c := range []struct {
		before ratings.Power
		game   int
		score  ratings.Score
		want   float64
	}{
		{8, 1, ratings.Win, 16},
		{8, 1, ratings.Loss, 4},
		{8, 1, ratings.Draw, 8},
		{8, 10, ratings.Win, 16},
		{8, 11, ratings.Win, 15.0229},
		{8, 20, ratings.Loss, 8 / math.Sqrt2},
		{8, 73, ratings.Win, 8.8},
		{0.1, 1, ratings.Loss, 0.0625},
		{8192, 1, ratings.Win, 10_000},
	} {
		if got := c.before.After(c.game, c.score, ratings.DefaultMaxPower); math.Abs(float64(got)-c.want) > 1e-4 {
			t.Errorf("%v ms after game %d with %d half points: %v, want %v", c.before, c.game, c.score, got, c.want)
		}
	}
	if got := ratings.MinPower.Duration(); got != 62500*time.Nanosecond {
		t.Errorf("the least power is %v", got)
	}
}

func TestXobotMovesEloFromThe31stGame(t *testing.T) {
	for score, want := range map[ratings.Score]int{ratings.Win: 2, ratings.Draw: 0, ratings.Loss: -2} {
		if change, counts := ratings.XobotEloChange(30, score); change != 0 || counts {
			t.Errorf("game 30 with %d half points: %+d, %t", score, change, counts)
		}
		if change, counts := ratings.XobotEloChange(31, score); change != want || !counts {
			t.Errorf("game 31 with %d half points: %+d, %t; want %+d", score, change, counts, want)
		}
	}
}

func TestDecay(t *testing.T) {
	for _, c := range []struct{ rating, games, want int }{
		{1300, 9, 65}, {1300, 10, 0}, {1200, 0, 60}, {1199, 0, 0}, {1209, 0, 60}, {1210, 0, 61}, {-40, 0, 0},
	} {
		if got := ratings.Decay(c.rating, c.games); got != c.want {
			t.Errorf("%d after %d games loses %d, want %d", c.rating, c.games, got, c.want)
		}
	}
}

func TestAMonthEndsAtFourOnTheFirst(t *testing.T) {
	// On 1 November 2026 New York leaves summer time, two hours before the turn.
	for _, name := range []string{"UTC", "Europe/Prague", "America/New_York", "Australia/Lord_Howe", "Pacific/Kiritimati"} {
		zone, err := time.LoadLocation(name)
		if err != nil {
			t.Fatal(err)
		}
		for i := range 60 {
			turn := time.Date(2026, time.Month(i+1), 1, 4, 0, 0, 0, zone)
			before, after := ratings.MonthAt(turn.Add(-time.Millisecond)), ratings.MonthAt(turn)
			year, month := after.Date()
			if before+1 != after || !before.End(zone).Equal(turn) || year != turn.Year() || month != turn.Month() {
				t.Errorf("at %v month %d gives way to %d", turn, before, after)
			}
		}
	}
}
