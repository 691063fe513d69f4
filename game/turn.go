package game

// Turn is the one answer to "who may do what now".
type Turn struct {
	Seat Seat
	Task Task
	// OnPoint is what naming a point does now: Place, Offer or Choose. It is empty while Declaring.
	OnPoint ActionKind
	// Stone is the colour of the next stone or offer.
	Stone Colour
	// Zone is where that stone may go.
	Zone Zone
	// Left is how many stones the seat has yet to place, or offers to make, before its task changes.
	// At a chance to swap it counts what playing on would take.
	Left int
	// Most is the greatest number that may be declared; the least is 1.
	Most int
	// Branch may be taken instead of swapping.
	Branch     Branch
	MayPass    bool
	MayRetract bool
	// InOpening is true until the opening's steps are done.
	InOpening bool
}

// Task is what a Turn calls for.
type Task uint8

// The tasks.
const (
	// Placing calls for a stone.
	Placing Task = iota
	// Swapping calls for a colour, the Branch, or playing on.
	Swapping
	// Declaring calls for the number of fifth moves.
	Declaring
	// Offering calls for a fifth move to offer.
	Offering
	// Choosing calls for one of the offers.
	Choosing
)

// Branch is another way on that an opening allows.
type Branch string

// The branches.
const (
	NoBranch Branch = ""
	// PlaceTwo is Swap2's: place two more stones and leave the choice of colour to the opponent.
	PlaceTwo Branch = "two"
	// OfferTen is Taraguchi-10's: offer ten fifth moves, with no more swaps.
	OfferTen Branch = "ten"
)

// stonesBeforePass is how many stones must be down before a renju player may pass.
const stonesBeforePass = 6

func (p *position) turn() Turn {
	now := p.step(0)
	t := Turn{
		Seat:      p.seatOf(now.by),
		Task:      now.task,
		Stone:     p.next,
		Branch:    now.branch,
		MayPass:   p.rule.spec().passes && len(p.steps) == 0 && p.stones >= stonesBeforePass,
		InOpening: len(p.steps) > 0,
	}
	ahead := 0
	if now.task == Swapping {
		ahead = 1
	}
	switch s := p.step(ahead); s.task {
	case Placing:
		t.OnPoint, t.Zone, t.Left = Place, s.zone, 1
		for i := ahead + 1; i < len(p.steps) && p.steps[i].task == Placing && p.steps[i].by == s.by; i++ {
			t.Left++
		}
	case Offering:
		t.OnPoint, t.Left = Offer, p.offersDue(s)-len(p.offers)
	case Choosing:
		t.OnPoint, t.Left = Choose, 1
	case Declaring:
		t.Most = s.count
	case Swapping:
	}
	return t
}
