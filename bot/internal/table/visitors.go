package table

import (
	"slices"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/bot/internal/text"
	"xobot/game"
)

// standing is what someone who is not playing is to a table. The names are stored, so they never change.
type standing string

const (
	invited  standing = "invited"
	watching standing = "watching"
	kicked   standing = "kicked"
)

// mostViews keeps one move from costing a platform's whole budget.
const mostViews = 12

func (t *table) standingOf(person room.PersonID) standing {
	return store.Value[standing](t.Tx, `SELECT standing FROM visitors WHERE table_id = ? AND person_id = ?`, t.id, person)
}

func (t *table) setStanding(person room.PersonID, as standing, in room.ChatID) {
	t.Tx.Exec(`INSERT OR REPLACE INTO visitors (table_id, person_id, standing, chat_id) VALUES (?, ?, ?, nullif(?, 0))`, t.id, person, as, in)
}

// attendee is a player or a watcher, and where they are.
type attendee struct {
	person room.PersonID
	chat   room.ChatID
}

// attendees lists the host, the guest and the watchers, in that order.
func (t *table) attendees() []attendee {
	return append([]attendee{{t.host.person, t.host.chat}, {t.guest.person, t.guest.chat}},
		store.All(t.Tx, func(row store.Row, a *attendee) { row.Scan(&a.person, &a.chat) },
			`SELECT person_id, chat_id FROM visitors WHERE table_id = ? AND chat_id NOTNULL ORDER BY person_id`, t.id)...)
}

// checkAdmits refuses someone whom the lock or the host keeps out.
func (t *table) checkAdmits(c *command.Call) error {
	switch as := t.standingOf(c.Person); {
	case as == kicked:
		return c.Refuse("kicked", t.numberArg())
	case t.locked && as == "" && !t.seats(c.Person) && !t.isFor(c):
		return c.Refuse("table_locked", t.numberArg())
	}
	return nil
}

// visit shows the table in the speaker's chat, as a watcher's view unless they play at it.
func (t *table) visit(c *command.Call) error {
	if !t.seats(c.Person) {
		shownHere := t.viewIn(c.Chat.ID) != 0
		switch err := t.checkAdmits(c); {
		case err != nil && !shownHere:
			return err
		case !shownHere && len(t.views()) >= mostViews:
			return c.Refuse("too_many_watchers", t.numberArg())
		case err == nil:
			t.setStanding(c.Person, watching, c.Chat.ID)
		}
	}
	t.repost(c)
	return nil
}

func watch(c *command.Call) error {
	t, err := named(c)
	if t == nil && err == nil {
		games := filter(listed(c, live), func(t *table) bool { return !t.seats(c.Person) && t.checkAdmits(c) == nil })
		t, err = oneOf(c, games, c.Refuse("nothing_to_watch"))
	}
	if err == nil {
		err = t.checkAdmits(c)
	}
	if err != nil {
		return err
	}
	return t.visit(c)
}

// dropUnattendedViews takes the table out of the chats in which nobody is at it.
func (t *table) dropUnattendedViews() {
	present := t.attendees()
	for _, v := range t.views() {
		if !slices.ContainsFunc(present, func(a attendee) bool { return a.chat == v.chat }) {
			outbox.Withdraw(t.Tx, t.Now, v.id)
		}
	}
}

func watchedBy(c *command.Call) []*table {
	return filter(loadAll(c.Scope, `SELECT table_id FROM visitors CROSS JOIN tables ON id = table_id
		WHERE person_id = ? AND standing = 'watching' AND state IN ('waiting', 'live') ORDER BY table_id`, c.Person),
		func(t *table) bool { return t.isKnownTo(c) })
}

// attended gives the table that a call names, else the one that the speaker plays at, hosts or watches.
func attended(c *command.Call) (*table, error) {
	t, err := named(c)
	switch {
	case err != nil:
		return nil, err
	case t != nil && (t.seats(c.Person) && t.standingOf(c.Person) != kicked || t.standingOf(c.Person) == watching):
		return t, nil
	case t != nil:
		return nil, c.Refuse("not_at_table", t.numberArg())
	}
	tables := append(gamesAtHand(c), hostedBy(c)...)
	if len(tables) == 0 {
		tables = watchedBy(c)
	}
	return oneOf(c, tables, noGame(c))
}

func setLock(locked bool) func(*command.Call) error {
	return func(c *command.Call) error {
		t, err := attended(c)
		switch {
		case err != nil:
			return err
		case t.match != 0:
			return t.checkNotInMatch()
		case t.host.person != c.Person:
			return c.Refuse("not_host", text.Name("name", t.host.name))
		}
		t.locked = locked
		t.save()
		t.show()
		if locked {
			return c.Answer(command.Private, c.Text("table.locked", t.numberArg()))
		}
		return c.Answer(command.Private, c.Text("table.unlocked", t.numberArg()))
	}
}

func invite(c *command.Call) error {
	t, err := attended(c)
	if err != nil {
		return err
	}
	person, err := c.Someone("person")
	switch as := t.standingOf(person); {
	case err != nil:
		return err
	case t.seats(person) || as == watching || as == invited:
		return c.Refuse("already_invited", t.numberArg())
	case as == kicked && t.host.person != c.Person:
		return c.Refuse("not_host", text.Name("name", t.host.name))
	case !room.TakesInvitations(c.Tx, person, c.Person) || room.IsBanned(c.Tx, c.Now, t.room, person):
		return c.Refuse("invites_off", text.Name("name", c.NameOf(c.Room, person)))
	}
	t.setStanding(person, invited, 0)
	label, line := text.ID("button.watch"), "watch "
	if t.state == waiting && t.isOpen() {
		label, line = "button.join", "join "
	}
	invitation := func(s command.Scope, in room.Chat) *command.Reply {
		return command.NewReply(command.Public, s.Text("table.invitation", text.Name("from", c.Name), text.Part("table", t.spokenIn(s).summary(0)),
			text.Part("name", room.Ping(c.Tx, in.Network, person, c.NameOf(t.room, person)))), []chat.Button{s.Button(label, line+t.number())})
	}
	if private := room.PrivateChat(c.Tx, person); private != 0 {
		outbox.Send(c.Tx, c.Now, private, invitation(c.In(private), room.LoadChat(c.Tx, private)).Outgoing)
	}
	c.Reply = invitation(c.AlsoFor(person), c.Chat)
	return nil
}

func kick(c *command.Call) error {
	t, err := attended(c)
	if err != nil {
		return err
	}
	person, err := c.Someone("person")
	switch {
	case err != nil:
		return err
	case t.match != 0:
		return t.checkNotInMatch()
	case t.host.person != c.Person:
		return c.Refuse("not_host", text.Name("name", t.host.name))
	case t.seats(person) && t.state == live && t.rated:
		return c.Refuse("cannot_kick_rated")
	}
	t.setStanding(person, kicked, 0)
	switch {
	case t.seats(person) && t.state == live:
		err = t.referee(game.Void)()
	case t.seats(person) && t.state == waiting:
		t.close(cancelled)
	case t.state != waiting:
		t.dropUnattendedViews()
	}
	c.Reply = command.NewReply(command.Public, c.AlsoFor(person).Text("table.kicked", text.Name("name", c.NameOf(t.room, person)), t.numberArg()))
	return err
}
