package pages

import (
	"encoding/json"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/list"
	"xobot/bot/internal/room"
	"xobot/bot/internal/signin"
	"xobot/bot/internal/table"
)

// profile is what has been looked up about a page's viewer. No move changes any of it, so it is kept from move to move. Whatever
// else outdates the page has it looked up again, which is what makes a ban or signing out hold on a page that is open. Only the
// publisher uses its maps.
type profile struct {
	visitor  signin.Visitor
	language chat.Language
	banned   bool
	// me is the encoded viewer.
	me json.RawMessage
	// tables are the viewer's own games and challenges, in the rooms that are open to them.
	tables    []table.ID
	names     map[command.Member]string
	strengths map[room.PersonID]string
	// shown is the table that the page showed, and at is when.
	shown table.ID
	at    time.Time
}

const (
	// profileLife bounds how long a page misses what no hook tells of, such as a new name or a ban's running out.
	profileLife = 5 * time.Minute
	// mostOwnTables has room for a person's games and challenges, and for a few challenges to them.
	mostOwnTables = 12
)

// holds reports whether a profile is young enough to be used. Nil is not.
func (p *profile) holds(now time.Time) bool {
	return p != nil && now.Sub(p.at) < profileLife && now.Before(p.visitor.Expires)
}

func (c composer) lookUp(id signin.ID, shown table.ID) *profile {
	tx, now := c.env.Tx, c.env.Now
	v := signin.Resolve(c.env, id, shown)
	preferences := room.LoadPreferences(tx, v.Person)
	p := &profile{
		visitor: v, language: room.PersonLanguage(tx, v.Person, v.Room), banned: room.IsBanned(tx, now, v.Room, v.Person),
		names: map[command.Member]string{}, strengths: map[room.PersonID]string{}, shown: shown, at: now,
	}
	p.me = c.encode(viewer{Name: v.Name, Language: p.language, Settings: preferences, Desk: preferences.Look().Desk})
	p.tables = list.Filter(table.Current(tx, v.Person, mostOwnTables), func(id table.ID) bool {
		if in := c.load(id).Room; in != v.Room {
			return room.IsMember(tx, in, v.Person) && !room.IsBanned(tx, now, in, v.Person)
		}
		return v.Belongs && !p.banned
	})
	return p
}
