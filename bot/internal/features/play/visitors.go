package play

import (
	"cmp"
	"fmt"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/list"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/tableui"
)

// mostViews keeps one move from costing a platform's whole budget.
const mostViews = 12

// visit posts a table again in the speaker's chat, and makes them a watcher unless they play at it.
func visit(c *command.Call, t *table.Table) error {
	if c.OnPage {
		return nil
	}
	if !t.Seats(c.Person) {
		switch err, shownHere := tableui.CheckAdmits(c, t), t.IsShownIn(c.Chat.ID); {
		case err != nil && !shownHere:
			return err
		case !shownHere && len(t.Views()) >= mostViews:
			return c.Refuse("too_many_watchers", tableui.Number(t))
		case err == nil:
			t.SetVisit(c.Person, table.Watching, c.Chat.ID)
		}
	}
	t.AddView(c.Chat.ID).Repost(c.Env, 0)
	return nil
}

// mostOffered is how many games /watch offers when it is given none.
const mostOffered = 5

func watch(c *command.Call) error {
	t, err := tableui.Named(c)
	if t == nil && err == nil {
		mayWatch := func(t *table.Table) bool { return !t.Seats(c.Person) && tableui.CheckAdmits(c, t) == nil }
		live := list.Map(list.UpTo(table.ListedIDs(c.Env, c.Speaker, table.Live), mostOffered),
			func(id table.ID) *table.Table { return table.State(c.Env, id) })
		t, err = tableui.OneOf(c, list.Filter(live, mayWatch), c.Refuse("nothing_to_watch"))
	}
	if err == nil {
		err = tableui.CheckAdmits(c, t)
	}
	if err != nil {
		return err
	}
	return visit(c, t)
}

// attended gives the table that a call names, else the one that the speaker plays at, hosts or watches.
func attended(c *command.Call) (*table.Table, error) {
	tables, err := allAttended(c)
	if err != nil {
		return nil, err
	}
	return tableui.OneOf(c, tables, nil)
}

// allAttended gives the tables that attended chooses among, which are at least one.
func allAttended(c *command.Call) ([]*table.Table, error) {
	t, err := tableui.Named(c)
	switch {
	case err != nil:
		return nil, err
	case t != nil && (t.Seats(c.Person) && t.VisitOf(c.Person) != table.Kicked || t.VisitOf(c.Person) == table.Watching):
		return []*table.Table{t}, nil
	case t != nil:
		return nil, c.Refuse("not_at_table", tableui.Number(t))
	}
	tables := append(tableui.GamesHere(c), tableui.HostedBy(c)...)
	if len(tables) == 0 {
		tables = tableui.Known(c, table.WatchedBy(c.Env, c.Person))
	}
	if len(tables) == 0 {
		return nil, tableui.NoGame(c)
	}
	return tables, nil
}

// aboutSomeone gives the handler for a command that names a person at an attended table. If it has to ask which table, the
// answers run the command called again, which has the person by number, since a mention does not fit a button.
func aboutSomeone(again string, handle func(*command.Call, *table.Table, room.PersonID) error) command.Handler {
	return func(c *command.Call) error {
		tables, err := allAttended(c)
		if err != nil {
			return err
		}
		person := command.NumberArg[room.PersonID](c, "member")
		if c.Command.Name != again {
			person, err = c.Someone("person")
		} else if !person.IsReal() || person == c.Person || room.NameOf(c.Tx, c.Room, person) == "" {
			err = c.Refuse("stale_button")
		}
		switch {
		case err != nil:
			return err
		case len(tables) == 1:
			return handle(c, tables[0], person)
		}
		name := cmp.Or(room.AccountOn(c.Tx, c.Chat.Network, person).Handle, c.NameOf(c.Room, person))
		// The mention may be the first that the room has heard of them, which has to be kept.
		return c.RefuseAfterAll(tableui.AskWhichAs(c, tables, c.Command.Name+" @"+name, fmt.Sprintf("%s member=%d", again, person)))
	}
}

// mayBeIn reports whether someone other than the speaker could see what is said in a chat. 0 is anyone on its platform.
func mayBeIn(s command.Scope, in room.Chat, person room.PersonID) bool {
	return !in.Private && (person == 0 || room.AccountOn(s.Tx, in.Network, person).ID != "")
}

