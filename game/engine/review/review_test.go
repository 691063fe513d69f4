package review_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"xobot/game"
	"xobot/game/engine/review"
	"xobot/game/engine/solve"
	"xobot/game/sharedtest"
)

// play makes a game of words: points, "--" for a pass, "two" for Swap2's branch and "white" to take that colour.
func play(t testing.TB, settings game.Settings, words string) *game.Game {
	t.Helper()
	g, err := game.New(settings)
	for word := range strings.FieldsSeq(words) {
		if err != nil {
			break
		}
		action := game.Action{Kind: g.Turn().OnPoint, Seat: g.Turn().Seat}
		switch word {
		case "--":
			action.Kind = game.Pass
		case "two":
			action.Kind = game.TakeBranch
		case "white":
			action.Kind, action.Colour = game.TakeColour, game.White
		default:
			action.Point, _ = game.ParsePoint(word)
		}
		err = g.Apply(action)
	}
	if err != nil {
		t.Fatalf("%s: %v", words, err)
	}
	return g
}

func under(rule game.Rule, opening game.Opening) game.Settings {
	return game.Settings{Rule: rule, Opening: opening, PlayOut: true}
}

// haste keeps the tests quick under the race detector.
const haste = 25

func reviewOf(t testing.TB, g *game.Game) review.Review {
	t.Helper()
	r, err := (&review.Reviewer{Haste: haste}).Review(t.Context(), review.Job{Game: g, Solver: solve.New()})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// summary leaves out the slips and swings, the last chances and the choice of moves, which rest on the engine's judgement.
func summary(r review.Review) string {
	var told []string
	for _, m := range r.Moments {
		words := fmt.Sprint(m.Move, " ", m.Colour, " ", m.Kind)
		if m.Win != nil {
			words += " " + string(m.Win.Motif)
		}
		if m.Kind == review.LosingMove && m.Better == nil {
			words += " too late"
		}
		if m.FromOpening {
			words += " from the opening"
		}
		if m.Again != nil {
			words += fmt.Sprint(" ", m.Again)
		}
		if m.Kind != review.Slip && m.Kind != review.Swing && m.Kind != review.LastChance {
			told = append(told, words)
		}
	}
	return strings.Join(told, "; ")
}

func setUp(t *testing.T, black, white string) game.Settings {
	settings := under(game.Renju, game.NoOpening)
	settings.Setup = &game.Setup{Next: game.Black}
	for colour, points := range map[game.Colour]string{game.Black: black, game.White: white} {
		for name := range strings.FieldsSeq(points) {
			point, ok := game.ParsePoint(name)
			if !ok {
				t.Fatalf("%q is no point", name)
			}
			settings.Setup.Stones[point] = colour
		}
	}
	return settings
}

func TestTheLargestSwingIsAMoment(t *testing.T) {
	if sharedtest.UnderRace() {
		t.Skip("it takes the full budgets")
	}
	g := play(t, under(game.Classic, game.NoOpening),
		"h8 g8 g7 i9 i7 h9 g9 f10 k5 j6 f7 h7 f9 j9 k9 j8 j7 i10 k12 h10 g11 g10 j10 e10")
	r, err := new(review.Reviewer).Review(t.Context(), review.Job{Game: g, Solver: solve.New()})
	if err != nil || !slices.ContainsFunc(r.Moments, func(m review.Moment) bool { return m.Move == 9 && m.Better != nil }) {
		t.Errorf("the graph is %v, and the moments are %+v: %v", r.Stands, r.Moments, err)
	}
}

func TestMoments(t *testing.T) {
	classic, renju := under(game.Classic, game.NoOpening), under(game.Renju, game.NoOpening)
	for name, c := range map[string]struct {
		settings    game.Settings
		moves, want string
	}{
		"no move":                     {classic, "", ""},
		"two moves":                   {classic, "h8 i9", "3 black play_on"},
		"an open three is overlooked": {classic, "c2 h8 d2 i9 e2 a15 f2 g2 b2", "6 white losing open_three"},
		"a four is overlooked":        {classic, "a1 h8 a2 o15 a3 o1 a4 i9 a5", "8 white losing five"},
		"a five is missed twice": {
			classic, "a1 o15 a2 o1 a3 h15 a4 h1 o8 a15 l4 a5",
			"9 black missed five [11]; 13 black play_on",
		},
		"a win is missed, and the same move loses": {
			classic, "a1 o1 a2 o2 a3 o3 a4 o4 h8 o5", "9 black missed five; 9 black losing five",
		},
		"a four only puts the loss off": {
			classic, "c2 o15 d2 o14 h15 o13 e2 o12 o11 a15 f2", "10 white losing open_three",
		},
		"resigned with a win on the board": {classic, "a1 h8 a2 o15 a3 o1 a4 i9", "8 white losing five; 9 black standing five"},
		"a needless foul":                  {renju, "a1 h8 a2 o15 a6 o1 a5 a15 a3 h15 a4", "11 black losing"},
		"a pass that loses":                {renju, "a1 h8 a2 o15 a3 o1 a4 -- a5", "8 white losing five"},
		"a draw by passes":                 {renju, "h8 h9 a1 o15 a15 o1 -- --", ""},
		"a draw with a five to make":       {renju, "a1 h8 a2 o15 a3 o1 a4 -- --", "9 black missed five"},
		"a forced foul": {
			setUp(t, "a1 a2 a3 a5 a6 f4", "c4 d4 e4"), "o15 b4 a4", "1 black losing trap",
		},
		"a set-up win is played out":   {setUp(t, "h8 i8 j8", "a1"), "k8 l8 g8", ""},
		"an opening is still going on": {under(game.Classic, game.Swap2), "h8 i9 j10", ""},
		"an opening places five": {
			under(game.Classic, game.Swap2), "c2 h8 d2 two i9 e2 white a15 f2", "6 white losing open_three",
		},
		"the stone that takes White is a move like any other": {
			under(game.Classic, game.Swap), "c2 h8 d2 i9 e2 a15 f2", "6 white losing open_three",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			g := play(t, c.settings, c.moves)
			r := reviewOf(t, g)
			if got := summary(r); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
			checkClaims(t, g, r)
		})
	}
}

