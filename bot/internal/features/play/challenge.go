package play

import (
	"cmp"
	"slices"
	"strings"

	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/gametype"
	"xobot/bot/internal/list"
	"xobot/bot/internal/room"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/tableui"
	"xobot/game"
)

const (
	mostChallenges = 4
	// mostWaiting is how many challenges and open tables a room can have.
	mostWaiting = 200
)

func termParams() []command.Param {
	allowed, barred := string(table.UndoAllowed), string(table.UndoBarred)
	return []command.Param{
		tableui.GameParam(), tableui.OpeningParam(), tableui.ClockParam(),
		{Name: "mode", Choices: []string{"rated", "friendly"},
			Spellings: map[string]string{"unrated": "friendly", "casual": "friendly"}},
		{Name: "turn", Choices: command.Choices(table.HostFirst, table.HostSecond)},
		{Name: "fouls", Choices: []string{"lose", "refuse"}},
		{
			Name: "undo", Choices: []string{allowed, barred}, Unnamed: func(word string) bool { return strings.HasSuffix(word, "undo") },
			Spellings: map[string]string{"on": allowed, "yes": allowed, "off": barred, "no": barred},
		},
		{Name: "access", Choices: []string{"locked"}},
		{Name: "listing", Choices: []string{"hidden"}},
	}
}

// amended gives some terms with a call's arguments in place of their own.
func amended(c *command.Call, t table.Terms) (table.Terms, error) {
	name, opening := gametype.Type(c.Arg("game")), game.Opening(c.Arg("opening"))
	if opening == game.Swap2 && cmp.Or(name, gametype.Classic) == gametype.Classic {
		name = gametype.Swap2
	}
	if name != "" {
		t.Type, t.Settings = name, name.With("", t.Settings.Clock)
	}
	t.Settings.Opening = cmp.Or(opening, t.Settings.Opening)
	if fouls := c.Arg("fouls"); fouls != "" {
		if !t.Settings.Rule.HasFouls(game.Black) {
			return t, c.Refuse("no_fouls_in_gomoku")
		}
		t.Settings.RefuseFouls = fouls == "refuse"
	}
	if clock, err := game.ParseClock(c.Arg("time")); err == nil {
		t.Settings.Clock, t.ClockChosen = clock, true
	}
	if mode := c.Arg("mode"); mode != "" {
		t.Rated = mode == "rated"
	}
	t.HostTurn, t.Undo = cmp.Or(table.HostTurn(c.Arg("turn")), t.HostTurn), cmp.Or(table.Undo(c.Arg("undo")), t.Undo)
	t.Locked, t.Hidden = t.Locked || c.Arg("access") != "", t.Hidden || c.Arg("listing") != ""
	return t, nil
}

func challenge(c *command.Call) error {
	usual := room.LoadSettings(c.Tx, c.Room)
	terms, err := amended(c, table.Terms{Type: usual.GameType(), Settings: usual.GameType().With("", usual.GameClock()),
		Rated: true})
	if err != nil {
		return err
	}
	who := c.Who("opponent")
	if who == (command.Who{}) && c.ReplyAuthor.ID != "" && !c.ReplyAuthor.Bot && !c.ReplyAuthor.Self {
		if author := c.WhoIs(c.ReplyAuthor); author.Person != c.Person {
			who = author
		}
	}
	t := table.New(c.Env, c.Room, terms, c.Speaker)
	switch {
	case who.OtherBot:
		return c.Refuse("opponent_is_bot").Offering(tableui.StartButtons(c.Scope)...)
	case who.Person == c.Person:
		return c.Refuse("opponent_is_self").Offering(tableui.StartButtons(c.Scope)...)
	case who.Person == room.Xobot:
		return startWithXobot(c, t)
	case who.Person == 0:
		t.GuestHandle = strings.ToLower(text.Tidy(who.Handle, 2*text.NameLength))
	case !room.TakesInvitations(c.Tx, who.Person, c.Person) || room.IsBanned(c.Tx, c.Now, c.Room, who.Person):
		return c.Refuse("invites_off", c.NameArg("name", c.Room, who.Person))
	}
	t.Guest.Person = who.Person
	return post(c, t)
}

