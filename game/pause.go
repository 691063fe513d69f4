package game

import "slices"

// Paused reports whether the game is in a pause, in which the clocks stand and no play is made or taken back.
func (g *Game) Paused() bool { return g.clocks.paused }

// askPause asks for a pause, or grants the opponent's request. What the turn has cost by then is settled, so no later Credit
// reaches back into the pause or beyond it.
func (g *Game) askPause(a Action) error {
	request := Request{Kind: AskPause, By: a.Seat}
	switch {
	case slices.Contains(g.requests.pending, Request{Kind: AskPause, By: a.Seat.Other()}):
		g.requests.drop(AskPause)
		g.requests.drop(AskUndo)
		g.requests.answers, g.requests.askedPause = nil, [2]bool{}
		g.clocks.stop(g.toAct(), a.At)
		g.clocks.paused, g.clocks.turnStart = true, a.At
		g.revision++
	case g.requests.askedPause[a.Seat] || slices.Contains(g.requests.pending, request):
		return refuse(AlreadyAsked)
	default:
		g.requests.askedPause[a.Seat] = true
		g.requests.add(request)
	}
	return nil
}

func (g *Game) resume(a Action) error {
	if !g.Paused() {
		return refuse(NotPaused)
	}
	g.clocks.paused, g.clocks.turnStart = false, a.At+max(a.Time, 0)
	g.revision++
	return nil
}

// worksInPause reports whether a player may do this in a pause: end that or the game, or answer a request.
func (k ActionKind) worksInPause() bool {
	return slices.Contains([]ActionKind{
		Resume, Resign, Abort, AskDraw, ProposeDraw, Decline, DeclineDraw, DeclineUndo, DeclinePause,
	}, k)
}
