package game

import "time"

// Seat is where a person sits for the whole game. Colours can change hands; seats and clocks cannot.
type Seat uint8

// The seats. First starts, holding Black.
const (
	First Seat = iota
	Second
)

// Other gives the opponent's seat.
func (s Seat) Other() Seat { return First + Second - s }

// Action is one entry in a game's history.
type Action struct {
	Kind ActionKind
	Seat Seat
	// At is the time since the game began. An action that is dated before the one it follows counts as
	// simultaneous with it.
	At time.Duration

	// Point is for Place, Offer and Choose.
	Point Point
	// Colour is for TakeColour.
	Colour Colour
	// Count is for Declare.
	Count int
	// Time is for Credit, AddTime and Resume.
	Time time.Duration
}

// ActionKind is what an Action does. The names are stored, so they never change.
type ActionKind string

// Plays are for the seat whose turn it is.
const (
	// Place puts down the next stone. At a chance to swap it first takes that stone's colour.
	Place ActionKind = "place"
	Pass  ActionKind = "pass"
	// TakeColour uses a chance to swap; taking the colour that one holds declines it.
	TakeColour ActionKind = "colour"
	// TakeBranch takes the Turn's Branch.
	TakeBranch ActionKind = "branch"
	// Declare names the number of fifth moves to be offered.
	Declare ActionKind = "declare"
	// Offer adds one fifth move to the offers. At a chance to swap it first takes Black.
	Offer ActionKind = "offer"
	// Choose keeps one of the offers.
	Choose ActionKind = "choose"
	// Retract takes back the last play of a turn that is not yet complete.
	Retract ActionKind = "retract"
)

// Either seat may do these at any time.
const (
	// AskDraw offers a draw, or accepts the opponent's offer.
	AskDraw ActionKind = "draw"
	// AskUndo asks to take back the seat's last turn, or grants the opponent's request.
	AskUndo ActionKind = "undo"
	// ProposeDraw and ProposeUndo are AskDraw and AskUndo, except that they leave other requests standing, and that a
	// seat may offer a draw only once in a turn.
	ProposeDraw ActionKind = "propose_draw"
	ProposeUndo ActionKind = "propose_undo"
	// AskPause asks for a pause, which a seat may do once in a turn, or grants the opponent's request.
	AskPause ActionKind = "pause"
	// Resume ends a pause. Plays can be made at once, but no clock runs until Time has passed.
	Resume ActionKind = "resume"
	// Decline turns down all that the opponent has asked, and the next three only one request.
	Decline      ActionKind = "decline"
	DeclineDraw  ActionKind = "decline_draw"
	DeclineUndo  ActionKind = "decline_undo"
	DeclinePause ActionKind = "decline_pause"
	Resign       ActionKind = "resign"
	// Abort ends the game without a result, until both seats have completed a turn.
	Abort ActionKind = "abort"
)

// These are the referee's.
const (
	// Flag ends the game once the time of the seat to act has run out.
	Flag ActionKind = "flag"
	// Forfeit makes Seat lose for having walked away.
	Forfeit ActionKind = "forfeit"
	// Void ends the game without a result.
	Void ActionKind = "void"
	// Credit takes Time off what the present turn has cost so far, or since its last pause, down to nothing.
	Credit ActionKind = "credit"
	// AddTime puts Time on Seat's clock.
	AddTime ActionKind = "addtime"
)
