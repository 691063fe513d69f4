package command

import (
	"cmp"
	"strings"

	"xobot/bot/chat"
	"xobot/bot/internal/list"
	"xobot/bot/internal/text"
)

// Name gives a command's name as tappable text.
func Name(name string) chat.Text { return chat.Text{{Kind: chat.CommandName, Value: "/" + name}} }

// Named gives the command that someone typed the name of, or nil.
func (all Registry) Named(typed string) *Command {
	name := strings.TrimPrefix(strings.ToLower(typed), "/")
	return cmp.Or(all.Find(name), all.namedByParam(name))
}

// shownName gives a subcommand as something to copy, since a tap would send only its first word.
func (c *Command) shownName() chat.Text {
	if strings.Contains(c.Name, " ") {
		return text.Code("/" + c.Name)
	}
	return Name(c.Name)
}

// Summary says in one line what the command does.
func (c *Command) Summary(printer *text.Printer) chat.Text {
	return printer.Text("usage.command", text.Part("command", c.shownName()), text.Part("does", printer.Text(c.Description())))
}

// Usage says what the command does and takes.
func (c *Command) Usage(printer *text.Printer) chat.Text {
	lines := []chat.Text{c.Summary(printer)}
	for _, param := range c.ListedParams() {
		lines = append(lines, printer.Text("usage.line", text.Word("option", param.Name), text.Part("takes", param.Takes(printer))))
	}
	return text.Lines(lines...)
}

// listsChoices reports whether the Choices are all the values, and few enough to show.
func (p *Param) listsChoices() bool { return len(p.Choices) > 0 && p.Read == nil && p.Suggest == nil }

// Takes says what values the parameter takes.
func (p *Param) Takes(printer *text.Printer) chat.Text {
	if p.listsChoices() {
		return printer.ListWords(p.Choices...)
	}
	return printer.Text(p.Description())
}

// ListSubcommands says what each of a command's subcommands does.
func (all Registry) ListSubcommands(printer *text.Printer, parent string) chat.Text {
	return text.Lines(list.Map(all.Typable().Under(parent), func(c *Command) chat.Text { return c.Summary(printer) })...)
}

// Menu describes the commands for a platform to register.
func (all Registry) Menu() []chat.Command { return all.Typable().menu("") }

func (all Registry) menu(parent string) (menu []chat.Command) {
	for _, c := range list.Filter(all.Under(parent), func(c *Command) bool { return !c.Implied }) {
		entry := chat.Command{
			Name: strings.TrimPrefix(c.Name, parent+" "), Subcommands: all.menu(c.Name), Moderators: c.Moderators,
			Everyday: c.Everyday, Anywhere: !c.Moderators && c.Section != Tournaments,
		}
		entry.Description, entry.Translations = inAllLanguages(c.Description())
		for _, p := range c.ListedParams() {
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
	case p.Kind == Person:
		option.Kind = chat.UserOption
	case p.Kind == File:
		option.Kind = chat.FileOption
	case p.Kind == Role:
		option.Kind = chat.RoleOption
	case p.listsChoices():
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