func setLock(locked bool, done text.ID) func(*command.Call, *table.Table) error {
	return func(c *command.Call, t *table.Table) error {
		if err := checkHost(c, t); err != nil {
			return err
		}
		t.Locked = locked
		t.Save()
		t.Show()
		return c.Answer(command.Private, c.Text(done, tableui.Number(t)))
	}
}

func invite(c *command.Call, t *table.Table, person room.PersonID) error {
	switch as := t.VisitOf(person); {
	case t.Seats(person) || as == table.Watching || as == table.Invited:
		return c.Refuse("already_invited", tableui.Number(t))
	case as == table.Kicked && t.Host.Person != c.Person:
		return checkHost(c, t)
	case !room.TakesInvitations(c.Tx, person, c.Person) || room.IsBanned(c.Tx, c.Now, t.Room, person):
		return c.Refuse("invites_off", c.NameArg("name", c.Room, person))
	}
	t.SetVisit(person, table.Invited, 0)
	label, line := text.ID("button.watch"), "watch "
	if t.Stage == table.Waiting && t.IsOpen() {
		label, line = "button.join", "join "
	}
	invitation := func(s command.Scope, in room.Chat) outbox.Outgoing {
		return command.Message(s.Text("table.invitation", text.Name("from", c.Name), text.Part("table", tableui.Summary(s, t, 0)),
			text.Part("name", s.Ping(in.Network, t.Room, person))), s.Button(label, line+t.ID.String()))
	}
	c.Reply = &command.Reply{Outgoing: invitation(c.AlsoFor(person), c.Chat)}
	if private := room.PrivateChat(c.Tx, person); private != 0 {
		outbox.Send(c.Env, private, invitation(c.In(private), room.LoadChat(c.Tx, private)))
	} else if !mayBeIn(c.Scope, c.Chat, person) {
		c.Reply.Text = text.Lines(c.Reply.Text, c.Text("table.out_of_reach", c.NameArg("name", c.Room, person)))
	}
	return nil
}

func kick(c *command.Call, t *table.Table, person room.PersonID) error {
	err := checkHost(c, t)
	if err != nil {
		return err
	}
	t.SetVisit(person, table.Kicked, 0)
	switch playing := t.Seats(person) && t.Stage == table.Live; {
	case playing && t.Rated:
		return c.Refuse("cannot_kick_rated")
	case playing:
		err = t.Void()
	case t.Stage != table.Waiting:
		t.DropUnattendedViews()
	case t.Seats(person):
		t.Withdraw(c.Person)
	}
	c.Reply = command.NewReply(command.Public,
		c.AlsoFor(person).Text("table.kicked", c.NameArg("name", t.Room, person), tableui.Number(t)))
	return err
}

// courtesy is something that a player can say to their opponent by button.
type courtesy struct {
	// number is stored, as table.Player.Courtesy.
	number       uint8
	said, button text.ID
}

// movesToGreet is for how long a greeting can be made, and stays on the board.
const movesToGreet = 4

// dueCourtesy is a greeting as a game between people begins, thanks when it has been played, or else nil.
func dueCourtesy(t *table.Table) *courtesy {
	switch {
	case t == nil || t.Game == nil || !t.Guest.Person.IsReal() || !t.Host.Person.IsReal() || t.Ruling.IsUnplayed():
	case t.Game.Over():
		return &courtesy{number: 2, said: "board.thanked", button: "button.thank"}
	case t.OwnMoves() < movesToGreet:
		return &courtesy{number: 1, said: "board.greeted", button: "button.greet"}
	}
	return nil
}

func sendCourtesy(c *command.Call, t *table.Table) error {
	switch due := dueCourtesy(t); {
	case due == nil:
		return c.Refuse("stale_button")
	case !t.Seats(c.Person):
		return t.Refusal(table.NotYourGame)
	case t.PlayerOf(c.Person).Courtesy != due.number:
		t.PlayerOf(c.Person).Courtesy = due.number
		t.Save()
		t.Show()
	}
	return nil
}

func (b board) courtesies() (lines chat.Text) {
	for _, p := range b.Players() {
		if due := dueCourtesy(b.Table); due != nil && p.Courtesy == due.number {
			lines = text.Lines(lines, b.Text(due.said, b.name("name", p)))
		}
	}
	return lines
}

func (b board) courtesyButtons() []chat.Button {
	if due := dueCourtesy(b.Table); due != nil && (b.Host.Courtesy != due.number || b.Guest.Courtesy != due.number) {
		return []chat.Button{b.button(due.button, "courtesy")}
	}
	return nil
}
