package bot

import (
	"errors"
	"flag"
	"strings"
	"testing"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/job"
	"xobot/bot/internal/room"
	"xobot/bot/internal/text"
)

// limitTime fails an input that takes too long, but only while fuzzing: the seeds are no timed test.
func limitTime(t *testing.T, most time.Duration, work func()) {
	t.Helper()
	began := time.Now()
	work()
	if took := time.Since(began); took > most && flag.Lookup("test.fuzz").Value.String() != "" {
		t.Errorf("one input took %v", took)
	}
}

func FuzzReadCommand(f *testing.F) {
	commands := newClub(f, nil).bot.services.Commands
	for _, named := range commands.Typable() {
		f.Add("/"+named.Name+" ", "", uint8(1), false)
	}
	for _, rest := range worstTexts() {
		f.Add("/tournament create ", rest[:min(len(rest), 40)], uint8(255), true)
	}
	f.Add("xobot power=1 000 ms, h 8 # 1", "/show record:İ #1", uint8(1), true)
	f.Fuzz(func(t *testing.T, start, piece string, repeats uint8, private bool) {
		said := start + strings.Repeat(piece, int(repeats))
		event := chat.Event{Text: chat.Text{{Value: said}}, Chat: chat.Chat{Community: "guild"}}
		if private {
			event.Chat.Kind = chat.PrivateChat
		}
		name, option, _ := strings.Cut(strings.TrimPrefix(start, "/"), "=")
		slash := chat.Event{Command: &chat.Invocation{Name: name, Arguments: []chat.Argument{{Name: option, Value: said}}}}
		for _, event := range []chat.Event{event, slash} {
			limitTime(t, 250*time.Millisecond, func() {
				read, refusal := commands.Read(text.In(text.Default), event, command.OpenGate)
				switch {
				case read != nil && refusal != nil:
					t.Error("it is both read and refused")
				case read != nil && read.Command.Section == command.ButtonOnly:
					t.Errorf("it runs %s, which is only for buttons", read.Command.Name)
				case refusal != nil:
					if err := checkMessage(refusal.Message); err != nil {
						t.Error(err)
					}
				}
			})
		}
	})
}

// FuzzButtonData presses each button in a club with a game, a record, a puzzle and a tournament, and then undoes the press.
func FuzzButtonData(f *testing.F) {
	r := &reading{club: newClub(f, nil)}
	r.steps("ann: /play <@bob> first", "bob: /join", "ann, bob: h8 | a1", "bob: /resign", "ann: /rematch", "bob: /rematch",
		"ann: /show h8i9j10", "ann: /settings", "cat: /puzzle", "boss: /tournament create Cup", "ann: /top | /profile | /history")
	for _, p := range r.stages["guild"].since(0) {
		for _, button := range controlsOf(p.Message) {
			f.Add(button.Data, false)
		}
	}
	f.Add("mod confirm|-1|9223372036854775807", true)
	for _, named := range r.bot.services.Commands {
		f.Add(named.Name+" 0", true)
		for _, param := range named.Params {
			f.Add(named.Name+" #1 "+param.Name+"=-1", true)
		}
	}
	// A fuzz target may not call the methods of f, so the club reports to the test of the input.
	f.Cleanup(func() { r.t = f })
	f.Fuzz(func(t *testing.T, data string, admin bool) {
		r.t = t
		_, in := r.place("", "")
		limitTime(t, time.Second, func() {
			r.must(r.bot.look(t.Context(), func(s command.Scope) {
				read, refusal := s.Bot.Commands.Read(s.Printer, chat.Event{Press: data, Chat: in}, command.OpenGate)
				if read == nil {
					if refusal == nil && data != "" {
						t.Error("the press gets no answer")
					}
					return
				}
				call := &command.Call{
					Scope: s, Speaker: room.Identify(s.Tx, s.Now, "guild", in, userNamed("ann")), Request: *read,
					Answering: chat.FullAnswer, Admin: admin,
				}
				err := call.Run(func(c *command.Call) error {
					if err := c.Authorise(); err != nil {
						return err
					}
					return read.Command.Run(c)
				})
				if _, deferred := errors.AsType[*job.Deferred](err); err != nil && !deferred {
					t.Error(err)
				}
			}))
		})
	})
}
