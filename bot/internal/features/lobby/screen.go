package lobby

import (
	"slices"

	"xobot/bot/chat"
	"xobot/bot/internal/gametype"
	"xobot/bot/internal/room"
	"xobot/bot/internal/screen"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/tableui"
	"xobot/bot/live"
	"xobot/game"
)

// mostOnScreen is how many challenges, and how many games, the live board lists.
const mostOnScreen = 15

// composeScreen gives the live board's lobby: the terms of a new game, and the tables to join or watch.
func composeScreen(v screen.Viewer) (screen.Screen, error) {
	usual := room.LoadSettings(v.Tx, v.Room)
	s := screen.Screen{
		Title: roomName(v.Call, v.Room),
		Fields: []screen.Field{
			gameField(v, usual.GameType()), modeField(v), clockField(v, usual.GameClock()), tableui.PowerField(v.Call), turnField(v),
		},
		Choices: []screen.Button{
			{Label: v.Label("button.open_table"), Line: "play", TakesFields: true, Primary: true},
			{Label: v.Label("button.play_xobot"), Line: "play xobot", TakesFields: true, Primary: true},
			{Label: v.Label("button.by_link"), Line: "play link", TakesFields: true},
		},
		Tools: []screen.Button{{Label: v.Label("button.what_terms"), Line: "explain", TakesFields: true, ShowsReply: true}},
	}
	addList := func(stage table.Stage, heading text.ID) {
		ids := table.ListedIDs(v.Env, v.Speaker, stage)
		list := screen.List{Heading: v.Label(heading, text.Count(len(ids)))}
		for _, id := range ids[:min(len(ids), mostOnScreen)] {
			list.Entries = append(list.Entries, entry(v, v.Load(id)))
		}
		if len(ids) > 0 {
			s.Lists = append(s.Lists, list)
		}
	}
	addList(table.Waiting, "lobby.waiting")
	addList(table.Live, "lobby.live")
	if s.Lists == nil {
		s.Status = v.Label("lobby.empty")
	}
	return s, nil
}

func entry(v screen.Viewer, t *table.Table) screen.Entry {
	name := func(p *table.Player) chat.Text {
		name := tableui.Name(v.Scope, t, p)
		if !p.Person.IsReal() {
			return text.Quote(name)
		}
		return v.Text("screen.rated_name", text.Name("name", name), text.Int("elo", room.EloOf(v.Tx, t.Room, p.Person)))
	}
	players := name(&t.Host)
	if !t.IsOpen() {
		players = text.Join(" – ", players, name(&t.Guest))
	}
	e := screen.Entry{Table: t.ID, Players: players.String(), Terms: tableui.TermsOf(v.Printer, t).String()}
	place := &live.Place{Screen: live.TableScreen, Table: int64(t.ID)}
	switch {
	case tableui.CheckAdmits(v.Call, t) != nil:
	case t.Seats(v.Person) || t.IsFor(v.Speaker):
		e.Button = &screen.Button{Label: v.Label("screen.show"), Place: place}
	case t.Stage == table.Waiting:
		e.Button = new(screen.ButtonOf(tableui.Button(t, v.Label("button.join"), "join")))
		e.Button.Primary = true
	default:
		e.Button = &screen.Button{Label: v.Label("button.watch"), Place: place}
	}
	return e
}

func gameField(v screen.Viewer, usual gametype.Type) screen.Field {
	argument := func(kind gametype.Type, opening game.Opening) string {
		if kind.Openings() == nil {
			return "game=" + string(kind)
		}
		return "game=" + string(kind) + " opening=" + string(opening)
	}
	field := screen.Field{Name: "game", Label: v.Label("screen.game"), Value: argument(usual, usual.Settings().Opening)}
	for _, kind := range gametype.All() {
		name := v.Text(text.ID("game." + kind))
		if kind.Openings() == nil {
			field.Options = append(field.Options, screen.Option{Value: argument(kind, ""), Label: name.String()})
		}
		for _, opening := range kind.Openings() {
			label := text.Join(" · ", name, v.Text(text.ID("opening."+opening)))
			field.Options = append(field.Options, screen.Option{Value: argument(kind, opening), Label: label.String()})
		}
	}
	return field
}

// clockField begins with no clock named, since a game with Xobot is timed only for someone who has chosen that.
func clockField(v screen.Viewer, usual game.Clock) screen.Field {
	field := screen.Field{Name: "time", Label: v.Label("screen.clock")}
	if usual.Timed() {
		field.Options = []screen.Option{{Label: v.Label("screen.usual_clock", text.Part("clock", tableui.Clock(v.Printer, usual)))}}
	} else {
		field.Value = "time=" + usual.String()
	}
	// A minute is too short for the chat, but not for the live board.
	clocks := tableui.UsualClocks()
	clocks = slices.Insert(clocks, slices.Index(clocks, "3+2")+1, "1+0")
	if !slices.Contains(clocks, usual.String()) {
		clocks = slices.Insert(clocks, 0, usual.String())
	}
	for _, written := range clocks {
		clock, _ := game.ParseClock(written)
		field.Options = append(field.Options, screen.Option{Value: "time=" + written, Label: tableui.Clock(v.Printer, clock).String()})
	}
	return field
}

// modeField leaves "rated" unsaid, since a game with Xobot at a fixed power can only be friendly.
func modeField(v screen.Viewer) screen.Field {
	return screen.Field{Name: "mode", Label: v.Label("screen.mode"), Options: []screen.Option{
		{Label: v.Label("terms.rated")}, {Value: "mode=friendly", Label: v.Label("terms.friendly")},
	}}
}

func turnField(v screen.Viewer) screen.Field {
	return screen.Field{Name: "turn", Label: v.Label("screen.starter"), Options: []screen.Option{
		{Label: v.Label("screen.starter_either")}, {Value: "turn=first", Label: v.Label("screen.starter_me")},
		{Value: "turn=second", Label: v.Label("screen.starter_them")},
	}}
}
