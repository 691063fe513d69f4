// Package liveboard is /live: the way from a chat to the live board, and signing out of it. What the board shows is composed by
// each feature's Screens.
package liveboard

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/job"
	"xobot/bot/internal/list"
	"xobot/bot/internal/room"
	"xobot/bot/internal/signin"
	"xobot/bot/internal/table"
	"xobot/bot/internal/ui/tableui"
)

// browser asks for a personal link even where the platform has an app for the bot, whose sign-in no other browser has.
const browser = "browser"

// Feature gives the feature.
func Feature() feature.Feature {
	links := undelivered{}
	return feature.Feature{
		Commands: command.Registry{
			{
				Name: "live", Everyday: true, Section: command.Starting, ForGames: true,
				Run: links.open, Params: []command.Param{tableui.Param(), {Name: "in", Key: "live_in", Choices: []string{browser}}},
			},
			{Name: "signout", Aliases: []string{"logout"}, Section: command.Oneself, OnPage: true, EvenBanned: true, Run: signOut},
		},
		Views:  []feature.View{{Kind: string(linkView), Compose: links.compose, Shown: links.forget}},
		Tables: []string{"sign_ins"},
		Listeners: []feature.Listener{
			feature.On(feature.LinkOpened, links.followDeepLink),
			feature.After(feature.PeopleMerged, func(s command.Scope, m feature.PersonMerge) {
				signin.MergePeople(s.Env, m.From, m.Into)
			}),
			feature.After(feature.ChatMoved, func(s command.Scope, m feature.ChatMove) { signin.MergeChats(s.Tx, m.Duplicate, m.Chat) }),
		},
	}
}

// open gives a personal link where nobody else would see it, and otherwise a button that anyone can tap.
func (links undelivered) open(c *command.Call) error {
	if c.Bot.LiveBoard == nil {
		return c.Refuse("no_live_board")
	}
	id, err := tableToOpen(c)
	if err != nil {
		return err
	}
	abilities := c.Abilities(c.Chat)
	if c.Arg("in") == browser {
		abilities.AppLink = ""
	}
	switch {
	case c.Chat.IsShared() && c.Answering == chat.FullAnswer:
		return links.giveInSharedChat(c, id)
	case abilities.AppLink == "" && (c.Answering == chat.FullAnswer || c.Chat.Private ||
		abilities.Unmetered && !c.Chat.IsShared()):
		return links.give(c, c.Chat, id)
	case c.Origin == command.Pressed && abilities.AppLink == "" && abilities.PrivateLink == "":
		return c.Refuse("live_in_private")
	}
	button := command.Styled(chat.Primary, tableui.LiveButtonBy(c.Scope, abilities, c.Chat, id))
	return c.Answer(command.Public, c.Text("live.tap"), []chat.Button{button})
}

// giveInSharedChat signs the speaker in as if from their private chat, if there can be one. A shared chat is no place for the
// games that their page will begin.
func (links undelivered) giveInSharedChat(c *command.Call, id table.ID) error {
	network := c.Chat.Network
	account := room.AccountOn(c.Tx, network, c.Person)
	opener, opens := c.Bot.Platforms[network].(chat.PrivateOpener)
	if account.PrivateChat != 0 || !opens {
		return links.give(c, room.LoadChat(c.Tx, cmp.Or(account.PrivateChat, c.Chat.ID)), id)
	}
	var key chat.ID
	var err error
	return job.Go(c, job.Spec{Timeout: 15 * time.Second},
		func(ctx context.Context, _ job.Worker) { key, err = opener.OpenPrivate(ctx, account.ID) },
		func(c *command.Call) error {
			if err != nil {
				return links.give(c, c.Chat, id)
			}
			return links.give(c, room.LoadChat(c.Tx, room.SetPrivateChat(c.Tx, network, c.Person, key)), id)
		})
}

// tableToOpen gives the table that a call names, or else the speaker's own that needs them most, or 0 for the lobby.
func tableToOpen(c *command.Call) (table.ID, error) {
	switch t, err := tableui.Named(c); {
	case err != nil:
		return 0, err
	case t != nil:
		return t.ID, tableui.CheckAdmits(c, t)
	}
	games := tableui.GamesHere(c)
	waiting := list.Filter(games, func(t *table.Table) bool { return t.AwaitsMoveOf(c.Person) })
	if own := slices.Concat(waiting, games, tableui.ChallengesTo(c), tableui.HostedBy(c)); len(own) > 0 {
		return own[0].ID, nil
	}
	return 0, nil
}

// followDeepLink gives a personal link to someone whom a group's button has sent to the private chat.
func (links undelivered) followDeepLink(_ command.Scope, link *feature.DeepLink) error {
	parameter, ours := strings.CutPrefix(link.Code, signin.DeepLinkPrefix)
	c := link.Call
	if !ours || !c.Chat.Private {
		return nil
	}
	link.Known = true
	start, account := signin.ParseStart(parameter), room.AccountOn(c.Tx, c.Chat.Network, c.Person).ID
	switch from, found, mustAsk := start.Community(c.Tx, c.Chat.Network, account); {
	case c.Bot.LiveBoard == nil:
		return c.Refuse("no_live_board")
	// Where the bot gives no such links, being in a community is no proof of being able to see one of its chats.
	case !found || c.Abilities(from).PrivateLink == "":
		return links.give(c, c.Chat, start.Table)
	case !mustAsk:
		return links.give(c, from, start.Table)
	default:
		var denial signin.Denial
		platform := c.Bot.Platforms[from.Network]
		return job.Go(c, job.Spec{Timeout: 15 * time.Second},
			func(ctx context.Context, _ job.Worker) {
				denial = signin.AskPlatform(ctx, platform, from.Community, account)
			},
			func(c *command.Call) error {
				if denial != "" {
					return c.Refuse(command.Code(denial))
				}
				room.Arrive(c.Tx, c.Now, room.OfCommunity(c.Tx, from.Network, from.Community), c.Speaker)
				return links.give(c, from, start.Table)
			})
	}
}

func signOut(c *command.Call) error {
	signin.EndAll(c.Env, c.Person)
	return c.Answer(command.Private, c.Text("live.signed_out"))
}
