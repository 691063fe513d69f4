package clubhouse

import (
	"errors"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/features/puzzle"
	"xobot/bot/internal/features/study"
	"xobot/bot/internal/features/tournament"
	"xobot/bot/internal/ladder"
	"xobot/bot/internal/modlog"
	"xobot/bot/internal/room"
	"xobot/bot/internal/schedule"
	"xobot/bot/internal/store"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
)

// link gives a code, or takes one that the same person got on another platform.
func link(c *command.Call) error {
	if c.Arg("code") == "" {
		return c.Whisper(func() chat.Text {
			code := room.IssueCode(c.Tx, c.Now, room.PersonCode, int64(c.Person))
			return c.Text("link.code", text.Word("code", code), text.Part("life", c.Duration(room.CodeLife)))
		})
	}
	// The code may have been typed in front of others, so even a refusal uses it up.
	switch into := room.PersonID(room.RedeemCode(c.Tx, c.Now, room.PersonCode, c.Arg("code"))); {
	case into == 0:
		return c.Refuse("invalid_code")
	case room.ShareNetwork(c.Tx, into, c.Person):
		return c.RefuseAfterAll(c.Refuse("same_platform"))
	case table.CannotMerge(c.Scope, into, c.Person) || tournament.ShareEvent(c.Scope, into, c.Person):
		return c.RefuseAfterAll(c.Refuse("link_in_play"))
	default:
		handOver(c.Scope, c.Person, into)
		ladder.MergePeople(c.Scope, c.Person, into)
		room.MergePeople(c.Tx, c.Person, into)
		return c.Answer(command.Private, c.Text("link.done"))
	}
}

// handOver gives what is recorded of one person's doings to another.
func handOver(s command.Scope, from, into room.PersonID) {
	room.RevokeCode(s.Tx, room.PersonCode, int64(from))
	modlog.MergePeople(s.Tx, from, into)
	table.MergePeople(s, from, into)
	tournament.MergePeople(s, from, into)
	puzzle.MergePeople(s, from, into)
}

const (
	// forgetDeadline is how long a person's having asked to be forgotten can be confirmed.
	forgetDeadline schedule.Kind = "forget"
	timeToConfirm                = 10 * time.Minute
	// eraseChatDeadline erases a private chat, once it has had time to take the goodbye.
	eraseChatDeadline schedule.Kind = "chat.erase"
	timeForGoodbye                  = time.Minute
)

// Deadlines gives the handlers that follow /forget.
func Deadlines() command.Deadlines {
	return command.Deadlines{
		forgetDeadline:    func(command.Scope, int64) error { return nil },
		eraseChatDeadline: func(s command.Scope, id int64) error { room.EraseChat(s.Tx, room.ChatID(id)); return nil },
	}
}

func forget(c *command.Call) error {
	if asked := schedule.Clear(c.Tx, forgetDeadline, int64(c.Person)); !asked || c.Arg("answer") == "" {
		schedule.Set(c.Tx, schedule.Deadline{Kind: forgetDeadline, Subject: int64(c.Person), Due: c.Now.Add(timeToConfirm)})
		return c.Answer(command.Private, c.Text("forget.sure"), []chat.Button{
			command.Styled(chat.Dangerous, command.Press{Line: "forget confirm", Owner: c.Person}.Button(c.Label("button.forget"))),
			command.Press{Line: "dismiss", Owner: c.Person}.Button(c.Label("button.cancel")),
		})
	}
	if err := errors.Join(tournament.Expel(c.Scope, c.Person, 0), table.Expel(c.Scope, c.Person, 0)); err != nil {
		return err
	}
	for _, name := range store.Column[string](c.Tx, `SELECT DISTINCT name FROM members WHERE person_id = ?`, c.Person) {
		study.ForgetName(c.Tx, name)
	}
	handOver(c.Scope, c.Person, room.Former)
	ladder.Forget(c.Scope, c.Person)
	for _, private := range room.Forget(c.Tx, c.Now, c.Person) {
		schedule.Set(c.Tx, schedule.Deadline{Kind: eraseChatDeadline, Subject: int64(private), Due: c.Now.Add(timeForGoodbye)})
	}
	return c.Answer(command.Dismissing, c.Text("forget.done"))
}
