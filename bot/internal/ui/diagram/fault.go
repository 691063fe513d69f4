package diagram

import (
	"xobot/bot/chat"
	"xobot/bot/internal/text"
	"xobot/game/record"
)

// Fault says where a record's fault is, and what. inGame names the game, if there are several.
func Fault(p *text.Printer, err error, inGame chat.Text) chat.Text {
	cause, place := record.CauseOf(err), []chat.Text{inGame}
	if cause.Line > 0 {
		place = append(place, p.Text("fault.in_line", text.Int("number", cause.Line)))
	}
	if cause.Move > 0 {
		place = append(place, p.Text("fault.in_move", text.Int("number", cause.Move)))
	}
	what := p.Text(causeEntry(cause.Code), text.Name("text", cause.Text), text.Word("value", cause.Value))
	return p.Detailed(p.List(place...), what)
}

func causeEntry(code string) text.ID { return text.ID("cause." + code) }
