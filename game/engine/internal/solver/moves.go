package solver

import (
	"xobot/game"
	"xobot/game/engine/internal/pattern"
	"xobot/game/engine/internal/position"
)

// defencesTo gives the moves that may stop the opponent's winning line of fours, own fours among them.
// After any other move the line wins as it stands.
func (s *Searcher) defencesTo(line []game.Point) position.Set {
	p, us := &s.position, s.position.Side()
	answers := s.allFours(us)
	p.Pass()
	s.addSpoilers(&answers, line)
	p.UndoPass()
	return answers.And(p.Empty())
}

// addSpoilers adds the points at which one more stone of the defender would change a line of fours: its
// own points, those that make a block a four, and those that make or unmake a foul.
func (s *Searcher) addSpoilers(spoilers *position.Set, line []game.Point) {
	p, us, point := &s.position, s.position.Side(), line[0]
	them := us.Other()
	spoilers.Add(point)
	if p.MaybeFoul(us, point) {
		*spoilers = spoilers.Or(s.foulChangers(them, point))
	}
	s.play(point)
	defer p.Undo()
	fives := p.Points(us, pattern.MakesFive)
	*spoilers = spoilers.Or(fives)
	block := fives.First()
	if len(line) == 1 {
		if p.Count(us, pattern.MakesFive) == 1 {
			*spoilers = spoilers.Or(s.foulChangers(them, block))
		}
		return
	}
	s.play(block)
	defer p.Undo()
	for q := range p.InLine(block).And(p.Empty()).All() {
		if p.Strongest(them, q) >= pattern.Four {
			spoilers.Add(q)
		}
	}
	s.addSpoilers(spoilers, line[1:])
}

// foulChangersNodes is about how many stones Position.FoulChangers tries.
const foulChangersNodes = 64

func (s *Searcher) foulChangers(side position.Side, point game.Point) position.Set {
	s.spend(foulChangersNodes)
	return s.position.FoulChangers(side, point)
}

// attacks gives the moves that may make a threat: three stones or more on a line, or two where a four
// to come can add the third.
func (s *Searcher) attacks() position.Set {
	p, us := &s.position, s.position.Side()
	var attacks, byFours position.Set
	for four := range p.Fours(us).All() {
		byFours = byFours.Or(p.InLine(four))
	}
	for point := range p.Near().All() {
		if shape := p.Strongest(us, point); shape >= pattern.Three || shape >= pattern.OpenTwo && byFours.Has(point) {
			attacks.Add(point)
		}
	}
	return attacks
}

// legal takes the fouls out of some moves.
func (s *Searcher) legal(moves position.Set) position.Set {
	if p, us := &s.position, s.position.Side(); p.HasFouls(us) {
		for point := range moves.All() {
			if p.Forbidden(us, point) {
				moves.Remove(point)
			}
		}
	}
	return moves
}
