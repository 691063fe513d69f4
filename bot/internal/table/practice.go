package table

import (
	"slices"

	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/game"
	"xobot/ratings"
)

// MayBecomePractice reports whether a game with Xobot can go on as a practice game without dodging a result: it is friendly, or
// could still be called off, or is the host's first.
func (t *Table) MayBecomePractice() bool {
	return t.Stage == Live && t.WithXobot() && !t.Tutored && (!t.Rated || t.Game.MayAbort() || t.isFirstWithXobot())
}

// isFirstWithXobot counts the older games that are still going on, or one could play several and finish only those that are won.
func (t *Table) isFirstWithXobot() bool {
	return room.LoadMember(t.env.Tx, t.Room, t.Host.Person).XobotGames == 0 &&
		!store.Value[bool](t.env.Tx, `SELECT 1 FROM players INDEXED BY players_active CROSS JOIN tables ON id = table_id
			WHERE person_id = ? AND active AND state = 'live' AND rated AND xobot_power > 0 AND room_id = ? AND id < ? LIMIT 1`,
			t.Host.Person, t.Room, t.ID)
}

// BecomePractice has a game with Xobot go on as a friendly one, at the least power, with undo and with fouls refused.
func (t *Table) BecomePractice() error {
	t.makeTutored()
	actions, err := loadActions(t.env.Tx, t.ID)
	if err != nil {
		return err
	}
	// A game keeps the settings that it began with. It has had no foul, or it would be over.
	if t.Game, err = game.Replay(t.Settings, actions); err != nil {
		return err
	}
	t.Save()
	if !t.passTurnToXobot() {
		t.ShowAnew()
	}
	return nil
}

func (t *Table) makeTutored() {
	t.Tutored, t.Rated, t.ModeForced, t.PowerChosen, t.XobotPower = true, false, false, false, ratings.MinPower
	t.Undo, t.Settings.RefuseFouls = "", t.Settings.Rule.HasFouls(game.Black)
}

// StakesElo reports whether the game can move Elo, or could when it was played. A person's first rated games with Xobot move
// only its power.
func (t *Table) StakesElo() bool {
	switch {
	case !t.Rated || !t.WithXobot():
		return t.Rated
	case t.Recorded && t.Outcome().Winner != game.Empty:
		return t.Host.EloChange != 0
	}
	nth := room.LoadMember(t.env.Tx, t.Room, t.Host.Person).XobotGames
	if !t.Recorded {
		nth++
	}
	_, counts := ratings.XobotEloChange(nth, ratings.Draw)
	return counts
}

// IsNewToRule reports whether a person has played under the game's win rule in none of their latest games that are kept.
func (t *Table) IsNewToRule(person room.PersonID) bool {
	return !slices.Contains(store.Column[game.Rule](t.env.Tx, `SELECT rule FROM players CROSS JOIN tables ON id = table_id
		WHERE person_id = ? AND recorded ORDER BY table_id DESC LIMIT 50`, person), t.Settings.Rule)
}
