package bot

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/list"
	"xobot/bot/internal/text"
)

var typableCommands = sync.OnceValue(func() command.Registry { return allCommands().Typable() })

// readTyped reads a message in a private chat, where all of it is meant for the bot.
func readTyped(said string) (*command.Request, error) {
	request, refusal := typableCommands().Read(text.In(text.Default), chat.Event{Text: text.Plain(said)}, command.OpenGate)
	if refusal != nil {
		return nil, fmt.Errorf("%q is refused: %s", said, refusal.Text)
	}
	return request, nil
}

// readsAsOptions reports whether a command has a use for some words, other than as a free text.
func readsAsOptions(name, words string) bool {
	request, err := readTyped("/" + name + " " + words)
	if err != nil {
		return false
	}
	given := list.Filter(request.Command.Params, func(p command.Param) bool { return request.Arg(p.Name) != "" })
	return len(given) > 0 && !slices.ContainsFunc(given, func(p command.Param) bool {
		return p.Kind == command.FreeText || p.Kind == command.Verbatim || p.Kind == command.Pasted
	})
}

// checkExample holds something that is shown for typing: a whole command, or words that some command takes.
func checkExample(example string) error {
	if strings.HasPrefix(example, "/") || strings.HasPrefix(example, "xobot ") {
		_, err := readTyped(example)
		return err
	}
	if slices.ContainsFunc(typableCommands(), func(c *command.Command) bool {
		return c.Param(strings.TrimSuffix(example, "=")) != nil || readsAsOptions(c.Name, example)
	}) {
		return nil
	}
	return fmt.Errorf("no command takes %q", example)
}

// checkShownCommands holds the commands in a message, as their placeholders were really filled.
func checkShownCommands(m chat.Message) error {
	for _, span := range m.Text {
		if span.Kind == chat.CommandName || span.Kind == chat.Code && strings.HasPrefix(span.Value, "/") {
			if err := checkExample(span.Value); err != nil {
				return err
			}
		}
	}
	return nil
}

var (
	// shownPattern finds an example, or else a command in prose with the rest of its clause.
	shownPattern = regexp.MustCompile("`([^`\n]+)`|\\B/([a-z]+)((?: [a-z0-9@#+=]+)*)")
	samples      = strings.NewReplacer("{table}", "#12", "{point}", "h8", "{number}", "T3")
)

// checkEntry holds all that a catalogue's entry shows for typing. An example is read as far as its placeholders have samples.
func checkEntry(entry string, language chat.Language) error {
	for _, match := range shownPattern.FindAllStringSubmatch(samples.Replace(entry), -1) {
		example, name, after := match[1], match[2], strings.Fields(match[3])
		if at := strings.IndexByte(example, '{'); at >= 0 {
			example = example[:max(0, strings.LastIndexByte(example[:at], ' '))]
		}
		switch {
		case name != "" && len(after) > 0 && runsOn(name, after[0], language):
			example = match[0]
		case name != "":
			example = "/" + name
		case example == "":
			continue
		}
		if err := checkExample(example); err != nil {
			return err
		}
	}
	return nil
}

// runsOn reports whether a reader would take the word after a command for a part of it: as its object, or as an option.
func runsOn(name, next string, language chat.Language) bool {
	objects := strings.Fields("me you it them him her us others someone anyone")
	return language == text.Default && slices.Contains(objects, next) || readsAsOptions(name, next) ||
		typableCommands().Find(name+" "+next) != nil
}

func TestWhateverTheBotSaysToTypeWorks(t *testing.T) {
	t.Parallel()
	for _, language := range text.Languages() {
		entries, err := readCatalogue(language)
		if err != nil || len(entries) == 0 {
			t.Fatalf("no entries in %s: %v", language, err)
		}
		for id, entry := range entries {
			if err := checkEntry(entry, language); err != nil {
				t.Errorf("%s: %q: %v", language, id, err)
			}
		}
	}
}

func TestWordsThatWouldNotWorkAreCaught(t *testing.T) {
	for _, entry := range []string{
		"When you are ready, /play me in earnest.", "/play xobot starts a game.", "You can /resign them.", "Try /xyzzy.",
		"Say `/play {table}`.", "Say `xobot power lots`.", "Add `speed=fast`.", "Say `/concede {name}`.", "See /tournament list above.",
	} {
		if checkEntry(entry, text.Default) == nil {
			t.Errorf("%q passes", entry)
		}
	}
}

// valuePattern finds what can only be an example of a value in an option's description: h8, #12, 5+3, 7d or Europe/Prague.
var valuePattern = regexp.MustCompile(`#\d+|\b(?:\d+[+:]\d+|\d+[a-z]\b|[a-oT]\d+\b|[A-Z][a-z]+/[A-Z][a-z]+|UTC\+\d)`)

func TestTheExamplesOfEachOptionWork(t *testing.T) {
	t.Parallel()
	tried := 0
	for _, c := range typableCommands() {
		for _, param := range c.Params {
			if param.Read == nil {
				continue
			}
			for _, language := range text.Languages() {
				for _, value := range valuePattern.FindAllString(text.In(language).Label(param.Description()), -1) {
					if _, err := readTyped("/" + c.Name + " " + param.Name + "=" + value); err != nil {
						t.Errorf("%s: %v", language, err)
					}
					tried++
				}
			}
		}
	}
	if tried < 300 {
		t.Errorf("only %d examples were found, so the check has gone stale", tried)
	}
}
