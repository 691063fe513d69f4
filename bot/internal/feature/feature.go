// Package feature is the one shape that every feature has, and the hooks by which features hear of each other
// without importing each other. The list of features is in bot/features.go.
package feature

import (
	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/env"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/schedule"
)

// Feature is all that a feature adds to the bot. Any part may be left out.
type Feature struct {
	// Commands are listed by /help and the platforms' menus in this order.
	Commands command.Registry
	// Intercepts get the calls of other features' commands first, by the command's name.
	Intercepts map[string]Intercept
	Deadlines  []Deadline
	Views      []View
	// Tables are the SQL tables that the feature answers for when people or rooms are merged or forgotten.
	Tables    []string
	Listeners []Listener
	// Explain puts a refusal by the feature's model into words. It gives nil for any other error.
	Explain func(*command.Call, error) *command.Refusal
}

// Intercept handles a call itself, or passes it on to the command's own handler.
type Intercept func(c *command.Call, next command.Handler) error

// Deadline is the handler of one kind of deadline.
type Deadline struct {
	kind   string
	handle func(command.Scope, int64) error
}

// When gives the handler of a kind of deadline. The deadline is cleared first. If the handler fails, what it wrote is
// undone, and it is tried again in a minute.
func When[S ~int64](kind schedule.Kind[S], handle func(command.Scope, S) error) Deadline {
	return Deadline{string(kind), func(s command.Scope, subject int64) error { return handle(s, S(subject)) }}
}

// View says how one kind of view is shown.
type View struct {
	// Kind is the outbox.ViewKind.
	Kind string
	// Compose gives the content as it is now, when its turn comes to be delivered. It writes nothing.
	Compose func(s command.Scope, v outbox.View, notify outbox.Pings) outbox.Draft
	// Shown, if set, hears that a Draft was delivered or given up on.
	Shown func(command.Scope, outbox.View, outbox.Receipt)
	// Threaded hears of the thread that a Draft asked for, which is "" if none could be opened.
	Threaded func(s command.Scope, v outbox.View, thread chat.ID)
}

// Listener reacts to one hook, inside the transaction that fired it.
type Listener struct {
	hook   string
	handle func(command.Scope, any)
}

// After gives a hook's listener. Its scope speaks the default language.
func After[T any](hook env.Hook[T], handle func(command.Scope, T)) Listener {
	return Listener{string(hook), func(s command.Scope, what any) { handle(s, what.(T)) }}
}

// On is After for a listener that can fail or refuse, which undoes whatever fired the hook.
func On[T any](hook env.Hook[T], handle func(command.Scope, T) error) Listener {
	return After(hook, func(s command.Scope, what T) { s.Tx.Fail(handle(s, what)) })
}

// RoomSetting is a feature's own part of /mod set. The list of features hands it to package moderation.
type RoomSetting struct {
	Param command.Param
	// Apply is called for every /mod set, after the room's own settings are stored.
	Apply func(*command.Call)
	// Describe gives the setting's line in the answer.
	Describe func(command.Scope, room.ID) chat.Text
}
