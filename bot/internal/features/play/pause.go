package play

import (
	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/list"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/tableui"
	"xobot/game"
)

func pauseCommands() command.Registry {
	only := []command.Param{tableui.Param()}
	return command.Registry{
		{Name: "pause", Section: command.Playing, OnPage: true, Params: only, Run: acting(game.Action{Kind: game.AskPause})},
		{
			Name: "resume", Aliases: []string{"unpause"}, Section: command.Playing, OnPage: true, Params: only,
			Run: command.On(gameToResume, resume),
		},
	}
}

// gameToResume gives the game that a call names, or else the one of the speaker's that is paused.
func gameToResume(c *command.Call) (*table.Table, error) {
	if named, err := tableui.Named(c); named == nil && err == nil {
		if paused := list.Filter(tableui.GamesHere(c), (*table.Table).IsPaused); len(paused) > 0 {
			return tableui.OneOf(c, paused, nil)
		}
	}
	return tableui.OwnGame(c)
}

func resume(c *command.Call, t *table.Table) error { return act(c, t, game.Action{Kind: game.Resume}) }

func resumeButton(s command.Scope, t *table.Table) chat.Button {
	return command.Styled(chat.Primary, tableui.Button(t, s.Label("button.resume"), "resume"))
}

func (b board) pauseButton() chat.Button { return b.onTurn("button.pause", "pause") }

func (b board) mayAskPause() bool {
	return b.AllowsPause() && !b.IsPaused() && !b.isAsked(game.AskPause)
}

// pauseLines stand in the place of the prompt.
func (b board) pauseLines() chat.Text {
	return text.Lines(b.Text("pause.on", text.Part("when", b.Countdown(b.PauseEnd(), b.Now))), b.noHelpInPause())
}

func (b board) noHelpInPause() chat.Text {
	if !b.IsPaused() || !b.ForbidsHelp() {
		return nil
	}
	return b.Text("pause.no_help")
}

func (b board) whoResumed() chat.Text {
	if p := b.Resumer(); p != nil {
		return b.Text("pause.resumed", b.name("name", p))
	}
	return nil
}

// pauseOver is the warning that a pause has ended.
func (b board) pauseOver() chat.Text {
	switch end, inGrace := b.GraceEnd(); {
	case !inGrace:
		return nil
	case !b.Settings.Clock.Timed():
		return b.Text("pause.over_untimed")
	default:
		return b.Text("pause.over", text.Part("when", b.Countdown(end, b.Now)))
	}
}
