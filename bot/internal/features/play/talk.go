package play

import (
	"slices"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/tableui"
)

const talkLength = 300

// say passes a remark to the table's other chats. Whoever has blocked the speaker does not get it, and
// the speaker is not told so.
func say(c *command.Call) error {
	t, err := attended(c)
	if last := table.LastFinished(c.Env, c.Speaker); command.IsRefusal(err, tableui.NoGameCode) && last != nil && c.Now.Sub(last.Since) < table.KeptAfterEnd {
		t, err = last, nil
	}
	remark := text.QuoteUpTo(c.Arg("remark"), talkLength)
	switch {
	case err != nil:
		return err
	case t.VisitOf(c.Person) == table.Kicked:
		return c.Refuse("kicked", tableui.Number(t))
	case remark == nil:
		return c.Refuse("nothing_to_say")
	case !t.Seats(c.Person) && t.IsContest():
		return c.Refuse("watchers_keep_quiet")
	}
	var reached []room.ChatID
	attendees := t.Attendees()
	for _, to := range attendees {
		if to.Chat == 0 || to.Chat == c.Chat.ID || slices.Contains(reached, to.Chat) {
			continue
		}
		reached = append(reached, to.Chat)
		blocks := func(a table.Attendee) bool {
			return a.Chat == to.Chat && t.DecidesFor(a) && room.Blocks(c.Tx, a.Person, c.Person)
		}
		if s := readersIn(c.Scope, t, room.LoadChat(c.Tx, to.Chat)); !slices.ContainsFunc(attendees, blocks) {
			body := s.Text("table.remark", tableui.Number(t), text.Name("name", c.Name), text.Part("remark", remark))
			outbox.Send(c.Env, to.Chat, command.Message(body))
		}
	}
	if len(reached) == 0 {
		return c.Refuse("nobody_elsewhere")
	}
	return c.Answer(command.Acknowledgement, c.Text("table.passed_on"))
}

// courtesy is something that a player can say to their opponent by button.
type courtesy struct {
	// number is stored, as table.Player.Courtesy.
	number       uint8
	said, button text.ID
}

// movesToGreet is for how long a greeting can be made, and stays on the board.
const movesToGreet = 4

// dueCourtesy is a greeting as a game between people begins, thanks when it is over, or else nil.
func dueCourtesy(t *table.Table) *courtesy {
	switch {
	case t == nil || t.Game == nil || !t.Guest.Person.IsReal() || !t.Host.Person.IsReal():
	case t.Game.Over():
		return &courtesy{number: 2, said: "board.thanked", button: "button.thank"}
	case len(t.Game.Moves()) < movesToGreet:
		return &courtesy{number: 1, said: "board.greeted", button: "button.greet"}
	}
	return nil
}

func beCourteous(c *command.Call, t *table.Table) error {
	switch due := dueCourtesy(t); {
	case due == nil:
		return c.Refuse("stale_button")
	case !t.Seats(c.Person):
		return t.Refusal(table.NotYourGame)
	case t.PlayerOf(c.Person).Courtesy != due.number:
		t.PlayerOf(c.Person).Courtesy = due.number
		t.Save()
		t.Show()
	}
	return nil
}

func (b board) courtesies() (lines chat.Text) {
	for _, p := range b.Players() {
		if due := dueCourtesy(b.Table); due != nil && p.Courtesy == due.number {
			lines = text.Lines(lines, b.Text(due.said, b.name("name", p)))
		}
	}
	return lines
}

func (b board) courtesyButtons() []chat.Button {
	if due := dueCourtesy(b.Table); due != nil && (b.Host.Courtesy != due.number || b.Guest.Courtesy != due.number) {
		return []chat.Button{b.ever(due.button, "courtesy")}
	}
	return nil
}
