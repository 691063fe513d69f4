package table

import "xobot/game"

// Refusal is the error with which a change to a table is turned down. Whoever gets one undoes what has been written,
// as store.Tx.Try does. Its Code is one of package game's, or one of those below.
type Refusal struct {
	game.Refusal
	// Table is as it stood when the action was refused. It is nil if there is no such table, or none is to be named.
	Table *Table
	// Count is the limit that was met, for the codes that begin with TooMany.
	Count int
}

// The codes that the rules of the game know nothing of.
const (
	NoSuchTable        game.Code = "no_such_table"
	NotYourGame        game.Code = "not_your_game"
	NotStarted         game.Code = "not_started"
	OldRevision        game.Code = "stale_button"
	NotInTournament    game.Code = "not_in_tournament"
	XobotPlaysOn       game.Code = "xobot_plays_on"
	XobotWillNotAdvise game.Code = "xobot_will_not_advise"
	UndoNotAllowed     game.Code = "undo_not_allowed"
	TooManyStones      game.Code = "too_many_stones"
	TooManyAborts      game.Code = "too_many_aborts"
	TooManyCorrections game.Code = "too_many_corrections"
	CannotPlayFromHere game.Code = "cannot_play_from_here"
	ResultStands       game.Code = "result_stands"
	SamePlayer         game.Code = "same_player"
	NoClock            game.Code = "no_clock"
	NotAPlayer         game.Code = "not_a_player"
)

func (r *Refusal) Error() string { return "refused: " + string(r.Code) }

// Refusal gives the refusal of a code at this table, which may be nil.
func (t *Table) Refusal(code game.Code) error { return t.tooMany(code, 0) }

func (t *Table) tooMany(code game.Code, most int) error {
	return &Refusal{Refusal: game.Refusal{Code: code}, Table: t, Count: most}
}
