// Package solver searches for forced wins and gives them as proof trees. A length counts the attacker's
// moves up to the five, but for blocks of the defender's fours that are not fours themselves: a defender
// who only delays makes no win longer.
package solver

import (
	"math"

	"xobot/game"
	"xobot/game/engine/internal/pattern"
	"xobot/game/engine/internal/position"
	"xobot/game/engine/internal/proof"
)

// unlimited is a length that no win reaches.
const unlimited = math.MaxUint8

// nodesPerPoll is about a millisecond's worth.
const nodesPerPoll = 2048

// Job is a position and the limits of all the work on it.
type Job struct {
	Rule     game.Rule
	Board    game.Board
	Attacker game.Colour
	// Nodes is how many stones may be tried, or 0 for any number.
	Nodes     int
	OnlyFours bool
	// CarryOn is asked about once a millisecond.
	CarryOn func() bool
}

// Result is what a search found.
type Result struct {
	// Proof is nil if no win was found.
	Proof *proof.Attack
	// Exhausted is set if there is none to find.
	Exhausted bool
}

// Searcher does one Job at a time. Call Start before anything else.
type Searcher struct {
	job      Job
	position position.Position
	attacker position.Side
	table    table
	noVCF    noVCFCache
	// nodes counts the stones tried. The present stage of the work ends at lastNode.
	nodes, lastNode int
	// abandoned is set once the whole job has to end.
	abandoned bool
	// line is the attacker's moves in the last win by fours that was found, without the five.
	line []game.Point
	// cutShort is set when a search for fours passes over a move because of its limit.
	cutShort bool
	branches []branch
	policy   [256]int16
}

// Start takes up a job and forgets the last one.
func (s *Searcher) Start(job Job) {
	s.position.Load(job.Rule, position.StonesOf(&job.Board), job.Attacker)
	s.job, s.attacker, s.nodes, s.lastNode, s.abandoned = job, s.position.Side(), 0, job.Nodes, false
	if job.Nodes == 0 {
		s.lastNode = math.MaxInt
	}
	s.table.reset()
	s.noVCF.reset()
}

// Finish lets go of the job's proofs.
func (s *Searcher) Finish() { s.job, s.table.proofs, s.branches = Job{}, nil, nil }

const (
	// maxNodesForFours keeps a board with countless idle fours from using up a search that may also play threes.
	maxNodesForFours = 400_000
	// A search without a limit can wander past a short win, so those within shortWin get a look of their own.
	shortWin         = 4
	nodesForShortWin = 10_000
)

// Solve finds some win for the side to move, and one by fours if it can. Shorten makes it fit to read.
func (s *Searcher) Solve() Result {
	if p := &s.position; p.Count(s.attacker, pattern.MakesFive) > 0 {
		return Result{Proof: five(p.Points(s.attacker, pattern.MakesFive).First())}
	}
	if s.job.OnlyFours {
		return s.solveByFours()
	}
	var result Result
	s.withNodeLimit(min(s.left()/2, maxNodesForFours), func() { result = s.solveByFours() })
	if result.Proof == nil {
		s.withNodeLimit(min(s.left()/4, nodesForShortWin), func() { result = s.solveByThreats(shortWin) })
	}
	if result.Proof != nil {
		return result
	}
	return s.solveByThreats(unlimited)
}

// Charge counts a node for work that is done elsewhere, and reports whether the job has any left.
func (s *Searcher) Charge() bool {
	s.nodes++
	return !s.stopped()
}

// withNodeLimit runs some work on a part of the nodes that are left.
func (s *Searcher) withNodeLimit(nodes int, work func()) {
	last := s.lastNode
	s.lastNode = s.nodes + min(nodes, s.left())
	work()
	s.lastNode = last
}

func (s *Searcher) left() int { return max(s.lastNode-s.nodes, 0) }

// stopped reports whether the stage is over. A search that fails after that has shown nothing.
func (s *Searcher) stopped() bool { return s.nodes >= s.lastNode || s.abandoned }

func (s *Searcher) play(point game.Point) {
	s.position.Play(point)
	s.spend(1)
}

func (s *Searcher) spend(nodes int) {
	before := s.nodes
	s.nodes += nodes
	if s.nodes/nodesPerPoll != before/nodesPerPoll && !s.abandoned {
		s.abandoned = !s.job.CarryOn()
	}
}

// block gives the point at which the side to move has to stop a five, if there is one, and whether a
// legal stone there stops them all.
func (s *Searcher) block() (point game.Point, forced, holds bool) {
	p, us := &s.position, s.position.Side()
	fives := p.Count(us.Other(), pattern.MakesFive)
	if fives == 0 {
		return 0, false, false
	}
	point = p.Points(us.Other(), pattern.MakesFive).First()
	return point, true, fives == 1 && !p.Forbidden(us, point)
}

func (s *Searcher) makesFour(side position.Side, point game.Point) bool {
	return s.position.Threat(side, point) >= pattern.MakesFour
}

// allFours gives the points at which a side makes a four of any kind. Some may be fouls.
func (s *Searcher) allFours(side position.Side) position.Set {
	return s.position.Fours(side).Or(s.position.Points(side, pattern.Unstoppable))
}

func five(point game.Point) *proof.Attack { return &proof.Attack{Move: point, Length: 1} }
