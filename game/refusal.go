package game

// Refusal is the error for an action that the rules do not allow. The game is left as it was.
type Refusal struct {
	Code Code
	// Point is the point that was refused, if one was.
	Point Point
	// Twin is, for SymmetricOffer, the earlier offer that Point is equivalent to.
	Twin Point
}

// Code names the cause of a Refusal. Programs rely on the names, so they never change.
type Code string

// The causes of a refusal.
const (
	GameOver          Code = "game_over"
	NotYourTurn       Code = "not_your_turn"
	InvalidMove       Code = "invalid_move"
	CellNotEmpty      Code = "cell_not_empty"
	NoPassBefore6     Code = "no_pass_before_6"
	NoPassInGomoku    Code = "no_pass_in_gomoku"
	NoSwapNow         Code = "no_swap_now"
	NoBranchNow       Code = "no_branch_now"
	NoDeclarationNow  Code = "no_declaration_now"
	DeclareFirst      Code = "declare_first"
	InvalidCount      Code = "invalid_count"
	ChooseFifth       Code = "choose_fifth"
	FirstStoneCentre  Code = "first_stone_centre"
	SecondStoneZone   Code = "second_stone_zone"
	ThirdStoneZone    Code = "third_stone_zone"
	FourthStoneZone   Code = "fourth_stone_zone"
	FifthStoneZone    Code = "fifth_stone_zone"
	AlreadyOffered    Code = "already_offered"
	SymmetricOffer    Code = "symmetric_offer"
	Forbidden3x3      Code = "forbidden_3x3"
	Forbidden4x4      Code = "forbidden_4x4"
	ForbiddenOverline Code = "forbidden_overline"
	NothingToUndo     Code = "nothing_to_undo"
	NothingToDecline  Code = "nothing_to_decline"
	AlreadyAsked      Code = "already_asked"
	TooLateToAbort    Code = "too_late_to_abort"
	OutOfTime         Code = "out_of_time"
	TimeRemains       Code = "time_remains"
	GamePaused        Code = "game_paused"
	NotPaused         Code = "not_paused"
)

// zoneCodes is indexed by the number of stones already down.
var zoneCodes = [...]Code{FirstStoneCentre, SecondStoneZone, ThirdStoneZone, FourthStoneZone, FifthStoneZone}

func (r *Refusal) Error() string { return "refused: " + string(r.Code) }

func refuse(code Code) error { return &Refusal{Code: code} }

func refusePoint(code Code, p Point) error { return &Refusal{Code: code, Point: p} }
