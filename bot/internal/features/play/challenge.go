package play

import (
	"cmp"
	"strings"

	"xobot/bot/internal/command"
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
			Spellings: map[string]string{"unrated": "friendly", "casual": "casual"}},
		{Name: "turn", Choices: command.Choices(table.HostFirst, table.HostSecond)},
		{Name: "fouls", Choices: []string{"lose", "refuse"}},
		{
			Name: "undo", Choices: []string{allowed, barred}, Unnamed: func(word string) bool { return strings.HasSuffix(word, "undo") },
			Spellings: map[string]string{"on": allowed, "yes": allowed, "off": barred, "no": barred},
		},
		{Name: "access", Choices: []string{"locked"}},
		{Name: "listing", Choices: []string{"hidden"}},
		gamesParam(),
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
	if games := command.NumberArg[int](c, "games"); games == 1 {
		t.Games = 0
	} else if games > 1 {
		t.Games = games
	}
	t.Locked, t.Hidden = t.Locked || c.Arg("access") != "", t.Hidden || c.Arg("listing") != ""
	if word := cmp.Or(c.Arg("from"), t.From); word != "" {
		return startingFrom(c, t, word)
	}
	return t, nil
}

// termsOf gives the room's usual terms, with a call's arguments in their place.
func termsOf(c *command.Call) (table.Terms, error) {
	usual := room.LoadSettings(c.Tx, c.Room)
	return amended(c, table.Terms{Type: usual.GameType(), Settings: usual.GameType().With("", usual.GameClock()), Rated: true})
}

func challenge(c *command.Call) error {
	terms, err := termsOf(c)
	if err == nil {
		err = checkPosition(c, terms)
	}
	if err != nil {
		return err
	}
	who, byLink := c.Who("opponent"), c.Arg(linkParam) != ""
	if who == (command.Who{}) && !byLink && c.ReplyAuthor.ID != "" && !c.ReplyAuthor.Bot && !c.ReplyAuthor.Self {
		if author := c.WhoIs(c.ReplyAuthor); author.Person != c.Person {
			who = author
		}
	}
	t := table.New(c.Env, c.Room, terms, c.Speaker)
	// What two friends begin in their own conversation is not for the Lobby's strangers to take.
	t.ByLink = byLink || c.Chat.IsShared()
	if waiting := alreadyWaiting(c, t); waiting != nil && who == (command.Who{}) {
		if byLink {
			return share(c, waiting)
		}
		return visit(c, waiting)
	}
	switch {
	case byLink && who != command.Who{}:
		return c.Refuse("link_with_opponent").Offering(c.Button("button.by_link", "play link"))
	case byLink:
		return postWithLink(c, t)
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

// alreadyWaiting gives the open table that a button would make a second of, or nil. Whoever types the command means another.
func alreadyWaiting(c *command.Call, wanted *table.Table) *table.Table {
	if c.Origin != command.Pressed || c.OnPage || c.Chat.IsShared() {
		return nil
	}
	return list.Find(tableui.HostedBy(c), func(t *table.Table) bool {
		return t.IsOpen() && sameTerms(t.Terms, wanted.Terms) && t.ByLink == wanted.ByLink && t.Room == wanted.Room &&
			t.Host.Chat == c.Chat.ID
	})
}

// sameTerms goes by From for set-up stones, since Setup is a pointer.
func sameTerms(a, b table.Terms) bool {
	a.Settings.Setup, b.Settings.Setup = nil, nil
	return a == b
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
	public := t.IsOpen() && !t.ByLink && !t.Locked && !t.Hidden && !c.Chat.Private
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

// amend changes the terms of the speaker's challenge.
func amend(c *command.Call, t *table.Table) error {
	if t == nil || t.Stage != table.Waiting || t.RematchOf != 0 {
		return c.Refuse("stale_button")
	}
	terms, err := amended(c, t.Terms)
	if err = cmp.Or(checkHost(c, t), err); err != nil {
		return err
	}
	if err := checkPosition(c, terms); err != nil {
		return err
	}
	t.Amend(terms)
	return nil
}
