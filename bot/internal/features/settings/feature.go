// Package settings is each person's own choices: /settings, /block and /unblock. A room's are /mod set, in package moderation.
package settings

import (
	"cmp"
	"slices"
	"strings"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/list"
	"xobot/bot/internal/room"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/diagram"
	"xobot/game"
	"xobot/render"
)

// Feature gives the feature.
func Feature() feature.Feature {
	someone := []command.Param{{Name: "person", Kind: command.Person}}
	return feature.Feature{Commands: command.Registry{
		{Name: "settings", Section: command.Oneself, OnPage: true, Run: settings, EvenBanned: true, Params: preferenceParams()},
		{Name: "block", Section: command.Oneself, Run: setBlock(true, "block.done"), Params: someone},
		{Name: "unblock", Section: command.Oneself, Run: setBlock(false, "block.lifted"), Params: someone},
	}}
}

// preference is a row of /settings. Its button steps through values.
type preference struct {
	name   room.Preference
	values []string
	// changesLook is set if boards have to be shown again.
	changesLook bool
}

var onOff = []string{room.On, room.Off}

var preferences = []preference{
	{room.Theme, []string{"light", "dark"}, true},
	{room.Design, []string{"board", "paper"}, true},
	{room.Desk, []string{room.Auto, "green", "steelblue", "brown", "gray"}, true},
	{room.Coordinates, onOff, true},
	{room.Numbers, onOff, true},
	{room.TextBoard, onOff, true},
	{room.Confirm, onOff, false},
	{room.Sound, onOff, false},
	{room.Invites, onOff, false},
	{room.Messages, onOff, false},
	{room.Language, languageParam().Choices, false},
}

func preferenceParams() (params []command.Param) {
	for _, p := range preferences {
		param := command.Param{Name: string(p.name), Key: "setting_" + string(p.name), Choices: p.values}
		switch {
		case p.name == room.Desk:
			param.Choices, param.Read, param.Unnamed = nil, readDesk, func(word string) bool { return word != room.Auto }
		case p.name == room.Language:
			param = languageParam()
		case slices.Equal(p.values, onOff):
			param = command.Switch(param.Name, param.Key)
			if p.name == room.Coordinates {
				param.Spellings["highlighted"], param.Spellings["plain"] = room.On, room.Off
			}
		}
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
	restyle := false
	for _, p := range preferences {
		if value := c.Arg(string(p.name)); value != "" && value != anyLanguage {
			room.SetPreference(c.Tx, c.Person, p.name, value)
			restyle = restyle || p.changesLook
		}
	}
	feature.PagesOutdated.Fire(c.Env, c.Person)
	if restyle {
		feature.LookChanged.Fire(c.Env, c)
	}
	if language := c.Arg(string(room.Language)); language != "" && language != anyLanguage {
		c.Scope = c.For(c.Person, c.Room)
		feature.LanguageChanged.Fire(c.Env, c)
	}
	now := room.LoadPreferences(c.Tx, c.Person)
	var values []chat.Text
	var buttons []chat.Button
	for _, p := range preferences {
		value := now.Value(p.name)
		shown := c.Text("settings.value", text.Part("name", c.Text(text.ID("setting."+p.name))),
			text.Word("value", valueName(c.Printer, p, value)))
		values = append(values, shown)
		line := "settings " + string(p.name) + "=" + command.After(value, p.values...)
		label := shown.String()
		if p.name == room.Language {
			// The globe is for someone who cannot read the label.
			line, label = "settings language", "🌐 "+label
		}
		buttons = append(buttons, command.Press{Line: line, Owner: c.Person}.Button(label))
	}
	help := c.Text("settings.help")
	if c.Arg(string(room.Language)) == anyLanguage {
		help, buttons = c.Text("settings.languages"), languageButtons(c)
	}
	mode := command.Private
	if c.Origin == command.Pressed && c.Owner != 0 {
		mode = command.Replacing
	}
	body := text.Paragraphs(c.Text("settings.heading", text.Name("name", c.Name)), text.Join(" · ", values...), help)
	c.Reply = diagram.Reply(c.Printer, mode, body, preview(), command.Rows(buttons, 3)...)
	return nil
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

// anyLanguage is the value of "/settings language", which asks for the list.
const anyLanguage = "?"

func languageParam() command.Param {
	param := command.LanguageParam("setting_language", room.Auto)
	param.Alone, param.Unnamed = anyLanguage, func(word string) bool { return word != room.Auto }
	return param
}

func languageButtons(c *command.Call) []chat.Button {
	button := func(value, label string) chat.Button {
		return command.Press{Line: "settings language=" + value, Owner: c.Person}.Button(label)
	}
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

func setBlock(on bool, done text.ID) command.Handler {
	return func(c *command.Call) error {
		person, err := c.Someone("person")
		if err != nil {
			return err
		}
		room.Block(c.Tx, c.Person, person, on)
		if on {
			feature.Blocked.Fire(c.Env, feature.Block{Call: c, Person: person})
		}
		return c.Answer(command.Private, c.Text(done, c.NameArg("name", c.Room, person)))
	}
}
