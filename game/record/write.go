package record

import (
	"io"
	"slices"

	"xobot/game"
	"xobot/game/record/internal/fault"
)

// Format is a way of writing a record.
type Format string

// The formats that can be written.
const (
	// MoveString keeps the stones and passes in order.
	MoveString Format = "moves"
	// SGF keeps the whole Record.
	SGF Format = "sgf"
	// PSQ keeps the stones in order, the rule and the names.
	PSQ Format = "psq"
	// Digits keeps the last position.
	Digits Format = "digits"
)

// Write writes the record, ending with a newline. If the format cannot hold the game, it writes nothing
// and the error, which is fit for users, says why.
func (r Record) Write(w io.Writer, format Format) error {
	if slices.ContainsFunc(r.Plays, func(play game.Action) bool { return play.Point >= game.Points }) {
		return fault.MoveOffBoard.New()
	}
	var text string
	var err error
	switch format {
	case MoveString:
		text, err = r.moveString()
	case SGF:
		text, err = r.sgf()
	case PSQ:
		text, err = r.psq()
	case Digits:
		text, err = r.digits()
	default:
		err = fault.Error{Kind: fault.UnknownFormat, Text: string(format)}
	}
	if err == nil {
		_, err = io.WriteString(w, text)
	}
	return err
}
