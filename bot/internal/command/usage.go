package command

import (
	"strings"

	"xobot/bot/chat"
	"xobot/bot/internal/text"
)

// Name gives a command's name as tappable text.
func Name(name string) chat.Text { return chat.Text{{Kind: chat.CommandName, Value: "/" + name}} }

// Named gives the command that someone typed the name of, or nil.
func (t Registry) Named(typed string) *Command {
	return t.Find(strings.TrimPrefix(strings.ToLower(typed), "/"))
}

// Usage says what the command does and takes.
func (c *Command) Usage(printer *text.Printer) chat.Text {
	lines := []chat.Text{printer.Text("usage.command", text.Part("command", Name(c.Name)), text.Part("does", printer.Text(c.Description())))}
	for _, param := range c.Params {
		lines = append(lines, printer.Text("usage.line", text.Word("option", param.Name), text.Part("takes", param.Takes(printer))))
	}
	return text.Lines(lines...)
}

// Takes says what values the parameter takes.
func (p *Param) Takes(printer *text.Printer) chat.Text {
	if len(p.Choices) > 0 && p.Read == nil {
		return printer.ListWords(p.Choices...)
	}
	return printer.Text(p.Description())
}

// ListSubcommands says what each of a command's subcommands does.
func (t Registry) ListSubcommands(printer *text.Printer, parent string) chat.Text {
	var lines []chat.Text
	for _, c := range t.Typable().Under(parent) {
		lines = append(lines, printer.Text("usage.command", text.Part("command", text.Code("/"+c.Name)), text.Part("does", printer.Text(c.Description()))))
	}
	return text.Lines(lines...)
}
