// Package feature is the one shape that every feature has, and the hooks by which features hear of each other
// without importing each other. The list of features is in bot/features.go.
package feature

import (
	"errors"
	"fmt"
	"slices"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/env"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/schedule"
	"xobot/bot/internal/screen"
	"xobot/bot/live"
)

// Feature is all that a feature adds to the bot. Any part may be left out.
type Feature struct {
	// Commands are listed by /help and the platforms' menus in this order.
	Commands command.Registry
	// Intercepts get the calls of other features' commands first, by the command's name.
	Intercepts map[string]Intercept
	// Readings let other features' commands take values that an Intercept then handles.
	Readings  []Reading
	Deadlines []Deadline
	Views     []View
	// Screens are the live board's.
	Screens map[live.Screen]screen.Composer
	// Tables are the SQL tables that the feature answers for when people or rooms are merged or forgotten.
	Tables    []string
	Listeners []Listener
	// Explain puts a refusal by the feature's model into words. It gives nil for any other error.
	Explain func(*command.Call, error) *command.Refusal
}

// Intercept handles a call itself, or passes it on to the command's own handler.
type Intercept func(c *command.Call, next command.Handler) error

// Reading adds values to a parameter of another feature's command, as a tournament's number to the table of /join. It is tried
// after the parameter's own Read, and the platforms' menus stay as they are.
type Reading struct {
	Command, Param string
	Read           func(word string) (string, bool)
}

// Deadline is the handler of one kind of deadline.
type Deadline struct {
	kind   string
	handle func(command.Scope, int64) error
	isStep bool
}

// When gives the handler of a kind of deadline. The deadline is cleared first. If the handler fails, what it wrote is
// undone, and it is tried again in a minute, and then ever later.
func When[S ~int64](kind schedule.Kind[S], handle func(command.Scope, S) error) Deadline {
	return Deadline{kind: string(kind), handle: func(s command.Scope, subject int64) error { return handle(s, S(subject)) }}
}

// InSteps is When for the next step of long work, which waits only to leave the writer to others. On simulated time it does not.
func InSteps[S ~int64](kind schedule.Kind[S], handle func(command.Scope, S) error) Deadline {
	d := When(kind, handle)
	d.isStep = true
	return d
}

