package moderation

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/job"
	"xobot/bot/internal/modlog"
	"xobot/bot/internal/room"
	"xobot/bot/internal/ruling"
)

func readBanLength(word string) (string, bool) {
	return command.ReadDuration(strings.TrimPrefix(word, "for"))
}

func ban(c *command.Call) error {
	person, err := c.Someone("person")
	switch {
	case err != nil:
		return err
	case slices.Contains(room.Moderators(c.Tx, c.Room), person):
		return c.Refuse("cannot_ban_moderator")
	}
	e := modlog.Entry{Kind: "ban", About: person, Detail: c.Arg("reason")}
	var until time.Time
	e.Length = c.DurationArg("for")
	if e.Length > 0 {
		e.Kind, until = "suspend", c.Now.Add(e.Length)
	} else if c.Arg("for") != "" {
		return c.RefuseValue("for", c.Arg("for"))
	}
	room.Ban(c.Tx, c.Room, person, until)
	feature.Expel(c.Env, feature.Expulsion{Person: person, Room: c.Room})
	ruling.Publish(c, e.Write(c), ruling.RoomChats(c))
	return nil
}

func unban(c *command.Call) error {
	person, err := c.Anyone("person")
	switch {
	case err != nil:
		return err
	case !room.IsBanned(c.Tx, c.Now, c.Room, person):
		return c.Refuse("not_banned", c.NameArg("name", c.Room, person))
	}
	room.Unban(c.Tx, c.Room, person)
	feature.PagesOutdated.Fire(c.Env, person)
	ruling.Publish(c, modlog.Entry{Kind: "unban", About: person}.Write(c), nil)
	return nil
}

// askingTimeout is for all the questions about one person.
const askingTimeout = 15 * time.Second

// sparingAdmins keeps a moderator who is no admin from using a handler on an admin of any of the room's communities. Only
// the platforms know who that is, so they are asked each time.
func sparingAdmins(handle command.Handler) command.Handler {
	return func(c *command.Call) error {
		person, err := c.Someone("person")
		if err != nil || c.Admin {
			return handle(c)
		}
		var questions []func(context.Context) (bool, error)
		for network, platform := range c.Bot.Platforms {
			checker, checks := platform.(chat.AdminChecker)
			if user := room.AccountOn(c.Tx, network, person).ID; checks && user != "" {
				for _, community := range room.CommunitiesOf(c.Tx, c.Room, network) {
					questions = append(questions, func(ctx context.Context) (bool, error) { return checker.IsAdmin(ctx, community, user) })
				}
			}
		}
		if len(questions) == 0 {
			return handle(c)
		}
		var isAdmin, unanswered bool
		return job.Go(c, job.Spec{Timeout: askingTimeout}, func(ctx context.Context, _ job.Worker) {
			for _, ask := range questions {
				answer, err := ask(ctx)
				// A community that the bot has been put out of has no say.
				isAdmin, unanswered = isAdmin || answer, unanswered || err != nil && !errors.Is(err, chat.ErrUnreachable)
			}
		}, func(c *command.Call) error {
			switch {
			case isAdmin:
				return c.Refuse("cannot_ban_admin")
			case unanswered:
				return c.Refuse("admins_unknown")
			}
			return handle(c)
		})
	}
}
