package play

import (
	"context"
	"errors"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/job"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/tableui"
)

// followRefusal finds another way to the players for what a table's chat has refused.
func followRefusal(s command.Scope, v outbox.View, receipt outbox.Receipt) (err error) {
	t, in := table.State(s.Env, table.View.Subject(v)), room.LoadChat(s.Tx, v.Chat)
	switch {
	case t == nil:
		return nil
	case t.Stage == table.Waiting && receipt.Aside == nil:
		dropUndeliveredCard(s, t, v)
		return nil
	case t.ByLink && in.Private && receipt.Aside == nil && v.Chat != t.Host.Chat && v.Chat != t.Guest.Chat:
		// Such a game's players may never have let the bot write to them, and each try counts against it.
		v.Remove(s.Tx)
		return nil
	// What is asked for after the end, as by anyone's /board, is no news to the players.
	case t.Game == nil, t.Stage == table.Over && receipt.Requested.After(t.Since):
		return nil
	}
	for _, p := range t.Players() {
		aside := receipt.Aside
		if aside != nil && aside.Beside.For&t.PingOf(p) == 0 || !p.Person.IsReal() || t.IsOnPage(p.Person) {
			continue
		}
		switch private := room.PrivateChat(s.Tx, p.Person); {
		case in.IsShared() && aside != nil:
			// Such a chat takes no message, but its board is as good as ever.
			if private != 0 {
				t.Tell(private, *aside)
			}
		case p.Chat != v.Chat && aside != nil:
			t.Tell(p.Chat, *aside, p)
		case p.Chat == v.Chat && !in.Private:
			err = errors.Join(err, inPrivate(s, in.Network, p.Person, func(s command.Scope, private room.ChatID) {
				showPrivately(s, t.ID, p.Person, private, aside)
			}))
		}
	}
	return err
}

// dropUndeliveredCard forgets a challenge's card that never came to its guest, and tells the host if no other can.
func dropUndeliveredCard(s command.Scope, t *table.Table, v outbox.View) {
	if t.IsOpen() || v.Chat == t.Host.Chat || v.Message != "" {
		return
	}
	v.Remove(s.Tx)
	if (board{Scope: s, Table: t}).missesGuest() {
		table.Changed.Fire(s.Env, t)
		t.ShowAnew(&t.Host)
	}
}

// showPrivately gives a player a board in their private chat, unless they have one, and then any message that went beside it.
func showPrivately(s command.Scope, id table.ID, person room.PersonID, private room.ChatID, aside *outbox.Outgoing) {
	t := table.State(s.Env, id)
	if t == nil || !t.Seats(person) {
		return
	}
	if !t.IsShownIn(private) {
		why := text.ID("board.refused")
		if room.LoadChat(s.Tx, t.PlayerOf(person).Chat).IsShared() {
			why = "shared.out_of_reach"
		} else if t.Stage == table.Over {
			why = "board.result_refused"
		}
		outbox.Send(s.Env, private, command.Message(s.In(private).Text(why, tableui.Number(t))))
		t.AddView(private).Repost(s.Env, t.PingOf(t.PlayerOf(person)))
	}
	if aside != nil {
		// It is now for no player, so that it goes no further if this chat refuses it too.
		t.Tell(private, *aside)
	}
}

// inPrivate calls then with a person's private chat on a network, if they have one or the platform can open it.
func inPrivate(s command.Scope, network chat.Network, person room.PersonID, then func(command.Scope, room.ChatID)) error {
	account := room.AccountOn(s.Tx, network, person)
	opener, opens := s.Bot.Platforms[network].(chat.PrivateOpener)
	if account.PrivateChat != 0 {
		then(s, account.PrivateChat)
	}
	if account.PrivateChat != 0 || !opens {
		return nil
	}
	var key chat.ID
	var err error
	return job.Go(s, job.Spec{Timeout: 30 * time.Second},
		func(ctx context.Context, _ job.Worker) { key, err = opener.OpenPrivate(ctx, account.ID) },
		func(s command.Scope) error {
			// Someone who has asked to be forgotten meanwhile must not get a private chat.
			if err == nil && room.FindPerson(s.Tx, network, account.ID) == person {
				then(s, room.SetPrivateChat(s.Tx, network, person, key))
			}
			return nil
		})
}

// answerWithBoard gives the speaker alone the board that their chat will not take.
func answerWithBoard(_ command.Scope, unseen *feature.Unseen) {
	c, v := unseen.Call, unseen.View
	if v.ID == 0 && c.Command.IsForGames() {
		// The board may be held back for Xobot's reply. The error is no matter: the move has outdated its own button.
		if t, _ := tableui.OwnGame(c); t != nil && t.WithXobot() && t.Seats(c.Person) {
			v = t.ViewIn(c.Chat.ID)
		}
	}
	t := table.State(c.Env, table.View.Subject(v))
	if t == nil || v.WantsThread {
		return
	}
	t.ShownInAnswer(c.Person)
	v.LookOf = c.Person
	c.Reply = &command.Reply{Outgoing: compose(c.Scope, v, 0).Outgoing, Mode: command.Private}
}
