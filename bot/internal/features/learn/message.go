package learn

import (
	"strconv"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/diagram"
	"xobot/bot/internal/ui/picker"
	"xobot/bot/internal/ui/tableui"
	"xobot/game"
)

// show stores the attempt, and brings its board up to date in place.
func (a *attempt) show(c *command.Call) error {
	a.listing = false
	return a.deliver(c, false)
}

// deliver stores the attempt and shows it: on the live board, in its view, or as a private reply in a shared chat.
func (a *attempt) deliver(c *command.Call, anew bool) error {
	isShared := c.Chat.Place().Kind == chat.SharedChat
	if isShared && c.Answering != chat.FullAnswer {
		return refuseHere(c)
	}
	a.pick, a.stamp = "", a.stamp+1
	a.save()
	feature.PagesOutdated.Fire(a.Env, a.person)
	switch {
	case c.OnPage:
		// No chat keeps up with the live board.
		attemptView.In(a.Tx, a.id, a.chat).Withdraw(a.Env)
	case isShared:
		c.Reply = &command.Reply{Outgoing: a.message(c.Chat, c.Room), Mode: command.Private}
		// Only a message that is itself private has buttons with a stamp.
		if c.Stamp != 0 {
			c.Reply.Mode = command.Replacing
		}
	default:
		attemptView.Add(a.Tx, a.id, a.chat).Show(a.Env, anew)
	}
	return nil
}

// refuseHere sends the speaker to the private chat, from one that can show them no board of their own.
func refuseHere(c *command.Call) error {
	refusal := c.Refuse("learn_in_private")
	if link := c.Abilities(c.Chat).StartLink; link != "" {
		return refusal.Offering(chat.Button{Label: c.Label("button.open_private"), URL: link + linkCode})
	}
	return refusal
}

func composeAttempt(s command.Scope, v outbox.View, _ outbox.Pings) outbox.Draft {
	person, place := ownerOf(s.Tx, v), room.LoadChat(s.Tx, v.Chat)
	in := room.OfCommunity(s.Tx, place.Network, place.Community)
	if place.Private {
		in = room.Home(s.Tx, person)
	}
	message := attemptOf(s.For(person, in), person, v.Chat).message(place, in)
	message.ApplyTheme(room.LoadPreferences(s.Tx, person))
	// A screen reader announces a new message, and not an edit.
	return outbox.Draft{Outgoing: message, Anew: message.Figure == nil}
}

// message gives the attempt's board, without its person's theme.
func (a *attempt) message(place room.Chat, in room.ID) outbox.Outgoing {
	if a.listing {
		return a.list()
	}
	heading, board, buttons := a.heading(), a.board(), [][]chat.Button{}
	if place.Community != "" {
		heading = text.Join(" · ", heading, text.Quote(a.NameOf(in, a.person)))
	}
	toList, hint := a.button(a.Label("button.lessons"), "learn list"), a.button(a.Label("button.hint"), "learn hint")
	var menus []chat.Menu
	var how chat.Text
	switch offered := a.offered(); {
	case a.state == choosing:
		buttons = append(buttons, a.sideButtons(), []chat.Button{toList})
	case a.state == passed:
		buttons = append(buttons, a.onwardButtons(), []chat.Button{toList})
	case a.state == wrongSide:
		buttons = append(buttons, []chat.Button{a.retryButton(), toList})
	case a.state.isMistake():
		buttons = append(buttons, []chat.Button{a.retryButton()}, []chat.Button{hint, toList})
	case len(a.hint) > 0:
		buttons = append(buttons, a.letterButtons(a.hint), []chat.Button{toList})
	case offered != nil:
		board.Marks, how = lettered(offered), a.howToMove(place)
		buttons = append(buttons, a.letterButtons(offered), []chat.Button{hint, toList})
	default:
		menus, how = a.menus(), a.howToMove(place)
		buttons = append(buttons, []chat.Button{hint, toList})
	}
	body := text.Paragraphs(text.Lines(heading, a.idea()), text.Lines(a.status(), how))
	message := chat.Message{Text: body, Buttons: buttons, Menus: menus}
	return outbox.Outgoing{Message: message, Figure: diagram.Figure(a.Printer, board)}
}

