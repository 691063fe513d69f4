package tournament

import (
	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
)

// A forfeit is won only by someone who has given a command, anywhere, since they were paired.

func (t *tournament) awaitSignOfLife(matches ...*match) {
	var paired []int64
	for _, m := range matches {
		paired = append(paired, int64(m.First), int64(m.Second))
	}
	t.Tx.Exec(`UPDATE entrants SET silent = 1 WHERE tournament_id = ? AND seed IN (SELECT value FROM json_each(?))`,
		t.id, store.List(paired))
}

func noteActed(s command.Scope, person room.PersonID) {
	s.Tx.Exec(`UPDATE entrants SET silent = 0 WHERE person_id = ? AND silent`, person)
}

func checkPresence(s command.Scope, p *table.Presence) {
	p.Silent = store.Value[bool](s.Tx, `SELECT 1 FROM entrants WHERE person_id = ? AND silent
		AND +tournament_id = (SELECT tournament_id FROM matches WHERE id = ?)`, p.Person, p.Match)
}

// sayHere has only to answer, since it counts as any command does. That is not enough for whoever owes a first move.
func sayHere(c *command.Call) error {
	var owed []chat.Text
	for _, game := range table.Of(c.Env, c.Person, table.Live) {
		if game.AwaitsFirstAction() && game.Mover().Person == c.Person {
			owed = append(owed, c.Text("event.must_move", text.Word("game", game.ID.String())),
				c.Text("board.first_action", text.Part("when", c.Countdown(game.MoveBy(), c.Now))))
		}
	}
	if len(owed) > 0 {
		return c.Answer(command.Private, text.Lines(owed...))
	}
	return c.Answer(command.Acknowledgement, c.Text("event.here"))
}

// askIfThere calls a player who has no board to show it on, because their opponent's other games hold theirs up.
func (t *tournament) askIfThere(n *entrant) {
	t.call([]*entrant{n}, func(t *tournament) outbox.Outgoing {
		return command.Message(t.Text("event.opponent_busy", t.nameArg(), text.Part("limit", t.Duration(t.options.noShow()))),
			command.Styled(chat.Primary, t.Button("button.here", "here")))
	})
}
