package moderation

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/job"
	"xobot/bot/internal/room"
	"xobot/bot/internal/schedule"
)

// A chat.MenuSetter shows /mod to its own admins, and has to be told whom a room has listed. A menu grants nothing, so one
// that could not be set is left until the next start.

// menuChange is whether an account is to have the moderators' menu in a community.
type menuChange struct {
	community chat.CommunityID
	user      chat.UserID
	on        bool
}

// updateMenus makes some people's menus in a room's communities agree with its list of moderators.
func updateMenus(s command.Scope, in room.ID, people ...room.PersonID) error {
	for _, network := range slices.Sorted(maps.Keys(s.Bot.Platforms)) {
		for _, person := range people {
			// The key lets a demotion overtake a promotion that is still waiting.
			key := fmt.Sprintf("menus %s %d %d", network, in, person)
			if err := setMenus(s, network, key, menuChanges(s, network, in, person)); err != nil {
				return err
			}
		}
	}
	return nil
}

// renewMenus gives a listener that sets every listed moderator's menu when their platform first comes online, since the
// commands may have changed since the last run.
func renewMenus() func(command.Scope, schedule.Downtime) error {
	renewed := map[chat.Network]bool{}
	return func(s command.Scope, down schedule.Downtime) error {
		if _, sets := s.Bot.Platforms[down.Network].(chat.MenuSetter); !sets || renewed[down.Network] {
			return nil
		}
		s.Tx.AfterCommit(func() { renewed[down.Network] = true })
		var changes []menuChange
		for _, in := range room.Moderated(s.Tx) {
			changes = append(changes, menuChanges(s, down.Network, in, room.Moderators(s.Tx, in)...)...)
		}
		return setMenus(s, down.Network, "", changes)
	}
}

func menuChanges(s command.Scope, network chat.Network, in room.ID, people ...room.PersonID) (changes []menuChange) {
	listed, communities := room.Moderators(s.Tx, in), room.CommunitiesOf(s.Tx, in, network)
	for _, person := range people {
		if user := room.AccountOn(s.Tx, network, person).ID; user != "" {
			for _, community := range communities {
				changes = append(changes, menuChange{community, user, slices.Contains(listed, person)})
			}
		}
	}
	return changes
}

func setMenus(s command.Scope, network chat.Network, key string, changes []menuChange) error {
	setter, sets := s.Bot.Platforms[network].(chat.MenuSetter)
	if !sets || len(changes) == 0 {
		return nil
	}
	commands, log := s.Bot.Commands.Menu(), s.Bot.Log
	return job.Go(s, job.Spec{Key: key}, func(ctx context.Context, _ job.Worker) {
		for _, change := range changes {
			switch err := setter.SetModeratorMenu(ctx, change.community, change.user, commands, change.on); {
			case ctx.Err() != nil:
				return
			case err == nil, errors.Is(err, chat.ErrUnreachable), errors.Is(err, chat.ErrRejected):
				// A moderator need not be in each of a room's communities, nor need the bot.
			default:
				log.Warn("cannot set a moderator's command menu", "network", network, "error", err)
			}
		}
	}, func(command.Scope) error { return nil })
}
