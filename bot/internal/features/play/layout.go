package play

import (
	"slices"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/table"
	"xobot/bot/internal/ui/tableui"
)

const (
	// mostRows, which counts a message's menus too, and mostInRow are the limits of a chat.Message.
	mostRows, mostInRow = 5, 5
	// easyInRow is how many short labels a phone shows whole.
	easyInRow = 4
)

// layOut gives each group of buttons a row, or several if it is long. While that makes too many, it joins the two neighbours
// that have the fewest buttons. The buttons keep their order, since a terminal numbers them.
func layOut(most int, groups ...[]chat.Button) (rows [][]chat.Button) {
	for _, group := range groups {
		rows = append(rows, command.Rows(group, easyInRow)...)
	}
	for len(rows) > most {
		best := 0
		for i := range len(rows) - 1 {
			if len(rows[i])+len(rows[i+1]) < len(rows[best])+len(rows[best+1]) {
				best = i
			}
		}
		joined := slices.Concat(rows[best], rows[best+1])
		if len(joined) > mostInRow {
			return command.Rows(slices.Concat(groups...), mostInRow)
		}
		rows = slices.Replace(rows, best, best+2, joined)
	}
	return rows
}

// addLiveButton puts the way to the live board in a row of its own, or in the shortest if there is no room for that. A chat that
// only the operator can reach has none: its buttons go by number, and its live board starts when /live asks for it.
func (b board) addLiveButton(message *chat.Message) {
	if b.Bot.LiveBoard == nil || b.Stage != table.Waiting && b.Stage != table.Live || b.Abilities(b.in).Unmetered {
		return
	}
	button, rows := tableui.LiveButton(b.Scope, b.in, b.ID), message.Buttons
	if len(message.Menus)+len(rows) < mostRows {
		message.Buttons = append(message.Buttons, []chat.Button{button})
		return
	}
	shortest := 0
	for i, row := range rows {
		if len(row) <= len(rows[shortest]) {
			shortest = i
		}
	}
	if len(rows[shortest]) < mostInRow {
		rows[shortest] = append(slices.Clip(rows[shortest]), button)
	}
}
