// Package fault is the one list of what can be wrong with a record, and the error that says so in English.
package fault

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// Error is a fault, and where it is.
type Error struct {
	Kind Kind
	// Line and Move count from 1, and are 0 if the fault has none.
	Line, Move int
	// Text is a piece of the input, and Value a number, point or size. Detail is English that a translation can do without.
	Text, Value, Detail string
	cause               error
}

func (e Error) Error() string {
	message := strings.NewReplacer("{text}", strconv.Quote(e.Text), "{value}", e.Value, "{detail}", e.Detail).Replace(e.Kind.english)
	if e.Move > 0 {
		message = fmt.Sprintf("move %d: %s", e.Move, message)
	}
	if e.Line > 0 {
		message = fmt.Sprintf("line %d: %s", e.Line, message)
	}
	return message
}

func (e Error) Unwrap() error { return e.cause }

// New gives a fault of the kind.
func (k Kind) New() Error { return Error{Kind: k} }

// In gives a fault that shows the first few characters of a piece of input.
func (k Kind) In(text string) Error {
	const most = 8
	if short := fmt.Sprintf("%.*s", most, text); len(short) < len(text) {
		text = short + "…"
	}
	return Error{Kind: k, Text: text}
}

// Of gives a fault that names a point or a size.
func (k Kind) Of(value string) Error { return Error{Kind: k, Value: value} }

// Counting gives a fault that names a number.
func (k Kind) Counting(n int) Error { return k.Of(strconv.Itoa(n)) }

// From gives a fault that wraps another package's error.
func (k Kind) From(cause error) Error { return Error{Kind: k, Detail: cause.Error(), cause: cause} }

// Is reports whether an error is a fault of the kind.
func (k Kind) Is(err error) bool {
	e, ok := errors.AsType[Error](err)
	return ok && e.Kind == k
}

// AtMove gives the fault with the number of its move.
func (e Error) AtMove(move int) Error {
	e.Move = move
	return e
}

// As gives the fault that an error is. Any other error is one of the kind Other.
func As(err error) Error {
	if e, ok := errors.AsType[Error](err); ok {
		return e
	}
	return Other.From(err)
}

// At gives an error with the number of its line. It leaves nil alone.
func At(line int, err error) error {
	if err == nil {
		return nil
	}
	e := As(err)
	e.Line = line
	return e
}
