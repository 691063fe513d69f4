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
	"xobot/game"
)

// join takes a challenge, comes back to a game, or grants the opponent's request.
func join(c *command.Call) error {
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
	isInvited := func(t *table.Table) bool { return t.VisitOf(c.Person) == table.Invited }
	open := list.Filter(table.Challenges(c.Env, c.Room), func(t *table.Table) bool {
		return t.IsOpen() && t.Host.Person != c.Person && (!t.Hidden || t.IsShownIn(c.Chat.ID) || isInvited(t))
	})
	tables := list.Filter(tableui.Known(c, table.Of(c.Env, c.Person, table.Live)), func(t *table.Table) bool { return t.IsAway(c.Person) })
	if len(tables) == 0 {
		tables = slices.Concat(tableui.ChallengesTo(c), requestsTo(c), list.Filter(open, isInvited))
	}
	if len(tables) == 0 && len(open) > 0 {
		admitting := list.Filter(open, func(t *table.Table) bool { return tableui.CheckAdmits(c, t) == nil })
		switch tables = tableui.ShownHere(c, admitting); {
		case len(admitting) == 0:
			return nil, tableui.CheckAdmits(c, open[0])
		case len(tables) == 0:
			return nil, tableui.AskWhich(c, admitting)
		}
	}
	return tableui.OneOf(c, tables, c.Refuse("no_open_table").Offering(tableui.StartButtons(c.Scope)...))
}

func accept(c *command.Call, t *table.Table) error {
	switch host := c.NameArg("name", t.Room, t.Host.Person); {
	case t.IsAway(c.Person):
		t.ComeBack(c.Speaker)
		return nil
	case t.IsAsking(c.Person) && c.Origin != command.Pressed:
		return act(c, t, game.Action{Kind: t.Game.Request().Kind})
	case t.Stage == table.Live && t.Seats(c.Person):
		return c.Refuse("already_playing", tableui.Number(t))
	case t.Stage != table.Waiting:
		return c.Refuse("table_not_open", tableui.Number(t))
	case t.Host.Person == c.Person:
		return c.Refuse("own_table")
	case tableui.CheckAdmits(c, t) != nil:
		return tableui.CheckAdmits(c, t)
	case room.Blocks(c.Tx, t.Host.Person, c.Person):
		return c.Refuse("invites_off", host)
	case !t.IsOpen() && !t.IsFor(c.Speaker):
		return c.Refuse("not_invited", tableui.Number(t), text.Name("name", tableui.Name(c.Scope, t, &t.Guest)))
	case c.Stamp != 0 && c.Stamp != t.Revision():
		return c.Refuse("terms_changed", text.Part("terms", tableui.Terms(c.Printer, t.Terms)))
	case table.IsBusy(c.Tx, t.Host.Person):
		return command.RefuseWith("too_many_games", c.Text("join.host_is_busy", host, text.Count(table.MostGames)))
	case table.IsBusy(c.Tx, c.Person):
		return tableui.CheckRoomForGame(c)
	}
	return t.Accept(c.Speaker, c.Bot.Rand)
}

// decline turns down what is asked of the speaker, or else withdraws their own challenge.
func decline(c *command.Call) error {
	t, err := tableui.Named(c)
	if t == nil && err == nil {
		tables := append(tableui.ChallengesTo(c), requestsTo(c)...)
		if len(tables) == 0 {
			tables = tableui.HostedBy(c)
		}
		t, err = tableui.OneOf(c, tables, c.Refuse(command.Code(game.NothingToDecline)))
	}
	switch {
	case err != nil:
		return err
	case t.Stage == table.Live:
		return t.Act(c.Speaker, c.Stamp, game.Action{Kind: game.Decline})
	case t.Stage != table.Waiting:
		return c.Refuse("table_not_open", tableui.Number(t))
	case t.Host.Person != c.Person && !t.IsFor(c.Speaker):
		return t.Refusal(table.NotYourGame)
	}
	t.Withdraw(c.Person)
	return nil
}

// requestsTo gives the games in which the opponent has asked the speaker something.
func requestsTo(c *command.Call) []*table.Table {
	return list.Filter(tableui.GamesAtHand(c), func(t *table.Table) bool { return t.IsAsking(c.Person) })
}

func declineBlocked(_ command.Scope, block feature.Block) {
	for _, t := range tableui.ChallengesTo(block.Call) {
		if t.Host.Person == block.Person {
			t.Withdraw(block.Call.Person)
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
