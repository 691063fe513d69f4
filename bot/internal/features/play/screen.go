package play

import (
	"strconv"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/list"
	"xobot/bot/internal/room"
	"xobot/bot/internal/screen"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/badge"
	"xobot/bot/internal/ui/diagram"
	"xobot/bot/internal/ui/tableui"
	"xobot/bot/live"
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
	if t == nil || !t.IsKnownTo(v.Speaker) {
		return screen.Screen{}, v.Refuse("no_such_table", text.Word("table", id.String()))
	}
	if err := tableui.CheckAdmits(v.Call, t); err != nil {
		return screen.Screen{}, err
	}
	b := liveBoard{board{Scope: v.Scope, Table: t, in: v.Chat}, v, v.Person, t.Seats(v.Person)}
	s := screen.Screen{
		Revision: t.Revision(), Title: text.Join(" · ", text.Plain(id.String()), tableui.TermsOf(v.Printer, t)).String(),
	}
	if b.isPlayer || !t.IsLiveWithoutHelp() {
		s.Talk = "say " + id.String()
	}
	if t.Game == nil {
		b.addChallenge(&s)
	} else {
		b.addGame(&s)
	}
	if t.Stage == table.Waiting {
		explain := screen.ButtonOf(b.button("button.rules", "explain"))
		explain.Icon, explain.ShowsReply = screen.HelpIcon, true
		s.Tools = []screen.Button{explain}
	}
	if s.Invitation != nil {
		s.Notes = append(s.Notes, b.Label("invitation.expires", b.countDown(&s, t.Expiry())))
	}
	return s, nil
}

// countDown gives the "when" of a note about a moment to come, and has the page count down to it. A screen has one such note.
func (b liveBoard) countDown(s *screen.Screen, moment time.Time) text.Arg {
	s.Countdown = &screen.Countdown{
		Words: b.FromNow(moment, b.Now), Ticking: b.Label("unit.in", text.Word("length", "{time}")),
		Left: moment.Sub(b.Now).Milliseconds(),
	}
	return text.Word("when", s.Countdown.Words)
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
	shown.Colour, shown.ToAct = screen.ColourOf(b.Game.ColourOf(seat)), b.Stage == table.Live && b.Mover() == p && !b.IsPaused()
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
	verdict := b.verdict()
	if b.Game.Over() {
		s.Status, s.Ending = tableui.Result(b.Scope, b.Table).String(), b.ending()
		s.Notes = screen.Lines(b.score(), verdict, b.whyVoid(), b.powerChange(), b.courtesies(),
			badge.Explain(b.Scope, b.Table))
		if b.Match.ID != 0 && b.isPlayer {
			s.Notes = append(s.Notes, b.Label("screen.after_match"))
		}
		b.addRematch(s)
		if b.isPlayer && (b.Tutored || b.beaten() == b.PlayerOf(b.person)) {
			s.Notes = append(s.Notes, screen.Lines(advice)...)
			s.Choices = append(s.Choices, list.Map(b.nextStepButtons(), screen.ButtonOf)...)
		}
		if len(b.Game.Moves()) > 0 && b.Outcome().Reason != game.Aborted {
			address := live.AnalysisPath + "#table=" + strconv.FormatInt(int64(b.ID), 10)
			s.Choices = append(s.Choices, screen.Button{Label: b.Label("button.analyse"), Address: address})
		}
		return
	}
	s.Status = b.status().String()
	s.Notes = screen.Lines(b.pauseOverOnPage(s), b.whoResumed(), b.requestLines(), b.noHelpInPause(), advice, verdict, b.absences(),
		b.firstActionLimit(s), b.courtesies(), b.openingName(), b.score(), b.foulLine())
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

func (b liveBoard) isToAct() bool { return b.AwaitsMoveOf(b.person) }

func (b liveBoard) status() chat.Text {
	switch {
	case b.IsPaused():
		return b.Text("screen.paused", text.Part("life", b.Duration(b.PauseLife())))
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

// pauseOverOnPage is pauseOver with the time that is left, which says more on a page than a moment in UTC.
func (b liveBoard) pauseOverOnPage(s *screen.Screen) chat.Text {
	if end, inGrace := b.GraceEnd(); inGrace && b.Settings.Clock.Timed() {
		return b.Text("pause.over", b.countDown(s, end))
	}
	return b.pauseOver()
}

// firstActionLimit tells a tournament's player of the one limit that their clock does not show.
func (b liveBoard) firstActionLimit(s *screen.Screen) chat.Text {
	switch {
	case !b.AwaitsFirstAction() || !b.isPlayer:
		return nil
	case b.isToAct():
		return b.Text("board.first_action", b.countDown(s, b.MoveBy()))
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
	if b.IsPaused() {
		buttons = append(buttons, resumeButton(b.Scope, b.Table))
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
	if _, inGrace := b.GraceEnd(); inGrace || len(choices) > 0 {
		// What has to be answered or heeded is not crowded by what need not be.
		return choices
	}
	if b.offersTutor() {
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
	explain := b.explainButton()
	explain.Label = b.Label("button.rules")
	add(screen.HelpIcon, explain, true).ShowsReply = true
	if !b.ForbidsHelp() {
		add(screen.HintIcon, b.onTurn("button.hint", "hint"), b.isToAct())
	}
	if b.AllowsUndo() {
		add(screen.UndoIcon, b.onTurn("button.undo", "undo"),
			!b.IsPaused() && !b.isAsked(game.AskUndo) && b.Game.MayUndo(b.SeatOf(b.person)))
	}
	if b.Game.Turn().MayPass {
		add(screen.PassIcon, b.onTurn("button.pass", "pass"), b.isToAct()).Question = b.Label("screen.pass_sure")
	}
	if !b.WithXobot() {
		add(screen.DrawIcon, b.onTurn("button.draw", "draw"), !b.isAsked(game.AskDraw)).Question = b.Label("screen.draw_sure")
	}
	if b.AllowsPause() {
		add(screen.PauseIcon, b.onTurn("screen.pause", "pause"), b.mayAskPause()).Question = b.Label("screen.pause_sure")
	}
	if b.Game.MayAbort() && b.Match.ID == 0 {
		add(screen.AbortIcon, b.onTurn("button.abort", "abort"), true).Question = b.Label("screen.abort_sure")
	} else {
		add(screen.ResignIcon, b.button("button.resign", "concede"), true).Question = b.Label("screen.resign_sure")
	}
	return tools
}
