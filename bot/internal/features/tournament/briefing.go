package tournament

import (
	"slices"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/features/tournament/pairing"
	"xobot/bot/internal/gametype"
	"xobot/bot/internal/room"
	"xobot/bot/internal/text"
	"xobot/game"
)

// surprises is what an entrant has to know before their first game.
type surprises struct {
	rule    game.Rule
	opening game.Opening
	// firstMove is the time for it.
	firstMove time.Duration
	// secondChance is set in a double knockout.
	secondChance bool
}

func (t *tournament) surprises() surprises {
	settings := t.options.terms().Settings
	return surprises{settings.Rule, settings.Opening, min(t.options.noShow(), settings.Clock.Total), t.isDoubleKnockout()}
}

// briefing explains the opening and the forfeit, unless the person has lately been in a tournament that had the same.
func (t *tournament) briefing(person room.PersonID) (chat.Text, []chat.Button) {
	const lately = 3
	s := t.surprises()
	earlier := loadAll(t.Scope, `SELECT tournament_id FROM entrants WHERE person_id = ? AND seed > 0 AND tournament_id != ?
		ORDER BY id DESC LIMIT ?`, person, t.id, lately)
	if slices.ContainsFunc(earlier, func(other *tournament) bool { return other.surprises() == s }) {
		return nil, nil
	}
	var format, opening chat.Text
	if s.secondChance {
		format = t.Text("double.briefing")
	}
	switch s.opening {
	case game.NoOpening:
	case game.Swap2:
		opening = t.Text("event.opens_with_swap2")
	default:
		opening = t.Text("event.opens_with", text.Part("opening", t.Text(text.ID("opening."+s.opening))))
	}
	forfeit := t.Text("event.move_in_time", text.Part("limit", t.Duration(roundedDown(s.firstMove))))
	return text.Lines(format, opening, forfeit), t.rulesButtons()
}

// rulesButtons explains a double knockout, the opening and the fouls, where there are any.
func (t *tournament) rulesButtons() (buttons []chat.Button) {
	explain := func(topic string, name text.ID) {
		buttons = append(buttons, t.Button("button.rules_of", "rules "+topic, text.Part("topic", t.Text(name))))
	}
	s := t.surprises()
	if s.secondChance {
		explain(string(pairing.DoubleKnockout), "format.doubleknockout")
	}
	if s.opening != game.NoOpening {
		explain(string(s.opening), text.ID("opening."+s.opening))
	}
	if kind := gametype.Of(s.rule); s.rule.HasFouls(game.Black) {
		explain(string(kind), text.ID("game."+kind))
	}
	return buttons
}

// roundedDown keeps a limit from being said as longer than it is, since a duration is said in one unit.
func roundedDown(limit time.Duration) time.Duration {
	for _, unit := range []time.Duration{day, time.Hour, time.Minute} {
		if limit >= 2*unit {
			return limit.Truncate(unit)
		}
	}
	return limit
}
