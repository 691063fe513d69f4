package play

import (
	"strconv"

	"xobot/bot/chat"
	"xobot/bot/internal/list"
	"xobot/bot/internal/room"
	"xobot/bot/internal/screen"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/badge"
	"xobot/bot/internal/ui/diagram"
	"xobot/bot/internal/ui/tableui"
	"xobot/game"
)

// liveBoard is a table as one person sees it on the live board.
type liveBoard struct {
	board
	viewer screen.Viewer
	// person is the viewer, and isPlayer is set if they have a seat.
	person   room.PersonID
	isPlayer bool
}

// composeScreen shows a table to whoever /watch would show it.
func composeScreen(v screen.Viewer) (screen.Screen, error) {
	id := table.ID(v.Place.Table)
	t := v.Load(id)
	if t == nil || !v.Knows(v.Env, t.Room) {
		return screen.Screen{}, v.Refuse("no_such_table", text.Word("table", id.String()))
	}
	if err := tableui.CheckAdmits(v.Call, t); err != nil {
		return screen.Screen{}, err
	}
	b := liveBoard{board{Scope: v.Scope, Table: t, in: v.Chat}, v, v.Person, t.Seats(v.Person)}
	s := screen.Screen{
		Revision: t.Revision(), Title: text.Join(" · ", text.Plain(id.String()), tableui.Terms(v.Printer, t.Terms)).String(),
	}
	if b.isPlayer || !t.IsLiveWithoutHelp() {
		s.Talk = "say " + id.String()
	}
	if t.Game == nil {
		b.addChallenge(&s)
	} else {
		b.addGame(&s)
	}
	return s, nil
}

func (b liveBoard) addChallenge(s *screen.Screen) {
	host, guest := b.name("host", &b.Host), b.name("guest", &b.Guest)
	s.Board, s.Players = new(screen.Board), []screen.Player{b.player(&b.Host)}
	if b.Guest.Person != 0 {
		s.Players = append(s.Players, b.player(&b.Guest))
	}
	if b.Stage != table.Waiting {
		s.Status = b.Label(text.ID("card."+b.Stage), host, guest)
		return
	}
	if b.HostTurn != table.ByLot {
		s.Notes = screen.Lines(b.Text(text.ID("card."+b.HostTurn), host))
	}
	if b.person == b.Host.Person && b.missesGuest() {
		s.Notes = append(s.Notes, b.Label("table.out_of_reach", b.name("name", &b.Guest)))
	}
	var choices []chat.Button
	switch isHost := b.person == b.Host.Person; {
	case isHost && b.IsOpen():
		s.Status = b.Label("screen.awaiting_anyone")
		choices = []chat.Button{b.onTurn("button.play_xobot", "solo"), b.onTurn("button.cancel", "decline")}
	case isHost:
		s.Status, choices = b.Label("screen.awaiting_guest", guest), []chat.Button{b.onTurn("button.cancel", "decline")}
	case b.IsOpen():
		s.Status, choices = b.Label("screen.open", host), b.cardButtons()[0][:1]
	case b.IsFor(b.viewer.Speaker):
		s.Status, choices = b.Label("screen.challenged", host), b.cardButtons()[0]
	default:
		s.Status = b.Label("screen.awaiting_guest", guest)
	}
	s.Choices = list.Map(choices, screen.ButtonOf)
}

func (b liveBoard) player(p *table.Player) screen.Player {
	if b.viewer.Strengths[p.Person] == "" || p.Person == room.Xobot {
		b.viewer.Strengths[p.Person] = text.Join(" ", b.strength(p), badge.Held(b.Scope, b.Room, p.Person)).String()
	}
	shown := screen.Player{
		Name: tableui.Name(b.Scope, b.Table, p), IsViewer: p.Person == b.person, OnPage: b.IsOnPage(p.Person),
		Strength: b.viewer.Strengths[p.Person],
	}
	if b.Game == nil {
		return shown
	}
	seat := b.SeatOf(b.Host.Person)
	if p != &b.Host {
		seat = seat.Other()
	}
	shown.Colour, shown.ToAct = screen.ColourOf(b.Game.ColourOf(seat)), b.Stage == table.Live && b.Mover() == p
	if b.Settings.Clock.Timed() {
		clocks := b.ReadClocks()
		shown.Clock = &screen.Clock{Left: clocks.Left[seat].Milliseconds(), Low: b.LowTime().Milliseconds()}
		// A mover's page is being given this same position.
		shown.Clock.Running = shown.ToAct && !clocks.IsHeld && (!clocks.AwaitsBoard || shown.IsViewer || shown.OnPage)
	}
	return shown
}

