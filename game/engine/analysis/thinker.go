package analysis

import (
	"cmp"
	"context"
	"slices"

	"xobot/game"
	"xobot/game/engine/internal/chance"
	"xobot/game/engine/internal/search"
	"xobot/game/engine/solve"
)

// thinker is the state of one job. The search and the solver take turns, a depth at a time.
type thinker struct {
	ctx    context.Context
	job    Job
	solver *solve.Solver
	lines  *search.Lines
	// proved has a line for each move that the solver has settled.
	proved []Line
	// anyWin and anyFours ask whether the mover has a win, and one by fours. wins and losses ask about each move.
	anyWin, anyFours question
	wins, losses     [game.Points]question
}

func (t *thinker) think() {
	if !t.lines.Deepen() {
		return
	}
	t.proveByFours()
	t.report()
	for !t.lines.Done() && !t.over() && t.lines.Deepen() {
		t.prove(t.lines.Nodes())
		t.report()
	}
	// What the search has left is the solver's.
	for effort := max(t.lines.Nodes(), leastNodes); !t.over() && t.hasOpenQuestion(); effort *= growth {
		if t.prove(effort) {
			t.report()
		}
	}
}

func (t *thinker) over() bool { return t.ctx.Err() != nil || t.lines.Spent() }

func (t *thinker) report() {
	if t.job.Report != nil {
		t.job.Report(t.result())
	}
}

// result shares no memory with the thinker.
func (t *thinker) result() Result {
	r := Result{Depth: t.lines.Depth(), Nodes: t.lines.Nodes()}
	if r.Depth == 0 {
		return r
	}
	for _, line := range t.proved {
		if line.WinChance == 1 {
			r.Lines = append(r.Lines, line)
		}
	}
	p := &t.job.Position
	curve, lean := chance.For(p.Rule, r.Nodes), chance.LeanOf(&p.Board, p.Attacker)
	for _, line := range t.lines.Best() {
		if i := t.proofOf(line.Point); i < 0 {
			r.Lines = append(r.Lines, Line{Moves: line.Moves, WinChance: curve.Of(float64(line.Score), lean)})
		} else if t.proved[i].WinChance == 0 {
			r.Lines = append(r.Lines, t.proved[i])
		}
	}
	slices.SortStableFunc(r.Lines, bestFirst)
	r.Lines = r.Lines[:min(len(r.Lines), t.job.Lines)]
	for i, line := range r.Lines {
		r.Lines[i].Moves = slices.Clone(line.Moves)
	}
	return r
}

// bestFirst prefers, among proved lines, the shortest win and the longest loss.
func bestFirst(a, b Line) int {
	switch {
	case a.WinChance != b.WinChance || !a.Proved:
		return cmp.Compare(b.WinChance, a.WinChance)
	case a.WinChance == 1:
		return cmp.Compare(len(a.Moves), len(b.Moves))
	default:
		return cmp.Compare(len(b.Moves), len(a.Moves))
	}
}
