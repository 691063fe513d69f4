package moderation

import (
	"slices"
	"strings"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/modlog"
	"xobot/bot/internal/room"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
)

func readBanLength(word string) (string, bool) {
	return command.ReadDuration(strings.TrimPrefix(word, "for"))
}

func ban(c *command.Call) error {
	person, err := c.Someone("person")
	switch {
	case err != nil:
		return err
	case slices.Contains(room.Moderators(c.Tx, c.Room), person):
		return c.Refuse("cannot_ban_moderator")
	}
	e := modlog.Entry{Kind: "ban", About: person, Detail: c.Arg("reason")}
	var until time.Time
	e.Length = c.DurationArg("for")
	if e.Length > 0 {
		e.Kind, until = "suspend", c.Now.Add(e.Length)
	} else if c.Arg("for") != "" {
		return c.RefuseValue("for", c.Arg("for"))
	}
	room.Ban(c.Tx, c.Room, person, until)
	feature.Expelled.Fire(c.Env, feature.Expulsion{Person: person, Room: c.Room})
	var elsewhere []room.ChatID
	if c.Chat.Private {
		elsewhere = room.AnnouncementChats(c.Tx, c.Room)
	}
	publish(c, e.Write(c), elsewhere)
	return nil
}

func unban(c *command.Call) error {
	person, err := c.Anyone("person")
	switch {
	case err != nil:
		return err
	case !room.IsBanned(c.Tx, c.Now, c.Room, person):
		return c.Refuse("not_banned", c.NameArg("name", c.Room, person))
	}
	room.Unban(c.Tx, c.Room, person)
	publish(c, modlog.Entry{Kind: "unban", About: person}.Write(c), nil)
	return nil
}

// link gives a code for this room, or joins this room to the one that gave a code.
func link(c *command.Call) error {
	if c.Arg("code") == "" {
		return c.Whisper(func() chat.Text {
			code := room.IssueCode(c.Tx, c.Now, room.RoomCode, int64(c.Room))
			return c.Text("mod.link_code", text.Word("code", code), text.Part("life", c.Duration(room.CodeLife)))
		})
	}
	from, into := c.Room, room.ID(room.RedeemCode(c.Tx, c.Now, room.RoomCode, c.Arg("code")))
	if into == 0 {
		return c.Refuse("invalid_code")
	}
	if into == from {
		return c.RefuseAfterAll(c.Refuse("same_room"))
	}
	name := room.LoadSettings(c.Tx, from).Name
	room.MergeRooms(c.Tx, from, into)
	feature.RoomsMerged.Fire(c.Env, feature.RoomMerge{From: from, Into: into})
	room.EraseRoom(c.Tx, from)
	c.Room = into
	modlog.Entry{Kind: "link", Detail: name}.Write(c)
	publish(c, func(s command.Scope) chat.Text {
		return s.Text("mod.linked", text.Name("from", name), text.Name("into", room.LoadSettings(c.Tx, into).Name))
	}, room.AnnouncementChats(c.Tx, into))

	for _, person := range table.PlayingIn(c.Tx, into) {
		if room.IsBanned(c.Tx, c.Now, into, person) {
			feature.Expelled.Fire(c.Env, feature.Expulsion{Person: person, Room: into})
		}
	}
	return nil
}