func (b liveBoard) addGame(s *screen.Screen) {
	advice, marks := b.advice()
	picture := diagram.Of(b.Game, !b.ForbidsHelp())
	picture.Marks = marks
	s.Board = screen.BoardOf(picture)
	s.Players = []screen.Player{b.player(b.WithColour(game.Black)), b.player(b.WithColour(game.White))}
	s.LastTurn = b.lastPlays().String()
	if heading := b.heading(); heading != nil {
		s.Title = heading.String() + " · " + s.Title
	}
	foul := diagram.LastMove(b.Printer, b.Game)
	if b.Game.Over() {
		s.Status, s.Ending = tableui.Result(b.Scope, b.Table).String(), b.ending()
		s.Notes = screen.Lines(foul, b.whyVoid(), b.powerChange(), b.courtesies())
		if b.Match.ID != 0 && b.isPlayer {
			s.Notes = append(s.Notes, b.Label("screen.after_match"))
		}
		b.addRematch(s)
		return
	}
	s.Status = b.status().String()
	s.Notes = screen.Lines(b.requestLines(), advice, foul, b.absences(), b.firstActionLimit(), b.courtesies(), b.openingName())
	if !b.isPlayer {
		return
	}
	if turn := b.Game.Turn(); b.isToAct() && turn.Task != game.Swapping && turn.Task != game.Declaring {
		s.Move = &screen.Move{Line: "put " + b.ID.String(), Colour: screen.ColourOf(turn.Stone), Kind: turn.OnPoint}
	}
	s.Choices, s.Tools = b.choices(), b.tools()
	if b.WithXobot() && !b.Rated && !b.Tutored && b.Room == b.viewer.Room {
		s.Fields = []screen.Field{tableui.PowerField(b.viewer.Call)}
		s.Fields[0].Label = b.Label("screen.power")
	}
}

func (b liveBoard) isToAct() bool { return b.Mover().Person == b.person }

func (b liveBoard) status() chat.Text {
	switch {
	case b.isToAct():
		return b.Text(text.ID("screen.task_"+b.task()), b.promptArgs()...)
	case b.Mover().Person == room.Xobot:
		return b.Text("prompt.xobot")
	case b.Game.Turn().Task == game.Swapping:
		return b.Text("screen.their_side", b.name("name", b.Mover()))
	default:
		return b.Text("screen.their_turn", b.name("name", b.Mover()))
	}
}

// firstActionLimit tells a tournament's player of the one limit that their clock does not show.
func (b liveBoard) firstActionLimit() chat.Text {
	switch {
	case !b.AwaitsFirstAction() || !b.isPlayer:
		return nil
	case b.isToAct():
		return b.Text("board.first_action", text.Word("when", b.FromNow(b.MoveBy(), b.Now)))
	case b.IsSilent(b.PlayerOf(b.person)):
		return b.Text("screen.say_here")
	}
	return nil
}

func (b liveBoard) ending() screen.Ending {
	switch winner := b.Outcome().Winner; {
	case winner == game.Empty || !b.isPlayer:
		return screen.Over
	case b.WithColour(winner).Person == b.person:
		return screen.Won
	default:
		return screen.Lost
	}
}

