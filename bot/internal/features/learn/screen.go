package learn

import (
	"xobot/bot/internal/list"
	"xobot/bot/internal/screen"
	"xobot/bot/live"
	"xobot/game"
)

// composeScreen shows the viewer's latest lesson in the chat that they signed in from, so that they can go on with it in either.
func composeScreen(v screen.Viewer) (screen.Screen, error) {
	a := attemptOf(v.Scope, v.Person, v.Chat.ID)
	if a == nil {
		// The page presses the one choice of a screen that has no board.
		return screen.Screen{Choices: []screen.Button{screen.ButtonOf(learnButton(v.Scope))}}, nil
	}
	said := screen.Lines(a.status(), a.idea())
	s := screen.Screen{
		Revision: a.stamp, Title: a.heading().String(), Status: said[0], Notes: said[1:], Board: screen.BoardOf(a.board()),
		Fields: []screen.Field{a.lessonField()},
		Tools: []screen.Button{{
			Label: v.Label("button.hint"), Line: "learn hint", Revision: a.stamp, Icon: screen.HintIcon,
			Disabled: a.state == passed || a.awaitsSide(),
		}, {
			Label: v.Label("button.lesson_restart"), Line: "learn " + string(a.lesson.name), Icon: screen.UndoIcon,
		}},
	}
	switch {
	case a.state == choosing:
		s.Choices = list.Map(a.sideButtons(), screen.ButtonOf)
	case a.state == playing:
		s.Move = &screen.Move{Line: "drill", Colour: screen.ColourOf(a.lesson.learner), Kind: game.Place}
	case a.state.isMistake():
		s.Ending, s.Choices = screen.Lost, []screen.Button{screen.ButtonOf(a.retryButton())}
	case a.lesson.next() != nil:
		s.Ending, s.Choices = screen.Won, list.Map(a.onwardButtons(), screen.ButtonOf)
	default:
		s.Ending, s.Choices = screen.Won, []screen.Button{
			screen.ButtonOf(a.gameButton()), {Label: v.Label("button.lesson_puzzle"), Place: &live.Place{Screen: live.PuzzleScreen}},
		}
	}
	return s, nil
}

func (a *attempt) lessonField() screen.Field {
	done := progressOf(a.Tx, a.person)
	return screen.Field{Name: "lesson", Label: a.Label("button.lessons"), Line: "learn", Value: string(a.lesson.name),
		Options: list.Map(course, func(l *lesson) screen.Option {
			return screen.Option{Value: string(l.name), Label: a.listed(l, done).String()}
		})}
}