// continued gives a game after some of its moves, without its opening rule, and then some more points.
func continued(g *game.Game, moves int, more ...game.Point) (*game.Game, error) {
	settings := g.Settings()
	settings.Opening = game.NoOpening
	line := slices.Clone(g.Moves()[:moves])
	for _, point := range more {
		line = append(line, game.Move{Point: point})
	}
	next, err := game.New(settings)
	for i := 0; err == nil && i < len(line); i++ {
		action := game.Action{Kind: game.Place, Seat: next.Turn().Seat, Point: line[i].Point}
		if line[i].Pass {
			action.Kind = game.Pass
		}
		err = next.Apply(action)
	}
	return next, err
}

// checkClaims plays each win out under the rules, and tries each defence against the solver.
func checkClaims(t *testing.T, g *game.Game, r review.Review) {
	t.Helper()
	if len(r.Stands) != len(g.Moves())+1 {
		t.Errorf("%d stands for %d moves", len(r.Stands), len(g.Moves()))
	}
	for _, m := range r.Moments {
		from, winner := m.Move-1, m.Colour
		if m.Kind == review.LosingMove {
			from, winner = m.Move, m.Colour.Other()
		}
		if m.Win != nil {
			end, err := continued(g, from, m.Win.Line...)
			if err != nil || end.Outcome().Winner != winner || !r.Stands[from].Proved || r.Stands[from].For(winner) != review.FullLead {
				t.Errorf("%s: the line %v at move %d does not win for %s: %v", g.Moves(), m.Win.Line, m.Move, winner, err)
			}
		}
		if m.Better != nil {
			next, err := continued(g, m.Move-1, *m.Better)
			if err != nil || next.Outcome().Winner == m.Colour.Other() {
				t.Fatalf("%s: %s is no move %d: %v", g.Moves(), *m.Better, m.Move, err)
			}
			if win, found := solve.New().Solve(t.Context(), solve.Of(next), solve.Limits{Nodes: 100_000 / haste}); found {
				t.Errorf("%s: %s at move %d loses to %v", g.Moves(), *m.Better, m.Move, win.Line)
			}
		}
	}
}

// humanGames gives the first few recorded games of a length.
func humanGames(t testing.TB, few, moves int) (games []*game.Game) {
	for line := range strings.Lines(string(sharedtest.Read(t, "data/human-renju-games.txt"))) {
		if _, played, _ := strings.Cut(line, " "); len(games) < few && len(strings.Fields(played)) == moves {
			games = append(games, play(t, under(game.Renju, game.NoOpening), played))
		}
	}
	return games
}

func TestHumanGamesGetSoundReviewsThatRepeat(t *testing.T) {
	sharedtest.SkipUnderRace(t)
	t.Parallel()
	reviewer, solver := &review.Reviewer{Haste: haste}, solve.New()
	games, moments := humanGames(t, 3, 19), 0
	for i, g := range games {
		pauses := 0
		got, err := reviewer.Review(t.Context(), review.Job{Game: g, Solver: solver, Pause: func() { pauses++ }})
		moments += len(got.Moments)
		if err != nil || pauses < 100 {
			t.Fatalf("%s: %d pauses: %v", g.Moves(), pauses, err)
		}
		checkClaims(t, g, got)
		if i == len(games)-1 {
			if diff := cmp.Diff(reviewOf(t, g), got, cmpopts.IgnoreUnexported(solve.Win{})); diff != "" {
				t.Errorf("%s: a used reviewer differs from a new one:\n%s", g.Moves(), diff)
			}
		}
	}
	if moments == 0 {
		t.Error("no moment was checked")
	}
}