// addRematch offers a player the next game, or shows the offer that stands.
func (b liveBoard) addRematch(s *screen.Screen) {
	if !b.isPlayer {
		return
	}
	rematch := screen.ButtonOf(b.button("button.rematch", "rematch"))
	rematch.Primary = true
	s.Choices = []screen.Button{rematch}
	own := list.Map(table.Current(b.Tx, b.person, 2*table.MostGames+mostChallenges), b.viewer.Load)
	switch next := list.Find(own, func(t *table.Table) bool { return t.RematchOf == b.ID }); {
	case b.Match.ID != 0 || next != nil && next.Stage == table.Live:
		s.Choices = nil
	case next == nil:
	case next.Host.Person == b.person:
		s.Notes = append(s.Notes, b.Label("screen.rematch_offered"))
		s.Choices = []screen.Button{screen.ButtonOf(tableui.Button(next, b.Label("button.cancel"), "decline"))}
	default:
		s.Notes = append(s.Notes, b.Label("screen.rematch_asked", b.name("name", b.OpponentOf(b.person))))
		s.Choices[0].Label = b.Label("button.accept")
		s.Choices = append(s.Choices, screen.ButtonOf(tableui.Button(next, b.Label("button.decline"), "decline")))
	}
	s.Choices = append(s.Choices, b.ownCourtesy()...)
}

func (b liveBoard) ownCourtesy() []screen.Button {
	if due := dueCourtesy(b.Table); due != nil && b.PlayerOf(b.person).Courtesy != due.number {
		return []screen.Button{screen.ButtonOf(b.button(due.button, "courtesy"))}
	}
	return nil
}

// choices gives a player's buttons that come and go.
func (b liveBoard) choices() []screen.Button {
	var buttons []chat.Button
	turn := b.Game.Turn()
	if b.isToAct() && turn.Task == game.Declaring {
		for n := 1; n <= turn.Most; n++ {
			buttons = append(buttons, tableui.Button(b.Table, strconv.Itoa(n), "offers "+strconv.Itoa(n)))
		}
	}
	if b.isToAct() {
		buttons = append(buttons, b.turnButtons()...)
	}
	for _, kind := range b.AskedOf(b.person) {
		grant := b.onTurn(requests[kind].grantButton, grantLine(kind))
		grant.Style = chat.Primary
		buttons = append(buttons, grant, b.onTurn(requests[kind].declineOneButton, "decline "+string(kind)))
	}
	if b.IsAway(b.person) {
		buttons = append(buttons, b.button("button.back", "join"))
	}
	if !b.isToAct() && b.IsSilent(b.PlayerOf(b.person)) {
		buttons = append(buttons, b.Button("button.here", "here"))
	}
	choices := list.Map(buttons, screen.ButtonOf)
	if len(choices) > 0 {
		// What has to be answered is not crowded by what need not be.
		return choices
	}
	if offersTutor(b.Scope, b.Table) {
		newcomer := screen.ButtonOf(b.button("button.newcomer", "newcomer"))
		newcomer.ShowsReply = true
		choices = append(choices, newcomer)
	}
	return append(choices, b.ownCourtesy()...)
}

// tools gives a player's buttons that keep their places from turn to turn.
func (b liveBoard) tools() (tools []screen.Button) {
	add := func(icon screen.Icon, button chat.Button, enabled bool) *screen.Button {
		tool := screen.ButtonOf(button)
		tool.Icon, tool.Disabled = icon, !enabled
		tools = append(tools, tool)
		return &tools[len(tools)-1]
	}
	if b.Game.Turn().InOpening {
		explain := b.explainButton()
		explain.Label = b.Label("button.rules")
		add(screen.HelpIcon, explain, true).ShowsReply = true
	}
	if !b.ForbidsHelp() {
		add(screen.HintIcon, b.onTurn("button.hint", "hint"), b.isToAct())
	}
	if b.AllowsUndo() {
		add(screen.UndoIcon, b.onTurn("button.undo", "undo"), !b.isAsked(game.AskUndo) && b.Game.MayUndo(b.SeatOf(b.person)))
	}
	if b.Game.Turn().MayPass {
		add(screen.PassIcon, b.onTurn("button.pass", "pass"), b.isToAct()).Question = b.Label("screen.pass_sure")
	}
	if !b.WithXobot() {
		add(screen.DrawIcon, b.onTurn("button.draw", "draw"), !b.isAsked(game.AskDraw)).Question = b.Label("screen.draw_sure")
	}
	if b.Game.MayAbort() && b.Match.ID == 0 {
		add(screen.AbortIcon, b.onTurn("button.abort", "abort"), true).Question = b.Label("screen.abort_sure")
	} else {
		add(screen.ResignIcon, b.button("button.resign", "concede"), true).Question = b.Label("screen.resign_sure")
	}
	return tools
}
