package command

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"xobot/bot/chat"
	"xobot/bot/internal/text"
)

// mends is what a binder has had to change in a command, to have one that can be offered in its place.
type mends struct {
	count int
	// leftOut is set if something that was typed has nothing in its place.
	leftOut bool
	// completed is the parameter whose value is a guess, and gives way to one that is typed in full.
	completed *Param
}

// mostMends bounds the work. What is read of a command with more mistakes is not worth keeping.
const mostMends = 3

// add counts a change, and refuses one too many.
func (m *mends) add() *Refusal {
	if m.count++; m.count > mostMends {
		return &Refusal{}
	}
	return nil
}

func (m *mends) leaveOut() *Refusal {
	m.leftOut = true
	return m.add()
}

// correctedWords is corrected for a command that was typed. It keeps none of the words if they are many, or if the gate would
// not have them read.
func (r reader) correctedWords(command *Command, words []word) string {
	return corrected(command, func(b *binder) *Refusal {
		if len(words) > mostOverheardWords || command.first(Param.isVerbatim) != nil || r.gate(command) != "" {
			return &Refusal{}
		}
		return b.bind(words)
	})
}

// corrected gives the line for a button that keeps what bind can read of a command, and mends or leaves out the rest.
// It gives "" if there is none that is safe to offer.
func corrected(command *Command, bind func(*binder) *Refusal) string {
	if command.Section == Oneself && !command.OnPage {
		// Anyone may press the button, so it must neither hold a code nor confirm what cannot be undone.
		return command.Name
	}
	b := binder{
		printer: text.In(text.Default), command: command, args: map[string]argument{}, quiet: true, lenient: true, mends: &mends{},
	}
	if bind(&b) != nil {
		clear(b.args)
		b.mends.leftOut = true
	}
	if command.Moderators && b.mends.leftOut {
		// A ban without its length is another ruling than the one that was meant.
		return ""
	}
	return b.line()
}

func (b *binder) mendValue(param *Param, value word) *Refusal {
	meant, ok := Nearest(value.folded, param.Choices)
	if !ok {
		meant = param.completion(value)
	}
	if !ok && len(param.Choices) > 0 {
		meant = param.Choices[0]
	}
	if meant = cmp.Or(meant, param.Example); meant == "" || !ok && b.command.Moderators {
		return b.mends.leaveOut()
	}
	return cmp.Or(b.mends.add(), b.set(param, argument{value: meant}))
}

func (b *binder) mendWord(stray word) *Refusal {
	meant, ok := b.meantBy(stray)
	if !ok {
		return b.mends.leaveOut()
	}
	if refusal := b.mends.add(); refusal != nil {
		return refusal
	}
	words, _ := splitString(meant)
	refusal := b.bind(words)
	if param := b.command.first(func(p Param) bool { return p.completion(stray) == meant }); param != nil {
		b.mends.completed = param
	}
	return refusal
}

func (p Param) completion(w word) string {
	if p.Complete == nil {
		return ""
	}
	return p.Complete(w.folded)
}

var handleShape = regexp.MustCompile(`^[a-z][a-z0-9_.]{1,31}$`)

// meantBy gives what a word that the command does not take is likely a slip for: an option's name, a value, or an @handle.
func (b *binder) meantBy(stray word) (string, bool) {
	var names, choices []string
	for _, param := range b.command.Params {
		names, choices = append(names, param.Name), append(choices, param.Choices...)
	}
	if name, value, isOption := strings.Cut(stray.folded, "="); isOption {
		if meant, ok := Nearest(name, names); ok && len(value) <= text.NameLength && value == text.Tidy(value, text.NameLength) {
			return meant + "=" + value, true
		}
		return "", false
	}
	if meant, ok := Nearest(stray.folded, choices); ok {
		param := b.command.first(func(p Param) bool { return slices.Contains(p.Choices, meant) })
		return b.spelling(param, argument{value: meant}), true
	}
	completes := func(p Param) bool { return b.args[p.Name].value == "" && p.completion(stray) != "" }
	if param := b.command.first(completes); param != nil {
		return param.completion(stray), true
	}
	// Among the many options of a challenge, only a word such as "with" shows that a name follows.
	if b.mayBeHandle(stray) && (b.command.Section != Starting || slices.Contains(opponentWords, b.previous)) {
		return "@" + stray.folded, true
	}
	return "", false
}

// mayBeHandle reports whether a word could name the person whom the command still lacks, had it an "@".
func (b *binder) mayBeHandle(w word) bool {
	person := b.command.first(Param.isPerson)
	return person != nil && b.args[person.Name].value == "" && handleShape.MatchString(w.folded)
}

// line gives the command line that reads as the arguments so far, or "" if a button cannot carry one.
func (b *binder) line() string {
	args, parts := maps.Clone(b.args), []string{b.command.Name}
	for i := range b.command.Params {
		param := &b.command.Params[i]
		arg, given := args[param.Name]
		switch {
		case !given:
			continue
		case len(arg.value) > MostButtonData && arg.user == chat.User{}:
			return ""
		case arg.user.Self:
			arg = argument{value: botName}
		case arg.user != chat.User{} && arg.user.Handle == "":
			return ""
		case arg.user != chat.User{}:
			arg = argument{value: "@" + arg.user.Handle}
		}
		args[param.Name], parts = arg, append(parts, b.spelling(param, arg))
	}
	line := strings.Join(parts, " ")
	if line != text.Tidy(line, MostButtonData) || len(line) > MostButtonData || strings.Contains(line, "|") ||
		!b.readsAs(strings.Join(parts[1:], " "), args) {
		return ""
	}
	return line
}

// spelling gives the shortest way to type an argument.
func (b *binder) spelling(param *Param, arg argument) string {
	switch {
	case arg.value == param.Alone:
		return param.Name
	case b.readsAs(arg.value, map[string]argument{param.Name: arg}):
		return arg.value
	default:
		return param.Name + "=" + arg.value
	}
}

// readsAs reports whether a button with some words after the command's name would give just these arguments.
func (b *binder) readsAs(typed string, args map[string]argument) bool {
	again := binder{command: b.command, printer: b.printer, args: map[string]argument{}, quiet: true}
	words, tooLong := splitString(typed)
	return !tooLong && again.bind(words) == nil && maps.Equal(again.args, args)
}
