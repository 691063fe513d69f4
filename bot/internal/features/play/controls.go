package play

import (
	"slices"
	"strconv"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/gametype"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/picker"
	"xobot/bot/internal/ui/tableui"
	"xobot/game"
)

// onTurn gives a button that runs a command on the table as it stands now, and button one that does so at any time.
func (b board) onTurn(label text.ID, line string, args ...text.Arg) chat.Button {
	return tableui.Button(b.Table, b.Label(label, args...), line)
}

func (b board) button(label text.ID, line string) chat.Button {
	return b.Button(label, line+" "+b.ID.String())
}

// controls offers what is legal now.
func (b board) controls() (menus []chat.Menu, rows [][]chat.Button) {
	if b.Game.Over() {
		return nil, b.afterwardsButtons()
	}
	if b.Mover().Person != room.Xobot {
		menus = b.menus()
		row := b.turnButtons()
		if b.Game.Turn().InOpening {
			row = append(row, b.explainButton())
		}
		if len(row) > 0 {
			rows = append(rows, row)
		}
	}
	return menus, slices.Concat(rows, command.Rows(b.tableButtons(), 4), command.Rows(b.endingButtons(), 4))
}

// addLiveButton puts the way to the live board in a row of its own, or in the shortest if there is no room for that. A chat that
// only the operator can reach has none: its buttons go by number, and its live board starts when /live asks for it.
func (b board) addLiveButton(message *chat.Message) {
	if b.Bot.LiveBoard == nil || b.Stage != table.Waiting && b.Stage != table.Live || b.Abilities(b.in).Unmetered {
		return
	}
	const mostRows, mostInRow = 5, 5
	button, rows := tableui.LiveButton(b.Scope, b.in, b.ID), message.Buttons
	if len(message.Menus)+len(rows) < mostRows {
		message.Buttons = append(message.Buttons, []chat.Button{button})
		return
	}
	shortest := 0
	for i, row := range rows {
		if len(row) <= len(rows[shortest]) {
			shortest = i
		}
	}
	if len(rows[shortest]) < mostInRow {
		rows[shortest] = append(slices.Clip(rows[shortest]), button)
	}
}

// afterwardsButtons offer a finished game's moves only if it has some, and a review only if it was not called off.
func (b board) afterwardsButtons() [][]chat.Button {
	rematch := command.Styled(chat.Primary, b.button("button.rematch", "rematch"))
	var study, export []chat.Button
	calledOff := b.Outcome().Reason == game.Aborted
	if len(b.Game.Moves()) > 0 {
		if !calledOff {
			study = append(study, b.button("button.review", "review"))
		}
		study, export = append(study, b.button("button.replay", "show")), append(export, b.button("button.export", "export"))
	}
	switch {
	case b.Match.ID != 0:
		return command.Rows(append(b.courtesyButtons(), study...), 3)
	case calledOff:
		return [][]chat.Button{slices.Concat([]chat.Button{rematch}, study, export)}
	}
	return [][]chat.Button{append([]chat.Button{rematch}, study...), slices.Concat(b.courtesyButtons(), export,
		[]chat.Button{b.Button("button.profile", "profile"), b.Button("button.top", "top")})}
}

// tableButtons are those that come and go with what the players ask and need.
func (b board) tableButtons() []chat.Button {
	row := b.courtesyButtons()
	if b.IsSilent(b.OpponentOf(b.Mover().Person)) {
		row = append(row, command.Styled(chat.Primary, b.Button("button.here", "here")))
	}
	if offersTutor(b.Scope, b.Table) {
		row = append(row, b.button("button.newcomer", "newcomer"))
	}
	if !b.Host.BackBy.IsZero() || !b.Guest.BackBy.IsZero() {
		row = append(row, command.Styled(chat.Primary, b.button("button.back", "join")))
	}
	if hint, given := tableui.HintAt(b.Table); given {
		row = append(row, hint.Buttons(b.Scope, b.Table)...)
	}
	return append(row, b.requestButtons()...)
}

func (b board) turnButtons() []chat.Button {
	turn := b.Game.Turn()
	var row []chat.Button
	if turn.Task == game.Swapping {
		row = append(row, b.onTurn("button.black", "black"), b.onTurn("button.white", "white"))
	}
	if turn.Branch != game.NoBranch {
		row = append(row, b.onTurn(text.ID("button.branch_"+turn.Branch), "swap "+string(turn.Branch)))
	}
	if turn.MayRetract && !b.isAsked(game.AskUndo) {
		row = append(row, b.onTurn("button.retract", "undo"))
	}
	return row
}

func (b board) explainButton() chat.Button {
	return b.Button("button.explain", "rules "+string(b.Settings.Opening))
}

