package network

import (
	"iter"

	"xobot/game"
	"xobot/game/engine/internal/eval"
	"xobot/game/engine/internal/pattern"
	"xobot/game/engine/internal/position"
)

// Situation is a kind of position that has a Head of its own. Only one head runs for a position, so more of them let the network
// learn more at almost no cost in speed.
type Situation struct {
	// Side is the one to move. It is always Black if the win rule treats the colours alike.
	Side    position.Side
	Tension Tension
	Stage   Stage
}

// Tension is the most urgent threat in a position where the mover has a choice. It ignores fives and the mover's own unstoppable
// point, as a search evaluates no position with those. A point counts even if it may prove to be a foul.
type Tension uint8

// The kinds of Tension, the least urgent first.
const (
	calm Tension = iota
	// canAttack means that the mover has a point that makes two threes, or a four that builds on another line.
	canAttack
	facesFourThree
	facesUnstoppable
	Tensions
)

// Stage is how far a game has got.
type Stage uint8

// The stages, by the number of stones.
const (
	early Stage = iota
	middle
	late
	Stages
)

const middleFromStones, lateFromStones = 20, 44

// SituationOf gives a position's.
func SituationOf(p *position.Position) (s Situation) {
	us, them := p.Side(), p.Side().Other()
	if eval.ColoursDiffer(p.Rule()) {
		s.Side = us
	}
	switch {
	case p.Count(them, pattern.Unstoppable) > 0:
		s.Tension = facesUnstoppable
	case p.Count(them, pattern.MakesFourThree) > 0:
		s.Tension = facesFourThree
	case p.Count(us, pattern.MakesTwoThrees)+p.Count(us, pattern.MakesRichFour)+p.Count(us, pattern.MakesFourThree) > 0:
		s.Tension = canAttack
	default:
		s.Tension = calm
	}
	switch stones := p.Stones(us).Len() + p.Stones(them).Len(); {
	case stones >= lateFromStones:
		s.Stage = late
	case stones >= middleFromStones:
		s.Stage = middle
	default:
		s.Stage = early
	}
	return s
}

// HeadIndex gives the place of the situation's head in a Network's Heads.
func (s Situation) HeadIndex() int {
	return (int(s.Side)*int(Tensions)+int(s.Tension))*int(Stages) + int(s.Stage)
}

// HeadCount is the length of a Network's Heads.
func HeadCount(rule game.Rule) int { return sides(rule) * int(Tensions) * int(Stages) }

// Situations yields those of a win rule, in the order of their heads.
func Situations(rule game.Rule) iter.Seq[Situation] {
	return func(yield func(Situation) bool) {
		for side := range position.Side(sides(rule)) {
			for tension := range Tensions {
				for stage := range Stages {
					if !yield(Situation{side, tension, stage}) {
						return
					}
				}
			}
		}
	}
}

func sides(rule game.Rule) int {
	if eval.ColoursDiffer(rule) {
		return 2
	}
	return 1
}
