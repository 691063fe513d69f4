package proof

import (
	"errors"
	"fmt"

	"xobot/game"
)

// What can be wrong with a proof. Check wraps each in the moves that lead to it.
var (
	ErrUnanswered = errors.New("this defence has no answer")
	ErrTaken      = errors.New("the attacker's point is not free")
	ErrFoul       = errors.New("the attacker's move is a foul")
	ErrOutrun     = errors.New("the defender makes five first")
	ErrStopped    = errors.New("the check was stopped")
)

// mostRemembered bounds a Checker's memory to a few megabytes.
const mostRemembered = 14_000

// Checker checks proofs for one position.
type Checker struct {
	Rule     game.Rule
	Board    game.Board
	Attacker game.Colour
	// CarryOn, if set, is asked before each of the attacker's moves.
	CarryOn func() bool

	// accepted spares a second replay where two orders of moves lead to the same board and the same Attack.
	accepted map[claim]bool
}

type claim struct {
	board  game.Board
	attack *Attack
}

// Check returns nil only if the attacker, who is to move, wins by following the tree whatever the defender does.
func (c *Checker) Check(tree *Attack) error {
	var fives []game.Point
	for p := range game.Point(game.Points) {
		if c.makesFive(p, c.Attacker.Other()) {
			fives = append(fives, p)
		}
	}
	return c.attack(tree, fives)
}

// attack plays the attacker's move, given all the points at which the defender would make five.
func (c *Checker) attack(a *Attack, fives []game.Point) error {
	switch {
	case a == nil:
		return ErrUnanswered
	case c.CarryOn != nil && !c.CarryOn():
		return ErrStopped
	case c.makesFive(a.Move, c.Attacker):
		return nil
	case !c.isFree(a.Move):
		return at(a.Move, ErrTaken)
	case c.isFoul(a.Move, c.Attacker):
		return at(a.Move, ErrFoul)
	case len(fives) > 1 || len(fives) == 1 && fives[0] != a.Move:
		return at(a.Move, ErrOutrun)
	}
	c.Board[a.Move] = c.Attacker
	err := c.everyDefence(a)
	c.Board[a.Move] = game.Empty
	return at(a.Move, err)
}

// everyDefence replays a pass and a stone on each empty point, none of which makes five. The pass is
// tried under every rule, which also keeps a full board from counting as a win.
func (c *Checker) everyDefence(a *Attack) error {
	// A five depends only on its own colour's stones, so it answers everything but a stone on its point.
	if threat := a.Otherwise; threat != nil && c.makesFive(threat.Move, c.Attacker) {
		return c.defence(a, threat.Move)
	}
	this := claim{c.Board, a}
	if c.accepted[this] {
		return nil
	}
	if err := c.attack(a.Otherwise, nil); err != nil {
		return fmt.Errorf("pass: %w", err)
	}
	for p := range game.Point(game.Points) {
		if c.isFree(p) {
			if err := c.defence(a, p); err != nil {
				return err
			}
		}
	}
	if c.accepted == nil || len(c.accepted) == mostRemembered {
		c.accepted = map[claim]bool{}
	}
	c.accepted[this] = true
	return nil
}

func (c *Checker) defence(a *Attack, p game.Point) error {
	defender := c.Attacker.Other()
	c.Board[p] = defender
	err := c.attack(a.After(p), c.fivesThrough(p))
	c.Board[p] = game.Empty
	if err != nil && c.isFoul(p, defender) {
		return nil
	}
	return at(p, err)
}

// fivesThrough lists the points at which the defender, who had none before playing a stone, would now
// make five. Such a five holds that stone and three more, all within four steps along one line.
func (c *Checker) fivesThrough(stone game.Point) []game.Point {
	var fives []game.Point
	defender := c.Board[stone]
	for _, line := range &around[stone] {
		held := 0
		for _, p := range line {
			if c.Board[p] == defender {
				held++
			}
		}
		for i := 0; held >= 4 && i < len(line); i++ {
			if c.makesFive(line[i], defender) {
				fives = append(fives, line[i])
			}
		}
	}
	return fives
}

// around lists, for each point and each of its lines, the points within four steps of it and itself.
var around = func() (around [game.Points][4][]game.Point) {
	for p := range game.Point(game.Points) {
		for i, step := range [...][2]int{{1, 0}, {0, 1}, {1, 1}, {1, -1}} {
			for steps := -4; steps <= 4; steps++ {
				if q, ok := game.PointAt(p.Column()+steps*step[0], p.Row()+steps*step[1]); ok {
					around[p][i] = append(around[p][i], q)
				}
			}
		}
	}
	return around
}()

func (c *Checker) isFree(p game.Point) bool { return p < game.Points && c.Board[p] == game.Empty }

func (c *Checker) makesFive(p game.Point, colour game.Colour) bool {
	return c.isFree(p) && c.Rule.WinningLine(&c.Board, p, colour) != nil
}

func (c *Checker) isFoul(p game.Point, colour game.Colour) bool {
	return c.Rule.Foul(&c.Board, p, colour) != game.NoFoul
}

func at(p game.Point, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", p, err)
}
