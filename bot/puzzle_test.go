package bot

import (
	"fmt"
	"strings"
	"testing"
)

// These tests read the embedded collection's puzzles from the database, so any collection will do.

func (r *reading) steps(lines ...string) {
	r.t.Helper()
	for _, line := range lines {
		if err := r.follow(line); err != nil {
			r.t.Fatalf("%s\n%v\n\n%s", line, err, r.describe())
		}
	}
}

const ofServedPuzzle = ` FROM attempts JOIN puzzles ON puzzles.id = puzzle_id`

func TestServedPuzzlesCanBeSolvedHoweverTheyAreTurned(t *testing.T) {
	t.Parallel()
	r := &reading{club: newClub(t, nil)}
	for i, rule := range []string{"classic", "renju", "", "classic"} {
		r.steps("ann: /puzzle "+rule, "  not unrated")
		if got := query[string](r.club, `SELECT rule`+ofServedPuzzle); got != rule && (rule != "" || got != "renju") {
			t.Errorf("/puzzle %s served %s", rule, got)
		}
		// The release served puzzles turned, and such an attempt may still be open.
		r.steps(fmt.Sprintf("UPDATE attempts SET symmetry = %d", 2*i), "ann: [Hint]")
		for query[string](r.club, `SELECT state FROM attempts`) == "solving" {
			next, _, _ := strings.Cut(query[string](r.club, `SELECT line FROM attempts`), " ")
			r.steps("ann: " + next)
		}
		r.steps("  SELECT state FROM attempts -> solved")
	}
	r.steps("ann: /board > Puzzle", "ann: [Next puzzle]", "  edited", "bob: /puzzle | /puzzle", "  SELECT count(*) FROM views -> 2")
}

func TestAPuzzleLooksTheSameToWhoeverAsksForItsNumber(t *testing.T) {
	t.Parallel()
	r := &reading{club: newClub(t, nil)}
	for range 4 {
		r.steps("ann: /puzzle next")
		drawn := r.fresh[len(r.fresh)-1].Picture.Drawing
		r.steps("bob: /puzzle " + query[string](r.club, `SELECT puzzle_id FROM attempts ORDER BY id`))
		if shared := r.fresh[len(r.fresh)-1].Picture.Drawing; shared != drawn {
			t.Fatalf("ann has\n%s\nand bob\n%s", drawn, shared)
		}
	}
}

func TestPuzzlesFollowTheRatingAndDoNotComeTwice(t *testing.T) {
	t.Parallel()
	r := &reading{club: newClub(t, nil)}
	r.steps("ann: /puzzle")
	easy := query[int](r.club, `SELECT rating`+ofServedPuzzle)
	r.steps("INSERT INTO puzzle_ratings SELECT person_id, 1600, 50, 25 FROM attempts", "ann: /puzzle next")
	if hard := query[int](r.club, `SELECT rating`+ofServedPuzzle); easy > 1150 || hard < 1400 {
		t.Errorf("a newcomer got a puzzle of %d, and someone rated 1600 one of %d", easy, hard)
	}
	for range 20 {
		// Seeing the same puzzle twice would break this table's key.
		r.steps("INSERT INTO puzzles_seen SELECT person_id, puzzle_id FROM attempts", "ann: /puzzle next", "  not unrated")
	}
}

func TestARoomsPuzzleIsServedThereAlone(t *testing.T) {
	t.Parallel()
	r := &reading{club: newClub(t, nil)}
	r.steps("ann: /puzzle", "bob in far: /puzzle",
		"INSERT INTO puzzles VALUES (99, 2, 7, 'five', 'classic', 'h8 a1 i8 a2 j8 a3 k8 a4', 'vcf', 1, 1000)")
	r.steps("INSERT INTO puzzle_levels SELECT person_id, 50 FROM attempts")
	servedAtHome := false
	for range 40 {
		r.steps("bob in far: /puzzle next", "  not game #7", "ann: /puzzle next")
		servedAtHome = servedAtHome || r.check("= From game #7") == nil
	}
	if !servedAtHome {
		t.Error("the room's own puzzle never came")
	}
}
