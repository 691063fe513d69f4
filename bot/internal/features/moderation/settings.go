package moderation

import (
	"cmp"
	"strconv"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/features/puzzle"
	"xobot/bot/internal/ladder"
	"xobot/bot/internal/modlog"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/ratings"
)

// highestMaxPower is a minute: more would hold a core for longer than anyone waits for a move.
const highestMaxPower ratings.Power = 60_000

func settingParams() []command.Param {
	game, clock, power := table.SettingParams()
	power.Unnamed = command.Never
	return []command.Param{
		game, clock,
		{Name: "zone", Aliases: []string{"timezone", "tz"}, Read: command.ReadZone},
		command.LanguageParam("room_language"),
		{Name: "channels", Choices: []string{"here", "nothere", "all"}, Unnamed: command.Never},
		command.Switch("threads", ""),
		{Name: "announce", Choices: []string{"here", "auto", "off"}, Unnamed: command.Never},
		{Name: "role", Role: true, Spellings: map[string]string{noRole: noRole}, Unnamed: command.Never},
		{Name: "moderator", Person: true},
		{Name: "demote", Person: true},
		power, puzzle.DailyParam(),
	}
}

const noRole = "none"

func set(c *command.Call) error {
	if c.Chat.Private && c.Arg("channels")+c.Arg("announce")+c.Arg("role") != "" {
		return c.Refuse("say_it_in_the_room")
	}
	for _, apply := range []func(*command.Call) error{setRoom, setChats, setModerators} {
		if err := apply(c); err != nil {
			return err
		}
	}
	if changes := c.Options(); changes != "" {
		modlog.Entry{Kind: "set", Detail: changes}.Write(c)
	}
	s := room.LoadSettings(c.Tx, c.Room)
	c.Scope = c.For(c.Person, c.Room)
	toggle := func(label text.ID, name, now string, values ...string) chat.Button {
		return command.Press{Line: "mod set " + name + "=" + command.After(now, values...)}.Button(c.Label(label))
	}
	manner := command.Private
	if c.Options() != "" {
		manner = command.Replacing
	}
	return c.Answer(manner, describe(c, s), []chat.Button{
		toggle("button.next_game", "game", cmp.Or(s.Game, "classic"), "classic", "swap2", "renju", "freestyle"),
		toggle("button.next_clock", "time", cmp.Or(s.Clock, "10+10"), "10+10", "5+3", "3+2", "1d"),
		c.Button("button.announce_here", "mod set announce=here"),
	})
}

func setRoom(c *command.Call) error {
	s := room.LoadSettings(c.Tx, c.Room)
	s.Game, s.Clock = cmp.Or(c.Arg("game"), s.Game), cmp.Or(c.Arg("time"), s.Clock)
	s.ZoneName, s.Language = cmp.Or(c.Arg("zone"), s.ZoneName), cmp.Or(chat.Language(c.Arg("language")), s.Language)
	if threads := c.Arg("threads"); threads != "" {
		s.Threads = threads == room.On
	}
	if announce := c.Arg("announce"); announce != "" {
		s.Announcements = announce != room.Off
	}
	if power := c.Arg("power"); power != "" {
		ms, err := strconv.ParseFloat(power, 64)
		if s.MaxPower = ratings.Power(ms); err != nil {
			s.MaxPower = ratings.DefaultMaxPower
		}
		if s.MaxPower < ratings.MinPower || s.MaxPower > highestMaxPower {
			return c.Refuse("invalid_power", text.Part("least", c.Power(ratings.MinPower)), text.Part("most", c.Power(highestMaxPower)))
		}
	}
	s.Save(c.Tx, c.Room)
	if c.Arg("zone") != "" {
		ladder.ZoneChanged(c.Scope, c.Room)
	}
	puzzle.SetDaily(c)
	return nil
}

