package play

import (
	"slices"

	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/list"
	"xobot/bot/internal/room"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/tableui"
)

const talkLength = 300

// say passes a remark to the table's live boards, and to those of its chats in which someone would miss it. Whoever has blocked
// the speaker does not get it, and the speaker is not told so.
func say(c *command.Call) error {
	t, err := tableToTalkAt(c)
	remark := text.QuoteUpTo(c.Arg("remark"), talkLength)
	switch {
	case err != nil:
		return err
	case t.VisitOf(c.Person) == table.Kicked:
		return c.Refuse("kicked", tableui.Number(t))
	case remark == nil:
		return c.Refuse("nothing_to_say")
	case !t.Seats(c.Person) && t.IsLiveWithoutHelp():
		return c.Refuse("watchers_keep_quiet")
	}
	said := feature.Remark{Table: t.ID, By: c.Speaker, Text: remark.String()}
	feature.Said.Fire(c.Env, &said)
	var reached []room.ChatID
	attendees := t.Attendees()
	for _, to := range attendees {
		hasIt := c.OnPage && to.Person == c.Person || !c.OnPage && to.Chat == c.Chat.ID || t.IsOnPage(to.Person)
		if hasIt || !canHear(c, to) || slices.Contains(reached, to.Chat) {
			continue
		}
		reached = append(reached, to.Chat)
		blocks := func(a table.Attendee) bool {
			return a.Chat == to.Chat && t.DecidesFor(a) && room.Blocks(c.Tx, a.Person, c.Person)
		}
		if s := readersIn(c.Scope, t, room.LoadChat(c.Tx, to.Chat)); !slices.ContainsFunc(attendees, blocks) {
			body := s.Text("table.remark", tableui.Number(t), text.Name("name", c.Name), text.Part("remark", remark))
			hearers := list.Filter(t.Players(), func(p *table.Player) bool { return p.Chat == to.Chat && p.Person != c.Person })
			t.Tell(to.Chat, command.Message(body), hearers...)
		}
	}
	if len(reached) == 0 && !said.OnPages && !c.OnPage {
		return c.Refuse("nobody_elsewhere")
	}
	return c.Answer(command.Acknowledgement, c.Text("table.passed_on"))
}

// canHear reports whether the speaker's remark has a way to someone at a table.
func canHear(c *command.Call, to table.Attendee) bool {
	switch in := room.LoadChat(c.Tx, to.Chat); {
	case to.Chat == 0:
		return false
	case in.IsShared():
		// What a shared chat cannot take goes to its players' private chats, if they have any.
		return to.Person != c.Person && room.PrivateChat(c.Tx, to.Person) != 0
	default:
		// A game of the public lobby may be shown in a room that has banned the speaker.
		return in.Community == "" || !room.IsBanned(c.Tx, c.Now, room.OfCommunity(c.Tx, in.Network, in.Community), c.Person)
	}
}

// tableToTalkAt also takes a game that has just ended, and any table that the speaker may see on the live board.
func tableToTalkAt(c *command.Call) (*table.Table, error) {
	if t, _ := tableui.Named(c); c.OnPage && t != nil {
		return t, tableui.CheckAdmits(c, t)
	}
	t, err := attended(c)
	if last := table.LastFinished(c.Env, c.Speaker); command.IsRefusal(err, tableui.NoGameCode) && last != nil &&
		c.Now.Sub(last.Since) < table.KeptAfterEnd {
		return last, nil
	}
	return t, err
}