func (b board) endingButtons() (row []chat.Button) {
	// Between people a hint has to be asked for by name.
	if !b.Rated && b.WithXobot() && b.Mover().Person != room.Xobot {
		row = append(row, b.onTurn("button.hint", "hint"))
	}
	if b.Game.Turn().MayPass && b.Mover().Person != room.Xobot {
		row = append(row, b.onTurn("button.pass", "pass"))
	}
	if b.AllowsUndo() && !b.isAsked(game.AskUndo) && !b.Game.Turn().MayRetract &&
		(b.Game.MayUndo(b.SeatOf(b.Host.Person)) || !b.WithXobot() && b.Game.MayUndo(b.SeatOf(b.Host.Person).Other())) {
		row = append(row, b.onTurn("button.undo", "undo"))
	}
	if !b.WithXobot() && !b.isAsked(game.AskDraw) {
		row = append(row, b.onTurn("button.draw", "draw"))
	}
	if b.Game.MayAbort() && b.Match.ID == 0 {
		row = append(row, b.onTurn("button.abort", "abort"))
	}
	return append(row, command.Styled(chat.Dangerous, b.onTurn("button.resign", "resign")))
}

func (b board) menus() []chat.Menu {
	option := func(command string) func(string) chat.Button {
		return func(value string) chat.Button { return tableui.Button(b.Table, value, command+" "+value) }
	}
	switch turn, points := b.Game.Turn(), openPoints(b.Game); {
	case turn.Task == game.Declaring:
		menu := chat.Menu{Prompt: b.Label("picker.offers")}
		for n := 1; n <= turn.Most; n++ {
			menu.Options = append(menu.Options, option("offers")(strconv.Itoa(n)))
		}
		return []chat.Menu{menu}
	case turn.Task == game.Swapping || len(points) == 0:
		// A typed point may stand for a choice of colour, but a tapped one would be a choice made unawares.
		return nil
	case turn.Task == game.Choosing:
		return picker.Menus(b.Printer, b.Game.Offers(), option("move"), option("pick"))
	default:
		return picker.Menus(b.Printer, points, option("move"), option("pick"))
	}
}

// card is the message that shows a challenge.
func (b board) card() outbox.Outgoing {
	host, guest := b.pinged("host", &b.Host), b.pinged("guest", &b.Guest)
	heading := b.Text("card.heading", tableui.Number(b.Table), text.Part("terms", tableui.Terms(b.Printer, b.Terms)))
	invitation := text.ID("card.challenge")
	switch {
	case b.Stage != table.Waiting:
		return command.Message(text.Lines(heading, b.Text(text.ID("card."+b.Stage), host, guest)))
	case b.IsOpen() && b.Locked:
		invitation = "card.locked"
	case b.IsOpen():
		invitation = "card.open"
	case b.RematchOf != 0:
		invitation = "card.rematch"
	}
	lines := []chat.Text{heading, b.Text(invitation, host, guest, text.Int("elo", room.LoadMember(b.Tx, b.Room, b.Host.Person).Elo))}
	if b.HostTurn != table.ByLot {
		lines = append(lines, b.Text(text.ID("card."+b.HostTurn), b.name("host", &b.Host)))
	}
	if b.missesGuest() {
		lines = append(lines, b.Text("table.out_of_reach", b.name("name", &b.Guest)))
	}
	if b.Warned {
		lines = append(lines, b.Text("card.expiring", text.Part("when", b.Countdown(b.Expiry(), b.Now))))
	}
	return command.NewReply(command.Public, text.Lines(lines...), b.cardButtons()...).Outgoing
}

// missesGuest reports whether a challenge to one person is shown nowhere that they may look.
func (b board) missesGuest() bool {
	return !b.IsOpen() && !b.IsOnPage(b.Guest.Person) && !slices.ContainsFunc(b.Views(), func(v outbox.View) bool {
		return v.Chat != b.Host.Chat || mayBeIn(b.Scope, room.LoadChat(b.Tx, v.Chat), b.Guest.Person)
	})
}

func (b board) cardButtons() [][]chat.Button {
	if !b.IsOpen() {
		return [][]chat.Button{{command.Styled(chat.Primary, b.onTurn("button.accept", "join")), b.onTurn("button.decline", "decline")}}
	}
	// Each of these steps to the next usual value, so that the host can set the terms without typing.
	change := func(now chat.Text, argument string) chat.Button {
		return b.onTurn("button.change", "amend "+argument, text.Part("now", now))
	}
	clock, opening := b.Settings.Clock, b.Settings.Opening
	rows := [][]chat.Button{
		{command.Styled(chat.Primary, b.onTurn("button.join", "join")), b.onTurn("button.play_xobot", "solo"),
			b.onTurn("button.cancel", "decline")},
		{
			change(b.Text(text.ID("game."+b.Type)), "game="+command.After(b.Type, gametype.Common()...)),
			change(tableui.Clock(b.Printer, clock), "time="+command.After(clock.String(), tableui.UsualClocks()...)),
			change(tableui.Mode(b.Printer, b.Rated), map[bool]string{true: "friendly", false: "rated"}[b.Rated]),
		},
	}
	if openings := b.Type.Openings(); openings != nil {
		rows = append(rows, []chat.Button{change(b.Text("button.opening_rule", text.Part("name", b.Text(text.ID("opening."+opening)))),
			"game="+string(b.Type)+" opening="+command.After(opening, openings...))})
	}
	return rows
}
