package analysis

import (
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/savedrecord"
	"xobot/bot/internal/ui/picker"
	"xobot/bot/internal/ui/tableui"
	"xobot/game"
)

// choosers has where each person is choosing another move.
type choosers map[room.PersonID]choosing

type choosing struct {
	chat    room.ChatID
	id      savedrecord.ID
	moves   int
	private bool
	since   time.Time
}

// timeToChoose keeps later talk of points from reaching an analysis that has been left lying.
const timeToChoose = 15 * time.Minute

func (a *analyser) intercepts() map[string]feature.Intercept {
	turnAway := func(c *command.Call, next command.Handler) error {
		delete(a.choosers, c.Person)
		return next(c)
	}
	return map[string]feature.Intercept{
		"move": a.takeTyped, "puzzle": turnAway, "guess": turnAway, "learn": turnAway, "drill": turnAway,
	}
}

// isForAGame reports whether a point that the speaker typed here could be a move in a live game of theirs.
func isForAGame(c *command.Call) bool {
	return tableui.IsAboutATable(c) || len(tableui.GamesHere(c)) > 0
}

// takeTyped plays a point for someone who is choosing another move, unless it could be meant for a game or replies to a board.
func (a *analyser) takeTyped(c *command.Call, next command.Handler) error {
	at, isChoosing := a.choosers[c.Person]
	if !isChoosing || at.chat != c.Chat.ID || c.Now.Sub(at.since) > timeToChoose || c.Origin == command.Pressed ||
		c.Arg("number") != "" || isForAGame(c) || outbox.ViewAt(c.Tx, c.Chat.ID, c.ReplyTo).ID != 0 {
		return next(c)
	}
	// Naming nobody, the button is answered privately.
	button := func(point string) chat.Button {
		return command.Press{Line: lineFor(0, at.id, at.moves, "point="+point), Owner: c.Person}.Button(point)
	}
	switch points, err := picker.Points(c, button); {
	case err != nil:
		return err
	case len(points) == 0:
		return next(c)
	case len(points) > 1 && c.Origin == command.Overheard:
		return command.ErrNotForUs
	case len(points) > 1:
		return command.RefuseWith(command.Code(game.InvalidMove), c.Text("analyse.one_point"))
	case at.private && !c.AnswersPrivately():
		return c.Answer(command.Private, c.Text("analyse.press_in_private"), []chat.Button{button(points[0].String())})
	default:
		p, err := load(c, at.id)
		if err != nil {
			return err
		}
		p.moves = at.moves
		return a.playPoint(c, p, points[0], request{mode: command.Public})
	}
}

// prompt says how another move is given.
func (m message) prompt() chat.Text {
	abilities := m.Abilities(m.Chat)
	var how, tap chat.Text
	if abilities.Pictures == chat.PNG || abilities.Pictures == chat.LinkedPNG {
		tap = m.Text("learn.tap_point")
	}
	switch {
	case m.Chat.IsShared():
		how = tap
	case tableui.PlaysIn(m.Scope, m.Person, m.Chat.ID), m.Chat.Private && isForAGame(m.Call):
		how = m.Sentences(tap, m.Text("analyse.typing_is_for_game"))
	case !abilities.SeesTalk:
		how = tap
	default:
		free := m.freePoints()
		picker.SortNear(free, game.Centre)
		how = picker.HowToMove(m.Printer, abilities, free[0])
	}
	return m.Sentences(m.Text("analyse.which_move"), how)
}
