package bot

import (
	"slices"
	"strings"
	"testing"
)

// solvePuzzle plays the win of ann's puzzle, which bob looks up for her.
func (r *reading) solvePuzzle() {
	r.t.Helper()
	const ofAnn, ofBob = ` FROM attempts WHERE name = 'ann'`, ` FROM attempts WHERE name = 'bob'`
	r.steps("bob: /puzzle "+query[string](r.club, `SELECT puzzle_id`+ofAnn), "bob: /puzzle solution")
	for i, point := range strings.Fields(query[string](r.club, `SELECT line`+ofBob)) {
		if i%2 == 0 {
			r.steps("ann: /move " + point)
		}
	}
	r.steps("  SELECT state" + ofAnn + " -> solved")
}

// annsPuzzle gives the length and difficulty of ann's puzzle.
func (r *reading) annsPuzzle() (length, rating int) {
	const ofAnn = ofServedPuzzle + ` WHERE attempts.name = 'ann'`
	return query[int](r.club, `SELECT length`+ofAnn), query[int](r.club, `SELECT rating`+ofAnn)
}

func TestANewcomersPuzzlesGrowByOneMoveAtATime(t *testing.T) {
	t.Parallel()
	for _, rule := range []string{"classic", "renju"} {
		r := &reading{club: newClub(t, nil)}
		r.steps("ann: /puzzle "+rule, "  = make five in a row", "  not rating", "  not difficulty", "  buttons Hint | Give up")
		var lengths []int
		for range 5 {
			length, _ := r.annsPuzzle()
			lengths = append(lengths, length)
			r.solvePuzzle()
			if len(lengths) == 3 {
				r.steps("  SELECT count(*) FROM puzzle_ratings JOIN attempts USING (person_id) WHERE name = 'ann' -> 0")
			} else if len(lengths) == 4 {
				r.steps("  = Your puzzle rating rises when")
			}
			r.steps("ann: [Next puzzle] > ann")
		}
		if next, _ := r.annsPuzzle(); !slices.Equal(lengths, []int{1, 2, 2, 3, 3}) || next > 4 {
			t.Errorf("in %s the wins were in %v, and then in %d", rule, lengths, next)
		}
	}
}

// veteran gives a club in which ann, whose puzzle rating has settled at 1600, has been served a puzzle.
func veteran(t *testing.T) *reading {
	t.Helper()
	t.Parallel()
	r := &reading{club: newClub(t, nil)}
	r.steps("ann: /puzzle", "INSERT INTO puzzle_ratings SELECT person_id, 1600, 50, 25 FROM attempts", "ann: /puzzle next")
	return r
}

func TestEasierLeadsDownToAWinInOne(t *testing.T) {
	r := veteran(t)
	for length, rating := r.annsPuzzle(); length > 1; {
		wasLength, wasRating := length, rating
		r.steps("ann: [Easier]", "  edited", "  SELECT stake FROM attempts -> unrated")
		if length, rating = r.annsPuzzle(); rating >= wasRating && length >= wasLength {
			t.Fatalf("a win in %d at %d follows one in %d at %d", length, rating, wasLength, wasRating)
		}
	}
	r.solvePuzzle()
	r.steps("ann: [Next puzzle] > ann", "  = win in 2 moves", "  SELECT max(rating) FROM puzzle_ratings -> 1600")
}

func TestEasyAndHardAreForOnePuzzle(t *testing.T) {
	r := veteran(t)
	r.steps("ann: /puzzle easy", "  = win in 3 moves", "  = this try is unrated")
	r.solvePuzzle()
	r.steps("ann: /puzzle hard", "  = puzzle rating 1600", "  not unrated")
	_, hard := r.annsPuzzle()
	r.steps("ann: /puzzle next")
	if _, usual := r.annsPuzzle(); hard < 1750 || usual < 1500 || usual > 1700 {
		t.Errorf("the hard one has %d, and the next %d", hard, usual)
	}
}

func TestThePageHasAnEasierButton(t *testing.T) {
	r := liveClub(t)
	ann := r.visit("ann", puzzlePlace)
	ann.does("puzzle hard")
	_, hard := r.annsPuzzle()
	easier := ann.look().Screen.Choices[1]
	if answer := ann.press(easier.Line, easier.Revision); easier.Label != "Easier" || answer.Refusal != "" {
		t.Fatalf("%+v is answered with %+v", easier, answer)
	}
	if _, rating := r.annsPuzzle(); rating >= hard || ann.look().Screen.Move == nil {
		t.Errorf("after a puzzle of %d the page has one of %d: %+v", hard, rating, ann.look().Screen)
	}
}

func TestAPuzzleInOneMessageAsksForNothingTyped(t *testing.T) {
	t.Parallel()
	r := &reading{club: newClub(t, nil)}
	r.steps("ann in app: /puzzle", "  = tap a column and a row.", "  not h8",
		"ann in app: [a] | [1]", "  = ✗ a1", "  not sending another point")
}
