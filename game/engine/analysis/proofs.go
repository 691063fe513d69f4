package analysis

import (
	"context"
	"slices"

	"xobot/game"
	"xobot/game/engine/internal/search"
	"xobot/game/engine/solve"
)

// The solver cannot resume, so a question is asked again only with growth times the nodes. Its budget is a part of the
// nodes used so far: a large one where the search sees a forced result, and a small one where it may have missed one.
const (
	growth     = 3
	leastNodes = 4000
	forcedPart = 2
	hunchPart  = 16
	// An answer is final if it took less than one part in spareParts of a budget of at least finalNodes.
	spareParts = 4
	finalNodes = 50_000
	// nodesPerPause is about the work between two of the solver's pauses, and nodesPerCall that of setting it up.
	nodesPerPause = 2048
	nodesPerCall  = 100
)

// question is something that the solver is asked with ever more nodes.
type question struct {
	nodes int
	// closed is set once more nodes would not change the answer.
	closed bool
}

// inquiry asks the solver, and gives the line that it proves, if any.
type inquiry func(context.Context, solve.Limits) []game.Point

// proveByFours is quick, and is done however short the time, so that a five is never a mere estimate.
func (t *thinker) proveByFours() {
	limits := solve.Limits{Nodes: leastNodes, OnlyFours: true, Pause: t.job.Pause}
	t.settle(t.findWin(t.ctx, limits), true)
	for _, line := range t.lines.Best() {
		if wins := line.Score > 0; search.Decided(line.Score) {
			_, inquire := t.about(line.Point, wins)
			t.settle(inquire(t.ctx, limits), wins)
		}
	}
}

// prove asks the questions that are due after some nodes of effort, and reports whether it has learnt anything.
func (t *thinker) prove(effort int) bool {
	best := t.lines.Best()
	nodes := effort / hunchPart
	if best[0].Score > 0 && search.Decided(best[0].Score) {
		nodes = max(effort/forcedPart, leastNodes)
	}
	learnt := t.settle(t.ask(&t.anyWin, nodes, t.findWin), true)
	// A search by fours is over at once in most positions, so it can be given enough for the few that have very long ones.
	if nodes = effort / forcedPart; nodes >= finalNodes {
		learnt = t.settle(t.ask(&t.anyFours, nodes, t.findFours), true) || learnt
	}
	best = t.lines.Best()
	for i, line := range best {
		wins := false
		switch {
		case search.Decided(line.Score):
			wins, nodes = line.Score > 0, max(effort/forcedPart/len(best), leastNodes)
		case i == 0:
			nodes = effort / hunchPart
		default:
			// Beside a move that wins, another is likelier to win than to lose.
			wins, nodes = search.Decided(best[0].Score) && line.Score > 0, effort/hunchPart/len(best)
		}
		q, inquire := t.about(line.Point, wins)
		learnt = t.settle(t.ask(q, nodes, inquire), wins) || learnt
	}
	return learnt
}

// hasOpenQuestion reports whether the solver may yet prove or shorten a forced result that the search sees.
func (t *thinker) hasOpenQuestion() bool {
	return slices.ContainsFunc(t.lines.Best(), func(line search.Line) bool {
		q, _ := t.about(line.Point, line.Score > 0)
		return search.Decided(line.Score) && (!q.closed || line.Score > 0 && !t.anyWin.closed)
	})
}

// ask puts a question if it is due, and stops the solver when the job's time or nodes run out.
func (t *thinker) ask(q *question, nodes int, inquire inquiry) []game.Point {
	if q.closed || nodes < max(leastNodes, growth*q.nodes) || t.over() {
		return nil
	}
	ctx, stop := context.WithCancel(t.ctx)
	defer stop()
	before := t.lines.Nodes()
	t.lines.Spend(nodesPerCall)
	moves := inquire(ctx, solve.Limits{Nodes: nodes, Pause: func() {
		if t.job.Pause != nil {
			t.job.Pause()
		}
		if t.lines.Spend(nodesPerPause); t.lines.Spent() {
			stop()
		}
	}})
	q.nodes, q.closed = nodes, nodes >= finalNodes && t.lines.Nodes()-before < nodes/spareParts
	return moves
}

func (t *thinker) findWin(ctx context.Context, limits solve.Limits) []game.Point {
	win, _ := t.solver.Solve(ctx, t.job.Position, limits)
	return highestImage(&t.job.Position.Board, legalLine(win))
}

func (t *thinker) findFours(ctx context.Context, limits solve.Limits) []game.Point {
	limits.OnlyFours = true
	return t.findWin(ctx, limits)
}

// about gives the question whether a move wins, or whether it loses.
func (t *thinker) about(move game.Point, wins bool) (*question, inquiry) {
	p := t.job.Position
	if wins {
		return &t.wins[move], func(ctx context.Context, limits solve.Limits) []game.Point {
			switch verdict := t.solver.Try(ctx, p, move, limits); {
			case verdict.Done:
				return []game.Point{move}
			case verdict.Wins:
				return append([]game.Point{move, verdict.Defence}, legalLine(verdict.Rest)...)
			default:
				return nil
			}
		}
	}
	p.Board[move], p.Attacker = p.Attacker, p.Attacker.Other()
	return &t.losses[move], func(ctx context.Context, limits solve.Limits) []game.Point {
		if win, found := t.solver.Solve(ctx, p, limits); found {
			return append([]game.Point{move}, legalLine(win)...)
		}
		return nil
	}
}

// legalLine leaves out the forbidden block that ends a win by a foul.
func legalLine(win solve.Win) []game.Point {
	if win.ByFoul {
		return win.Line[:len(win.Line)-1]
	}
	return win.Line
}

// settle takes a proved line, if there is one, and reports whether it is its move's first or shortest.
func (t *thinker) settle(moves []game.Point, wins bool) bool {
	if len(moves) == 0 {
		return false
	}
	line := Line{Moves: moves, Proved: true}
	if wins {
		line.WinChance = 1
	}
	switch i := t.proofOf(moves[0]); {
	case i < 0:
		t.proved = append(t.proved, line)
	case len(moves) < len(t.proved[i].Moves):
		t.proved[i] = line
	default:
		return false
	}
	t.lines.Decide(moves[0], wins, len(moves))
	return true
}

// proofOf gives the index of a move's proved line, or -1.
func (t *thinker) proofOf(move game.Point) int {
	return slices.IndexFunc(t.proved, func(line Line) bool { return line.Moves[0] == move })
}
