package command

import (
	"cmp"
	"slices"
	"strings"

	"xobot/bot/chat"
	"xobot/bot/internal/list"
	"xobot/bot/internal/text"
)

// This file words the refusals of what cannot be read. Each is one line, and its buttons have the rest.

func refuseTooLong(printer *text.Printer) *Refusal {
	return Refuse(printer, "too_long", text.Int("words", mostWords), text.Int("characters", mostCharacters))
}

// RefuseValue refuses a value that its parameter let through, in the words that it would have used.
func (c *Call) RefuseValue(name, value string) *Refusal {
	refusal := (&binder{printer: c.Printer}).invalid(c.Command.Param(name), word{typed: value})
	return refusal.Offering(usageButton(c.Printer, c.Command))
}

func (b *binder) invalid(param *Param, value word) *Refusal {
	switch {
	case b.mends != nil:
		return b.mendValue(param, value)
	case b.quiet:
		return &Refusal{}
	}
	id := text.ID("refusal.invalid_option")
	if value.typed == "" {
		id = "usage.no_value"
	}
	id = cmp.Or(param.Hints[value.folded], id)
	return RefuseWith(cmp.Or(param.Invalid, "invalid_option"), b.printer.Text(id,
		text.Name("value", value.typed), text.Word("option", param.Name), text.Part("takes", param.Takes(b.printer))))
}

func (b *binder) unknown(stray word) *Refusal {
	switch {
	case b.mends != nil:
		return b.mendWord(stray)
	case b.quiet:
		return &Refusal{}
	}
	if param := b.command.first(func(p Param) bool { return p.Invalid != "" }); param != nil {
		return b.invalid(param, stray)
	}
	meant, _ := b.meantBy(stray)
	words := doesNotTake(b.printer, b.command, stray, meant)
	if meant == "" && b.mayBeHandle(stray) {
		words = b.printer.Sentences(words, b.printer.Text("usage.at_sign"))
	}
	return RefuseWith("unknown_word", words)
}

func (b *binder) conflict(earlier, later argument) *Refusal {
	if b.mends != nil {
		return b.mends.leaveOut()
	}
	return Refuse(b.printer, "conflicting_options", text.Name("first", earlier.value), text.Name("second", later.value))
}

// doesNotTake says that a word is none of a command's, and which was meant, unless that is "".
func doesNotTake(printer *text.Printer, command *Command, stray word, meant string) chat.Text {
	args := []text.Arg{text.Name("word", stray.typed), text.Part("command", Name(command.Name)), text.Word("meant", meant)}
	if meant == "" {
		return printer.Text("refusal.unknown_word", args...)
	}
	return printer.Text("usage.nearest", args...)
}

// unknownSubcommand refuses the words after a command that has subcommands, the first of which names none.
func (r reader) unknownSubcommand(parent *Command, words []word) *Refusal {
	if r.quiet {
		return &Refusal{}
	}
	line := parent.Name
	meant, ok := Nearest(words[0].folded, list.Map(r.commands.Under(parent.Name), (*Command).lastName))
	if ok {
		line = r.correctedWords(r.commands.Find(parent.Name+" "+meant), words[1:])
	}
	return r.offerInstead(RefuseWith("unknown_command", doesNotTake(r.printer, parent, words[0], meant)), parent, line)
}

// unknown refuses some words, the first of which names no command.
func (r reader) unknown(words []word) *Refusal {
	typed := text.Name("word", words[0].typed)
	meant, rest := r.commandMeantBy(words)
	if meant == nil {
		return Refuse(r.printer, "unknown_command", typed).Offering(Press{Line: "help"}.Button(r.printer.Label("button.help")))
	}
	refusal := RefuseWith("unknown_command", r.printer.Text("usage.nearest_command", typed, text.Part("meant", meant.shownName())))
	return r.offerInstead(refusal, meant, r.correctedWords(meant, rest))
}

// commandMeantBy gives the command that a message's first word may stand for, or nil, and the words that are then its own.
// The word may be a subcommand ("/standings"), a slip ("/plya") or an option's value ("/renju").
func (r reader) commandMeantBy(words []word) (*Command, []word) {
	name := words[0].folded
	if sub := list.Find(r.commands, func(c *Command) bool { return c.lastName() == name }); sub != nil {
		return sub, words[1:]
	}
	if meant, ok := Nearest(name, r.commands.names()); ok {
		return r.commands.Find(meant), words[1:]
	}
	return list.Find(r.commands, func(c *Command) bool {
		return !c.Moderators && c.first(func(p Param) bool { return slices.Contains(p.Choices, name) && p.takesAlone(name) }) != nil
	}), words
}

func (c *Command) lastName() string { return c.Name[strings.LastIndexByte(c.Name, ' ')+1:] }

// offerInstead gives a refusal a button that runs a line, unless that is "", and one that explains the command.
func (r reader) offerInstead(refusal *Refusal, command *Command, line string) *Refusal {
	if line != "" {
		refusal.Buttons = append(refusal.Buttons, []chat.Button{Styled(chat.Primary, Press{Line: line}.Button("/"+line))})
	}
	refusal.Buttons = append(refusal.Buttons, []chat.Button{usageButton(r.printer, command)})
	return refusal
}

func usageButton(printer *text.Printer, command *Command) chat.Button {
	return Press{Line: "help command=" + command.Name}.Button(printer.Label("button.usage"))
}
