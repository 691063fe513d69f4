package moderation

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/modlog"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/tableui"
	"xobot/game"
)

// A ruling is previewed first, by making it and undoing it, so the preview cannot differ from the deed.

const (
	proposalLife  = 10 * time.Minute
	mostAddedTime = 7 * 24 * time.Hour
)

// namedGame gives the game of the speaker's room that a call names or replies to.
func namedGame(c *command.Call) (*table.Table, error) {
	t, err := tableui.Named(c)
	switch {
	case err != nil:
		return nil, err
	case t == nil:
		return nil, c.Refuse("name_a_game")
	case t.Room != c.Room:
		// A chat can show another room's game, such as one of the lobby's.
		return nil, command.RefuseWith("no_such_table", c.Text("ruling.other_room", tableui.Number(t)))
	case t.Game == nil:
		return nil, t.Refusal(table.NotStarted)
	}
	return t, nil
}

// rule makes a ruling, and says what it has changed.
func rule(c *command.Call, t *table.Table, ruling table.Ruling) (command.Wording, error) {
	members := func() []room.Member {
		return []room.Member{room.LoadMember(c.Tx, t.Room, t.Host.Person), room.LoadMember(c.Tx, t.Room, t.Guest.Person)}
	}
	before := members()
	err := t.Rule(ruling)
	return func(s command.Scope) chat.Text {
		lines := []chat.Text{tableui.Summary(s, t, 0), tableui.Result(s, t)}
		for i, m := range members() {
			if m.Elo != before[i].Elo {
				lines = append(lines, s.Text("ruling.elo", text.Name("name", m.Name), text.Int("before", before[i].Elo),
					text.Int("after", m.Elo)))
			}
		}
		return text.Lines(lines...)
	}, err
}

func proposeResult(c *command.Call, t *table.Table) error {
	result := game.Result(c.Arg("result"))
	switch winner := c.Who("winner").Person; {
	case c.Arg("winner") == "":
	case winner == t.WithColour(game.Black).Person:
		result = game.BlackWins
	case winner == t.WithColour(game.White).Person:
		result = game.WhiteWins
	default:
		return c.Refuse("not_a_player", tableui.Number(t))
	}
	if result == game.NoResult {
		return c.Refuse("name_a_result", tableui.Number(t))
	}
	return propose(c, t, table.Ruling(result))
}

func proposeVoid(c *command.Call, t *table.Table) error { return propose(c, t, table.Voided) }

var errPreviewed = errors.New("previewed")

func propose(c *command.Call, t *table.Table, ruling table.Ruling) error {
	var winner room.PersonID
	if colour := ruling.Winner(); colour != game.Empty {
		winner = t.WithColour(colour).Person
	}
	var effects chat.Text
	tried := &feature.Ruling{Call: c, Table: t}
	if err := c.Tx.Try(func() error {
		made, err := rule(c, t, ruling)
		effects = made(c.Scope)
		feature.Ruled.Fire(c.Env, tried)
		return cmp.Or(err, errPreviewed)
	}); !errors.Is(err, errPreviewed) {
		return err
	}
	c.Tx.Exec(`DELETE FROM proposals WHERE at <= ? OR table_id = ?`, c.Now.Add(-proposalLife), t.ID)
	id := store.Value[int64](c.Tx,
		`INSERT INTO proposals (room_id, by_id, table_id, ruling, winner, reason, at) VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING id`,
		c.Room, c.Person, t.ID, ruling, winner, text.Tidy(c.Arg("reason"), modlog.DetailLength), c.Now)
	line := "mod confirm " + strconv.FormatInt(id, 10)
	buttons := []chat.Button{command.Styled(chat.Dangerous, c.Button("button.confirm", line))}
	if tried.Offer != nil {
		buttons = append(buttons, command.Styled(chat.Dangerous, c.Button("button.pair_again", line+" again")))
	}
	return c.Answer(command.Private, text.Paragraphs(c.Text("ruling.preview"), effects, tried.Offer, c.Text("ruling.how")), buttons)
}