// post saves a challenge, and shows it wherever its guest may be.
func post(c *command.Call, t *table.Table) error {
	if err := tableui.CheckRoomForGame(c); err != nil {
		return err
	}
	if hosted := tableui.HostedBy(c); len(hosted) >= mostChallenges {
		return c.Refuse("too_many_challenges", text.Count(len(hosted)), tableui.Number(hosted[0]))
	}
	if table.CountWaiting(c.Tx, t.Room) >= mostWaiting {
		return c.Refuse("too_many_tables").Offering(c.Button("button.play_xobot", "play xobot"))
	}
	t.Save()
	t.AddView(c.Chat.ID)
	guest := &t.Guest
	elsewhere := guest.Person != 0 && room.AccountOn(c.Tx, c.Chat.Network, guest.Person).ID == ""
	if guest.Chat == 0 && (c.Chat.Private || elsewhere) {
		guest.Chat = room.PrivateChat(c.Tx, guest.Person)
	}
	t.AddView(guest.Chat)
	// A linked room's other communities see an open table, and a challenge if nothing else would reach its guest.
	public := t.IsOpen() && !t.Locked && !t.Hidden && !c.Chat.Private
	for _, id := range room.AnnouncementChats(c.Tx, t.Room) {
		other := room.LoadChat(c.Tx, id)
		if public && (other.Network != c.Chat.Network || other.Community != c.Chat.Community) ||
			elsewhere && guest.Chat == 0 && room.AccountOn(c.Tx, other.Network, guest.Person).ID != "" {
			t.AddView(id)
		}
	}
	t.ShowAnew(guest)
	return nil
}

func checkHost(c *command.Call, t *table.Table) error {
	switch {
	case t.Match.ID != 0:
		return t.Refusal(table.NotInTournament)
	case t.Host.Person != c.Person:
		return c.Refuse("not_host", c.NameArg("name", t.Room, t.Host.Person))
	}
	return nil
}

// amend changes the terms of the speaker's open table.
func amend(c *command.Call, t *table.Table) error {
	if t == nil || t.Stage != table.Waiting {
		return c.Refuse("stale_button")
	}
	terms, err := amended(c, t.Terms)
	if err = cmp.Or(checkHost(c, t), err); err == nil {
		t.Amend(terms)
	}
	return err
}

// rematch challenges the opponent of a finished game on the same terms, with the other player starting.
// If the opponent has asked first, it accepts.
func rematch(c *command.Call) error {
	old, err := tableui.Named(c)
	if old == nil && err == nil {
		old = table.LastFinished(c.Env, c.Speaker)
	}
	switch {
	case err != nil:
		return err
	case old == nil:
		return c.Refuse("nothing_to_rematch").Offering(tableui.StartButtons(c.Scope)...)
	case !old.Seats(c.Person):
		return old.Refusal(table.NotYourGame)
	case old.Stage == table.Waiting && old.RematchOf != 0:
		return accept(c, old)
	case old.Stage != table.Over:
		return c.Refuse("not_finished", tableui.Number(old))
	}
	own := append(table.Of(c.Env, c.Person, table.Live), table.Of(c.Env, c.Person, table.Waiting)...)
	switch earlier := list.Filter(own, func(t *table.Table) bool { return t.RematchOf == old.ID }); {
	case len(earlier) == 0:
	case earlier[0].Stage == table.Live:
		return c.Refuse("already_playing", tableui.Number(earlier[0]))
	case earlier[0].Host.Person == c.Person:
		return c.Refuse(command.Code(game.AlreadyAsked))
	default:
		return accept(c, earlier[0])
	}
	t := table.New(c.Env, old.Room, old.Terms, c.Speaker)
	t.RematchOf, t.HostTurn, t.Rated = old.ID, table.HostIn(old.SeatOf(c.Person).Other()), old.Rated || old.ModeForced
	if old.WithXobot() {
		t.Tutored = old.Tutored
		return startWithXobot(c, t)
	}
	opponent := old.OpponentOf(c.Person)
	if !opponent.Person.IsReal() || opponent.Person == c.Person || old.VisitOf(c.Person) == table.Kicked ||
		room.Blocks(c.Tx, opponent.Person, c.Person) || room.IsBanned(c.Tx, c.Now, t.Room, opponent.Person) {
		return c.Refuse("invites_off", c.NameArg("name", t.Room, opponent.Person))
	}
	t.Guest = table.Player{Person: opponent.Person, Chat: opponent.Chat}
	return post(c, t)
}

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
	switch host := c.NameArg("name", t.Room, t.Host.Person); {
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
		tables := requestsTo(c)
		if c.Arg("request") == "" {
			if tables = append(tableui.ChallengesTo(c), tables...); len(tables) == 0 {
				tables = tableui.HostedBy(c)
			}
		}
		t, err = tableui.OneOf(c, tables, c.Refuse(command.Code(game.NothingToDecline)))
	}
	switch {
	case err != nil:
		return err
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
