package pages

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"xobot/bot/internal/command"
	"xobot/bot/internal/env"
	"xobot/bot/internal/room"
	"xobot/bot/internal/screen"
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
	// profile is nil until it has been looked up, unless the page's last one still holds.
	*profile
	// table is the one that the screen shows, if any.
	table *table.Table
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

// noCommand is the Command of a composer's call, at which whatever puts a refusal into words may look.
var noCommand = new(command.Command)

func (c composer) compose(d *draft) {
	if !d.holds(c.env.Now) {
		d.profile = c.lookUp(d.page.signIn, tableOf(d.place))
	}
	if d.visitor.Person == 0 {
		return
	}
	call := &command.Call{Scope: c.bot.Scope(c.env).Speaking(d.language), Speaker: d.visitor.Speaker}
	call.Names, call.Command = d.names, noCommand
	d.Me, d.Games = d.me, c.encode(c.ownTables(call, d.tables))
	for _, r := range d.inbox.replies {
		d.answers = append(d.answers, c.encode(c.answer(r)))
	}
	if d.place.Screen == "" {
		return
	}
	shown := c.screen(d, call)
	d.Screen = c.encode(shown)
	if shown.Refusal != "" || tableOf(d.place) == 0 {
		return
	}
	d.table = c.load(tableOf(d.place))
	for _, said := range d.inbox.remarks {
		if said.Table == d.table.ID && !room.Blocks(call.Tx, call.Person, said.By.Person) {
			d.remarks = append(d.remarks, c.encode(remark{said.Table, said.By.Name, said.Text, said.By.Person == call.Person}))
		}
	}
}

// screen gives the draft's screen, or one that says why not. A table's lock and kicks are checked each time.
func (c composer) screen(d *draft, call *command.Call) (shown screen.Screen) {
	var err error
	switch compose := c.screens[d.place.Screen]; {
	case !d.visitor.Belongs:
		err = call.Refuse("not_in_room")
	case d.banned:
		err = call.Refuse("banned")
	case compose == nil:
		err = call.Refuse("only_in_chat")
	default:
		shown, err = compose(screen.Viewer{Call: call, Place: d.place, Load: c.load, Strengths: d.strengths})
	}
	if refusal, refused := errors.AsType[*command.Refusal](err); refused {
		shown, err = screen.Screen{Refusal: refusal.Code, Status: refusal.Text.String()}, nil
	}
	call.Tx.Fail(err)
	shown.Place = d.place
	return shown
}

func (c composer) ownTables(call *command.Call, ids []table.ID) []ownTable {
	own := []ownTable{}
	for _, id := range ids {
		t := c.load(id)
		entry := ownTable{Table: id, State: theirTurn}
		switch {
		case t == nil || t.Stage != table.Waiting && t.Stage != table.Live:
			// The snapshot is ahead of the hub, which is about to hear of that.
			continue
		case t.Stage == table.Waiting && t.Host.Person == call.Person:
			entry.State = hosting
		case t.Stage == table.Waiting:
			entry.State = challenged
		case t.IsPaused():
			entry.State = paused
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

// answer leaves out the replies that only acknowledge, and the buttons that work only in a chat.
func (h *Hub) answer(r reply) answer {
	a := answer{ID: r.id}
	if r.Reply == nil || r.Code == "" && (r.Mode == command.Acknowledgement || r.Mode == command.Dismissing) {
		return a
	}
	a.Refusal, a.Lines, a.Data = r.Code, screen.Lines(r.Text), r.Data
	if r.Figure != nil {
		a.Board = screen.BoardOf(r.Figure.Board)
	}
	for _, inChat := range slices.Concat(r.Buttons...) {
		button := screen.ButtonOf(inChat)
		name, _, _ := strings.Cut(button.Line, " ")
		if named := h.bot.Commands.Find(name); named != nil && named.OnPage {
			button.ShowsReply = a.Refusal == ""
			a.Buttons = append(a.Buttons, button)
		}
	}
	return a
}
