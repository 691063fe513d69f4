package moderation

import (
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/modlog"
	"xobot/bot/internal/room"
	"xobot/bot/internal/ruling"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/tableui"
	"xobot/game"
)

const mostAddedTime = 7 * 24 * time.Hour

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

func propose(c *command.Call, t *table.Table, result table.Ruling) error {
	p := ruling.Proposal[struct{}]{Table: t.ID, Reason: c.Arg("reason")}
	if colour := result.Winner(); colour != game.Empty {
		p.About = t.WithColour(colour).Person
	}
	return gameRuling(result).Propose(c, p)
}

// gameRuling is the kind of ruling that gives a game one result.
func gameRuling(result table.Ruling) ruling.Kind[struct{}] {
	type none = struct{}
	return ruling.Kind[none]{Name: string(result), Make: func(c *command.Call, p ruling.Proposal[none]) (ruling.Made, error) {
		return ruleOnGame(c, p, result)
	}}
}

var gameResults = []table.Ruling{
	table.Ruling(game.BlackWins), table.Ruling(game.WhiteWins), table.Ruling(game.Draw), table.Voided,
}

func confirmGameRuling(s command.Scope, asked *ruling.Confirmation) {
	for _, result := range gameResults {
		gameRuling(result).Confirm(s, asked)
	}
}

// noteRefusal leaves rulings on games as the first release had them.
func noteRefusal(s command.Scope, moderator room.PersonID) {
	ruling.NoteRefusal(s, moderator, gameResults)
}

// ruleOnGame gives a win to the person whom the proposal is about, since colours can change hands after the preview.
func ruleOnGame(c *command.Call, p ruling.Proposal[struct{}], result table.Ruling) (ruling.Made, error) {
	t, entry := table.State(c.Env, p.Table), modlog.Entry{Kind: "win", About: p.About, Table: p.Table}
	switch {
	case t == nil || t.Room != c.Room:
		return ruling.Made{}, c.Refuse("nothing_to_confirm")
	case p.About == 0:
		entry.Kind = string(result)
	case p.About == t.WithColour(game.Black).Person:
		result = table.Ruling(game.BlackWins)
	case p.About == t.WithColour(game.White).Person:
		result = table.Ruling(game.WhiteWins)
	default:
		return ruling.Made{}, c.Refuse("nothing_to_confirm")
	}
	before := members(c.Scope, t)
	if err := t.Rule(result); err != nil {
		return ruling.Made{}, err
	}
	ruled := &feature.Ruling{Call: c, Table: t, PairAgain: p.PairAgain}
	feature.Ruled.Fire(c.Env, ruled)
	effects := func(s command.Scope) chat.Text {
		lines := []chat.Text{tableui.Summary(s, t, 0), tableui.Result(s, t)}
		for i, m := range members(s, t) {
			lines = append(lines, ruling.EloChange(s, m.Name, before[i].Elo, m.Elo))
		}
		if ruled.Note != nil {
			lines = append(lines, ruled.Note(s))
		}
		return text.Lines(lines...)
	}
	return ruling.Made{Entry: entry, Effects: effects, Offer: ruled.Offer, Chats: table.View.Chats(c.Tx, t.ID)}, nil
}

func members(s command.Scope, t *table.Table) []room.Member {
	return []room.Member{room.LoadMember(s.Tx, t.Room, t.Host.Person), room.LoadMember(s.Tx, t.Room, t.Guest.Person)}
}

// confirm makes the ruling that a button names, or else the speaker's last.
func confirm(c *command.Call) error {
	return ruling.Confirm(c, command.NumberArg[int64](c, "ruling"), c.Arg("pair") != "")
}

func cancel(c *command.Call) error { return ruling.Cancel(c, command.NumberArg[int64](c, "ruling")) }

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
	ruling.Publish(c, e.Write(c), table.View.Chats(c.Tx, t.ID))
	return nil
}
