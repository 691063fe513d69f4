package game

import "slices"

// Request is something that a seat has asked of its opponent. It lapses when the opponent plays on.
type Request struct {
	// Kind is AskDraw, AskUndo, AskPause, or empty if nothing is asked.
	Kind ActionKind
	By   Seat
}

// Answer is what the opponent made of a Request. Playing on turns one down.
type Answer struct {
	Request
	Granted bool
}

// Request gives the newest of the Requests. One that is made by AskDraw or AskUndo replaces any of another kind.
func (g *Game) Request() Request {
	if pending := g.Requests(); len(pending) > 0 {
		return pending[len(pending)-1]
	}
	return Request{}
}

// Requests gives all that is pending, the oldest first.
func (g *Game) Requests() []Request { return slices.Clone(g.requests.pending) }

// Answers gives the answers to requests whose makers have neither played nor asked the same again since.
func (g *Game) Answers() []Answer { return slices.Clone(g.requests.answers) }

type requests struct {
	pending []Request
	answers []Answer
	// offeredDraw and askedPause are set for each seat that has done so in the present turn.
	offeredDraw, askedPause [2]bool
	// proposed is set if the pending draw offer, if any, was made by ProposeDraw, and so outlasts a move taken back.
	proposed bool
}

func (r requests) clone() requests {
	r.pending, r.answers = slices.Clone(r.pending), slices.Clone(r.answers)
	return r
}

func (r *requests) add(request Request) {
	r.pending = append(r.pending, request)
	r.answers = slices.DeleteFunc(r.answers, func(a Answer) bool { return a.Request == request })
}

func (r *requests) drop(kind ActionKind) {
	r.pending = slices.DeleteFunc(r.pending, func(request Request) bool { return request.Kind == kind })
}

// answer settles what is asked of a seat: of one kind, or with "" of all. It reports whether anything was.
func (r *requests) answer(by Seat, kind ActionKind, granted bool) bool {
	before := len(r.pending)
	r.pending = slices.DeleteFunc(r.pending, func(request Request) bool {
		meant := request.By != by && (kind == "" || request.Kind == kind)
		if meant {
			r.answers = append(r.answers, Answer{request, granted})
		}
		return meant
	})
	return len(r.pending) < before
}

// played follows a seat's play. A draw offer stands while its maker moves, so that it can be made before moving as well as after.
func (r *requests) played(seat Seat, endsTurn bool) {
	r.answers = slices.DeleteFunc(r.answers, func(a Answer) bool { return a.By == seat })
	r.answer(seat, "", false)
	r.drop(AskUndo)
	if endsTurn {
		r.offeredDraw, r.askedPause = [2]bool{}, [2]bool{}
	}
}

// ask makes a request of a kind, or grants the opponent's.
func (g *Game) ask(a Action, kind ActionKind) error {
	request, proposed := Request{Kind: kind, By: a.Seat}, a.Kind != kind
	if g.requests.answer(a.Seat, kind, true) {
		if kind == AskDraw {
			g.position.outcome = Outcome{Reason: ByAgreement}
		} else {
			g.undo(a)
		}
		return nil
	}
	switch {
	case slices.Contains(g.requests.pending, request), a.Kind == ProposeDraw && g.requests.offeredDraw[a.Seat]:
		return refuse(AlreadyAsked)
	case kind == AskUndo && !g.MayUndo(a.Seat):
		return refuse(NothingToUndo)
	case !proposed:
		g.requests.pending = nil
	}
	if kind == AskDraw {
		g.requests.proposed, g.requests.offeredDraw[a.Seat] = proposed, true
	}
	g.requests.add(request)
	return nil
}

func (g *Game) decline(seat Seat, kind ActionKind) error {
	if !g.requests.answer(seat, kind, false) {
		return refuse(NothingToDecline)
	}
	return nil
}

// MayUndo reports whether a seat has a completed turn to take back.
func (g *Game) MayUndo(seat Seat) bool {
	return g.startOfRun(g.completedPlays(), seat.Other()) > g.given()
}

// undo takes back the asker's last turn and any reply. Time spent stays spent, and increments go.
func (g *Game) undo(consent Action) {
	asker, completed := consent.Seat.Other(), g.completedPlays()
	g.clocks.stop(g.toAct(), consent.At)
	g.clocks.revoke(asker)
	beforeReply := g.startOfRun(completed, consent.Seat)
	if beforeReply < completed {
		g.clocks.revoke(consent.Seat)
	}
	if g.clocks.PerTurn {
		g.clocks.reward(g.toAct())
	}
	g.rewind(g.startOfRun(beforeReply, asker))
	g.requests.offeredDraw, g.requests.askedPause = [2]bool{}, [2]bool{}
}

func (g *Game) retract(seat Seat) error {
	switch turn := g.Turn(); {
	case seat != turn.Seat:
		return refuse(NotYourTurn)
	case !turn.MayRetract:
		return refuse(NothingToUndo)
	}
	g.rewind(len(g.plays) - 1)
	return nil
}

// rewind keeps only the first plays.
func (g *Game) rewind(keep int) {
	g.plays, g.position = g.plays[:keep:keep], g.start
	for _, play := range g.plays {
		// Each was legal in this very position before.
		_ = g.position.play(play)
	}
	g.revision++
	g.requests.drop(AskUndo)
	if !g.requests.proposed {
		g.requests.drop(AskDraw)
	}
}
