package learn

import (
	"slices"
	"testing"

	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/diagram"
	"xobot/game"
	"xobot/game/engine/solve"
	"xobot/game/sharedtest"
)

// prover has the solver settle what the judge only has a moment for.
type prover struct {
	*testing.T
	judge
	lesson *lesson
}

var ample = solve.Limits{Nodes: 20_000_000}

func eachLesson(t *testing.T, check func(prover)) {
	t.Helper()
	sharedtest.SkipUnderRace(t)
	t.Parallel()
	asInPlay := judge{solve.New(), solve.Limits{Nodes: int(glance.Seconds() * solve.NodesPerSecond)}}
	for _, l := range course {
		t.Run(string(l.name), func(t *testing.T) { check(prover{t, asInPlay, l}) })
	}
}

func free(p solve.Position) []game.Point {
	return diagram.PointsWhere(func(at game.Point) bool { return p.Board[at] == game.Empty })
}

// wins fails the test unless the solver proves a move or refutes it.
func (t prover) wins(p solve.Position, move game.Point) bool {
	t.Helper()
	if p.Rule.Foul(&p.Board, move, p.Attacker) != game.NoFoul {
		return false
	}
	tried := t.solver.Try(t.Context(), p, move, t.limits)
	if !tried.Wins && !tried.Refuted {
		if _, loses := t.solver.Solve(t.Context(), after(p, move), ample); loses {
			return false
		}
		tried = t.solver.Try(t.Context(), p, move, ample)
	}
	if !tried.Wins && !tried.Refuted {
		t.Fatalf("the solver cannot settle %s", move)
	}
	return tried.Wins
}

// saves reports whether every answer to a move is refuted.
func (t prover) saves(p solve.Position, move game.Point) bool {
	t.Helper()
	p = after(p, move)
	_, loses := t.solver.Solve(t.Context(), p, ample)
	return !loses && !slices.ContainsFunc(free(p), func(answer game.Point) bool { return t.wins(p, answer) })
}

// ending plays a line by the rules, as a game would, and gives who has won, if anyone.
func (t prover) ending(p solve.Position, line []game.Point) game.Colour {
	t.Helper()
	g, err := gameAt(p)
	if err != nil {
		t.Fatal(err)
	}
	for _, point := range line {
		if err := g.Apply(game.Action{Kind: game.Place, Seat: g.Turn().Seat, Point: point}); err != nil {
			t.Fatalf("%v cannot be played: %v", line, err)
		}
	}
	return g.Outcome().Winner
}

// checkEveryMove tries each free point after some moves, and then goes on after each that brings the win nearer.
func (t prover) checkEveryMove(played []game.Point) {
	l, p := t.lesson, after(t.lesson.start(), played...)
	length, accepted := len(t.win(t.Context(), p)), 0
	for _, move := range free(p) {
		v := t.move(t.Context(), l, p, move)
		isRight := l.defends && t.saves(p, move) || !l.defends && t.wins(p, move)
		if isRight == v.state.isMistake() || v.state == unproved || v.line[0] != move {
			t.Fatalf("after %v, %s is judged %v; the solver has it as right: %t", played, move, v, isRight)
		}
		winner := map[state]game.Colour{lost: l.learner.Other(), fouled: l.learner.Other()}[v.state]
		if v.state == passed && !l.defends {
			winner = l.learner
		}
		if got := t.ending(p, v.line); got != winner || v.state == stopped && len(v.line) != 2 {
			t.Errorf("after %v, %v ends with the winner %q, want %q", played, v, got, winner)
		}
		if isRight {
			accepted++
		}
		if further := slices.Concat(played, v.line); v.state == playing && len(t.win(t.Context(), after(p, v.line...))) < length {
			t.checkEveryMove(further)
		} else if v.state == playing {
			t.followHints(further)
		}
	}
	if accepted == 0 || accepted > 10 {
		t.Errorf("after %v, %d moves are right; a lesson needs a few", played, accepted)
	}
}

// followHints holds that the lesson can be passed from a position, by its hints alone.
func (t prover) followHints(played []game.Point) {
	t.Helper()
	for range 15 {
		p := after(t.lesson.start(), played...)
		hint, found := t.hint(t.Context(), t.lesson, p)
		if !found {
			t.Fatalf("there is no hint after %v", played)
		}
		v := t.move(t.Context(), t.lesson, p, hint)
		if v.state == passed {
			return
		}
		if v.state != playing {
			t.Fatalf("after %v the hint is judged %v", played, v)
		}
		played = slices.Concat(played, v.line)
	}
	t.Errorf("the hints lead nowhere: %v", played)
}

func TestExactlyTheWinningOrSavingMovesAreAccepted(t *testing.T) {
	eachLesson(t, func(t prover) { t.checkEveryMove(nil) })
}

func TestEveryLessonIsShortAndItsHintsPassIt(t *testing.T) {
	eachLesson(t, func(t prover) {
		p := t.lesson.start()
		if p.Attacker != t.lesson.learner {
			t.Fatalf("%s is to move", p.Attacker)
		}
		if win, found := t.solver.Solve(t.Context(), p, ample); !t.lesson.defends && (!found || win.Moves > 4) {
			t.Errorf("the learner's win is %v", win.Line)
		}
		t.followHints(nil)
	})
}

func TestOneOfTheLetteredPointsIsRight(t *testing.T) {
	eachLesson(t, func(t prover) {
		p, right := t.lesson.start(), 0
		for _, point := range t.lesson.choices {
			if p.Board[point] != game.Empty {
				t.Fatalf("%s is taken", point)
			}
			if !t.move(t.Context(), t.lesson, p, point).state.isMistake() {
				right++
			}
		}
		if right != min(1, len(t.lesson.choices)) {
			t.Errorf("%d of %v are right", right, t.lesson.choices)
		}
		if p.Board[examplePoint] != game.Empty || !t.move(t.Context(), t.lesson, p, examplePoint).state.isMistake() {
			t.Errorf("%s is no neutral example", examplePoint)
		}
	})
}

func TestTheRightSideWinsWhateverTheOtherDoes(t *testing.T) {
	sharedtest.SkipUnderRace(t)
	t.Parallel()
	l := named("swap2")
	proof, last := prover{t, judge{solve.New(), ample}, l}, len(l.opening)-1
	p := after(l.setup(), l.opening[:last]...)
	if p.Attacker != l.learner || !proof.solver.Try(t.Context(), p, l.opening[last], ample).Wins {
		t.Errorf("%v is not proved to win for %s", l.opening, l.learner)
	}
	shown := slices.Concat(l.opening, l.sequel, proof.win(t.Context(), l.start()))
	if winner := proof.ending(l.setup(), shown); winner != l.learner {
		t.Errorf("the game that the wrong side is shown is won by %q", winner)
	}
}

func TestEveryLessonHasItsWords(t *testing.T) {
	for _, language := range text.Languages() {
		for _, l := range course {
			for _, part := range []string{"title", "idea", "task", "passed"} {
				if l.words(text.In(language), part).String() == "" {
					t.Errorf("%s has no %s in %s", l.name, part, language)
				}
			}
		}
	}
}
