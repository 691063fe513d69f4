// Package badge shows the monthly rankings' badges as medals.
package badge

import (
	"strconv"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/ladder"
	"xobot/bot/internal/room"
	"xobot/bot/internal/text"
)

// Medal gives the medal for a place, counted from 1.
func Medal(s command.Scope, place int) chat.Text {
	return s.Text(text.ID("medal." + strconv.Itoa(place)))
}

// Held gives the medals that a person holds this month, the best first, or nil.
func Held(s command.Scope, in room.ID, person room.PersonID) (medals chat.Text) {
	for _, b := range ladder.LiveBadges(s.Tx, in, person) {
		medals = text.Join("", medals, Medal(s, b.Place))
	}
	return medals
}