// View says how one kind of view is shown.
type View struct {
	// Kind is the outbox.ViewKind.
	Kind string
	// Compose gives the content as it is now, when its turn comes to be delivered. It writes nothing.
	Compose func(s command.Scope, v outbox.View, notify outbox.Pings) outbox.Draft
	// Shown, if set, hears that a Draft was delivered or given up on, or that a message beside the view was refused.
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

// Set is a list of features, put together. It implements loop.Features.
type Set struct {
	bot       *command.Bot
	deadlines map[string]Deadline
	views     map[string]View
	listeners map[string][]Listener
	// Screens has those of all the features.
	Screens map[live.Screen]screen.Composer
}

// NewSet gives a bot the commands of some features. It fails if a command, deadline, view, screen or table is declared
// twice, or if an intercept has no command, or a reading no parameter.
func NewSet(bot *command.Bot, features []Feature) (*Set, error) {
	set := &Set{
		bot: bot, deadlines: map[string]Deadline{}, views: map[string]View{}, listeners: map[string][]Listener{},
		Screens: map[live.Screen]screen.Composer{},
	}
	var errs []error
	declared := map[[2]string]bool{}
	declare := func(what string, names ...string) {
		for _, name := range names {
			if declared[[2]string{what, name}] {
				errs = append(errs, fmt.Errorf("the %s %q is declared twice", what, name))
			}
			declared[[2]string{what, name}] = true
		}
	}
	for _, f := range features {
		declare("SQL table", f.Tables...)
		for _, c := range f.Commands {
			declare("command", append([]string{c.Name}, c.Aliases...)...)
			bot.Commands = append(bot.Commands, c)
		}
		for _, d := range f.Deadlines {
			declare("deadline", d.kind)
			set.deadlines[d.kind] = d
		}
		for _, v := range f.Views {
			declare("view", v.Kind)
			set.views[v.Kind] = v
		}
		for name, compose := range f.Screens {
			declare("screen", string(name))
			set.Screens[name] = compose
		}
		for _, l := range f.Listeners {
			set.listeners[l.hook] = append(set.listeners[l.hook], l)
		}
	}
	for _, f := range features {
		for name, intercept := range f.Intercepts {
			errs = append(errs, wrap(bot.Commands, name, intercept))
		}
		for _, reading := range f.Readings {
			errs = append(errs, widen(bot.Commands, reading))
		}
	}
	bot.Explain = func(c *command.Call, err error) error { return explain(features, c, err) }
	return set, errors.Join(errs...)
}

// wrap puts an intercept in front of a command, in a copy, so that the feature that declared it is left as it was.
func wrap(all command.Registry, name string, intercept Intercept) error {
	i := slices.Index(all, all.Find(name))
	if i < 0 {
		return fmt.Errorf("there is no command %q to intercept", name)
	}
	wrapped, next := *all[i], all[i].Run
	wrapped.Run, all[i] = func(c *command.Call) error { return intercept(c, next) }, &wrapped
	return nil
}

// widen adds a reading to a command, in a copy.
func widen(all command.Registry, reading Reading) error {
	i := slices.Index(all, all.Find(reading.Command))
	if i < 0 || all[i].Param(reading.Param) == nil || all[i].Param(reading.Param).Read == nil {
		return fmt.Errorf("there is no command %q with a parameter %q that has a Read", reading.Command, reading.Param)
	}
	widened := *all[i]
	widened.Params, all[i] = slices.Clone(widened.Params), &widened
	param := widened.Param(reading.Param)
	own := param.Read
	param.Read = func(word string) (string, bool) {
		if value, ok := own(word); ok {
			return value, true
		}
		return reading.Read(word)
	}
	return nil
}

func explain(features []Feature, c *command.Call, err error) error {
	for _, f := range features {
		if f.Explain != nil {
			if refusal := f.Explain(c, err); refusal != nil {
				return refusal
			}
		}
	}
	return err
}

// Fire implements env.Listeners.
func (set *Set) Fire(e env.Env, hook string, what any) {
	for _, l := range set.listeners[hook] {
		l.handle(set.bot.Scope(e), what)
	}
}

// FallDue runs a deadline's handler.
func (set *Set) FallDue(e env.Env, d schedule.Deadline) error {
	if handler, known := set.deadlines[string(d.Kind)]; known {
		return handler.handle(set.bot.Scope(e), d.Subject)
	}
	return errors.New("no feature has a handler for it")
}

// Steps gives the kinds of deadline that are declared by InSteps.
func (set *Set) Steps() (kinds []schedule.Kind[int64]) {
	for kind, d := range set.deadlines {
		if d.isStep {
			kinds = append(kinds, schedule.Kind[int64](kind))
		}
	}
	return kinds
}

// Compose implements outbox.Composer.
func (set *Set) Compose(e env.Env, v outbox.View, notify outbox.Pings) outbox.Draft {
	if view, known := set.views[v.Kind]; known {
		return view.Compose(set.bot.Scope(e), v, notify)
	}
	e.Tx.Fail(fmt.Errorf("no feature composes views of the kind %q", v.Kind))
	return outbox.Draft{}
}

// Shown implements outbox.Composer.
func (set *Set) Shown(e env.Env, v outbox.View, receipt outbox.Receipt) {
	if shown := set.views[v.Kind].Shown; shown != nil {
		shown(set.bot.Scope(e), v, receipt)
	}
}

// Threaded implements outbox.Composer.
func (set *Set) Threaded(e env.Env, v outbox.View, thread chat.ID) {
	set.views[v.Kind].Threaded(set.bot.Scope(e), v, thread)
}