// offered gives the points that have a button each, if any have.
func (a *attempt) offered() []game.Point {
	if len(a.played) > 0 {
		return nil
	}
	return a.lesson.choices
}

// examplePoint is free in every lesson, and gives nothing away.
var examplePoint = points("c12")[0]

func (a *attempt) howToMove(place room.Chat) chat.Text {
	abilities := a.Abilities(place)
	switch canType := abilities.SeesTalk && !tableui.PlaysIn(a.Scope, a.person, a.chat); {
	case a.offered() != nil && (abilities.Pictures == chat.PNG || !canType):
		return a.Text("learn.tap_letter")
	case !canType:
		return a.Text("learn.tap_point")
	default:
		return picker.HowToMove(a.Printer, abilities, examplePoint)
	}
}

func (a *attempt) menus() []chat.Menu {
	stones := a.position().Board
	free := diagram.PointsWhere(func(p game.Point) bool { return stones[p] == game.Empty })
	return picker.Menus(a.Printer, free, a.pointButton, a.pointButton)
}

// list gives all the lessons to choose from.
func (a *attempt) list() outbox.Outgoing {
	done := progressOf(a.Tx, a.person)
	lines := []chat.Text{a.Text("learn.list", text.Int("passed", len(done)), text.Int("total", len(course)))}
	var numbers []chat.Button
	for _, l := range course {
		lines = append(lines, a.listed(l, done))
		numbers = append(numbers, a.button(strconv.Itoa(l.number()), "learn "+string(l.name)))
	}
	body := text.Lines(lines...)
	if done.firstLeft() == nil {
		body = text.Paragraphs(body, a.Text("learn.finished"))
	}
	message := command.NewReply(command.Public, body, append(command.Rows(numbers, 4), a.playButtons())...).Outgoing
	// A picture cannot be edited into words, so the board stays.
	if !room.LoadPreferences(a.Tx, a.person).Has(room.TextBoard) {
		message.Figure = diagram.Figure(a.Printer, a.board())
	}
	return message
}

// button runs a command on the attempt, for its person alone.
func (a *attempt) button(label, line string) chat.Button {
	return command.Press{Line: line, Stamp: a.stamp, Owner: a.person}.Button(label)
}

// pointButton gives a point, or half of one.
func (a *attempt) pointButton(point string) chat.Button { return a.button(point, "drill "+point) }

func (a *attempt) letterButtons(offered []game.Point) (buttons []chat.Button) {
	for _, mark := range lettered(offered) {
		buttons = append(buttons, a.button(mark.Label+" · "+mark.Point.String(), "drill "+mark.Point.String()))
	}
	return buttons
}

func (a *attempt) sideButtons() []chat.Button {
	return []chat.Button{a.button(a.Label("button.black"), "drill black"), a.button(a.Label("button.white"), "drill white")}
}

func (a *attempt) retryButton() chat.Button {
	return command.Styled(chat.Primary, a.button(a.Label("button.lesson_retry"), "learn retry"))
}

func (a *attempt) lessonButton(l *lesson) chat.Button {
	return a.button(l.words(a.Printer, "title").String(), "learn "+string(l.name))
}

// onwardButtons lead to the next lesson or, after the last, to a game and a puzzle.
func (a *attempt) onwardButtons() []chat.Button {
	next := a.lesson.next()
	if next == nil {
		return a.playButtons()
	}
	return []chat.Button{command.Styled(chat.Primary, a.button(a.Label("button.lesson_next"), "learn "+string(next.name)))}
}

func (a *attempt) playButtons() []chat.Button {
	return []chat.Button{a.gameButton(), a.Button("button.lesson_puzzle", "puzzle")}
}

func (a *attempt) gameButton() chat.Button {
	return command.Styled(chat.Primary, a.Button("button.lesson_game", "practice"))
}

func learnButton(s command.Scope) chat.Button { return s.Button("button.lessons", "learn") }
