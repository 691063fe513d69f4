package engine_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"xobot/game"
	"xobot/game/engine"
	"xobot/game/sharedtest"
)

const (
	floor = time.Millisecond / 16
	full  = 8 * time.Millisecond
)

var rules = slices.Sorted(slices.Values(game.Rules()))

func point(t testing.TB, name string) game.Point {
	t.Helper()
	p, ok := game.ParsePoint(name)
	if !ok {
		t.Fatalf("%q is no point", name)
	}
	return p
}

// start gives a game after some stones, each placed by the seat to act.
func start(t testing.TB, rule game.Rule, opening game.Opening, stones string) *game.Game {
	t.Helper()
	g, err := game.New(game.Settings{Rule: rule, Opening: opening})
	if err != nil {
		t.Fatal(err)
	}
	for name := range strings.FieldsSeq(stones) {
		apply(t, g, game.Action{Kind: game.Place, Seat: g.Turn().Seat, Point: point(t, name)})
	}
	return g
}

func apply(t testing.TB, g *game.Game, actions ...game.Action) {
	t.Helper()
	for _, action := range actions {
		if err := g.Apply(action); err != nil {
			t.Fatalf("%+v after %s: %v", action, g.Moves(), err)
		}
	}
}

// playTurn has Xobot play on a node budget, and checks what every turn must satisfy.
func playTurn(t testing.TB, e *engine.Engine, g *game.Game, power time.Duration, seed uint64) []game.Action {
	t.Helper()
	seat, revision := g.Turn().Seat, g.Revision()
	actions, err := e.Play(t.Context(), engine.Job{Game: g, Power: power, Seed: seed, Repeatable: true})
	if err != nil {
		t.Fatalf("after %s: %v", g.Moves(), err)
	}
	if g.Revision() != revision {
		t.Fatal("Play changed the job's game")
	}
	if slices.ContainsFunc(actions, func(a game.Action) bool { return a.Seat != seat || a.At != 0 }) {
		t.Fatalf("seat %d played %+v", seat, actions)
	}
	apply(t, g, actions...)
	if !g.Over() && g.Turn().Seat == seat {
		t.Fatalf("%+v left the turn unfinished", actions)
	}
	if r := g.Outcome().Reason; r == game.ByDoubleThree || r == game.ByDoubleFour || r == game.ByOverline {
		t.Fatalf("%s ends in a foul", g.Moves())
	}
	return actions
}

// playOut finishes a game between two powers, one for each seat, and gives the first seat's score in halves.
func playOut(t testing.TB, e *engine.Engine, g *game.Game, powers [2]time.Duration, seed uint64) int {
	t.Helper()
	for !g.Over() {
		playTurn(t, e, g, powers[g.Turn().Seat], seed)
	}
	switch g.Outcome().Winner {
	case game.Empty:
		return 1
	case g.ColourOf(game.First):
		return 2
	default:
		return 0
	}
}

func TestSelfPlayIsLegalAndEnds(t *testing.T) {
	sharedtest.SkipUnderRace(t)
	t.Parallel()
	e, seed := engine.New(), uint64(0)
	for _, rule := range rules {
		for _, opening := range game.Openings() {
			t.Run(fmt.Sprint(rule, "/", opening), func(t *testing.T) {
				seed++
				playOut(t, e, start(t, rule, opening, ""), [2]time.Duration{floor << (seed % 4), floor << (seed % 2)}, seed)
			})
		}
	}
}

func TestMorePowerBeatsMuchLess(t *testing.T) {
	sharedtest.SkipUnderRace(t)
	t.Parallel()
	e := engine.New()
	for _, pair := range [][2]time.Duration{{8 * floor, floor}, {full / 2, full / 16}} {
		halves := 0
		for seed := range uint64(3) {
			halves += playOut(t, e, start(t, rules[seed], game.Swap2, ""), pair, seed)
			halves += 2 - playOut(t, e, start(t, rules[seed], game.Swap2, ""), [2]time.Duration{pair[1], pair[0]}, seed)
		}
		if halves < 10 {
			t.Errorf("%v scored %d of 12 halves against %v", pair[0], halves, pair[1])
		}
	}
}

func TestEqualJobsGiveEqualAnswers(t *testing.T) {
	sharedtest.SkipUnderRace(t)
	t.Parallel()
	used := engine.New()
	for seed := range uint64(3) {
		a, b := start(t, rules[seed], game.Swap2, ""), start(t, rules[seed], game.Swap2, "")
		for range 2 {
			if got, want := playTurn(t, used, a, full, seed), playTurn(t, engine.New(), b, full, seed); !slices.Equal(got, want) {
				t.Fatalf("a used engine played %+v, a new one %+v", got, want)
			}
		}
	}
}

// The moves at 8 ms are those of release c1b50b0, and must stay, since stored powers rest on them. Those at 64 ms are the
// network's, and change with it.
func TestAPowerPlaysWithItsOwnModel(t *testing.T) {
	sharedtest.SkipUnderRace(t)
	t.Parallel()
	for power, want := range map[time.Duration]string{
		8 * time.Millisecond:  "h8i9j6g9f9g8g10h11j9",
		64 * time.Millisecond: "h8i9j6g9f9h10j8i8i10",
	} {
		e, g := engine.New(), start(t, game.Renju, game.NoOpening, "h8 i9 j6 g9 f9")
		for range 4 {
			playTurn(t, e, g, power, 1)
		}
		if got := g.Moves().String(); got != want {
			t.Errorf("at %v: %s, want %s", power, got, want)
		}
	}
}
