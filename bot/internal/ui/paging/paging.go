// Package paging cuts a long list in the chat into pages, with buttons that turn them in place.
package paging

import (
	"strconv"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/room"
	"xobot/bot/internal/text"
)

// InPlace is the stamp of a button that turns its own message to another page.
const InPlace = 1

// Param is the parameter that every command with pages needs.
func Param() command.Param {
	return command.Param{Name: "page", Key: "list_page", Unnamed: command.Never, Unlisted: true, Read: readNumber}
}

func readNumber(word string) (string, bool) {
	n, err := strconv.ParseInt(word, 10, 32)
	return strconv.FormatInt(n, 10), err == nil && n > 0
}

// Page is one part of a list. Number counts from 1.
type Page struct{ Number, Last, Size int }

// Of gives a page of a list of so many items. A list can shrink, so a number past the end gives the last.
func Of(number, size, items int) Page {
	last := max(1, (items+size-1)/size)
	return Page{Number: min(max(1, number), last), Last: last, Size: size}
}

// Number gives the number of the page that a call names, or 0.
func Number(c *command.Call) int { return command.NumberArg[int](c, "page") }

// Asked is Of for the page that a call names.
func Asked(c *command.Call, size, items int) Page { return Of(Number(c), size, items) }

// Offset is how many items come before the page.
func (p Page) Offset() int { return (p.Number - 1) * p.Size }

// Cut gives a page's part of the whole list.
func Cut[S ~[]T, T any](p Page, items S) S {
	return items[min(len(items), p.Offset()):min(len(items), p.Offset()+p.Size)]
}

// Buttons gives the row that leads to the pages on either side, or no row for a list of one page. line is the list's command.
func (p Page) Buttons(s command.Scope, line string) [][]chat.Button {
	var row []chat.Button
	add := func(label text.ID, to int) {
		if to >= 1 && to <= p.Last {
			press := command.Press{Line: line + " page=" + strconv.Itoa(to), Stamp: InPlace}
			row = append(row, press.Button(s.Label(label, text.Int("page", to), text.Int("pages", p.Last))))
		}
	}
	add("button.page_before", p.Number-1)
	add("button.page_after", p.Number+1)
	return command.Rows(row, 2)
}

// Mode gives the mode of a page's answer: that of the command, unless a page's button has asked for it.
func Mode(c *command.Call, usual command.Mode) command.Mode {
	if c.Stamp == InPlace {
		return command.Replacing
	}
	return usual
}

// WhoseParam is for a list about one person. A button cannot carry a mention, so it has Xobot's own number for them.
func WhoseParam() command.Param {
	param := Param()
	param.Name, param.Key = "whose", "list_whose"
	return param
}

// About gives the words that a page's button needs for WhoseParam.
func About(person room.PersonID) string { return "whose=" + strconv.FormatInt(int64(person), 10) }

// Whose gives the person whom a list is about: the one of a page's button, or of a parameter, or else the speaker.
func Whose(c *command.Call, param string) (room.PersonID, error) {
	if person := command.NumberArg[room.PersonID](c, "whose"); room.NameOf(c.Tx, c.Room, person) != "" {
		return person, nil
	}
	return c.AnyoneOrSelf(param)
}
