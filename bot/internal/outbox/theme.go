package outbox

import (
	"xobot/bot/chat"
	"xobot/bot/internal/room"
	"xobot/bot/internal/text"
)

// ApplyTheme gives the figure a person's look or, for a screen reader, puts it into words.
func (o *Outgoing) ApplyTheme(preferences room.Preferences) {
	switch figure := o.Figure; {
	case figure == nil:
	case preferences.Has(room.TextBoard):
		o.Text, o.Figure = text.Paragraphs(o.Text, text.Plain(figure.Alt)), nil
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

// AddDescription adds the figure's words to the text, and drops the picture if a caption cannot hold them.
func (o *Outgoing) AddDescription() {
	if o.Figure == nil {
		return
	}
	o.Text = text.Paragraphs(o.Text, text.Plain(o.Figure.Alt))
	if text.Length(o.Text.String()) > chat.MaxCaption {
		o.Figure = nil
	}
}