func setChats(c *command.Call) error {
	network, community := c.Chat.Network, c.Chat.Community
	switch c.Arg("channels") {
	case "all":
		c.Tx.Exec(`UPDATE chats SET chosen = 0 WHERE network = ? AND community = ? AND chosen`, network, community)
	case "here":
		c.Tx.Exec(`UPDATE chats SET chosen = 1 WHERE id = ?`, c.Chat.ID)
	case "nothere":
		if c.Tx.Exec(`UPDATE chats SET chosen = 0 WHERE id = ?`, c.Chat.ID); chosenChats(c) == 0 {
			return c.Refuse("choose_a_channel_first")
		}
	}
	if announce := c.Arg("announce"); announce != "" {
		c.Tx.Exec(`UPDATE communities SET announce_chat_id = iif(?, ?, NULL) WHERE network = ? AND key = ?`, announce == "here", c.Chat.ID, network, community)
	}
	return nil
}

func chosenChats(c *command.Call) int {
	return store.Value[int](c.Tx, `SELECT count(*) FROM chats WHERE network = ? AND community = ? AND chosen`, c.Chat.Network, c.Chat.Community)
}

// setModerators is for the platform's own admins, so that a moderator cannot make more.
func setModerators(c *command.Call) error {
	if c.Arg("role")+c.Arg("moderator")+c.Arg("demote") != "" && !c.Admin {
		return command.RefuseWith("not_moderator", c.Text("mod.only_admins"))
	}
	if role := c.Arg("role"); role != "" {
		c.Tx.Exec(`UPDATE communities SET moderator_role = iif(?1 = ?2, '', ?1) WHERE network = ?3 AND key = ?4`, role, noRole, c.Chat.Network, c.Chat.Community)
	}
	for _, change := range []struct{ param, query string }{
		{"moderator", `INSERT OR IGNORE INTO moderators (room_id, person_id) VALUES (?, ?)`},
		{"demote", `DELETE FROM moderators WHERE room_id = ? AND person_id = ?`},
	} {
		if c.Arg(change.param) != "" {
			person, err := c.Anyone(change.param)
			if err != nil {
				return err
			}
			c.Tx.Exec(change.query, c.Room, person)
			modlog.Entry{Kind: change.param, About: person}.Write(c)
		}
	}
	return nil
}

const mostModeratorsShown = 15

func describe(c *command.Call, s room.Settings) chat.Text {
	channels := c.Text("mod.all_channels")
	if chosen := chosenChats(c); chosen > 0 {
		id := text.ID("mod.channels_elsewhere")
		if room.Answers(c.Tx, c.Chat.Network, chat.Chat{ID: c.Chat.Key, Community: c.Chat.Community, Parent: c.Chat.Parent}) {
			id = "mod.channels_with_this"
		}
		channels = c.Text(id, text.Count(chosen))
	}
	announce := text.ID("mod.announce_auto")
	switch at := store.Value[room.ChatID](c.Tx, `SELECT coalesce(announce_chat_id, 0) FROM communities WHERE network = ? AND key = ?`, c.Chat.Network, c.Chat.Community); {
	case !s.Announcements:
		announce = "mod.announce_off"
	case at == c.Chat.ID:
		announce = "mod.announce_here"
	case at != 0:
		announce = "mod.announce_elsewhere"
	}
	moderators := []chat.Text{c.Text("mod.admins")}
	if role := room.ModeratorRole(c.Tx, c.Chat); role != "" {
		moderators = append(moderators, chat.Text{{Kind: chat.Role, Role: role, Value: c.Label("mod.a_role")}})
	}
	listed := room.Moderators(c.Tx, c.Room)
	for _, person := range listed[:min(len(listed), mostModeratorsShown)] {
		moderators = append(moderators, text.Quote(c.NameOf(c.Room, person)))
	}
	return c.Text("mod.settings",
		text.Name("room", s.Name), text.Word("game", cmp.Or(s.Game, "classic")), text.Word("time", cmp.Or(s.Clock, "10+10")),
		text.Word("zone", s.Zone().String()), text.Word("now", c.Now.In(s.Zone()).Format("15:04")),
		text.Word("language", text.LanguageName(cmp.Or(s.Language, text.Default))), text.Part("channels", channels),
		text.Word("threads", map[bool]string{true: room.On, false: room.Off}[s.Threads]), text.Part("announce", c.Text(announce)),
		text.Part("moderators", c.List(moderators...)), text.Part("power", c.Power(s.MaxPower)),
		text.Part("puzzle", puzzle.DescribeDaily(c.Scope, c.Room)))
}
