package game

import "slices"

// position is all that a game's plays determine. Clocks and requests are the Game's.
type position struct {
	rule        Rule
	refuseFouls bool
	playOut     bool

	board  Board
	moves  Moves
	stones int
	next   Colour
	// blackSeat holds Black now.
	blackSeat Seat
	// steps is what is left of the opening.
	steps    []step
	declared int
	offers   []Point
	outcome  Outcome
}

// fewestStonesOfDeadBoard is two colours times the 45 stones that it takes to block every row.
const fewestStonesOfDeadBoard = 2 * Points / five

func (p *position) seatOf(colour Colour) Seat {
	if colour == Black {
		return p.blackSeat
	}
	return p.blackSeat.Other()
}

// step looks ahead in the opening. Past its end, whoever holds the next stone's colour places it.
func (p *position) step(ahead int) step {
	if ahead < len(p.steps) {
		return p.steps[ahead]
	}
	return place(p.next, anywhere)
}

func (p *position) finishStep() {
	if len(p.steps) > 0 {
		p.steps = p.steps[1:]
	}
}

func (p *position) offersDue(s step) int {
	if s.count == asDeclared {
		return p.declared
	}
	return s.count
}

// play applies one play, or changes nothing.
func (p *position) play(a Action) error {
	turn := p.turn()
	if err := p.check(a, turn); err != nil {
		return err
	}
	if turn.Task == Swapping && a.Kind == turn.OnPoint {
		p.takeColour(a.Seat, turn.Stone)
	}
	switch a.Kind {
	case TakeColour:
		p.takeColour(a.Seat, a.Colour)
	case TakeBranch:
		p.steps = p.steps[0].branchSteps
	case Declare:
		p.declared = a.Count
		p.finishStep()
	case Offer:
		p.offers = append(p.offers, a.Point)
		if len(p.offers) == p.offersDue(p.steps[0]) {
			p.finishStep()
		}
	case Pass:
		p.pass()
	default:
		p.offers = nil
		p.finishStep()
		p.put(a.Point)
	}
	return nil
}

func (p *position) check(a Action, turn Turn) error {
	if a.Seat != turn.Seat {
		return refuse(NotYourTurn)
	}
	var code Code
	switch a.Kind {
	case Place, Offer, Choose:
		return p.checkPoint(a, turn)
	case Pass:
		if !p.rule.spec().passes {
			code = NoPassInGomoku
		} else if !turn.MayPass {
			code = NoPassBefore6
		}
	case TakeColour:
		if turn.Task != Swapping {
			code = NoSwapNow
		} else if a.Colour != Black && a.Colour != White {
			code = InvalidMove
		}
	case TakeBranch:
		if turn.Branch == NoBranch {
			code = NoBranchNow
		}
	case Declare:
		if turn.Task != Declaring {
			code = NoDeclarationNow
		} else if a.Count < 1 || a.Count > turn.Most {
			code = InvalidCount
		}
	default:
		code = InvalidMove
	}
	if code != "" {
		return refuse(code)
	}
	return nil
}

func (p *position) checkPoint(a Action, turn Turn) error {
	switch {
	case a.Point >= Points:
		return refuse(InvalidMove)
	case turn.Task == Declaring:
		return refusePoint(DeclareFirst, a.Point)
	case turn.Task == Choosing && (a.Kind != Choose || !slices.Contains(p.offers, a.Point)):
		return refusePoint(ChooseFifth, a.Point)
	case a.Kind != turn.OnPoint:
		return refusePoint(InvalidMove, a.Point)
	case p.board[a.Point] != Empty:
		return refusePoint(CellNotEmpty, a.Point)
	case !turn.Zone.Contains(a.Point):
		return refusePoint(zoneCodes[p.stones], a.Point)
	case a.Kind == Offer:
		return p.checkOffer(a.Point)
	}
	if p.refuseFouls {
		if foul := p.judge(a.Point).Foul; foul != NoFoul {
			return refusePoint("forbidden_"+Code(foul), a.Point)
		}
	}
	return nil
}

func (p *position) checkOffer(point Point) error {
	if slices.Contains(p.offers, point) {
		return refusePoint(AlreadyOffered, point)
	}
	for _, twin := range equivalents(p.moves, point) {
		if slices.Contains(p.offers, twin) {
			return &Refusal{Code: SymmetricOffer, Point: point, Twin: twin}
		}
	}
	return nil
}

// judge gives the verdict on the next stone, which is legal unless its colour has fouls.
func (p *position) judge(point Point) Verdict {
	if !p.rule.HasFouls(p.next) {
		return Verdict{}
	}
	return p.board.Judge(point)
}

func (p *position) takeColour(seat Seat, colour Colour) {
	if p.seatOf(colour) != seat {
		p.blackSeat = p.blackSeat.Other()
	}
	p.finishStep()
}

func (p *position) pass() {
	if len(p.moves) > 0 && p.moves[len(p.moves)-1].Pass {
		p.outcome = Outcome{Reason: ByPasses}
	}
	p.moves = append(p.moves, Move{Colour: p.next, Pass: true})
	p.next = p.next.Other()
}

func (p *position) put(point Point) {
	colour, verdict := p.next, p.judge(point)
	p.board[point] = colour
	p.moves = append(p.moves, Move{Colour: colour, Point: point})
	p.stones++
	p.next = colour.Other()

	switch line := p.rule.WinningLine(&p.board, point, colour); {
	case line != nil:
		p.outcome = Outcome{Reason: ByFive, Winner: colour, Lines: [][]Point{line}}
	case verdict.Foul != NoFoul:
		p.outcome = Outcome{Reason: Reason(verdict.Foul), Winner: White, Lines: verdict.Lines}
	case p.stones == Points:
		p.outcome = Outcome{Reason: ByFullBoard}
	case !p.playOut && p.stones >= fewestStonesOfDeadBoard && !p.board.hasRoom(Black) && !p.board.hasRoom(White):
		p.outcome = Outcome{Reason: ByDeadBoard}
	}
}
