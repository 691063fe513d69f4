package solver_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"xobot/game"
	"xobot/game/engine/internal/proof"
	"xobot/game/engine/internal/solver"
)

var rules = slices.Sorted(slices.Values(game.Rules()))

// scatter gives a job on random stones, among which nobody has a four. Black often has more, for the fouls.
func scatter(random *rand.Rand, rule game.Rule) solver.Job {
	job := solver.Job{Rule: rule, Attacker: game.Black + game.Colour(random.IntN(2)), Nodes: 5000, CarryOn: func() bool { return true }}
	side, blackShare := 7+random.IntN(4), 0.5+0.2*random.Float64()
	left, bottom := random.IntN(game.Size-side+1), random.IntN(game.Size-side+1)
	for range 12 + random.IntN(30) {
		point, _ := game.PointAt(left+random.IntN(side), bottom+random.IntN(side))
		colour := game.White
		if random.Float64() < blackShare {
			colour = game.Black
		}
		if after := job.Board; after[point] == game.Empty {
			if after[point] = colour; !hasFour(rule, &after, colour) {
				job.Board = after
			}
		}
	}
	return job
}

func hasFour(rule game.Rule, b *game.Board, colour game.Colour) bool {
	for p := range game.Point(game.Points) {
		if b[p] == game.Empty && rule.WinningLine(b, p, colour) != nil {
			return true
		}
	}
	return false
}

func checkerFor(job solver.Job) *proof.Checker {
	return &proof.Checker{Rule: job.Rule, Board: job.Board, Attacker: job.Attacker}
}

// Package solve hides a proof that the checker rejects, so only this test would show that wins get lost.
func TestTheCheckerAcceptsAllThatIsFound(t *testing.T) {
	random, s, threes := rand.New(rand.NewPCG(1, 1)), new(solver.Searcher), 0
	for i := range 1000 {
		job := scatter(random, rules[min(i%5, 2)])
		s.Start(job)
		tree := s.Solve().Proof
		if tree == nil {
			continue
		}
		shorter, checker := s.Shorten(tree), checkerFor(job)
		for _, tree := range []*proof.Attack{tree, shorter} {
			if err := checker.Check(tree); err != nil {
				t.Fatalf("position %d: %v", i, err)
			}
		}
		if shorter.Length > tree.Length {
			t.Errorf("position %d: %d moves were shortened to %d", i, tree.Length, shorter.Length)
		}
		if s.Start(job); tree.Length <= 3 {
			if tried := s.Try(tree.Move).Proof; checker.Check(tried) != nil {
				t.Errorf("position %d: trying %s: %v", i, tree.Move, checker.Check(tried))
			}
		}
		if tree.Otherwise.Length > 1 {
			threes++
		}
	}
	if threes < 30 {
		t.Errorf("only %d wins began with less than a four", threes)
	}
}

// damaged gives copies of a tree, each with one thing wrong somewhere along its longest line.
func damaged(tree *proof.Attack, b game.Board, job solver.Job) (copies []*proof.Attack) {
	change := func(edit func(*proof.Attack)) {
		a := *tree
		a.Replies = slices.Clone(a.Replies)
		edit(&a)
		copies = append(copies, &a)
	}
	change(func(a *proof.Attack) { a.Move = game.Point(slices.Index(b[:], job.Attacker.Other())) })
	if b[tree.Move] = job.Attacker; tree.Otherwise == nil {
		return copies
	}
	change(func(a *proof.Attack) { a.Otherwise = nil })
	defender := job.Attacker.Other()
	for i, reply := range tree.Replies {
		if job.Rule == game.Renju && defender == game.Black && b.Foul(reply.Defence) != game.NoFoul {
			continue
		}
		after := b
		after[reply.Defence] = defender
		change(func(a *proof.Attack) { a.Replies[i].Then = nil })
		counterFour := hasFour(job.Rule, &after, defender) && reply.Then.Move != tree.Otherwise.Move
		if counterFour || reply.Defence == tree.Otherwise.Move {
			change(func(a *proof.Attack) { a.Replies = slices.Delete(a.Replies, i, i+1) })
		}
		if i == 0 {
			for _, then := range damaged(reply.Then, after, job) {
				change(func(a *proof.Attack) { a.Replies[0].Then = then })
			}
		}
	}
	return copies
}

func TestTheCheckerRejectsDamagedProofs(t *testing.T) {
	random, s, rejected := rand.New(rand.NewPCG(2, 2)), new(solver.Searcher), 0
	for i := range 300 {
		job := scatter(random, rules[i%3])
		s.Start(job)
		tree, checker := s.Solve().Proof, checkerFor(job)
		if tree == nil {
			continue
		}
		if err := checker.Check(tree); err != nil {
			t.Fatalf("position %d: %v", i, err)
		}
		for n, bad := range damaged(tree, job.Board, job) {
			if rejected++; checker.Check(bad) == nil {
				t.Errorf("position %d: damaged copy %d was accepted", i, n)
			}
		}
	}
	if rejected < 1000 {
		t.Errorf("only %d damaged proofs were tried", rejected)
	}
}
