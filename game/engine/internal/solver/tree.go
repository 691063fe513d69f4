package solver

import (
	"cmp"
	"slices"

	"xobot/game"
	"xobot/game/engine/internal/pattern"
	"xobot/game/engine/internal/position"
	"xobot/game/engine/internal/proof"
)

// attackOf gives a move the tree of the position that it leads to.
func attackOf(move game.Point, cost uint8, after *proof.Attack) *proof.Attack {
	attack := *after
	attack.Move, attack.Length = move, after.Length+cost
	return &attack
}

// defended makes the tree of a position in which all the defences to a threat are proved to lose.
func (s *Searcher) defended(replies []proof.Reply, threat *proof.Attack) *proof.Attack {
	// Where all the real defences are fouls, a line still needs a move to show.
	if len(replies) == 0 {
		if moves := s.byLikelihood(s.legal(s.position.Empty())); len(moves) > 0 {
			replies = append(replies, proof.Reply{Defence: moves[0], Then: threat})
		}
	}
	return s.ranked(replies, threat)
}

// ranked sorts the defender's replies, those that last longest first, and makes them a tree.
func (s *Searcher) ranked(replies []proof.Reply, threat *proof.Attack) *proof.Attack {
	var points position.Set
	for _, reply := range replies {
		points.Add(reply.Defence)
	}
	likelier := s.likelihood(points)
	slices.SortStableFunc(replies, func(a, b proof.Reply) int {
		return cmp.Or(cmp.Compare(b.Then.Length, a.Then.Length), likelier(a.Defence, b.Defence))
	})
	tree := &proof.Attack{Length: threat.Length, Replies: replies, Otherwise: threat}
	if len(replies) > 0 {
		tree.Length = replies[0].Then.Length
	}
	// A slower threat has a reply for every stone, so only a threat of fours stands for defences that are left out.
	if isAllFours(threat) {
		tree.Length = max(tree.Length, threat.Length)
	}
	return tree
}

func (s *Searcher) byLikelihood(defences position.Set) []game.Point {
	return slices.SortedStableFunc(defences.All(), s.likelihood(defences))
}

// likelihood orders some defences as a player would think of them. Fours come last, since most only delay.
func (s *Searcher) likelihood(defences position.Set) func(a, b game.Point) int {
	s.scoreMoves(defences)
	worth := func(defence game.Point) int {
		if s.makesFour(s.attacker.Other(), defence) {
			return int(s.policy[defence]) - 1<<16
		}
		return int(s.policy[defence])
	}
	return func(a, b game.Point) int { return cmp.Compare(worth(b), worth(a)) }
}

// scoreMoves puts in s.policy how much the engine's move ordering likes each of some moves.
func (s *Searcher) scoreMoves(moves position.Set) {
	p := &s.position
	p.Policy(moves, p.Count(p.Side().Other(), pattern.Unstoppable) > 0, &s.policy)
}