// White wanders off while Black builds, so the game is lost before a win can be proved.
func TestALossIsTracedBackToAMoveThatHadABetterOne(t *testing.T) {
	sharedtest.SkipUnderRace(t)
	t.Parallel()
	g := play(t, under(game.Classic, game.NoOpening), "h8 a1 i9 o1 j8 a15 i7 o15")
	r := reviewOf(t, g)
	checkClaims(t, g, r)
	first := slices.IndexFunc(r.Moments, func(m review.Moment) bool { return m.Colour == game.White })
	if first < 0 || r.Moments[first].Move > 4 || r.Moments[first].Better == nil {
		t.Errorf("want a better move for one of White's first two, got %+v", r.Moments)
	}
	if lead := r.Stands[8].Lead; lead != review.FullLead {
		t.Errorf("Black leads by %d with four stones to none", lead)
	}
}

func TestTakingTheWrongColourLosesFromTheOpening(t *testing.T) {
	sharedtest.SkipUnderRace(t)
	t.Parallel()
	g := play(t, under(game.Classic, game.Swap2), "h8 a1 i8 two o1 j8 white a15")
	r, err := new(review.Reviewer).Review(t.Context(), review.Job{Game: g, Solver: solve.New()})
	got, want := summary(r), "6 white losing open_three too late from the opening; 7 black standing open_three"
	if err != nil || got != want {
		t.Errorf("got %q, want %q: %v", got, want, err)
	}
}

// The four at b4 sets up a four and three at e4, or the other way round.
func TestTheForkInALongerWinIsPointedOut(t *testing.T) {
	r := reviewOf(t, play(t, setUp(t, "b1 b2 b3 c4 e1 e2 e3", "c2 d2 d3"), ""))
	win := r.Moments[0].Win
	if win.Motif != review.Fours || win.Fork != 3 || win.Line[2].Row() != 3 {
		t.Fatalf("got %s by %v, with the fork at %d", win.Motif, win.Line, win.Fork)
	}
}

func TestAReviewStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	steps := 0
	_, err := new(review.Reviewer).Review(ctx, review.Job{
		Game: play(t, under(game.Classic, game.NoOpening), "h8 i9 j8 i8 i7 k9 g9 j6"), Solver: solve.New(),
		Progress: func(int, int) { steps++; cancel() },
	})
	if !errors.Is(err, context.Canceled) || steps != 1 {
		t.Errorf("got %v after %d steps", err, steps)
	}
}

func TestKeysTellApartWhatReviewsDo(t *testing.T) {
	classic := under(game.Classic, game.NoOpening)
	keys := map[[32]byte]bool{}
	for _, g := range []*game.Game{
		play(t, classic, "h8 i9 j10 g7"), play(t, classic, "j10 i9 h8 g7"), play(t, classic, "h8 i9 j10"),
		play(t, under(game.Renju, game.NoOpening), "h8 i9 j10 g7"), play(t, under(game.Classic, game.Swap), "h8 i9 j10 g7"),
		play(t, setUp(t, "a1", ""), "h8 i9 j10 g7"),
	} {
		if key := review.Key(g); keys[key] {
			t.Errorf("%v %s has another's key", g.Settings(), g.Moves())
		} else {
			keys[key] = true
		}
	}
	classic.Clock = game.Clock{Total: time.Minute}
	if !keys[review.Key(play(t, classic, "h8 i9 j10 g7"))] {
		t.Error("a clock changes the key")
	}
}

// BenchmarkReview reviews 20 games of 40 moves by people.
func BenchmarkReview(b *testing.B) {
	games, reviewer, solver := humanGames(b, 20, 40), new(review.Reviewer), solve.New()
	var all []time.Duration
	for b.Loop() {
		for _, g := range games {
			start := time.Now()
			if _, err := reviewer.Review(b.Context(), review.Job{Game: g, Solver: solver}); err != nil {
				b.Fatal(err)
			}
			all = append(all, time.Since(start))
		}
	}
	slices.Sort(all)
	b.ReportMetric(all[len(all)/2].Seconds(), "median-s/game")
	b.ReportMetric(all[len(all)-1].Seconds(), "worst-s/game")
}
