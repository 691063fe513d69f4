package moderation

import (
	"cmp"
	"strconv"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/gametype"
	"xobot/bot/internal/ladder"
	"xobot/bot/internal/list"
	"xobot/bot/internal/modlog"
	"xobot/bot/internal/room"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/tableui"
	"xobot/ratings"
)

// highestMaxPower is a minute: more would hold a core for longer than anyone waits for a move.
const highestMaxPower ratings.Power = 60_000

func settingParams(others []feature.RoomSetting) []command.Param {
	params := []command.Param{
		{Name: "game", Key: "default_game", Choices: command.Choices(gametype.All()...)},
		tableui.ClockParam("clock"),
		{Name: "zone", Aliases: []string{"timezone", "tz"}, Read: command.ReadZone},
		command.LanguageParam("room_language"),
		{Name: "channels", Choices: []string{"here", "nothere", "all"}, Unnamed: command.Never},
		command.Switch("threads", ""),
		{Name: "announce", Choices: []string{"here", "auto", "off"}, Unnamed: command.Never},
		{Name: "role", Kind: command.Role, Spellings: map[string]string{noRole: noRole}, Unnamed: command.Never},
		{Name: "moderator", Kind: command.Person},
		{Name: "demote", Kind: command.Person},
		{Name: "power", Key: "max_power", Aliases: []string{"maxpower"}, Read: tableui.ReadPower, Unnamed: command.Never},
	}
	return append(params, list.Map(others, func(s feature.RoomSetting) command.Param { return s.Param })...)
}

const noRole = "none"

func set(c *command.Call, others []feature.RoomSetting) error {
	if c.Chat.Community == "" && c.Arg("channels")+c.Arg("announce")+c.Arg("role") != "" {
		return c.Refuse("say_it_in_the_room")
	}
	for _, apply := range []func(*command.Call) error{setRoom, setChats, setModerators} {
		if err := apply(c); err != nil {
			return err
		}
	}
	for _, other := range others {
		other.Apply(c)
	}
	if changes := c.Options(); changes != "" {
		modlog.Entry{Kind: "set", Detail: changes}.Write(c)
	}
	s := room.LoadSettings(c.Tx, c.Room)
	c.Scope = c.For(c.Person, c.Room)

	mode := command.Private
	if c.Options() != "" {
		mode = command.Replacing
	}
	return c.Answer(mode, describe(c, s, others), []chat.Button{
		c.Button("button.next_game", "mod set game="+command.After(s.GameType(), gametype.Common()...)),
		c.Button("button.next_clock", "mod set time="+command.After(s.GameClock().String(), "10+10", "5+3", "3+2", "1d")),
		c.Button("button.announce_here", "mod set announce=here"),
	})
}

func setRoom(c *command.Call) error {
	zone, err := c.ZoneMeantBy(c.Arg("zone"))
	if err != nil {
		return err
	}
	s := room.LoadSettings(c.Tx, c.Room)
	s.Game, s.Clock = cmp.Or(gametype.Type(c.Arg("game")), s.Game), cmp.Or(c.Arg("time"), s.Clock)
	s.ZoneName, s.Language = cmp.Or(zone, s.ZoneName), cmp.Or(chat.Language(c.Arg("language")), s.Language)
	if threads := c.Arg("threads"); threads != "" {
		s.Threads = threads == room.On
	}
	if announce := c.Arg("announce"); announce != "" {
		s.Announcements = announce != room.Off
	}
	if power := c.Arg("power"); power != "" {
		ms, err := strconv.ParseFloat(power, 64)
		s.MaxPower = ratings.Power(ms)
		if err != nil {
			s.MaxPower = ratings.DefaultMaxPower
		}
		if s.MaxPower < ratings.MinPower || s.MaxPower > highestMaxPower {
			return c.Refuse("invalid_power", text.Part("least", c.Power(ratings.MinPower)), text.Part("most", c.Power(highestMaxPower)))
		}
	}
	s.Save(c.Tx, c.Room)
	if c.Arg("zone") != "" {
		ladder.ZoneChanged(c.Env, c.Room)
	}

	return nil
}

func setChats(c *command.Call) error {
	switch channels := c.Arg("channels"); channels {
	case "all":
		for _, key := range chosenChats(c) {
			room.ChooseChat(c.Tx, c.Chat.Network, key, false)
		}
	case "here", "nothere":
		room.ChooseChat(c.Tx, c.Chat.Network, c.Chat.Key, channels == "here")
		if len(chosenChats(c)) == 0 {
			return c.Refuse("choose_a_channel_first")
		}
	}
	if announce := c.Arg("announce"); announce != "" {
		room.AnnounceIn(c.Tx, c.Chat, announce == "here")
	}
	return nil
}

func chosenChats(c *command.Call) []chat.ID {
	return room.ChosenChats(c.Tx, c.Chat.Network, c.Chat.Community)
}

// setModerators is for the platform's own admins, so that a moderator cannot make more.
func setModerators(c *command.Call) error {
	if c.Arg("role")+c.Arg("moderator")+c.Arg("demote") != "" && !c.Admin {
		return command.RefuseWith("not_moderator", c.Text("mod.only_admins"))
	}
	if role := c.Arg("role"); role == noRole {
		room.SetModeratorRole(c.Tx, c.Chat, "")
	} else if role != "" {
		room.SetModeratorRole(c.Tx, c.Chat, chat.RoleID(role))
	}
	for _, change := range []string{"moderator", "demote"} {
		if c.Arg(change) != "" {
			person, err := c.Anyone(change)
			if err != nil {
				return err
			}
			room.ListModerator(c.Tx, c.Room, person, change == "moderator")
			modlog.Entry{Kind: change, About: person}.Write(c)
			if err := updateMenus(c.Scope, c.Room, person); err != nil {
				return err
			}
		}
	}
	return nil
}

const mostModeratorsShown = 15

func describe(c *command.Call, s room.Settings, others []feature.RoomSetting) chat.Text {
	channels := c.Text("mod.all_channels")
	if chosen := len(chosenChats(c)); chosen > 0 {
		id := text.ID("mod.channels_elsewhere")
		if room.IsAllowedChat(c.Tx, c.Chat.Network, chat.Chat{ID: c.Chat.Key, Community: c.Chat.Community, Parent: c.Chat.Parent}) {
			id = "mod.channels_with_this"
		}
		channels = c.Text(id, text.Count(chosen))
	}
	announce := text.ID("mod.announce_auto")
	switch at := room.ChosenAnnouncementChat(c.Tx, c.Chat); {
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
	for _, person := range list.UpTo(listed, mostModeratorsShown) {
		moderators = append(moderators, text.Quote(c.NameOf(c.Room, person)))
	}
	more := text.Lines(list.Map(others, func(s feature.RoomSetting) chat.Text { return s.Describe(c.Scope, c.Room) })...)
	return c.Text("mod.settings",
		text.Name("room", s.Name), text.Word("game", string(s.GameType())), text.Word("time", s.GameClock().String()),
		text.Word("zone", s.Zone().String()), text.Word("now", c.Now.In(s.Zone()).Format("15:04")),
		text.Word("language", text.LanguageName(cmp.Or(s.Language, text.Default))), text.Part("channels", channels),
		text.Word("threads", map[bool]string{true: room.On, false: room.Off}[s.Threads]), text.Part("announce", c.Text(announce)),
		text.Part("moderators", c.List(moderators...)), text.Part("power", c.Power(s.MaxPower)), text.Part("more", more))
}
