// Package clubpages is /club, the room's setting that makes its pages public, and the front page and the games among them. The
// features that have rankings and events add their own.
package clubpages

import (
	"slices"

	"xobot/bot/chat"
	"xobot/bot/internal/clubpage"
	"xobot/bot/internal/command"
	"xobot/bot/internal/env"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/modlog"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/ruling"
	"xobot/bot/internal/text"
)

// Feature gives the feature. It is listed after those whose sections come before the games.
func Feature() feature.Feature {
	return feature.Feature{
		Commands: command.Registry{{Name: "club", Section: command.Club, Run: giveAddress}},
		Tables:   []string{"club_pages"},
		// Nothing else takes a game that has begun off the pages.
		Intercepts: map[string]feature.Intercept{"lock": func(c *command.Call, next command.Handler) error {
			clubpage.Withdraw(c.Env)
			return next(c)
		}},
		Listeners: []feature.Listener{
			feature.After(clubpage.Visited, compose),
			withdrawAt(feature.MemberLeft), withdrawAt(ruling.Confirming), withdrawAt(feature.Purging),
			feature.After(feature.PeopleMerged, mergePeople),
			feature.After(feature.RoomsMerged, mergeRooms),
		},
	}
}

func withdrawAt[T any](hook env.Hook[T]) feature.Listener {
	return feature.After(hook, func(s command.Scope, _ T) { clubpage.Withdraw(s.Env) })
}

// Setting gives "pages" of /mod set.
func Setting() feature.RoomSetting {
	return feature.RoomSetting{
		Param: command.Switch("pages", "club_pages"), Apply: func(c *command.Call) { c.Tx.Fail(set(c)) }, Describe: describe,
	}
}

func addressArg(address string) text.Arg {
	return text.Part("address", chat.Text{{Kind: chat.Link, Value: address}})
}

// checkPossible refuses where no setting could give the room pages.
func checkPossible(c *command.Call) error {
	switch {
	case c.Bot.LiveBoard == nil:
		return c.Refuse("no_web_address")
	case c.Room == room.Lobby:
		return c.Refuse("lobby_has_no_pages")
	}
	return nil
}

func giveAddress(c *command.Call) error {
	if err := checkPossible(c); err != nil {
		return err
	}
	address, err := clubpage.URL(c.Scope, c.Room, clubpage.Address{})
	switch {
	case err != nil:
		return err
	case address == "":
		return c.Refuse("pages_are_off")
	}
	return c.Answer(command.Public, text.Paragraphs(c.Text("club.address", addressArg(address)), c.Text("club.staying_off")),
		clubpage.Buttons(c.Scope, c.Chat, c.Room, clubpage.Address{})...)
}

// set lets any moderator turn the pages off, but only an admin turn them on.
func set(c *command.Call) error {
	public := c.Arg("pages") == room.On
	if c.Arg("pages") == "" || public == clubpage.IsPublic(c.Tx, c.Room) {
		return nil
	}
	if !public {
		clubpage.SetPublic(c.Env, c.Room, false)
		announce(c.Scope, c.Room, c.Chat, modlog.Entry{Kind: "pages_off"}.Write(c))
		return nil
	}
	if err := checkPossible(c); err != nil {
		return err
	}
	if !c.Admin {
		return command.RefuseWith("not_moderator", c.Text("club.only_admins"))
	}
	clubpage.SetPublic(c.Env, c.Room, true)
	address, err := clubpage.URL(c.Scope, c.Room, clubpage.Address{})
	deed := modlog.Entry{Kind: "pages_on"}.Write(c)
	announce(c.Scope, c.Room, c.Chat, func(s command.Scope) chat.Text {
		return text.Paragraphs(deed(s), s.Text("club.address", addressArg(address)), s.Text("club.staying_off"))
	})
	return err
}

// announce tells each of a room's communities, even if its announcements are off, and the chat in which the deed was done.
func announce(s command.Scope, in room.ID, done room.Chat, news command.Wording) {
	chats := room.AnnouncementChats(s.Tx, in)
	if done.Community != "" && !slices.Contains(chats, done.ID) {
		chats = append(chats, done.ID)
	}
	for _, to := range chats {
		outbox.Send(s.Env, to, command.Message(news(s.In(to))))
	}
}

func describe(s command.Scope, in room.ID) chat.Text {
	if clubpage.IsPublic(s.Tx, in) {
		return s.Text("club.setting_on")
	}
	return s.Text("club.setting_off")
}

// mergePeople keeps a person off the pages if either of their accounts was.
func mergePeople(s command.Scope, m feature.PersonMerge) {
	if m.Into.IsReal() && !room.LoadPreferences(s.Tx, m.From).Has(room.ClubPages) {
		room.SetPreference(s.Tx, m.Into, room.ClubPages, room.Off)
	}
	clubpage.Withdraw(s.Env)
}

// mergeRooms turns the pages off: any moderator can link rooms, and no admin has made the joint room public.
func mergeRooms(s command.Scope, m feature.RoomMerge) {
	if clubpage.IsPublic(s.Tx, m.From) || clubpage.IsPublic(s.Tx, m.Into) {
		announce(s, m.Into, room.Chat{}, func(s command.Scope) chat.Text { return s.Text("club.off_by_link") })
	}
	clubpage.MergeRooms(s.Env, m.From, m.Into)
}
