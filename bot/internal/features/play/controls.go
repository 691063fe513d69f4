package play

import (
	"slices"
	"strconv"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/room"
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
	var turn []chat.Button
	switch {
	case b.Game.Over():
		rows = append(b.afterwardsButtons(), append(b.nextStepButtons(), b.helpButtons()...))
		return nil, layOut(mostRows, rows...)
	case b.IsPaused():
		return nil, layOut(mostRows, []chat.Button{resumeButton(b.Scope, b.Table)}, b.tableButtons(), b.endingButtons(),
			b.helpButtons())
	case b.Mover().Person != room.Xobot:
		menus, turn = b.menus(), b.turnButtons()
	}
	var last []chat.Button
	if b.mayAskPause() {
		last = append(last, b.pauseButton())
	}
	if b.Game.Turn().InOpening && b.Mover().Person != room.Xobot {
		turn = append(turn, b.explainButton())
	} else {
		last = append(last, b.helpButtons()...)
	}
	return menus, layOut(mostRows-len(menus), turn, b.tableButtons(), b.endingButtons(), last)
}

// helpButtons has the one that explains the board, for as long as a player is new.
func (b board) helpButtons() []chat.Button {
	if !b.hasNewcomer() {
		return nil
	}
	return []chat.Button{b.explainButton()}
}

// afterwardsButtons offer a finished game's moves only if it has some, and a review or analysis only if it was not called off.
func (b board) afterwardsButtons() [][]chat.Button {
	next := b.nextGameButtons()
	var study, export []chat.Button
	calledOff := b.Outcome().Reason == game.Aborted
	if len(b.Game.Moves()) > 0 {
		if !calledOff {
			study = append(study, b.button("button.review", "review"), b.button("button.analyse", "analyse"))
		}
		study, export = append(study, b.button("button.replay", "show")), append(export, b.button("button.export", "export"))
	}
	switch {
	case b.Match.ID != 0:
		return command.Rows(append(b.courtesyButtons(), study...), easyInRow)
	case b.GoesOn():
		return [][]chat.Button{next, study}
	case calledOff:
		return [][]chat.Button{slices.Concat(next, study, export)}
	}
	return [][]chat.Button{append(next, study...), slices.Concat(b.courtesyButtons(), export, b.ratingButtons())}
}

// ratingButtons show the ratings of the chat's room, so a game that was rated in another has none.
func (b board) ratingButtons() []chat.Button {
	if b.ByLink && b.in.Community != "" && room.OfCommunity(b.Tx, b.in.Network, b.in.Community) != b.Room {
		return nil
	}
	return []chat.Button{b.Button("button.profile", "profile"), b.Button("button.top", "top")}
}

// tableButtons are those that come and go with what the players ask and need.
func (b board) tableButtons() []chat.Button {
	row := b.courtesyButtons()
	if b.IsSilent(b.OpponentOf(b.Mover().Person)) {
		row = append(row, command.Styled(chat.Primary, b.Button("button.here", "here")))
	}
	if b.offersTutor() {
		row = append(row, b.button("button.newcomer", "newcomer"))
	}
	if !b.Host.BackBy.IsZero() || !b.Guest.BackBy.IsZero() {
		row = append(row, command.Styled(chat.Primary, b.button("button.back", "join")))
	}
	if hint, given := tableui.HintAt(b.Table); given {
		row = append(row, hint.Buttons(b.Scope, b.Table)...)
	}
	if slices.ContainsFunc(b.Game.Requests(), b.mayBeAnsweredHere) {
		row = append(row, b.requestButtons()...)
	}
	return row
}

// mayBeAnsweredHere is false in the private chat of whoever made the request.
func (b board) mayBeAnsweredHere(asked game.Request) bool {
	return !b.in.Private || b.At(asked.By.Other()).Chat == b.in.ID ||
		room.AccountOn(b.Tx, b.in.Network, b.At(asked.By).Person).PrivateChat != b.in.ID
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

func (b board) endingButtons() (row []chat.Button) {
	// Between people a hint has to be asked for by name.
	if !b.Rated && b.WithXobot() && b.Mover().Person != room.Xobot {
		row = append(row, b.onTurn("button.hint", "hint"))
	}
	if b.Game.Turn().MayPass && b.Mover().Person != room.Xobot && !b.IsPaused() {
		row = append(row, b.onTurn("button.pass", "pass"))
	}
	if b.AllowsUndo() && !b.IsPaused() && !b.isAsked(game.AskUndo) && !b.Game.Turn().MayRetract &&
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
