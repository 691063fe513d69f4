package table

import (
	"xobot/bot/chat"
	"xobot/bot/internal/room"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/diagram"
	"xobot/game"
)

// prompt says who must do what.
func (t *table) prompt() chat.Text {
	turn, mover := t.game.Turn(), t.mover()
	var id text.ID
	switch {
	case mover.person == room.Xobot:
		id = "prompt.xobot"
	case turn.Task == game.Swapping && turn.Branch != game.NoBranch:
		id = text.ID("prompt.swap_or_" + turn.Branch)
	case turn.Task == game.Swapping && turn.OnPoint == game.Offer:
		id = "prompt.swap_before_offers"
	case turn.Task == game.Swapping:
		id = "prompt.swap"
	case turn.Task == game.Declaring:
		id = "prompt.declare"
	case turn.Task == game.Offering:
		id = "prompt.offer"
	case turn.Task == game.Choosing:
		id = "prompt.choose"
	case turn.InOpening && (turn.Left > 1 || turn.Stone != t.game.ColourOf(turn.Seat) || t.placedInThisTurn()):
		id = "prompt.set_up"
	case turn.Zone != game.Zone{}:
		id = "prompt.move_in_zone"
	default:
		id = "prompt.move"
	}
	return t.Text(id,
		text.Name("name", mover.name), text.Name("opponent", t.opponentOf(mover.person).name), diagram.Colour(t.Printer, turn.Stone),
		text.Count(turn.Left), text.Int("most", turn.Most), text.Part("zone", t.describeZone(turn.Zone)))
}

func (t *table) placedInThisTurn() bool {
	plays := t.game.Plays()
	return t.game.Turn().MayRetract && plays[len(plays)-1].Kind == game.Place
}

func (t *table) describeZone(zone game.Zone) chat.Text {
	half := zone.Side / 2
	from, _ := game.PointAt(game.Centre.Column()-half, game.Centre.Row()-half)
	to, _ := game.PointAt(game.Centre.Column()+half, game.Centre.Row()+half)
	id := text.ID("zone.inside")
	switch {
	case zone.Side == 0:
		id = "zone.anywhere"
	case zone.Outside:
		id = "zone.outside"
	case zone.Side == 1:
		id = "zone.centre"
	}
	return t.Text(id, text.Int("side", zone.Side), text.Word("from", from.String()), text.Word("to", to.String()))
}