// confirm makes the ruling that a button names, or else the speaker's last.
func confirm(c *command.Call) error {
	asked, e := command.NumberArg[int64](c, "ruling"), modlog.Entry{}
	var ruling table.Ruling
	c.Tx.First(`DELETE FROM proposals WHERE id = (SELECT max(id) FROM proposals
		WHERE room_id = ? AND at > ? AND iif(?3, id = ?3, by_id = ?4)) RETURNING table_id, ruling, winner, reason`,
		c.Room, c.Now.Add(-proposalLife), asked, c.Person).Scan(&e.Table, &ruling, &e.About, &e.Detail)
	t := table.State(c.Env, e.Table)
	if t == nil || t.Room != c.Room {
		return c.Refuse("nothing_to_confirm")
	}
	e.Kind = "win"
	switch e.About {
	case 0:
		e.Kind = string(ruling)
	case t.WithColour(game.Black).Person:
		ruling = table.Ruling(game.BlackWins)
	case t.WithColour(game.White).Person:
		ruling = table.Ruling(game.WhiteWins)
	default:
		return c.Refuse("nothing_to_confirm")
	}
	effects, err := rule(c, t, ruling)
	if err != nil {
		return err
	}
	feature.Ruled.Fire(c.Env, &feature.Ruling{Call: c, Table: t, PairAgain: c.Arg("pair") != ""})
	deed := e.Write(c)
	publish(c, func(s command.Scope) chat.Text { return text.Lines(deed(s), effects(s)) }, table.View.Chats(c.Tx, t.ID))
	return nil
}

// publish answers in public, and says the same in other chats. The news is for everyone there, so it is in
// each chat's language and not the moderator's.
func publish(c *command.Call, news command.Wording, elsewhere []room.ChatID) {
	c.Reply = command.NewReply(command.Public, news(c.In(c.Chat.ID)))
	for _, to := range slices.DeleteFunc(elsewhere, func(id room.ChatID) bool { return id == c.Chat.ID }) {
		outbox.Send(c.Env, to, command.Message(news(c.In(to))))
	}
}

func addTime(c *command.Call, t *table.Table) (err error) {
	e := modlog.Entry{Kind: "time_for_both", Table: t.ID, Length: c.DurationArg("time")}
	if e.Length <= 0 || e.Length > mostAddedTime {
		return c.Refuse("name_a_time", tableui.Number(t))
	}
	if c.Arg("player") != "" {
		e.Kind = "time"
		if e.About, err = c.Anyone("player"); err != nil {
			return err
		}
	}
	if err := t.AddTime(e.About, e.Length); err != nil {
		return err
	}
	publish(c, e.Write(c), table.View.Chats(c.Tx, t.ID))
	return nil
}

// forgetReasons erases what moderators have written about a person, or as them.
func forgetReasons(s command.Scope, person room.PersonID) {
	games := table.AllOf(s.Tx, person)
	modlog.ForgetDetails(s.Tx, person, games)
	// A proposal can outlast its table, and is then of no use to anyone.
	s.Tx.Exec(`DELETE FROM proposals WHERE at <= ?`, s.Now.Add(-proposalLife))
	s.Tx.Exec(`UPDATE proposals SET reason = '' WHERE by_id = ? OR table_id IN (SELECT value FROM json_each(?))`, person,
		store.List(games))
}

func mergePeople(s command.Scope, m feature.PersonMerge) {
	modlog.MergePeople(s.Tx, m.From, m.Into)
	s.Tx.Exec(`UPDATE proposals SET by_id = ? WHERE by_id = ?`, m.Into, m.From)
	s.Tx.Exec(`UPDATE proposals SET winner = ? WHERE winner = ?`, m.Into, m.From)
}

func mergeRooms(s command.Scope, m feature.RoomMerge) {
	modlog.MergeRooms(s.Tx, m.From, m.Into)
	s.Tx.Exec(`UPDATE proposals SET room_id = ? WHERE room_id = ?`, m.Into, m.From)
}
