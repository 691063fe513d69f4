package solver

import (
	"xobot/game/engine/internal/pattern"
	"xobot/game/engine/internal/position"
	"xobot/game/engine/internal/proof"
)

// replay tells whether a tree that Solve found still wins when the defender's stones are not quite the same. That is much
// cheaper than a new search, and lets many defences share one tree.
type replay struct {
	*Searcher
	// passed spares a second replay where two orders of moves meet.
	passed map[replayed]bool
}

type replayed struct {
	hash uint64
	tree *proof.Attack
}

// firstThatWins gives the first of some trees that wins for the attacker, who is to move, or nil.
func (s *Searcher) firstThatWins(trees []*proof.Attack) *proof.Attack {
	r := replay{s, map[replayed]bool{}}
	for _, tree := range trees {
		if r.wins(tree) {
			return tree
		}
	}
	return nil
}

func (r replay) wins(tree *proof.Attack) bool {
	p := &r.position
	if empty := p.Empty(); r.abandoned || !empty.Has(tree.Move) {
		return false
	}
	if p.Threat(r.attacker, tree.Move) == pattern.MakesFive {
		return true
	}
	block, forced, holds := r.block()
	if tree.Otherwise == nil || forced && (!holds || block != tree.Move) || p.Forbidden(r.attacker, tree.Move) {
		return false
	}
	this := replayed{p.Hash(), tree}
	if r.passed[this] {
		return true
	}
	r.play(tree.Move)
	defer p.Undo()
	defences, threatens := r.defences(tree)
	if !threatens {
		return false
	}
	for defence := range r.legal(defences).All() {
		r.play(defence)
		wins := r.wins(tree.After(defence))
		p.Undo()
		if !wins {
			return false
		}
	}
	if tree.Otherwise.Length > 1 {
		r.passed[this] = true
	}
	return true
}

// defences gives the moves to replay once a tree's first is on the board, and false if its threat would not win after a pass.
func (r replay) defences(tree *proof.Attack) (defences position.Set, threatens bool) {
	p, threat := &r.position, tree.Otherwise
	if threat.Otherwise == nil {
		fives := p.Points(r.attacker, pattern.MakesFive)
		defences.Add(threat.Move)
		return defences, fives.Has(threat.Move)
	}
	line := foursOf(threat)
	p.Pass()
	threatens = r.winsBy(line) && r.wins(threat)
	p.UndoPass()
	if !threatens {
		return defences, false
	}
	// A move that no longer stops the threat still gets the answer that the tree has for it.
	for _, reply := range tree.Replies {
		defences.Add(reply.Defence)
	}
	return defences.And(p.Empty()).Or(r.defencesTo(line)), true
}
