package solver

import (
	"cmp"
	"slices"

	"xobot/game"
	"xobot/game/engine/internal/pattern"
	"xobot/game/engine/internal/position"
	"xobot/game/engine/internal/proof"
)

// A quiet move threatens a win by threes and fours, but none by fours alone, so any stone may be the defence to it.

const (
	// firstQuietShare is the nodes that a quiet move gets in its first turn.
	firstQuietShare = 4000
	// maxQuietMoves bounds those of one line, since each multiplies the checker's work.
	maxQuietMoves = 3
)

// quietChoice is the search of a position in which the attacker may play a quiet move.
type quietChoice struct {
	// moves are those that have not failed, in the order of the policy.
	moves []*quietMove
	won   *proof.Attack
}

// quietMove is the search of one quiet move.
type quietMove struct {
	point game.Point
	// share is the nodes for its next turn. It doubles after a turn in which no defence was answered.
	share int
	// threat is the win after a pass. Until it is found, no defences are listed.
	threat *proof.Attack
	// wins are the threat and those found after a defence, the shortest first.
	wins []*proof.Attack
	// defences are those that have no reply yet, the likeliest first.
	defences []game.Point
	replies  []proof.Reply
}

// quietSearch is what SolveQuietly keeps between turns.
type quietSearch struct {
	*Searcher
	choices map[uint64]*quietChoice
	// refutations counts the quiet moves that each defence has refuted, since it is likely to refute the next.
	refutations [game.Points]int
	// answered counts the defences that have been given a reply.
	answered int
}

// IsQuiet reports whether the first move of a tree threatens neither five nor a win by fours.
func IsQuiet(tree *proof.Attack) bool { return tree.Otherwise != nil && !isAllFours(tree.Otherwise) }

// SolveQuietly looks for a win that begins with a quiet move, once Solve is Exhausted. Threes and fours have to beat each
// defence, but for a four or a threat of the defender's own, which another quiet move may stop.
func (s *Searcher) SolveQuietly() *proof.Attack {
	// The policy likes points near the last two stones, and a job does not say which those are.
	s.position.LoadBoard(s.job.Rule, &s.job.Board, s.job.Attacker)
	q := quietSearch{Searcher: s, choices: map[uint64]*quietChoice{}}
	return q.choose(0).Proof
}

// choose gives turns to a position's quiet moves until one wins or the nodes run out. The next call goes on from there.
// played counts the quiet moves before this one.
func (q *quietSearch) choose(played int) Result {
	choice := q.choices[q.position.Hash()]
	if choice == nil {
		choice = &quietChoice{moves: q.quietMoves(played)}
		if q.stopped() {
			return Result{}
		}
		q.choices[q.position.Hash()] = choice
	}
	for len(choice.moves) > 0 && !q.stopped() {
		i := choice.next()
		move, answered := choice.moves[i], q.answered
		var result Result
		q.withNodeLimit(move.share, func() { result = q.advance(move, played) })
		switch {
		case result.Proof != nil:
			choice.moves, choice.won = nil, result.Proof
		case result.Exhausted:
			choice.moves = slices.Delete(choice.moves, i, i+1)
		case q.answered == answered && !q.stopped():
			move.share *= 2
		}
	}
	return Result{Proof: choice.won, Exhausted: choice.won == nil && len(choice.moves) == 0}
}

// next gives the move whose turn it is. The policy's nth choice gets the nodes of its first, divided by n squared.
func (c *quietChoice) next() int {
	next := 0
	for i, move := range c.moves {
		if move.share*(i+1)*(i+1) < c.moves[next].share*(next+1)*(next+1) {
			next = i
		}
	}
	return next
}

// quietMoves lists the moves that stop the defender's threat or, for a first move that faces none, all those near a stone.
func (q *quietSearch) quietMoves(played int) []*quietMove {
	p := &q.position
	var points position.Set
	if block, forced, holds := q.block(); holds {
		points.Add(block)
	} else if !forced {
		p.Pass()
		threatened := q.chain(longestChain)
		p.UndoPass()
		if threatened {
			points = q.defencesTo(q.line)
		} else if played == 0 {
			points = p.Near()
		}
	}
	points = q.legal(points)
	q.scoreMoves(points)
	var moves []*quietMove
	for point := range points.All() {
		if p.Threat(q.attacker, point) < pattern.MakesFour {
			moves = append(moves, &quietMove{point: point, share: firstQuietShare})
		}
	}
	slices.SortStableFunc(moves, func(a, b *quietMove) int { return cmp.Compare(q.policy[b.point], q.policy[a.point]) })
	return moves
}

// advance finds what a move threatens, and then a reply to one defence after another.
func (q *quietSearch) advance(move *quietMove, played int) Result {
	p, cost := &q.position, q.cost(move.point)
	q.play(move.point)
	defer p.Undo()
	if move.threat == nil {
		threat := q.quietThreat()
		if threat.Proof == nil {
			return threat
		}
		move.threat, move.wins, move.defences = threat.Proof, []*proof.Attack{threat.Proof}, q.byLikelihood(q.legal(p.Empty()))
	}
	slices.SortStableFunc(move.defences, func(a, b game.Point) int { return cmp.Compare(q.refutations[b], q.refutations[a]) })
	for ; len(move.defences) > 0; move.defences = move.defences[1:] {
		defence := move.defences[0]
		q.play(defence)
		reply := q.reply(move, played)
		p.Undo()
		if reply.Exhausted {
			q.refutations[defence]++
		}
		if reply.Proof == nil {
			return reply
		}
		move.replies = append(move.replies, proof.Reply{Defence: defence, Then: reply.Proof})
		q.answered++
	}
	return Result{Proof: attackOf(move.point, cost, q.defended(move.replies, move.threat))}
}

// quietThreat finds the win after a pass. It is Exhausted too if the last move was not quiet, or loses to fours.
func (q *quietSearch) quietThreat() Result {
	if q.hasChain() {
		return Result{Exhausted: true}
	}
	q.position.Pass()
	defer q.position.UndoPass()
	threat := q.Solve()
	if threat.Proof != nil && isAllFours(threat.Proof) {
		return Result{Exhausted: true}
	}
	return threat
}

// reply finds the win after a defence. Most defences change nothing, so the wins that are known are tried first.
func (q *quietSearch) reply(move *quietMove, played int) Result {
	if q.stopped() {
		return Result{}
	}
	if known := q.firstThatWins(move.wins); known != nil {
		return Result{Proof: known}
	}
	result := q.Solve()
	if result.Exhausted && played+1 < maxQuietMoves {
		return q.choose(played + 1)
	}
	if result.Proof != nil {
		move.wins = append(move.wins, result.Proof)
		slices.SortStableFunc(move.wins, func(a, b *proof.Attack) int { return cmp.Compare(a.Length, b.Length) })
	}
	return result
}
