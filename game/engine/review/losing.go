package review

import "xobot/game"

// behindAtEnd gives the colour that is behind at the end.
func (a *analysis) behindAtEnd() game.Colour {
	if a.stand(a.last()).Lead < 0 {
		return game.Black
	}
	return game.White
}

// losingMoments goes back from the end for as long as a colour has no defence. It gives the earliest of that colour's
// moves on the way after which a win is proved and, if it gets further back than that, the last chance.
func (a *analysis) losingMoments(loser game.Colour) []Moment {
	at := a.last()
	if a.ended.Winner == game.Empty && (a.ended.Reason != "" || a.mover(at) == loser && a.defence(at) != nil) {
		return nil
	}
	if a.mover(at) == loser {
		at--
	}
	var moments []Moment
	for ; at > a.opening; at -= 2 {
		proved := a.findings[at].win != nil || at == a.last() && a.ended.Winner != game.Empty
		if !proved && at == a.last() {
			return nil
		}
		m := a.moment(LastChance, at)
		m.Better = a.defence(at - 1)
		if proved {
			m.Kind, m.Win, moments = LosingMove, a.describe(at), nil
		}
		if proved || m.Better != nil {
			moments = append([]Moment{m}, moments...)
		}
		if m.Better != nil {
			return moments
		}
	}
	if at == 0 && a.findings[0].win != nil {
		return nil // A position that was set up won is nobody's fault.
	}
	if len(moments) > 0 {
		moments[0].FromOpening = a.opening > 0
	}
	return moments
}
