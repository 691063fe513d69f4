package diagram

import (
	"xobot/bot/chat"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/text"
)

// ApplyTheme gives a letter's figure a person's look or, for a screen reader, puts it into words.
func ApplyTheme(letter *outbox.Outgoing, preferences room.Preferences) {
	switch figure := letter.Figure; {
	case figure == nil:
	case preferences.Has(room.TextBoard):
		letter.Text, letter.Figure = text.Paragraphs(letter.Text, text.Plain(figure.Alt)), nil
	case figure.Graph != nil:
		figure.Graph.Dark = preferences.Look().Dark
	case figure.Standings != nil:
		figure.Standings.Dark = preferences.Look().Dark
	case figure.Bracket != nil:
		figure.Bracket.Dark = preferences.Look().Dark
	case figure.Evaluation != nil:
		figure.Evaluation.Look = preferences.Look()
	default:
		figure.Board.Look = preferences.Look()
		figure.Board.Numbered = figure.Board.Numbered || preferences.Has(room.Numbers)
	}
}

// Spell adds a figure's words to its letter, and drops the picture if a caption cannot hold them.
func Spell(letter *outbox.Outgoing) {
	if letter.Figure == nil {
		return
	}
	letter.Text = text.Paragraphs(letter.Text, text.Plain(letter.Figure.Alt))
	if text.Length(letter.Text.String()) > chat.MaxCaption {
		letter.Figure = nil
	}
}
