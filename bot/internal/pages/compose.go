package pages

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/env"
	"xobot/bot/internal/room"
	"xobot/bot/internal/screen"
	"xobot/bot/internal/signin"
	"xobot/bot/internal/table"
	"xobot/bot/internal/ui/tableui"
	"xobot/bot/live"
)

// draft is a page's next update. It is composed without the hub's lock, from what the page wanted when the round began.
type draft struct {
	page  *Page
	place live.Place
	inbox inbox

	update
	visitor  signin.Visitor
	language chat.Language
	isPlayer bool
	// startsClockAt, unless 0, is the revision at which the screen shows the viewer that it is their turn.
	startsClockAt int
}

// composer composes drafts on one snapshot.
type composer struct {
	*Hub
	env    env.Env
	tables map[table.ID]*table.Table
}

func (c composer) load(id table.ID) *table.Table {
	t, loaded := c.tables[id]
	if !loaded {
		t = table.State(c.env, id)
		c.tables[id] = t
	}
	return t
}

func (c composer) encode(value any) json.RawMessage {
	encoded, err := json.Marshal(value)
	c.env.Tx.Fail(err)
	return encoded
}

// compose checks the viewer's rights anew each time, which is what makes a lock, a kick or a ban hold on a page that is open.
func (c composer) compose(d *draft) {
	tx := c.env.Tx
	d.visitor = signin.Resolve(c.env, d.page.signIn, tableOf(d.place))
	if d.visitor.Person == 0 {
		return
	}
	preferences := room.LoadPreferences(tx, d.visitor.Person)
	d.language = room.PersonLanguage(tx, d.visitor.Person, d.visitor.Room)
	call := &command.Call{Scope: c.bot.Scope(c.env).Speaking(d.language), Speaker: d.visitor.Speaker}
	shown, admitted := c.screen(d, call)
	d.Me = c.encode(viewer{Name: call.Name, Language: d.language, Settings: preferences, Desk: preferences.Look().Desk})
	d.Games = c.encode(c.ownTables(call, admitted))
	if d.place.Screen != "" {
		d.Screen = c.encode(shown)
	}
	for _, r := range d.inbox.replies {
		d.answers = append(d.answers, c.encode(c.answer(r)))
	}
	if shown.Refusal != "" || tableOf(d.place) == 0 {
		return
	}
	t := c.load(tableOf(d.place))
	d.isPlayer = t.Seats(call.Person)
	if t.AwaitsShowing(call.Person) {
		d.startsClockAt = t.Revision()
	}
	for _, said := range d.inbox.remarks {
		if said.Table == t.ID && !room.Blocks(tx, call.Person, said.By.Person) {
			d.remarks = append(d.remarks, c.encode(remark{t.ID, said.By.Name, said.Text, said.By.Person == call.Person}))
		}
	}
}

// screen gives the draft's screen, or one that says why not. admitted is false if the viewer's whole room is closed to them.
func (c composer) screen(d *draft, call *command.Call) (shown screen.Screen, admitted bool) {
	var err error
	switch compose := c.screens[d.place.Screen]; {
	case !d.visitor.Belongs:
		err = call.Refuse("not_in_room")
	case room.IsBanned(call.Tx, call.Now, call.Room, call.Person):
		err = call.Refuse("banned")
	case compose == nil:
		admitted, err = true, call.Refuse("only_in_chat")
	default:
		admitted = true
		shown, err = compose(screen.Viewer{Call: call, Place: d.place, Load: c.load})
	}
	if refusal, refused := errors.AsType[*command.Refusal](err); refused {
		shown, err = screen.Screen{Refusal: refusal.Code, Status: refusal.Text.String()}, nil
	}
	call.Tx.Fail(err)
	shown.Place = d.place
	return shown, admitted
}

// mostOwnTables has room for a person's games and challenges, and for a few challenges to them.
const mostOwnTables = 12

func (c composer) ownTables(call *command.Call, admitted bool) []ownTable {
	own := []ownTable{}
	for _, id := range table.Current(call.Tx, call.Person, mostOwnTables) {
		t := c.load(id)
		if t == nil || t.Room == call.Room && !admitted || t.Room != call.Room && !isWelcome(call, t.Room) {
			continue
		}
		entry := ownTable{Table: id, State: theirTurn}
		switch {
		case t.Stage == table.Waiting && t.Host.Person == call.Person:
			entry.State = hosting
		case t.Stage == table.Waiting:
			entry.State = challenged
		case t.Mover().Person == call.Person:
			entry.State = yourTurn
		}
		if !t.IsOpen() {
			entry.Opponent = tableui.Name(call.Scope, t, t.OpponentOf(call.Person))
		}
		own = append(own, entry)
	}
	return own
}

func isWelcome(call *command.Call, in room.ID) bool {
	return room.IsMember(call.Tx, in, call.Person) && !room.IsBanned(call.Tx, call.Now, in, call.Person)
}

// answer leaves out the replies that only acknowledge, and the buttons that work only in a chat.
func (c composer) answer(r reply) answer {
	a := answer{ID: r.id}
	if r.Reply == nil || r.Code == "" && (r.Mode == command.Acknowledgement || r.Mode == command.Dismissing) {
		return a
	}
	a.Refusal, a.Lines = r.Code, screen.Lines(r.Text)
	if r.Figure != nil {
		a.Board = screen.BoardOf(r.Figure.Board)
	}
	for _, inChat := range slices.Concat(r.Buttons...) {
		button := screen.ButtonOf(inChat)
		name, _, _ := strings.Cut(button.Line, " ")
		if named := c.bot.Commands.Find(name); named != nil && named.OnPage {
			button.ShowsReply = a.Refusal == ""
			a.Buttons = append(a.Buttons, button)
		}
	}
	return a
}
