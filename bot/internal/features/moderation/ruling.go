package moderation

import (
	"errors"
	"slices"
	"strconv"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/modlog"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/game"
)

// A ruling is previewed first, by making it and undoing it, so the preview cannot differ from the deed.

const (
	proposalLife  = 10 * time.Minute
	mostAddedTime = 7 * 24 * time.Hour
)

func proposeResult(c *command.Call) error {
	docket, err := table.OpenDocket(c)
	if err != nil {
		return err
	}
	result := game.Result(c.Arg("result"))
	switch winner := c.Who("winner").Person; {
	case c.Arg("winner") == "":
	case winner == docket.Player(game.Black):
		result = game.BlackWins
	case winner == docket.Player(game.White):
		result = game.WhiteWins
	default:
		return c.Refuse("not_a_player", number(docket.ID()))
	}
	if result == game.NoResult {
		return c.Refuse("name_a_result", number(docket.ID()))
	}
	return propose(c, docket, table.Ruling(result))
}

func proposeVoid(c *command.Call) error {
	docket, err := table.OpenDocket(c)
	if err != nil {
		return err
	}
	return propose(c, docket, table.Void)
}

var errPreviewed = errors.New("previewed")

func propose(c *command.Call, docket table.Docket, ruling table.Ruling) error {
	var winner room.PersonID
	if colour := map[table.Ruling]game.Colour{table.Ruling(game.BlackWins): game.Black, table.Ruling(game.WhiteWins): game.White}[ruling]; colour != game.Empty {
		winner = docket.Player(colour)
	}
	var effects chat.Text
	if err := c.Tx.Try(func() error {
		made, err := docket.Rule(ruling)
		if err != nil {
			return err
		}
		effects = made(c.Scope)
		return errPreviewed
	}); !errors.Is(err, errPreviewed) {
		return err
	}
	c.Tx.Exec(`DELETE FROM proposals WHERE at <= ? OR table_id = ?`, c.Now.Add(-proposalLife), docket.ID())
	id := store.Value[int64](c.Tx, `INSERT INTO proposals (room_id, by_id, table_id, ruling, winner, reason, at) VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING id`,
		c.Room, c.Person, docket.ID(), ruling, winner, text.Tidy(c.Arg("reason"), modlog.DetailLength), c.Now)
	return c.Answer(command.Private, text.Paragraphs(c.Text("ruling.preview"), effects, c.Text("ruling.how")), []chat.Button{
		command.Styled(chat.Dangerous, c.Button("button.confirm", "mod confirm "+strconv.FormatInt(id, 10))),
	})
}

// confirm makes the ruling that a button names, or else the speaker's last.
func confirm(c *command.Call) error {
	asked, _ := strconv.ParseInt(c.Arg("ruling"), 10, 64)
	e := modlog.Entry{}
	var ruling table.Ruling
	c.Tx.First(`DELETE FROM proposals WHERE id = (SELECT max(id) FROM proposals WHERE room_id = ? AND at > ? AND iif(?3, id = ?3, by_id = ?4))
		RETURNING table_id, ruling, winner, reason`, c.Room, c.Now.Add(-proposalLife), asked, c.Person).Scan(&e.Table, &ruling, &e.About, &e.Detail)
	docket, ok := table.ReopenDocket(c.Scope, e.Table)
	if !ok {
		return c.Refuse("nothing_to_confirm")
	}
	switch e.Kind = "win"; e.About {
	case 0:
		e.Kind = string(ruling)
	case docket.Player(game.Black):
		ruling = table.Ruling(game.BlackWins)
	case docket.Player(game.White):
		ruling = table.Ruling(game.WhiteWins)
	default:
		return c.Refuse("nothing_to_confirm")
	}
	effects, err := docket.Rule(ruling)
	if err != nil {
		return err
	}
	deed := e.Write(c)
	publish(c, func(s command.Scope) chat.Text { return text.Lines(deed(s), effects(s)) }, docket.Chats())
	return nil
}

// publish answers in public, and says the same in other chats. The news is for everyone there, so it is in
// each chat's language and not the moderator's.
func publish(c *command.Call, news command.Wording, elsewhere []room.ChatID) {
	c.Reply = command.NewReply(command.Public, news(c.In(c.Chat.ID)))
	for _, to := range slices.DeleteFunc(elsewhere, func(id room.ChatID) bool { return id == c.Chat.ID }) {
		outbox.Send(c.Tx, c.Now, to, command.NewReply(command.Public, news(c.In(to))).Outgoing)
	}
}

func addTime(c *command.Call) error {
	docket, err := table.OpenDocket(c)
	if err != nil {
		return err
	}
	e := modlog.Entry{Kind: "time_for_both", Table: docket.ID(), Length: c.DurationArg("time")}
	if e.Length <= 0 || e.Length > mostAddedTime {
		return c.Refuse("name_a_time", number(docket.ID()))
	}
	if c.Arg("player") != "" {
		e.Kind = "time"
		if e.About, err = c.Anyone("player"); err != nil {
			return err
		}
	}
	if err := docket.AddTime(e.About, e.Length); err != nil {
		return err
	}
	publish(c, e.Write(c), docket.Chats())
	return nil
}

func number(table int64) text.Arg { return text.Word("table", "#"+strconv.FormatInt(table, 10)) }
