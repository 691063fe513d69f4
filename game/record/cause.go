package record

import "xobot/game/record/internal/fault"

// Cause is an error of this package in parts, for a program that puts it into words of its own.
type Cause struct {
	// Code is one of the CauseCodes.
	Code string
	// Line and Move say where the fault is. They count from 1, and are 0 if it has no such place.
	Line, Move int
	// Text is the first few characters of the input at fault, which are anyone's text. Value is a number, a point or a
	// board's size. Each is set if the error's own words have it.
	Text, Value string
}

// CauseOf takes apart an error that is not nil. One that is not this package's has the code "other".
func CauseOf(err error) Cause {
	e := fault.As(err)
	return Cause{Code: e.Kind.Code, Line: e.Line, Move: e.Move, Text: e.Text, Value: e.Value}
}

// CauseCodes lists the codes that a Cause can have. More may be added, and none changes.
func CauseCodes() []string { return fault.Codes() }
