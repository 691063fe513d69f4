package settings

import (
	"cmp"
	"slices"
	"strings"

	"xobot/bot/chat"
	"xobot/bot/internal/clubpage"
	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/list"
	"xobot/bot/internal/room"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/diagram"
	"xobot/game"
	"xobot/render"
)

// preference is a row of /settings. Its button steps through values.
type preference struct {
	name   room.Preference
	page   page
	values []string
	// changesLook is set if boards have to be shown again.
	changesLook bool
}

// page is the part of /settings that one message shows, so that a phone has room for labels which say what each setting does.
type page uint8

const (
	firstPage page = iota
	boardPage
	contactPage
)

// asking is the value of a setting that is only named, as in "/settings theme", which asks for its buttons.
const asking = "?"

var onOff = []string{room.On, room.Off}

var preferences = []preference{
	{room.Language, firstPage, languageParam().Choices, false},
	{room.Theme, firstPage, []string{"light", "dark"}, true},
	{room.Design, firstPage, []string{"board", "paper"}, true},
	{room.Desk, firstPage, []string{room.Auto, "green", "steelblue", "brown", "gray"}, true},
	{room.Coordinates, boardPage, onOff, true},
	{room.Numbers, boardPage, onOff, true},
	{room.TextBoard, boardPage, onOff, true},
	{room.Confirm, boardPage, onOff, false},
	{room.Sound, contactPage, onOff, false},
	{room.Invites, contactPage, onOff, false},
	{room.Messages, contactPage, onOff, false},
	{room.ClubPages, contactPage, onOff, false},
}

func preferenceParams() (params []command.Param) {
	for _, p := range preferences {
		param := command.Param{Name: string(p.name), Key: "setting_" + string(p.name), Choices: p.values}
		switch {
		case p.name == room.Desk:
			param.Choices, param.Read, param.Unnamed = nil, readDesk, func(word string) bool { return word != room.Auto }
			param.Aliases, param.Example = []string{"colour", "color", "background"}, "green"
		case p.name == room.Language:
			param = languageParam()
		case slices.Equal(p.values, onOff):
			param = command.Switch(param.Name, param.Key)
			if p.name == room.Coordinates {
				param.Spellings["highlighted"], param.Spellings["plain"] = room.On, room.Off
			}
		}
		param.Alone = asking
		params = append(params, param)
	}
	return params
}

// readDesk keeps a colour's name, for showing it back.
func readDesk(word string) (string, bool) {
	if word == room.Auto || word == "default" || word == "wood" {
		return room.Auto, true
	}
	_, ok := render.ParseColour(word)
	return strings.TrimPrefix(word, "#"), ok
}

func settings(c *command.Call) error {
	named := list.Filter(preferences, func(p preference) bool { return c.Arg(string(p.name)) != "" })
	change(c, list.Filter(named, func(p preference) bool { return c.Arg(string(p.name)) != asking }))
	shown := firstPage
	if len(named) > 0 {
		shown = named[0].page
	}
	now := room.LoadPreferences(c.Tx, c.Person)
	var values []chat.Text
	var buttons []chat.Button
	for _, p := range preferences {
		value := now.Value(p.name)
		label := c.Text("settings.value", text.Part("name", c.Text(text.ID("setting."+p.name))),
			text.Word("value", valueName(c.Printer, p, value)))
		if p.page == shown || c.Arg(string(p.name)) != "" {
			values = append(values, label)
		}
		if p.page == shown {
			buttons = append(buttons, p.button(c, value, label.String()))
		}
	}
	help, rows := c.Text("settings.help"), command.Rows(buttons, 1)
	switch {
	case c.Arg(string(room.Language)) == asking:
		help, rows = c.Text("settings.languages"), command.Rows(languageButtons(c), 3)
	case shown == firstPage:
		rows = append(rows, []chat.Button{
			ownButton(c, string(room.Coordinates), c.Label("button.settings_board")),
			ownButton(c, string(room.Sound), c.Label("button.settings_contact")),
		})
	default:
		help, rows = c.Text("settings.tap"), append(rows, []chat.Button{ownButton(c, "", c.Label("button.go_back"))})
	}
	mode := command.Private
	if c.Origin == command.Pressed && c.Owner != 0 {
		mode = command.Replacing
	}
	body := text.Paragraphs(c.Text("settings.heading", text.Name("name", c.Name)), text.Join(" · ", values...), help)
	c.Reply = diagram.Reply(c.Printer, mode, body, preview(), rows...)
	return nil
}

// change gives some settings the values that a call has for them.
func change(c *command.Call, changed []preference) {
	for _, p := range changed {
		room.SetPreference(c.Tx, c.Person, p.name, c.Arg(string(p.name)))
	}
	feature.PagesOutdated.Fire(c.Env, c.Person)
	if c.Arg(string(room.ClubPages)) == room.Off {
		clubpage.Withdraw(c.Env)
	}
	if slices.ContainsFunc(changed, func(p preference) bool { return p.changesLook }) {
		feature.LookChanged.Fire(c.Env, c)
	}
	if slices.ContainsFunc(changed, func(p preference) bool { return p.name == room.Language }) {
		c.Scope = c.For(c.Person, c.Room)
		feature.LanguageChanged.Fire(c.Env, c)
	}
}

func (p preference) button(c *command.Call, value, label string) chat.Button {
	if p.name == room.Language {
		// The globe is for someone who cannot read the label.
		return ownButton(c, string(p.name), "🌐 "+label)
	}
	return ownButton(c, string(p.name)+"="+command.After(value, p.values...), label)
}

// ownButton gives /settings some options, for the speaker alone.
func ownButton(c *command.Call, options, label string) chat.Button {
	return command.Press{Line: strings.TrimSpace("settings " + options), Owner: c.Person}.Button(label)
}

// valueName gives what a setting's value is called. A colour that was typed stays as it was typed.
func valueName(printer *text.Printer, p preference, value string) string {
	switch {
	case p.name == room.Language && value != room.Auto:
		return cmp.Or(text.LanguageName(chat.Language(value)), value)
	case slices.Contains(p.values, value):
		return printer.Label(text.ID("value." + value))
	default:
		return value
	}
}

func languageParam() command.Param {
	param := command.LanguageParam("setting_language", room.Auto)
	param.Unnamed = func(word string) bool { return word != room.Auto }
	return param
}

func languageButtons(c *command.Call) []chat.Button {
	button := func(value, label string) chat.Button { return ownButton(c, "language="+value, label) }
	buttons := list.Map(text.Languages(), func(l chat.Language) chat.Button { return button(string(l), text.LanguageName(l)) })
	return append(buttons, button(room.Auto, c.Label("button.language_auto")))
}

func preview() (b render.Board) {
	colour := game.Black
	for name := range strings.FieldsSeq("h8 i9 i7 g9 h9 h7 j8 g8 k9") {
		point, _ := game.ParsePoint(name)
		b.Stones[point], b.Moves, colour = colour, append(b.Moves, game.Move{Colour: colour, Point: point}), colour.Other()
	}
	return b
}
