package feature

import (
	"errors"
	"fmt"
	"slices"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/env"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/schedule"
)

// Set is a list of features, put together. It implements loop.Features.
type Set struct {
	bot       *command.Bot
	deadlines map[string]Deadline
	views     map[string]View
	listeners map[string][]Listener
}

// NewSet gives a bot the commands of some features. It fails if a command, deadline, view or table is declared twice,
// or if an intercept has no command.
func NewSet(bot *command.Bot, features []Feature) (*Set, error) {
	set := &Set{bot: bot, deadlines: map[string]Deadline{}, views: map[string]View{}, listeners: map[string][]Listener{}}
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
		for _, l := range f.Listeners {
			set.listeners[l.hook] = append(set.listeners[l.hook], l)
		}
	}
	for _, f := range features {
		for name, intercept := range f.Intercepts {
			errs = append(errs, wrap(bot.Commands, name, intercept))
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
