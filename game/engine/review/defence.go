package review

import (
	"slices"

	"xobot/game"
	"xobot/game/engine/internal/pattern"
	"xobot/game/engine/internal/search"
	"xobot/game/engine/solve"
)

const (
	// maxQuietTries and maxFourTries bound the moves that are tried in the search for one defence.
	maxQuietTries = 8
	maxFourTries  = 2
	// hopelessLead is the least by which a side is taken to be behind if no defence is found for it.
	hopelessLead = 90
)

// defence gives a move for the side to move after which neither the engine nor the solver finds a win for
// its opponent, or nil.
func (a *analysis) defence(at int) *game.Point {
	f := &a.findings[at]
	switch {
	case f.win != nil:
		return &f.win.Line[0]
	case f.sought || f.lost:
		return f.defence
	}
	s := defenceSearch{analysis: a, quietTries: maxQuietTries, fourTries: maxFourTries}
	points := a.candidates(a.positions[at])
	if at+2 <= a.last() && a.findings[at+2].isHopeless() {
		points = slices.DeleteFunc(points, func(point game.Point) bool { return point == a.moves[at].Point })
	}
	f.sought, f.defence = true, s.seek(a.positions[at], points)
	if f.defence == nil {
		f.lead = min(f.lead, -hopelessLead)
		if at > 0 {
			a.findings[at-1].lead = max(a.findings[at-1].lead, hopelessLead)
		}
	}
	return f.defence
}

func (f finding) isHopeless() bool { return f.lost || f.sought && f.defence == nil }

// defenceSearch is one search for a defence.
type defenceSearch struct {
	*analysis
	quietTries, fourTries int
}

// seek tries the engine's choice, and if that loses, its choices among the points of the lines that won.
// Fours come last, since an engine in trouble plays them only to put the trouble off.
func (d *defenceSearch) seek(p solve.Position, points []game.Point) *game.Point {
	board := d.load(p)
	var quiet, fours, likely []game.Point
	for _, point := range points {
		if board.Threat(board.Side(), point) >= pattern.MakesFour {
			fours = append(fours, point)
		} else {
			quiet = append(quiet, point)
		}
	}
	for nodes := deepSearchNodes; len(quiet) > 0 && d.quietTries > 0; nodes = quickSearchNodes {
		d.quietTries--
		among := slices.DeleteFunc(slices.Clone(quiet), func(point game.Point) bool { return !slices.Contains(likely, point) })
		if len(among) == 0 {
			among = slices.Clone(quiet)
		}
		if move, hopeful := d.choose(p, among, nodes); hopeful {
			win := d.solve(after(p, move), deepSolveNodes)
			if win == nil {
				return &move
			}
			likely, among = win.Line, []game.Point{move}
		}
		quiet = slices.DeleteFunc(quiet, func(point game.Point) bool { return slices.Contains(among, point) })
	}
	for len(fours) > 0 && d.fourTries > 0 {
		d.fourTries--
		move, hopeful := d.choose(p, fours, quickSearchNodes)
		if !hopeful {
			break
		}
		d.quietTries = max(d.quietTries, 2)
		if d.holdsAfterFour(after(p, move)) {
			return &move
		}
		fours = slices.DeleteFunc(fours, func(point game.Point) bool { return point == move })
	}
	return nil
}

// choose gives the best of some moves, and whether the engine sees any hope in it.
func (d *defenceSearch) choose(p solve.Position, among []game.Point, nodes int) (move game.Point, hopeful bool) {
	best, _ := d.search(p, among, nodes)
	return best.Point, d.ctx.Err() == nil && (best.Score > 0 || !search.Decided(best.Score))
}

// holdsAfterFour reports whether there is a defence once a four has been blocked.
func (d *defenceSearch) holdsAfterFour(p solve.Position) bool {
	blocks := d.candidates(p)
	if len(blocks) != 1 {
		return true
	}
	blocked := after(p, blocks[0])
	return d.seek(blocked, d.candidates(blocked)) != nil
}

// holds reports whether no win is found against a move.
func (a *analysis) holds(p solve.Position, move game.Point) bool {
	if board := a.load(p); board.Threat(board.Side(), move) >= pattern.MakesFour {
		d := defenceSearch{analysis: a, quietTries: 2, fourTries: 1}
		return d.holdsAfterFour(after(p, move))
	}
	return a.solve(after(p, move), deepSolveNodes) == nil
}
