package review

import "xobot/game"

func (a *analysis) moment(kind Kind, move int) Moment {
	return Moment{Kind: kind, Move: move, Colour: a.mover(move - 1)}
}

// missedWins counts a win that is missed on turn after turn as one moment.
func (a *analysis) missedWins() []Moment {
	var moments []Moment
	// latest is the index of the moment of each colour's turn before, if that was a miss.
	latest := map[game.Colour]int{}
	for move := a.opening + 1; move <= a.last(); move++ {
		win, colour := a.findings[move-1].win, a.mover(move-1)
		before, again := latest[colour]
		switch {
		case win == nil:
			delete(latest, colour)
		case !a.allowsDefence(move):
		case again && moments[before].Win.Line[0] == win.Line[0]:
			moments[before].Again = append(moments[before].Again, move)
		default:
			m := a.moment(MissedWin, move)
			m.Win, latest[colour] = a.describe(move-1), len(moments)
			moments = append(moments, m)
		}
	}
	return moments
}

// allowsDefence reports whether the opponent has a way out after a move.
func (a *analysis) allowsDefence(move int) bool {
	if move == a.last() && a.ended.Reason != "" {
		return a.ended.Winner != a.mover(move-1)
	}
	return a.defence(move) != nil
}

// ending tells how the last position stands, if the game could go on from it.
func (a *analysis) ending() []Moment {
	if a.ended.Reason != "" || a.last() < a.opening || a.last() == 0 && a.findings[0].win == nil {
		return nil
	}
	m := a.moment(PlayOn, a.last()+1)
	if a.findings[a.last()].win != nil {
		m.Kind, m.Win = StandingWin, a.describe(a.last())
		return []Moment{m}
	}
	m.Better = a.defence(a.last())
	if m.Better == nil {
		return nil
	}
	return []Moment{m}
}
