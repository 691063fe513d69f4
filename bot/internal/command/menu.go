package command

import (
	"cmp"
	"strings"

	"xobot/bot/chat"
	"xobot/bot/internal/text"
)

// Menu describes the commands for a platform to register.
func (t Registry) Menu() []chat.Command { return t.Typable().menu("") }

func (t Registry) menu(parent string) []chat.Command {
	var menu []chat.Command
	for _, c := range t.Under(parent) {
		entry := chat.Command{
			Name: strings.TrimPrefix(c.Name, parent+" "), Subcommands: t.menu(c.Name), Moderators: c.Moderators,
		}
		entry.Description, entry.Translations = inAllLanguages(c.Description())
		for _, p := range c.Params {
			entry.Options = append(entry.Options, p.option())
		}
		menu = append(menu, entry)
	}
	return menu
}

func (p *Param) option() chat.Option {
	option := chat.Option{Name: p.Name, Suggested: p.Suggest != nil}
	option.Description, option.Translations = inAllLanguages(p.Description())
	switch {
	case p.Person:
		option.Kind = chat.UserOption
	case p.File:
		option.Kind = chat.FileOption
	case p.Role:
		option.Kind = chat.RoleOption
	case p.Read == nil:
		for _, choice := range p.Choices {
			option.Choices = append(option.Choices, chat.Choice{Label: cmp.Or(p.Labels[choice], choice), Value: choice})
		}
	}
	return option
}

func inAllLanguages(id text.ID) (string, chat.Translations) {
	translations := chat.Translations{}
	for _, language := range text.Languages() {
		if language != text.Default {
			translations[language] = text.In(language).Label(id)
		}
	}
	return text.In(text.Default).Label(id), translations
}
