package tableui

import (
	"strconv"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/list"
	"xobot/bot/internal/room"
	"xobot/bot/internal/screen"
	"xobot/bot/internal/signin"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/ratings"
)

// LiveButton opens a table, or with 0 the lobby, on the live board for whoever taps it in a chat. That takes one tap where the
// platform has an app for the bot. Elsewhere it leads to a personal link, by way of the private chat if need be.
func LiveButton(s command.Scope, in room.Chat, id table.ID) chat.Button {
	return LiveButtonBy(s, s.Abilities(in), in, id)
}

// LiveButtonBy is LiveButton with only some of the chat's abilities.
func LiveButtonBy(s command.Scope, abilities chat.Abilities, in room.Chat, id table.ID) chat.Button {
	button, start := chat.Button{Label: s.Label("button.live")}, signin.Start{Table: id, Chat: in.ID}.String()
	switch {
	case abilities.AppLink != "":
		button.URL = abilities.AppLink + start
	case abilities.PrivateLink != "":
		button.URL = abilities.PrivateLink + signin.DeepLinkPrefix + start
	case id == 0:
		button.Data = "live"
	default:
		button.Data = "live " + id.String()
	}
	return button
}

// PowerLevel is a power of Xobot's that is offered by name.
type PowerLevel struct {
	Label text.ID
	Power ratings.Power
}

// Argument gives the level as /power takes it.
func (l PowerLevel) Argument() string { return strconv.FormatFloat(float64(l.Power), 'f', -1, 64) }

// PowerLevels lists them, the weakest first.
func PowerLevels() []PowerLevel {
	return []PowerLevel{
		{"button.power_beginner", ratings.MinPower}, {"button.power_casual", 1}, {"button.power_strong", 100},
		{"button.power_master", 1000},
	}
}

// PowerField is the live board's choice of Xobot's power against the speaker.
func PowerField(c *command.Call) screen.Field {
	m, most := room.LoadMember(c.Tx, c.Room, c.Person), room.LoadSettings(c.Tx, c.Room).MaxPower
	field := screen.Field{Name: "power", Label: c.Label("button.power"), Line: "power", Value: AutoPower}
	add := func(value string, label chat.Text, power ratings.Power) {
		label = text.Join(" · ", label, c.Power(power))
		if value != AutoPower {
			label = text.Join(" · ", label, Mode(c.Printer, false))
		}
		field.Options = append(field.Options, screen.Option{Value: value, Label: label.String()})
	}
	add(AutoPower, c.Text("button.power_auto"), m.Power)
	levels := list.Filter(PowerLevels(), func(l PowerLevel) bool { return l.Power <= most })
	for _, level := range levels {
		add(level.Argument(), c.Text(level.Label), level.Power)
	}
	if m.GuestPower != 0 {
		field.Value = PowerLevel{Power: m.GuestPower}.Argument()
		if list.Find(levels, func(l PowerLevel) bool { return l.Power == m.GuestPower }).Power == 0 {
			add(field.Value, nil, m.GuestPower)
		}
	}
	return field
}

// UsualClocks are those that are offered without typing.
func UsualClocks() []string { return []string{"10+10", "5+3", "3+2", "1d", "untimed"} }
