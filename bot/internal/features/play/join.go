package play

import (
	"cmp"
	"slices"

	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/list"
	"xobot/bot/internal/room"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/tableui"
	"xobot/game"
)

// join takes a challenge, comes back to a game, or grants the opponent's request.
func join(c *command.Call) error {
	if code, given := table.ReadCode(cmp.Or(c.Arg("code"), c.Arg("table"))); given {
		return joinByCode(c, code)
	}
	t, err := tableui.Named(c)
	// A reply to some game's board says nothing about which challenge is meant.
	if err == nil && (t == nil || t.Stage != table.Waiting && !t.IsAway(c.Person) && c.Arg("table") == "") {
		t, err = tableToJoin(c)
	}
	if err != nil {
		return err
	}
	return accept(c, t)
}

func tableToJoin(c *command.Call) (*table.Table, error) {
	tables := list.Filter(tableui.Known(c, table.Of(c.Env, c.Person, table.Live)),
		func(t *table.Table) bool { return t.IsAway(c.Person) })
	if len(tables) == 0 {
		tables = slices.Concat(tableui.ChallengesTo(c), requestsTo(c), table.Inviting(c.Env, c.Speaker, tableui.MostChoices))
	}
	if len(tables) == 0 {
		here, elsewhere := table.OpenTo(c.Env, c.Speaker, tableui.MostChoices)
		if tables = here; len(here) == 0 && len(elsewhere) > 0 {
			if err := tableui.CheckAdmits(c, elsewhere[0]); err != nil {
				return nil, err
			}
			return nil, tableui.AskWhich(c, elsewhere)
		}
	}
	if games := tableui.GamesHere(c); len(tables) == 0 && len(games) > 0 {
		return nil, refuseUnasked(c, "no_open_table", games[0])
	}
	return tableui.OneOf(c, tables, c.Refuse("no_open_table").Offering(tableui.StartButtons(c.Scope)...))
}

func accept(c *command.Call, t *table.Table) error {
	switch {
	case t.IsAway(c.Person):
		t.ComeBack(c.Speaker)
		return nil
	case t.AskedOf(c.Person) != nil && c.Origin != command.Pressed:
		return grant(c, t)
	case t.Stage == table.Live && t.Seats(c.Person) && c.Origin != command.Pressed:
		return refuseUnasked(c, "already_playing", t)
	case t.Stage == table.Live && t.Seats(c.Person):
		return c.Refuse("already_playing", tableui.Number(t))
	case t.Stage != table.Waiting:
		return c.Refuse("table_not_open", tableui.Number(t))
	case t.Host.Person == c.Person:
		return c.Refuse("own_table")
	case tableui.CheckAdmits(c, t) != nil:
		return tableui.CheckAdmits(c, t)
	case t.AwaitsLink() && !isHostsSharedChat(t, c.Chat) && t.VisitOf(c.Person) != table.Invited:
		return c.Refuse("needs_code", tableui.Number(t))
	}
	if err := checkGuest(c, t); err != nil {
		return err
	}
	return cmp.Or(t.Accept(c.Speaker, c.Bot.Rand), checkBans(c, t))
}

// isHostsSharedChat reports whether a challenge was made in a shared chat, and this is that one.
func isHostsSharedChat(t *table.Table, in room.Chat) bool {
	return in.IsShared() && in.ID == t.Host.Chat
}

// checkGuest refuses a speaker whom a challenge admits, but who cannot take it now.
func checkGuest(c *command.Call, t *table.Table) error {
	switch host := c.NameArg("name", t.Room, t.Host.Person); {
	case room.Blocks(c.Tx, t.Host.Person, c.Person):
		return c.Refuse("invites_off", host)
	case t.ByLink && c.Chat.Community != "" && room.IsBanned(c.Tx, c.Now, c.Room, t.Host.Person):
		return c.Refuse("challenge_barred")
	case !t.IsOpen() && !t.IsFor(c.Speaker):
		return c.Refuse("not_invited", tableui.Number(t), text.Name("name", tableui.Name(c.Scope, t, &t.Guest)))
	case c.Stamp != 0 && c.Stamp != t.Revision():
		return c.Refuse("terms_changed", text.Part("terms", tableui.Terms(c.Printer, t.Terms)))
	case table.IsBusy(c.Tx, t.Host.Person):
		return command.RefuseWith("too_many_games", c.Text("join.host_is_busy", host, text.Count(table.MostGames)))
	case table.IsBusy(c.Tx, c.Person):
		return tableui.CheckRoomForGame(c)
	}
	return checkStart(c, t)
}

// decline turns down what is asked of the speaker, or else withdraws their own challenge.
func decline(c *command.Call) error {
	t, err := tableui.Named(c)
	if t == nil && err == nil {
		tables := requestsTo(c)
		if c.Arg("request") == "" {
			if tables = append(tableui.ChallengesTo(c), tables...); len(tables) == 0 {
				tables = tableui.HostedBy(c)
			}
		}
		t, err = tableui.OneOf(c, tables, c.Refuse(command.Code(game.NothingToDecline)))
	}
	if err != nil {
		return err
	}
	return declineAt(c, t)
}

func declineAt(c *command.Call, t *table.Table) error {
	switch {
	case c.Origin == command.Pressed && t.Seats(c.Person) && t.AskedOf(c.Person) == nil &&
		t.AskedOf(t.OpponentOf(c.Person).Person) != nil:
		// Where the two share a board, the asker has the button too.
		return command.RefuseWith(command.Code(game.NothingToDecline), c.Text("refusal.already_asked"))
	case t.Stage == table.Live:
		return turnDown(c, t)
	case t.Stage != table.Waiting:
		return c.Refuse("table_not_open", tableui.Number(t))
	case t.Host.Person != c.Person && !t.IsFor(c.Speaker):
		return t.Refusal(table.NotYourGame)
	}
	t.Withdraw(c.Person)
	return nil
}

func declineBlocked(_ command.Scope, block feature.Block) {
	c := block.Call
	for _, t := range tableui.Known(c, table.HostedBy(c.Env, block.Person)) {
		if t.IsFor(c.Speaker) {
			t.Withdraw(c.Person)
		}
	}
}

// leave steps away from a game, withdraws a challenge, or stops watching.
func leave(c *command.Call, t *table.Table) error {
	if !t.Seats(c.Person) {
		c.Reply = command.NewReply(command.Private, c.Text("table.unwatched", tableui.Number(t)))
	} else if err := t.CheckPlayer(c.Person, c.Stamp); err != nil && t.Stage != table.Waiting {
		return err
	}
	t.Leave(c.Person)
	return nil
}

// leaveCommunity has a person leave the tables that they are at in a community which they have quit.
func leaveCommunity(s command.Scope, left feature.Departure) {
	for _, t := range append(table.Of(s.Env, left.Person, table.Live), table.Of(s.Env, left.Person, table.Waiting)...) {
		if at := room.LoadChat(s.Tx, t.PlayerOf(left.Person).Chat); at.Network == left.Network && at.Community == left.Community {
			t.Leave(left.Person)
		}
	}
}
