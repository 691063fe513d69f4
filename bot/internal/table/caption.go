package table

import (
	"fmt"

	"xobot/bot/chat"
	"xobot/bot/internal/ladder"
	"xobot/bot/internal/room"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/diagram"
	"xobot/game"
)

// caption is the text under a board. name gives a player's name, as a ping if they are due one.
func (t *table) caption(abilities chat.Abilities, paper bool, name func(*player) chat.Text, advice chat.Text) chat.Text {
	letters := paper || abilities.Pictures == chat.PlainDrawing
	players := text.Lines(
		t.describeOccasion(),
		t.Text("board.heading", t.numberArg(), text.Part("terms", t.describe(t.Printer))),
		t.playerLine(game.Black, letters, name),
		t.playerLine(game.White, letters, name),
	)
	if t.game.Over() {
		return text.Paragraphs(players, text.Lines(t.lastTurn(), t.result(), t.powerChange(), advice, t.courtesies()))
	}
	return text.Paragraphs(players, text.Lines(
		t.courtesies(), t.openingName(), t.lastTurn(), t.pendingRequest(), t.absences(), t.prompt(), advice, t.timeLimit(), t.howToMove(abilities)))
}

func (t *table) describeOccasion() chat.Text {
	switch name := text.Name("event", t.name); {
	case t.match == 0:
		return nil
	case t.round == 0:
		return t.Text("board.occasion_arena", name)
	default:
		return t.Text("board.occasion", name, text.Int("round", t.round))
	}
}

func (t *table) playerLine(colour game.Colour, letters bool, name func(*player) chat.Text) chat.Text {
	p, seat := t.holding(colour), t.game.SeatOf(colour)
	stone := text.ID("stone." + colour.String())
	if letters {
		stone += "_letter"
	}
	strength := text.Plain(fmt.Sprint(p.elo))
	switch {
	case p.person == room.Xobot:
		strength = t.Text("board.power", text.Part("power", t.Power(t.power)))
	case t.recorded && (!t.withXobot() || p.eloChange != 0):
		strength = t.Text("board.elo_change", text.Int("elo", p.elo+p.eloChange), text.Word("change", fmt.Sprintf("%+d", p.eloChange)))
	}
	line := t.Text("board.player", text.Part("stone", t.Text(stone)), text.Part("name", name(p)), text.Part("strength", strength))
	line = text.Join(" ", line, ladder.LiveBadges(t.Scope, t.room, p.person))
	if !t.settings.Clock.Timed() {
		return line
	}
	return text.Join(" · ", line, text.Plain(t.ClockFace(t.game.Left(seat, t.elapsed()-t.owedForLateBoard()))))
}

func (t *table) timeLimit() chat.Text {
	if !t.settings.Clock.Timed() || t.mover().person == room.Xobot {
		return nil
	}
	if t.awaitsFirstAction() {
		return t.Text("board.first_action", text.Part("when", t.Countdown(t.noShowAt().Add(t.owedForLateBoard()), t.Now)))
	}
	return t.Text("board.time_limit", text.Part("when", t.Countdown(t.turnEnd().Add(t.owedForLateBoard()), t.Now)))
}

func (t *table) howToMove(abilities chat.Abilities) chat.Text {
	switch turn := t.game.Turn(); {
	case t.mover().person == room.Xobot || turn.Task == game.Declaring || turn.Task == game.Swapping:
		return nil
	case !abilities.SeesTalk:
		return t.Text("board.tap_or_reply")
	case len(t.game.Moves()) >= movesWithHint:
		return nil
	case abilities.Pictures != chat.PNG:
		return t.Text("board.type", text.Word("point", t.examplePoint()))
	default:
		return t.Text("board.tap_or_type", text.Word("point", t.examplePoint()))
	}
}

// movesWithHint is for how long the board says how to move, where any way works.
const movesWithHint = 4

func (t *table) pendingRequest() chat.Text {
	request := t.game.Request()
	if request.Kind == "" {
		return nil
	}
	return t.Text(text.ID("request."+request.Kind), text.Name("name", t.at(request.By).name))
}

// lastTurn tells what was played last, and why that was a foul or only looked like one.
func (t *table) lastTurn() chat.Text {
	return text.Lines(
		diagram.LastTurn(t.Printer, t.game.Plays(), func(seat game.Seat) chat.Text { return text.Quote(t.at(seat).name) }),
		diagram.LastMove(t.Printer, t.game))
}

func (t *table) result() chat.Text {
	return diagram.Result(t.Printer, t.outcome(), func(colour game.Colour) chat.Text { return text.Quote(t.holding(colour).name) })
}

// movesWithOpeningName is for how long the board names the opening.
const movesWithOpeningName = 8

func (t *table) openingName() chat.Text {
	if len(t.game.Moves()) > movesWithOpeningName {
		return nil
	}
	return diagram.OpeningName(t.Printer, t.game)
}

// powerChange says what a game with Xobot has done to its power, and why Elo may not have moved.
func (t *table) powerChange() chat.Text {
	id := text.ID("power.stays")
	switch {
	case !t.withXobot() || t.tutored || t.ruling != "" || t.outcome().Result() == game.NoResult:
		return nil
	case t.nextPower == 0:
		return t.Text("power.friendly")
	case t.nextPower > t.power:
		id = "power.rises"
	case t.nextPower < t.power:
		id = "power.falls"
	}
	change := t.Text(id, text.Part("power", t.Power(t.nextPower)))
	if t.host.eloChange == 0 && t.outcome().Winner != game.Empty {
		return t.Sentences(change, t.Text("power.elo_later"))
	}
	return change
}
