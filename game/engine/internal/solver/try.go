package solver

import (
	"xobot/game"
	"xobot/game/engine/internal/pattern"
	"xobot/game/engine/internal/proof"
)

// Trial is what a search found about one move.
type Trial struct {
	Result
	// Refutation is the defence against which no win was found, if HasRefutation.
	Refutation    game.Point
	HasRefutation bool
}

var noWin = Trial{Result: Result{Exhausted: true}}

func refutedBy(defence game.Point, exhausted bool) Trial {
	return Trial{Result: Result{Exhausted: exhausted}, Refutation: defence, HasRefutation: true}
}

// Try is Solve with the first move given. That move may be quieter than any that Solve would play.
func (s *Searcher) Try(move game.Point) Trial {
	p, defender := &s.position, s.attacker.Other()
	if empty := p.Empty(); !empty.Has(move) || p.Forbidden(s.attacker, move) {
		return noWin
	}
	if p.Threat(s.attacker, move) == pattern.MakesFive {
		return Trial{Result: Result{Proof: five(move)}}
	}
	cost := s.cost(move)
	s.play(move)
	defer p.Undo()
	var trial Trial
	switch block, forced, holds := s.block(); {
	case p.Count(defender, pattern.MakesFive) > 0:
		return refutedBy(p.Points(defender, pattern.MakesFive).First(), true)
	case holds:
		trial = s.tryFour(block)
	case forced:
		trial.Proof = s.lastFour()
	case s.job.OnlyFours:
		return noWin
	default:
		trial = s.tryThreat()
	}
	if trial.Proof != nil {
		trial.Proof = attackOf(move, cost, trial.Proof)
	}
	return trial
}

func (s *Searcher) tryFour(block game.Point) Trial {
	s.play(block)
	defer s.position.Undo()
	rest := s.Solve()
	if rest.Proof == nil {
		return refutedBy(block, rest.Exhausted)
	}
	replies := []proof.Reply{{Defence: block, Then: rest.Proof}}
	return Trial{Result: Result{Proof: &proof.Attack{Length: rest.Proof.Length, Replies: replies, Otherwise: five(block)}}}
}

// tryThreat finds what a move threatens, and searches the defences to that: those that spoil it if it
// is a win by fours, and otherwise all the points of the board.
func (s *Searcher) tryThreat() Trial {
	p := &s.position
	p.Pass()
	threat := s.Solve()
	p.UndoPass()
	if threat.Proof == nil {
		return Trial{Result: threat}
	}
	if s.chain(longestChain) {
		return refutedBy(s.line[0], true)
	}
	defences := p.Empty()
	if isAllFours(threat.Proof) {
		defences = s.defencesTo(foursOf(threat.Proof))
	}
	return s.tryDefences(s.byLikelihood(s.legal(defences)), threat.Proof)
}

// firstShare is the nodes that each defence gets in the first round.
const firstShare = 2000

// tryDefences goes round the defences with ever more nodes, so that one which is hard to judge does not
// hide another that plainly refutes the move.
func (s *Searcher) tryDefences(defences []game.Point, threat *proof.Attack) Trial {
	var replies []proof.Reply
	for share := firstShare; len(defences) > 0; share *= 2 {
		var unsettled []game.Point
		for _, defence := range defences {
			var rest Result
			s.play(defence)
			s.withNodeLimit(share, func() { rest = s.solveByThreats(unlimited) })
			s.position.Undo()
			switch {
			case rest.Exhausted:
				return refutedBy(defence, true)
			case rest.Proof != nil:
				replies = append(replies, proof.Reply{Defence: defence, Then: rest.Proof})
			default:
				unsettled = append(unsettled, defence)
				if s.stopped() {
					return refutedBy(unsettled[0], false)
				}
			}
		}
		defences = unsettled
	}
	return Trial{Result: Result{Proof: s.defended(replies, threat)}}
}

// foursOf gives the line of a tree that is all fours.
func foursOf(tree *proof.Attack) []game.Point {
	var line []game.Point
	for ; tree != nil && tree.Otherwise != nil; tree = tree.After(tree.Otherwise.Move) {
		line = append(line, tree.Move)
	}
	return line
}
