package table

import (
	"xobot/bot/internal/command"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/diagram"
	"xobot/game"
)

// explain puts a refusal by the rules into words.
func (t *table) explain(refusal *game.Refusal) *command.Refusal {
	if code := refusal.Code; code == game.Forbidden3x3 || code == game.Forbidden4x4 || code == game.ForbiddenOverline {
		words, board := diagram.Verdict(t.Printer, t.game.Board(), refusal.Point)
		explained := t.Refuse(command.Code(code), text.Part("verdict", words))
		explained.Figure = diagram.Figure(t.Printer, board)
		return explained
	}
	turn := t.game.Turn()
	return t.Refuse(command.Code(refusal.Code),
		t.numberArg(),
		text.Word("point", refusal.Point.String()),
		text.Word("twin", refusal.Twin.String()),
		text.Name("mover", t.mover().name),
		text.Part("zone", t.describeZone(turn.Zone)),
		text.Int("most", turn.Most),
		text.Part("offers", diagram.Points(t.Printer, t.game.Offers())),
	)
}
