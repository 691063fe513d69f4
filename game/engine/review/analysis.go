package review

import (
	"context"
	"math"

	"xobot/game"
	"xobot/game/engine/internal/eval"
	"xobot/game/engine/internal/pattern"
	"xobot/game/engine/internal/position"
	"xobot/game/engine/internal/search"
	"xobot/game/engine/solve"
)

// The budgets, in nodes. Every position gets a quick search and a quick solve. Those that a moment may depend on get
// deep ones.
const (
	quickSearchNodes = 16_000
	deepSearchNodes  = 50_000
	quickSolveNodes  = 30_000
	deepSolveNodes   = 200_000
	// fullyReviewed is the number of moves beyond which the budgets shrink, so that a longer game takes no longer.
	fullyReviewed = 60
)

// analysis is the state of one review. Positions are known by the number of moves that led to them.
type analysis struct {
	*Reviewer
	history
	ctx context.Context
	job Job
	// findings has one for each position.
	findings []finding
}

type finding struct {
	// lead is the engine's evaluation, for the side to move.
	lead int
	// win is for the side to move, and lost is set if the move that led here is proved to win.
	win  *solve.Win
	lost bool
	// defence means nothing until sought is set.
	sought  bool
	defence *game.Point
}

func newAnalysis(ctx context.Context, r *Reviewer, job Job) *analysis {
	c := historyOf(job.Game)
	return &analysis{Reviewer: r, history: c, ctx: ctx, job: job, findings: make([]finding, len(c.positions))}
}

func (a *analysis) last() int { return len(a.moves) }

func (a *analysis) mover(at int) game.Colour { return a.positions[at].Attacker }

func (a *analysis) scaled(nodes int) int {
	return max(1, nodes*fullyReviewed/max(a.last(), fullyReviewed)/max(a.Haste, 1))
}

// examineAll goes through the game backwards, so that a win which was there two moves later is sought harder.
func (a *analysis) examineAll() {
	for at := a.last(); at >= 0 && a.ctx.Err() == nil; at-- {
		if at < a.last() || a.ended.Reason == "" {
			a.examine(at)
		}
		if a.job.Progress != nil {
			// The moments take about half as long again.
			a.job.Progress(2*(len(a.positions)-at), 3*len(a.positions))
		}
	}
}

func (a *analysis) examine(at int) {
	p, f := a.positions[at], &a.findings[at]
	best, _ := a.search(p, a.candidates(p), quickSearchNodes)
	f.lead = leadOf(best.Score)
	if at < a.opening {
		return
	}
	if at < a.last() {
		// The move that was played may be better than the engine could see.
		f.lead = max(f.lead, a.stand(at+1).For(p.Attacker))
	}
	nodes := quickSolveNodes
	if f.lead == FullLead || at+2 <= a.last() && a.findings[at+2].win != nil {
		nodes = deepSolveNodes
	}
	f.win = a.solve(p, nodes)
	if f.win != nil && at < a.last() && !a.moves[at].Pass {
		played := a.moves[at].Point
		a.findings[at+1].lost = played == f.win.Line[0] || a.job.Solver.Try(a.ctx, p, played, a.limits(deepSolveNodes)).Wins
	}
}

// leadOf turns a score, which is log-odds, into twice the chance of winning less one, in per cent. Only a
// forced result gives a FullLead.
func leadOf(score int) int {
	lead := int(math.Round(FullLead * math.Tanh(float64(score)/(2*eval.ScoreScale))))
	if search.Decided(score) {
		return lead
	}
	return min(max(lead, 1-FullLead), FullLead-1)
}

func (a *analysis) stands() []Stand {
	stands := make([]Stand, len(a.findings))
	for at := range stands {
		stands[at] = a.stand(at)
	}
	return stands
}

func (a *analysis) stand(at int) Stand {
	f, leader := a.findings[at], a.mover(at)
	s := Stand{Lead: FullLead, Proved: true}
	switch {
	case at == a.last() && a.ended.Winner != game.Empty:
		leader = a.ended.Winner
	case f.lost:
		leader = leader.Other()
	case f.win == nil:
		s = Stand{Lead: f.lead}
	}
	s.Lead = s.For(leader)
	return s
}

func (a *analysis) limits(nodes int) solve.Limits {
	return solve.Limits{Nodes: a.scaled(nodes), Pause: a.job.Pause}
}

func (a *analysis) solve(p solve.Position, nodes int) *solve.Win {
	if win, found := a.job.Solver.Solve(a.ctx, p, a.limits(nodes)); found {
		return &win
	}
	return nil
}

func (a *analysis) load(p solve.Position) *position.Position {
	a.position.Load(p.Rule, position.StonesOf(&p.Board), p.Attacker)
	return &a.position
}

// candidates lists the legal moves that do not lose at once to a four or an open three.
func (a *analysis) candidates(p solve.Position) []game.Point {
	board := a.load(p)
	us, them := board.Side(), board.Side().Other()
	choices := board.Choices(board.HasUnstoppable(them))
	switch {
	case board.Count(us, pattern.MakesFive) > 0:
		choices = board.Points(us, pattern.MakesFive)
	case board.Count(them, pattern.MakesFive) > 0:
		choices = board.Points(them, pattern.MakesFive)
	case board.HasUnstoppable(us):
		choices = board.Points(us, pattern.Unstoppable)
	case p.Board == game.Board{}:
		return []game.Point{game.Centre}
	case board.Near() == position.Set{}:
		choices = board.Empty()
	}
	var points []game.Point
	for point := range choices.All() {
		if !board.Forbidden(us, point) {
			points = append(points, point)
		}
	}
	return points
}

// search gives the best of some moves. Without any, the position is lost if there is a threat to meet.
func (a *analysis) search(p solve.Position, points []game.Point, nodes int) (best search.Option, found bool) {
	board := a.load(p)
	switch them := board.Side().Other(); {
	case len(points) == 0 && (board.HasUnstoppable(them) || board.Count(them, pattern.MakesFive) > 0):
		return search.Option{Score: -search.Win}, false
	case len(points) == 0:
		return search.Option{}, false
	case len(points) == 1 && board.Threat(board.Side(), points[0]) != pattern.MakesFive:
		// The engine would not think about an only move.
		next := after(p, points[0])
		reply, _ := a.search(next, a.candidates(next), nodes)
		return search.Option{Point: points[0], Score: -reply.Score}, true
	}
	candidates := make([]search.Candidate, len(points))
	for i, point := range points {
		candidates[i].Point = point
	}
	limits := search.Limits{Nodes: a.scaled(nodes), Depth: search.MaxDepth, Fours: search.MaxFours, Pause: a.job.Pause}
	result := a.searcher.Search(a.ctx, board, candidates, limits)
	return search.Option{Point: result.Point, Score: result.Score}, true
}
