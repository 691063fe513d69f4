package signin

import (
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/env"
	"xobot/bot/internal/room"
	"xobot/bot/internal/table"
)

// Visitor is the person behind a page. One without a Person is signed out.
type Visitor struct {
	room.Speaker
	Account chat.UserID
	// Belongs is false if the Speaker's room does not know them, or they have left it. Bans are not looked at.
	Belongs bool
	// Expires is when the sign-in ends.
	Expires time.Time
}

// Resolve gives a sign-in's visitor as things stand now. They speak from the chat that they signed in from, unless the page shows
// a table of their own that is in their private chat or in another room: then they speak from one of that table's chats, so that
// accepting it or a rematch does not bring it before other people.
func Resolve(e env.Env, id ID, shown table.ID) Visitor {
	person, signedInFrom, expires := load(e, id)
	from := func(in room.ChatID) (v Visitor) {
		v.Speaker, v.Account, v.Belongs = room.OnPage(e.Tx, person, in)
		v.Expires = expires
		return v
	}
	home := from(signedInFrom)
	if home.Person == 0 || shown == 0 {
		return home
	}
	at, own, seated := table.SeatOfPerson(e.Tx, shown, person)
	if !seated {
		return home
	}
	if private := room.PrivateChat(e.Tx, person); own == 0 && table.View.In(e.Tx, shown, private).ID != 0 {
		// A challenge's guest has no chat at the table until they accept.
		own = private
	}
	if v := from(own); v.Belongs && (at != home.Room || v.Chat.Private) {
		return v
	}
	if at == home.Room {
		return home
	}
	for _, in := range table.View.Chats(e.Tx, shown) {
		if v := from(in); v.Belongs && !v.Chat.Private {
			return v
		}
	}
	return home
}
