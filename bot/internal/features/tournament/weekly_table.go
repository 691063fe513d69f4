package tournament

import (
	"slices"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/features/tournament/pairing"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/bot/internal/text"
)

func hasSeasonTable(_ *command.Call, t *tournament) bool {
	return t.options.weekly() || t.series != 0 || t.season() != nil
}

// showSeason shows the season that a tournament counts for or, if there is none, the table of its weeks.
func showSeason(c *command.Call, t *tournament) error {
	if s := t.season(); s != nil {
		return showSeasonTable(c, s)
	}
	return offWriter(showWeeklyTable)(c, t)
}

const mostInWeeklyTable = 20

// showWeeklyTable adds up the points of all the editions of a weekly tournament.
func showWeeklyTable(c *command.Call, t *tournament) error {
	lines := []chat.Text{c.Text("season.heading", t.nameArg())}
	type total struct {
		person   room.PersonID
		points   pairing.Halves
		editions int
	}
	totals := store.All(c.Tx, func(row store.Row, sum *total) { row.Scan(&sum.person, &sum.points, &sum.editions) },
		`SELECT person_id, sum(points) AS total, count(*) AS editions FROM tournaments
		CROSS JOIN entrants ON tournament_id = tournaments.id WHERE room_id = ?1 AND (tournaments.id = ?2 OR series = ?2)
		AND state = 'finished' AND person_id != ?3 AND presence NOT IN ('removed', 'banned')
		GROUP BY person_id ORDER BY total DESC, editions, person_id LIMIT ?4`, t.room, t.seriesID(), room.Former, mostInWeeklyTable)
	for _, sum := range totals {
		rank := 1 + slices.IndexFunc(totals, func(other total) bool { return other.points == sum.points })
		lines = append(lines, c.Text("season.line", text.Int("rank", rank), c.NameArg("name", t.room, sum.person),
			text.Word("points", text.Halves(sum.points)), text.Count(sum.editions)))
	}
	if len(totals) == 0 {
		lines = append(lines, c.Text("season.empty"))
	}
	return c.Answer(command.Public, text.Lines(lines...))
}
