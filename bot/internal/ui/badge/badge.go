// Package badge shows the monthly rankings' badges as medals, and explains a person's first.
package badge

import (
	"strconv"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/ladder"
	"xobot/bot/internal/list"
	"xobot/bot/internal/room"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/game"
)

// Medal gives the medal for a place, counted from 1.
func Medal(s command.Scope, place int) chat.Text {
	return s.Text(text.ID("medal." + strconv.Itoa(place)))
}

// Held gives the medals that a person holds this month, the best first, or nil.
func Held(s command.Scope, in room.ID, person room.PersonID) (medals chat.Text) {
	for _, b := range ladder.LiveBadges(s.Tx, in, person) {
		medals = text.Join("", medals, Medal(s, b.Place))
	}
	return medals
}

// Explain says what the medals on a finished board are, if it is the first on which a player has any. It names no command, since
// the board may be where none can be given.
func Explain(s command.Scope, t *table.Table) chat.Text {
	var lines []chat.Text
	for _, p := range t.Players() {
		if ladder.FirstBadgeGame(s.Tx, p.Person) != int64(t.ID) {
			continue
		}
		held := list.Map(ladder.LiveBadges(s.Tx, t.Room, p.Person), func(b ladder.Badge) chat.Text {
			return s.Text(text.ID("badge.for_"+b.Ranking), text.Part("medal", Medal(s, b.Place)))
		})
		if len(held) > 0 {
			lines = append(lines, s.Text("badge.first", s.NameArg("name", t.Room, p.Person), text.Part("badges", s.List(held...))))
		}
	}
	if len(lines) == 0 {
		return nil
	}
	return text.Lines(text.Lines(lines...), s.Text("badge.meaning"), explainTie(s, t))
}

// explainTie says why a draw has left its players with different medals for the same points.
func explainTie(s command.Scope, t *table.Table) chat.Text {
	if t.Outcome().Winner != game.Empty {
		return nil
	}
	_, running := ladder.MonthSpan(s.Env, t.Room)
	podium := ladder.List{Room: t.Room, Month: running, Ranking: ladder.ByPoints}.Podium(s.Tx)
	players := list.Filter(podium, func(e ladder.Entry) bool { return t.Seats(e.Person) })
	if len(players) < 2 || players[0].Score != players[1].Score {
		return nil
	}
	return s.Text("badge.tie")
}
