package command

import (
	"slices"
	"strconv"
	"strings"

	"xobot/bot/chat"
	"xobot/bot/internal/room"
	"xobot/bot/internal/text"
)

// Press is what a button does: a command line, as it could be typed, and the conditions under which the
// button was offered. A platform lets anyone send any data, so a press has no more rights than typing.
type Press struct {
	Line string
	// Stamp, unless 0, is the state that the button was made for; a handler refuses it in any other.
	Stamp int
	// Owner, unless 0, is the only person whom the button is for.
	Owner room.PersonID
}

// Button gives the button that makes the press.
func (p Press) Button(label string) chat.Button {
	data := p.Line
	if p.Stamp != 0 || p.Owner != 0 {
		data += "|" + strconv.Itoa(p.Stamp) + "|" + strconv.FormatInt(int64(p.Owner), 10)
	}
	return chat.Button{Label: label, Data: data}
}

// ParsePress reads the Data of a Button.
func ParsePress(data string) Press {
	fields := append(strings.Split(data, "|"), "", "")
	stamp, _ := strconv.Atoi(fields[1])
	owner, _ := strconv.ParseInt(fields[2], 10, 64)
	return Press{Line: fields[0], Stamp: stamp, Owner: room.PersonID(owner)}
}

// Button gives a button that runs a command line for whoever presses it.
func (s Scope) Button(label text.ID, line string, args ...text.Arg) chat.Button {
	return Press{Line: line}.Button(s.Label(label, args...))
}

// Styled gives a button in a style.
func Styled(style chat.ButtonStyle, button chat.Button) chat.Button {
	button.Style = style
	return button
}

// Rows lays buttons out with at most width to a row.
func Rows(buttons []chat.Button, width int) [][]chat.Button {
	return slices.Collect(slices.Chunk(buttons, width))
}

// Dismiss gives the button with which the speaker does away with a question.
func (c *Call) Dismiss(label text.ID) chat.Button {
	return Press{Line: "dismiss", Owner: c.Person}.Button(c.Label(label))
}

// MostButtonData is the longest Data that every platform takes, in bytes.
const MostButtonData = 64
