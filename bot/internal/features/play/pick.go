package play

import (
	"strings"

	"xobot/bot/internal/command"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/picker"
	"xobot/game"
)

// put plays a point that has been confirmed.
func put(c *command.Call, t *table.Table) error {
	point, ok := game.ParsePoint(c.Arg("point"))
	if !ok {
		return c.Refuse("stale_button")
	}
	picker.Confirmed(c, point)
	return t.Act(stayPut(c), 0, game.Action{Kind: game.Place, Point: point})
}

// pick takes a column or a row from the picker.
func pick(c *command.Call, t *table.Table) error {
	switch {
	case t.Mover().Person != c.Person:
		return t.Refusal(game.NotYourTurn)
	case c.Arg("half") == "":
		return c.Refuse("stale_button")
	}
	chosen := &t.Mover().Pick
	if awaited, awaits := strings.CutPrefix(*chosen, firstTap); awaits {
		*chosen = ""
		if point, isPoint := game.ParsePoint(awaited); isPoint && c.Arg("half") == awaited[1:] {
			return act(c, t, game.Action{Kind: game.Place, Point: point})
		}
	}
	point, whole := picker.Pick(c, chosen)
	if whole && cannotAsk(c) && picker.WantsConfirmation(c) && t.Game.CheckPoint(point) == nil {
		*chosen, whole = firstTap+point.String(), false
		c.Reply = command.NewReply(command.Private,
			c.Text("picker.row_again", text.Word("row", point.String()[1:]), text.Word("point", point.String())))
	}
	t.Save()
	if !whole {
		return nil
	}
	return picker.UseUp(c, c.Tx.Try(func() error { return placeOrAsk(c, t, point) }))
}
