package solve_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"xobot/game"
	"xobot/game/engine/solve"
	"xobot/game/sharedtest"
)

// brute searches with nothing but the rules. It lets the defender pass, as the checker does.
type brute struct {
	solve.Position
	free []game.Point
}

// pocket fills the board so that nobody has five, but for a corner with some stones and few free points.
func pocket(random *rand.Rand, rule game.Rule) *brute {
	const side, maxFree = 7, 22
	for {
		b := &brute{Position: solve.Position{Rule: rule, Attacker: game.Black + game.Colour(random.IntN(2))}}
		for p := range game.Point(game.Points) {
			b.Board[p] = game.Black + game.Colour((p.Column()/2+p.Row())%2)
			if p.Column() < side && p.Row() < side {
				b.Board[p] = [...]game.Colour{game.Black, game.White, game.Empty, game.Empty}[random.IntN(4)]
			}
			if b.Board[p] == game.Empty {
				b.free = append(b.free, p)
			}
		}
		if len(b.free) > maxFree || len(b.fives(b.Attacker)) > 0 || len(b.fives(b.Attacker.Other())) > 1 {
			continue
		}
		if g, err := setUp(b.Position); err == nil && !g.Over() {
			return b
		}
	}
}

func (b *brute) fives(colour game.Colour) (fives []game.Point) {
	for _, p := range b.free {
		if b.Board[p] == game.Empty && b.Rule.WinningLine(&b.Board, p, colour) != nil {
			fives = append(fives, p)
		}
	}
	return fives
}

func (b *brute) legal(p game.Point, colour game.Colour) bool {
	return b.Board[p] == game.Empty && (b.Rule != game.Renju || colour == game.White || b.Board.Foul(p) == game.NoFoul)
}

// wins reports whether the attacker makes five within some moves.
func (b *brute) wins(moves int, onlyFours bool) bool {
	return len(b.fives(b.Attacker)) > 0 || moves > 1 && slices.ContainsFunc(b.free, func(p game.Point) bool {
		return b.winsWith(p, moves, onlyFours)
	})
}

func (b *brute) winsWith(move game.Point, moves int, onlyFours bool) bool {
	if !b.legal(move, b.Attacker) {
		return false
	}
	b.Board[move] = b.Attacker
	defer func() { b.Board[move] = game.Empty }()
	defender, rest := b.Attacker.Other(), moves-1
	if onlyFours {
		rest = 1
	}
	if !b.wins(rest, onlyFours) || len(b.fives(defender)) > 0 {
		return false
	}
	return !slices.ContainsFunc(b.free, func(p game.Point) bool {
		if !b.legal(p, defender) {
			return false
		}
		b.Board[p] = defender
		defer func() { b.Board[p] = game.Empty }()
		return !b.wins(moves-1, onlyFours)
	})
}

// playOut plays a win in a real game against every legal defence, with none of the checker's short cuts.
func playOut(t *testing.T, g *game.Game, win solve.Win) {
	t.Helper()
	attacker := g.Turn().Stone
	g = after(t, g, win.Line[0])
	if g.Over() {
		if g.Outcome().Winner != attacker {
			t.Fatalf("the win ended in %+v after %s", g.Outcome(), g.Moves())
		}
		return
	}
	for p, colour := range g.Board() {
		if colour != game.Empty {
			continue
		}
		defended := after(t, g, game.Point(p))
		if rest, ok := win.After(game.Point(p)); ok && !defended.Over() {
			playOut(t, defended, rest)
		} else if defended.Outcome().Winner != attacker {
			t.Fatalf("the win has no answer to %s", defended.Moves())
		}
	}
}

func TestAgreesWithBruteForce(t *testing.T) {
	sharedtest.SkipUnderRace(t)
	random, solver, seen := rand.New(rand.NewPCG(7, 7)), solve.New(), map[string]int{}
	for i := range 400 {
		b := pocket(random, rules[min(i%4, 2)])
		win, found := solver.Solve(t.Context(), b.Position, solve.Limits{OnlyFours: true})
		length := win.Moves
		if win.ByFoul {
			// Black may leave the foul unplayed, and brute force counts the five that follows.
			length, seen["foul"] = length+1, seen["foul"]+1
		}
		if !found && b.wins(len(b.free), true) || found && (b.wins(length-1, true) || !b.wins(length, true)) {
			t.Fatalf("position %d: by fours the solver has %v, and brute force disagrees", i, win.Line)
		}
		win, found = solver.Solve(t.Context(), b.Position, solve.Limits{})
		switch {
		case found:
			seen[string(win.Kind)]++
			playOut(t, start(b.Position), win)
		case b.wins(3, false):
			t.Fatalf("position %d: a win in three was missed", i)
		default:
			seen["none"]++
		}
		if i%10 != 0 {
			continue
		}
		for _, move := range b.free {
			verdict := solver.Try(t.Context(), b.Position, move, solve.Limits{})
			if quick := b.winsWith(move, 3, false); quick && !verdict.Wins || verdict.Wins == verdict.Refuted {
				t.Fatalf("position %d: %s wins in three: %v, and the verdict is %+v", i, move, quick, verdict)
			} else if quick {
				seen["tried"]++
			}
		}
	}
	for _, sort := range []string{"vcf", "vct", "foul", "none", "tried"} {
		if seen[sort] < 3 {
			t.Errorf("too few cases of %q among %v", sort, seen)
		}
	}
}
