package solve

import (
	"context"

	"xobot/game"
	"xobot/game/engine/internal/proof"
	"xobot/game/engine/internal/solver"
)

// Solver works on one position at a time, in bounded memory that it takes on first use. Equal calls
// give equal answers, unless a context ends.
type Solver struct {
	searcher *solver.Searcher
}

// New gives a Solver.
func New() *Solver { return new(Solver) }

// Solve looks for a win by fours, then by threes and fours, then under Limits.Quiet for one that begins with
// a quiet move, and prefers a short one. False means only that none was found.
func (s *Solver) Solve(ctx context.Context, p Position, limits Limits) (Win, bool) {
	checker, ok := s.start(ctx, p, limits)
	if !ok {
		return Win{}, false
	}
	defer s.searcher.Finish()
	result := s.searcher.Solve()
	tree := accepted(checker, result.Proof, s.searcher.Shorten)
	if result.Exhausted && limits.Quiet && !limits.OnlyFours {
		s.chargeFor(checker)
		tree = accepted(checker, s.searcher.SolveQuietly(), s.searcher.ShortenAfter)
	}
	if tree == nil {
		return Win{}, false
	}
	return p.winBy(tree), true
}

// Try judges one move of the attacker. It accepts any move after which every defence loses to threes
// and fours, however quiet the move is.
func (s *Solver) Try(ctx context.Context, p Position, move game.Point, limits Limits) Verdict {
	checker, ok := s.start(ctx, p, limits)
	if !ok {
		return Verdict{}
	}
	defer s.searcher.Finish()
	trial := s.searcher.Try(move)
	tree := accepted(checker, trial.Proof, s.searcher.ShortenAfter)
	if tree == nil {
		return Verdict{Defence: trial.Refutation, HasDefence: trial.HasRefutation, Refuted: trial.Exhausted}
	}
	win := p.winBy(tree)
	if win.Moves == 1 {
		verdict := Verdict{Wins: true, Done: true, ByFoul: win.ByFoul}
		if win.ByFoul {
			verdict.Defence = win.Line[1]
		}
		return verdict
	}
	defence := win.Line[1]
	p.Board[move], p.Board[defence] = p.Attacker, p.Attacker.Other()
	return Verdict{Wins: true, Defence: defence, HasDefence: true, Rest: p.winBy(tree.After(defence))}
}

// movesPerPoll is about how many of the attacker's moves the checker replays in a millisecond.
const movesPerPoll = 4096

// start sets the search going, unless the position is none to play in.
func (s *Solver) start(ctx context.Context, p Position, limits Limits) (*proof.Checker, bool) {
	if ctx.Err() != nil || !p.isPlayable() {
		return nil, false
	}
	if s.searcher == nil {
		s.searcher = new(solver.Searcher)
	}
	carryOn := func() bool {
		if limits.Pause != nil {
			limits.Pause()
		}
		return ctx.Err() == nil
	}
	s.searcher.Start(solver.Job{
		Rule: p.Rule, Board: p.Board, Attacker: p.Attacker, Nodes: limits.Nodes, OnlyFours: limits.OnlyFours, CarryOn: carryOn,
	})
	replayed := 0
	return &proof.Checker{Rule: p.Rule, Board: p.Board, Attacker: p.Attacker, CarryOn: func() bool {
		replayed++
		return replayed%movesPerPoll != 0 || carryOn()
	}}, true
}

// movesPerNode is about how many of the attacker's moves the checker replays while the search tries one stone.
const movesPerNode = 3

// chargeFor has a checker use up the search's nodes, and stop when there are none.
func (s *Solver) chargeFor(checker *proof.Checker) {
	carryOn, replayed := checker.CarryOn, 0
	checker.CarryOn = func() bool {
		replayed++
		return carryOn() && (replayed%movesPerNode != 0 || s.searcher.Charge())
	}
}

// accepted gives the shortest tree that the checker accepts, or nil. The first is checked before it is
// shortened, so that a context that ends meanwhile loses no win.
func accepted(checker *proof.Checker, tree *proof.Attack, shorten func(*proof.Attack) *proof.Attack) *proof.Attack {
	if tree == nil || checker.Check(tree) != nil {
		return nil
	}
	if shorter := shorten(tree); shorter != tree && checker.Check(shorter) == nil {
		return shorter
	}
	return tree
}

func (p Position) isPlayable() bool {
	g, err := game.New(game.Settings{Rule: p.Rule, Opening: game.NoOpening, Setup: &game.Setup{Stones: p.Board, Next: p.Attacker}})
	return err == nil && !g.Over()
}

// winBy follows the most stubborn defences through a tree that has been checked.
func (p Position) winBy(tree *proof.Attack) Win {
	win := Win{Kind: VCF, position: p, tree: tree}
	if solver.IsQuiet(tree) {
		win.Kind = Quiet
	}
	for attack := tree; ; {
		win.Line, win.Moves = append(win.Line, attack.Move), win.Moves+1
		if p.Rule.WinningLine(&p.Board, attack.Move, p.Attacker) != nil {
			return win
		}
		p.Board[attack.Move] = p.Attacker
		defence := attack.Otherwise.Move
		if p.Rule.WinningLine(&p.Board, defence, p.Attacker) == nil {
			if win.Kind == VCF {
				win.Kind = VCT
			}
			if len(attack.Replies) > 0 {
				defence = attack.Replies[0].Defence
			}
		}
		win.Line = append(win.Line, defence)
		if p.forbids(defence) {
			win.ByFoul = true
			return win
		}
		p.Board[defence], attack = p.Attacker.Other(), attack.After(defence)
	}
}

// After gives the rest of the win once its first move has met any defence, straight from the proof.
// It gives false if that move ends the game, or if the defence is not a legal move.
func (w Win) After(defence game.Point) (Win, bool) {
	p := w.position
	if w.tree == nil || w.tree.Otherwise == nil || defence >= game.Points {
		return Win{}, false
	}
	p.Board[w.tree.Move] = p.Attacker
	if p.Board[defence] != game.Empty || p.forbids(defence) {
		return Win{}, false
	}
	p.Board[defence] = p.Attacker.Other()
	return p.winBy(w.tree.After(defence)), true
}

// forbids reports whether a stone of the defender on an empty point would be a foul.
func (p Position) forbids(defence game.Point) bool {
	return p.Rule.Foul(&p.Board, defence, p.Attacker.Other()) != game.NoFoul
}
