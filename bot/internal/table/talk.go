package table

import (
	"slices"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/text"
)

const talkLength = 300

// say passes a remark to the table's other chats. Whoever has blocked the speaker does not get it, and
// the speaker is not told so.
func say(c *command.Call) error {
	t, err := attended(c)
	if last := lastFinished(c); command.IsRefusal(err, "no_game") && last != nil && c.Now.Sub(last.since) < closesAfterEnd {
		t, err = last, nil
	}
	remark := text.QuoteUpTo(c.Arg("remark"), talkLength)
	switch {
	case err != nil:
		return err
	case t.standingOf(c.Person) == kicked:
		return c.Refuse("kicked", t.numberArg())
	case remark == nil:
		return c.Refuse("nothing_to_say")
	case !t.seats(c.Person) && t.state == live && t.counts():
		return c.Refuse("watchers_keep_quiet")
	}
	var deaf, reached []room.ChatID
	for _, a := range t.attendees() {
		// A watcher does not decide what the players in their chat hear.
		if room.Blocks(c.Tx, a.person, c.Person) && (t.seats(a.person) || a.chat != t.host.chat && a.chat != t.guest.chat) {
			deaf = append(deaf, a.chat)
		}
	}
	for _, a := range t.attendees() {
		if a.chat == 0 || a.chat == c.Chat.ID || slices.Contains(reached, a.chat) {
			continue
		}
		if reached = append(reached, a.chat); !slices.Contains(deaf, a.chat) {
			body := t.readersIn(room.LoadChat(c.Tx, a.chat)).Text("table.remark", t.numberArg(), text.Name("name", c.Name), text.Part("remark", remark))
			outbox.Send(c.Tx, c.Now, a.chat, command.NewReply(command.Public, body).Outgoing)
		}
	}
	if len(reached) == 0 {
		return c.Refuse("nobody_elsewhere")
	}
	return c.Answer(command.Acknowledgement, c.Text("table.passed_on"))
}

// courtesy is what a player has said to their opponent by button. The numbers are stored.
type courtesy uint8

const (
	greeted courtesy = iota + 1
	thanked
)

// movesToGreet is for how long a greeting can be made, and stays on the board.
const movesToGreet = 4

// dueCourtesy is a greeting as a game between people begins, thanks when it is over, or else 0.
func (t *table) dueCourtesy() courtesy {
	switch {
	case t.game == nil || !t.guest.person.IsReal() || !t.host.person.IsReal():
		return 0
	case t.game.Over():
		return thanked
	case len(t.game.Moves()) < movesToGreet:
		return greeted
	default:
		return 0
	}
}

func beCourteous(c *command.Call) error {
	t, err := named(c)
	switch {
	case err != nil:
		return err
	case t == nil || t.dueCourtesy() == 0:
		return c.Refuse("stale_button")
	case !t.seats(c.Person):
		return c.Refuse("not_your_game", t.numberArg())
	}
	if p := t.playerOf(c.Person); p.courtesy != t.dueCourtesy() {
		p.courtesy = t.dueCourtesy()
		t.save()
		t.show()
	}
	return nil
}

func (t *table) courtesies() chat.Text {
	var lines []chat.Text
	for _, p := range t.players() {
		switch name := text.Name("name", p.name); {
		case p.courtesy != t.dueCourtesy():
		case p.courtesy == greeted:
			lines = append(lines, t.Text("board.greeted", name))
		case p.courtesy == thanked:
			lines = append(lines, t.Text("board.thanked", name))
		}
	}
	return text.Lines(lines...)
}

func (t *table) courtesyButtons() []chat.Button {
	switch due := t.dueCourtesy(); {
	case due == 0 || t.host.courtesy == due && t.guest.courtesy == due:
		return nil
	case due == greeted:
		return []chat.Button{t.Button("button.greet", "courtesy "+t.number())}
	default:
		return []chat.Button{t.Button("button.thank", "courtesy "+t.number())}
	}
}
