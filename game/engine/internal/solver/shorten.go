package solver

import (
	"cmp"
	"slices"

	"xobot/game"
	"xobot/game/engine/internal/proof"
)

// Shortening may take these nodes, or as many as the win took to find if that is more.
const (
	nodesToShortenFours   = 10_000
	nodesToShortenThreats = 300_000
)

// Shorten gives a proof of what Solve proved that is no longer, and is the shortest if that can be found
// with modest work. A win by fours stays one.
func (s *Searcher) Shorten(tree *proof.Attack) *proof.Attack {
	if isAllFours(tree) {
		s.withNodeLimit(max(s.nodes, nodesToShortenFours), func() { tree = s.shortestByFours(tree) })
	} else {
		s.withNodeLimit(max(s.nodes, nodesToShortenThreats), func() { tree = s.shortenTree(tree) })
	}
	return tree
}

// isAllFours reports whether each move of a tree threatens five.
func isAllFours(tree *proof.Attack) bool {
	for ; len(tree.Replies) > 0; tree = tree.Replies[0].Then {
		if tree.Otherwise.Length > 1 {
			return false
		}
	}
	return true
}

func (s *Searcher) shortestByFours(tree *proof.Attack) *proof.Attack {
	for tree.Length > 2 && s.fours(s.position.Empty(), int(tree.Length)-1, 0) {
		tree = s.proofOf(s.trimmed(slices.Clone(s.line)))
	}
	return tree
}

// shortenTree shortens a win, and then each part of its longest line, since a search within a length is
// content with any proof that fits.
func (s *Searcher) shortenTree(tree *proof.Attack) *proof.Attack {
	for tree.Length > 2 && !s.stopped() {
		tree = s.shortest(tree)
		length := tree.Length
		tree = s.shortenReplies(tree)
		if tree.Length == length {
			break
		}
	}
	return tree
}

// shortest tries the lengths upwards, which is cheap while they are small, and then downwards.
func (s *Searcher) shortest(tree *proof.Attack) *proof.Attack {
	attempt := func(limit int) (result Result) {
		s.withNodeLimit(s.left()/3, func() { result = s.solveByThreats(limit) })
		return result
	}
	least := 2
	for ; least < int(tree.Length); least++ {
		if result := attempt(least); result.Proof != nil {
			return result.Proof
		} else if !result.Exhausted {
			break
		}
	}
	for int(tree.Length) > least+1 {
		result := attempt(int(tree.Length) - 1)
		if result.Proof == nil {
			break
		}
		tree = result.Proof
	}
	return tree
}

// shortenReplies shortens the win after the most stubborn defence, until that stays the most stubborn.
func (s *Searcher) shortenReplies(tree *proof.Attack) *proof.Attack {
	cost := s.cost(tree.Move)
	if len(tree.Replies) == 0 {
		return tree
	}
	s.play(tree.Move)
	defer s.position.Undo()
	after := s.ranked(slices.Clone(tree.Replies), tree.Otherwise)
	for shortened := []game.Point(nil); !slices.Contains(shortened, after.Replies[0].Defence); {
		reply := &after.Replies[0]
		shortened = append(shortened, reply.Defence)
		s.play(reply.Defence)
		longer := reply.Then
		reply.Then = s.shortenTree(longer)
		s.position.Undo()
		s.substitute(after.Replies, longer, reply.Then)
		after = s.ranked(after.Replies, tree.Otherwise)
	}
	return attackOf(tree.Move, cost, after)
}

// substitute gives a shorter win to the defences that share a longer one, as many do after a quiet move, where it beats them too.
func (s *Searcher) substitute(replies []proof.Reply, longer, shorter *proof.Attack) {
	for i, reply := range replies {
		if reply.Then == longer && shorter.Length < longer.Length && !s.stopped() {
			s.play(reply.Defence)
			replies[i].Then = cmp.Or(s.firstThatWins([]*proof.Attack{shorter}), longer)
			s.position.Undo()
		}
	}
}

// ShortenAfter is Shorten for what Try or SolveQuietly proved: it keeps the first move.
func (s *Searcher) ShortenAfter(tree *proof.Attack) *proof.Attack {
	if !isAllFours(tree) {
		s.withNodeLimit(max(s.nodes, nodesToShortenThreats), func() { tree = s.shortenReplies(tree) })
		return tree
	}
	if tree.Length <= 2 {
		return tree
	}
	reply := tree.Replies[0]
	s.play(tree.Move)
	defer s.position.Undo()
	s.play(reply.Defence)
	defer s.position.Undo()
	reply.Then = s.Shorten(reply.Then)
	return &proof.Attack{Move: tree.Move, Length: reply.Then.Length + 1, Replies: []proof.Reply{reply}, Otherwise: tree.Otherwise}
}
