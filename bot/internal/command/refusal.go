package command

import (
	"errors"

	"xobot/bot/chat"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/text"
)

// Code names the cause of a refusal. Programs rely on the names, so they never change. Its words are
// the catalogue's "refusal.CODE".
type Code string

// Refusal is the error with which a handler turns a call down. It names the cause and what to do instead.
type Refusal struct {
	outbox.Outgoing
}

// Refuse makes the refusal of a code.
func Refuse(printer *text.Printer, code Code, args ...text.Arg) *Refusal {
	return RefuseWith(code, printer.Text(text.ID("refusal."+code), args...))
}

// RefuseWith makes a refusal in other words than its code's usual ones.
func RefuseWith(code Code, body chat.Text) *Refusal {
	return &Refusal{outbox.Outgoing{Message: chat.Message{Code: string(code), Text: body}}}
}

// Refuse makes the refusal of a code.
func (s Scope) Refuse(code Code, args ...text.Arg) *Refusal { return Refuse(s.Printer, code, args...) }

// Offering adds buttons to the refusal.
func (r *Refusal) Offering(buttons ...chat.Button) *Refusal {
	r.Buttons = Rows(buttons, 3)
	return r
}

// Reply gives the refusal as a call's answer.
func (r *Refusal) Reply() *Reply { return &Reply{Outgoing: r.Outgoing, Manner: Private} }

func (r *Refusal) Error() string { return "refused: " + r.Code }

// IsRefusal reports whether an error is the refusal of a code.
func IsRefusal(err error, code Code) bool {
	refusal, ok := errors.AsType[*Refusal](err)
	return ok && refusal.Code == string(code)
}
