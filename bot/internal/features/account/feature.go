// Package account is /link, which makes one person of two accounts, and /forget, which erases one.
package account

import (
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/schedule"
)

// Feature gives the feature.
func Feature() feature.Feature {
	return feature.Feature{
		Commands: command.Registry{
			{Name: "link", Section: command.Oneself, Run: link, Params: []command.Param{command.CodeParam()}},
			{Name: "forget", Section: command.Oneself, Run: forget, EvenBanned: true, Params: []command.Param{
				{Name: "answer", Choices: []string{"confirm"}, Spellings: map[string]string{"yes": "confirm"}},
			}},
		},
		Deadlines: []feature.Deadline{
			feature.When(forgetDeadline, func(command.Scope, room.PersonID) error { return nil }),
			feature.When(eraseChatDeadline, func(s command.Scope, id room.ChatID) error { room.EraseChat(s.Tx, id); return nil }),
		},
		Tables: []string{
			"people", "accounts", "preferences", "blocks", "codes", "rooms", "communities", "chats", "members", "moderators", "bans",
		},
	}
}

// link gives a code, or takes one that the same person got on another platform.
func link(c *command.Call) error {
	if c.Arg("code") == "" {
		return c.AnswerWithCode(room.PersonCode, int64(c.Person), "link.code")
	}
	// The code may have been typed in front of others, so even a refusal uses it up.
	into := room.PersonID(room.RedeemCode(c.Tx, c.Now, room.PersonCode, c.Arg("code")))
	check := &feature.LinkCheck{PersonMerge: feature.PersonMerge{From: c.Person, Into: into}}
	feature.CheckingLink.Fire(c.Env, check)
	switch {
	case into == 0:
		return c.Refuse("invalid_code")
	case room.ShareNetwork(c.Tx, into, c.Person):
		return c.RefuseAfterAll(c.Refuse("same_platform"))
	case check.Conflict:
		return c.RefuseAfterAll(c.Refuse("link_in_play"))
	}
	forgetDeadline.Clear(c.Tx, c.Person)
	feature.PeopleMerged.Fire(c.Env, check.PersonMerge)
	room.MergePeople(c.Tx, c.Person, into)
	return c.Answer(command.Private, c.Text("link.done"))
}

const (
	// forgetDeadline is how long a person's having asked to be forgotten can be confirmed.
	forgetDeadline schedule.Kind[room.PersonID] = "forget"
	timeToConfirm                               = 10 * time.Minute
	// eraseChatDeadline erases a private chat, once it has had time to take the goodbye.
	eraseChatDeadline schedule.Kind[room.ChatID] = "chat.erase"
	timeForGoodbye                               = time.Minute
)

func forget(c *command.Call) error {
	asked := forgetDeadline.Clear(c.Tx, c.Person)
	if !asked || c.Arg("answer") == "" {
		forgetDeadline.Set(c.Tx, c.Person, c.Now.Add(timeToConfirm))
		return c.Answer(command.Private, c.Text("forget.sure"), []chat.Button{
			command.Styled(chat.Dangerous, command.Press{Line: "forget confirm", Owner: c.Person}.Button(c.Label("button.forget"))),
			c.Dismiss("button.cancel"),
		})
	}
	memberships := room.Memberships(c.Tx, c.Person)
	feature.Forgetting.Fire(c.Env, c.Person)
	feature.Expel(c.Env, feature.Expulsion{Person: c.Person})
	feature.PeopleMerged.Fire(c.Env, feature.PersonMerge{From: c.Person, Into: room.Former})
	// This comes last, since the listeners may have announced something about them.
	for _, m := range memberships {
		outbox.ForgetName(c.Tx, m)
		for _, network := range schedule.Networks(c.Tx) {
			if handle := room.AccountOn(c.Tx, network, c.Person).Handle; handle != "" {
				outbox.ForgetName(c.Tx, room.Member{Room: m.Room, Person: m.Person, Name: "@" + handle})
			}
		}
	}
	for _, private := range room.Forget(c.Tx, c.Now, c.Person) {
		eraseChatDeadline.Set(c.Tx, private, c.Now.Add(timeForGoodbye))
	}
	return c.Answer(command.Dismissing, c.Text("forget.done"))
}
