package bot

import (
	"errors"
	"maps"
	"slices"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/clubhouse"
	"xobot/bot/internal/command"
	"xobot/bot/internal/desk"
	"xobot/bot/internal/features/help"
	"xobot/bot/internal/features/moderation"
	"xobot/bot/internal/features/puzzle"
	"xobot/bot/internal/features/review"
	"xobot/bot/internal/features/study"
	"xobot/bot/internal/features/tournament"
	"xobot/bot/internal/ladder"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/store"
	"xobot/bot/internal/table"
)

// commandTable is the one list of commands. Menus, parsing, buttons and help all come from it.
func commandTable() command.Registry {
	var all command.Registry
	all = slices.Concat(table.Commands(), ladder.Commands(), clubhouse.Commands(), tournament.Commands(), study.Commands(), study.AdviceCommands(),
		review.Commands(), puzzle.Commands(), help.Commands(func() command.Registry { return all }, followLink), moderation.Commands())
	puzzle.Share(all)
	return all
}

// followLink acts on the code that a link to the bot carried, and reports whether any feature knew it.
func followLink(c *command.Call, code string) (bool, error) {
	if known, err := puzzle.FollowLink(c, code); known {
		return true, err
	}
	return tournament.FollowLink(c, code)
}

// deadlineTable has the handler for each kind of deadline.
func deadlineTable() command.Deadlines {
	handlers := table.Deadlines()
	maps.Copy(handlers, study.Deadlines())
	maps.Copy(handlers, review.Deadlines())
	maps.Copy(handlers, clubhouse.Deadlines())
	maps.Copy(handlers, ladder.Deadlines())
	maps.Copy(handlers, tournament.Deadlines())
	maps.Copy(handlers, puzzle.Deadlines())
	handlers[forgetEventsDeadline] = forgetEvents
	return handlers
}

// resume gives back the time since a platform was last alive.
func resume(s command.Scope, network chat.Network, aliveAt time.Time) error {
	return errors.Join(table.Resume(s, network, aliveAt), tournament.Resume(s, network, aliveAt))
}

func (b *Bot) scope(tx *store.Tx, now time.Time) command.Scope {
	return command.Scope{Tx: tx, Now: now, Printer: b.printer, Host: host{b}}
}

// views lets each feature compose its own views, and leaves any other to the tables.
type views struct{ table.Views }

func (v views) Compose(tx *store.Tx, now time.Time, update outbox.Update) outbox.Draft {
	for _, compose := range []func(command.Scope, outbox.ViewID) (outbox.Draft, bool){tournament.ComposeCard, desk.ComposeNote, puzzle.Compose} {
		if draft, ok := compose(v.Scope(tx, now), update.View); ok {
			return draft
		}
	}
	return v.Views.Compose(tx, now, update)
}
