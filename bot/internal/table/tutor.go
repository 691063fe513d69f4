package table

import (
	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/ladder"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/diagram"
	"xobot/ratings"
	"xobot/render"
)

// movesToOwnUp is for how long a first game with Xobot can be turned into a lesson.
const movesToOwnUp = 10

func (t *table) offersTutor() bool {
	return t.withXobot() && !t.tutored && len(t.game.Moves()) < movesToOwnUp && ladder.Load(t.Tx, t.room, t.host.person).XobotGames == 0
}

// beTutored is the "I'm new" button: the game goes on as a friendly one, at low power and with hints.
func beTutored(c *command.Call) error {
	t, err := route(c)
	switch {
	case err != nil:
		return err
	case !t.offersTutor():
		return c.Refuse("stale_button")
	}
	t.makeTutored()
	t.save()
	if !t.passTurnToXobot() {
		t.showAnew()
	}
	return c.Answer(command.Private, text.Paragraphs(c.Text("rules.basics"), c.Text("coach.welcome")))
}

func (t *table) makeTutored() {
	t.tutored, t.rated, t.modeForced, t.power = true, false, false, ratings.MinPower
}

func (t *table) advice() (chat.Text, []render.Mark) {
	switch {
	case !t.tutored:
		return nil, nil
	case t.game.Over():
		return t.Text("coach.farewell"), nil
	case t.mover() == &t.host:
		return diagram.Coach(t.Printer, t.game)
	default:
		return nil, nil
	}
}
