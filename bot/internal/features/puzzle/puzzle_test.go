package puzzle

import (
	"math/rand/v2"
	"slices"
	"testing"

	"xobot/game"
	"xobot/game/engine/puzzles"
	"xobot/game/engine/solve"
	"xobot/ratings"
)

func TestAFirstAttemptIsAGameAgainstThePuzzle(t *testing.T) {
	for _, c := range []struct {
		before       rating
		puzzle       int
		score        ratings.Score
		after        rating
		puzzleRating int
	}{
		{rating{1000, 0, 0}, 1000, ratings.Win, rating{1048, 1, 1}, 995},
		{rating{1000, 9, 4}, 1000, ratings.Loss, rating{952, 10, 4}, 1005},
		{rating{1000, 10, 4}, 1000, ratings.Win, rating{1016, 11, 5}, 984},
		{rating{1400, 50, 30}, 1000, ratings.Loss, rating{1371, 51, 30}, 1029},
	} {
		if after, puzzleRating := c.before.after(c.puzzle, c.score); after != c.after || puzzleRating != c.puzzleRating {
			t.Errorf("%v against %d gives %v and %d, want %v and %d", c.before, c.puzzle, after, puzzleRating, c.after, c.puzzleRating)
		}
	}
}

func TestOnlyADecidedMoveCostsRating(t *testing.T) {
	for _, c := range []struct {
		judgement judgement
		want      state
		counts    bool
	}{
		{judgement{}, undecided, false},
		{judgement{Verdict: solve.Verdict{HasDefence: true}}, undecided, false},
		{judgement{Verdict: solve.Verdict{Wins: true, HasDefence: true}}, solving, false},
		{judgement{Verdict: solve.Verdict{Wins: true, Done: true}}, solved, true},
		{judgement{Verdict: solve.Verdict{Refuted: true}}, refuted, true},
		{judgement{counter: []game.Point{game.Centre}}, punished, true},
	} {
		got := c.judgement.state()
		if _, counts := rated.score(got); got != c.want || counts != c.counts {
			t.Errorf("%+v is %s and counts: %t; want %s and %t", c.judgement, got, counts, c.want, c.counts)
		}
	}
}

func TestTheDrawIsNearTheRatingAndFresh(t *testing.T) {
	var all []puzzle
	for i := range int64(40) {
		all = append(all, puzzle{number: puzzleID(i + 1), Puzzle: puzzles.Puzzle{Rating: 820 + 20*int(i)}})
	}
	lots := rand.New(rand.NewPCG(1, 2))
	drawn := func(rating int, stale ...puzzleID) (numbers []puzzleID) {
		for range 1000 {
			numbers = append(numbers, nearest(lots, all, rating, stale).number)
		}
		slices.Sort(numbers)
		return slices.Compact(numbers)
	}
	if got, want := drawn(1010, 10, 11), []puzzleID{7, 8, 9, 12, 13, 14}; !slices.Equal(got, want) {
		t.Errorf("drew %v, want %v", got, want)
	}
	all[17].room = 2
	if got := drawn(1030); !slices.Contains(got, 18) {
		t.Errorf("drew %v, and never the room's own", got)
	}
	all = all[:3]
	if got := drawn(800, 1, 2, 3); len(got) != 3 {
		t.Errorf("drew only %v when all were stale", got)
	}
}

func TestTheDailyTimeIsReadAsPeopleTypeIt(t *testing.T) {
	for typed, want := range map[string]string{
		"8:00": "08:00", "08:05": "08:05", "19.30": "19:30", "7": "07:00", "7pm": "19:00", "12:30am": "00:30",
		"on": "09:00", "off": "off",
		"24:00": "", "8:60": "", "13pm": "", "soon": "", "": "",
	} {
		if got, ok := readDailyTime(typed); got != want || ok != (want != "") {
			t.Errorf("%q is read as %q, want %q", typed, got, want)
		}
	}
}
