package tournament

import (
	"slices"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/features/tournament/pairing"
	"xobot/bot/internal/room"
	"xobot/bot/internal/text"
)

const mostInSeason = 20

// showSeason adds up the points of all the editions of a weekly event.
func showSeason(c *command.Call, e *event) error {
	lines := []chat.Text{c.Text("season.heading", e.nameArg())}
	type total struct {
		person   room.PersonID
		points   pairing.Halves
		editions int
	}
	var totals []total
	for row := range c.Tx.Rows(`SELECT person_id, sum(points) AS total, count(*) AS editions FROM tournaments CROSS JOIN entrants ON tournament_id = tournaments.id
		WHERE room_id = ?1 AND (tournaments.id = ?2 OR series = ?2) AND state = 'finished' AND person_id != ?3 AND presence != 'removed'
		GROUP BY person_id ORDER BY total DESC, editions, person_id LIMIT ?4`, e.room, e.seriesID(), room.Former, mostInSeason) {
		var t total
		row.Scan(&t.person, &t.points, &t.editions)
		totals = append(totals, t)
	}
	for _, t := range totals {
		rank := 1 + slices.IndexFunc(totals, func(other total) bool { return other.points == t.points })
		lines = append(lines, c.Text("season.line", text.Int("rank", rank), text.Name("name", c.NameOf(e.room, t.person)), text.Word("points", halves(t.points)), text.Count(t.editions)))
	}
	if len(totals) == 0 {
		lines = append(lines, c.Text("season.empty"))
	}
	return c.Answer(command.Public, text.Lines(lines...))
}
