package puzzle

import (
	"strconv"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/schedule"
	"xobot/bot/internal/store"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/diagram"
)

const dailyDeadline schedule.Kind = "puzzle.daily"

const (
	timeOfDay = "15:04"
	usualTime = "09:00"
	// mostLateness lets a restart at the wrong moment cost nothing. A puzzle later than this is left out.
	mostLateness = 15 * time.Minute
	// daysRemembered is for how long a daily puzzle does not come again.
	daysRemembered = 180
	// The daily puzzles grow harder from Monday to Sunday.
	mondayRating, ratingPerDay = 1000, 100
)

// DailyParam is the room setting that SetDaily reads.
func DailyParam() command.Param {
	return command.Param{Name: "puzzle", Key: "daily_puzzle", Aliases: []string{"daily"}, Read: readDailyTime, Unnamed: command.Never}
}

func readDailyTime(word string) (string, bool) {
	switch word {
	case room.Off, "no", "none":
		return room.Off, true
	case room.On, "yes":
		return usualTime, true
	}
	for _, layout := range []string{timeOfDay, "15.04", "15", "3pm", "3:04pm", "3.04pm"} {
		if at, err := time.Parse(layout, word); err == nil {
			return at.Format(timeOfDay), true
		}
	}
	return "", false
}

// SetDaily applies a moderator's DailyParam, and follows the room's zone. It comes after that is stored.
func SetDaily(c *command.Call) {
	switch at := c.Arg("puzzle"); {
	case at == room.Off:
		stopDaily(c.Tx, c.Room)
	case at != "":
		c.Tx.Exec(`INSERT OR REPLACE INTO daily_times (room_id, time_of_day) VALUES (?, ?)`, c.Room, at)
	}
	planDaily(c.Scope, c.Room)
}

func stopDaily(tx *store.Tx, in room.ID) {
	tx.Exec(`DELETE FROM daily_times WHERE room_id = ?`, in)
	schedule.Clear(tx, dailyDeadline, int64(in))
}

// DescribeDaily gives the line about the daily puzzle in a room's settings.
func DescribeDaily(s command.Scope, in room.ID) chat.Text {
	next, on := nextDaily(s, in, s.Now)
	if !on {
		return s.Text("daily.off")
	}
	return s.Text("daily.on", text.Word("time", dailyTime(s.Tx, in)), text.Word("day", s.Date(next)))
}

func dailyTime(tx *store.Tx, in room.ID) string {
	return store.Value[string](tx, `SELECT time_of_day FROM daily_times WHERE room_id = ?`, in)
}

// nextDaily gives a room's first time for a daily puzzle after a moment, in its zone, on a day that has had none.
func nextDaily(s command.Scope, in room.ID, after time.Time) (time.Time, bool) {
	at, err := time.Parse(timeOfDay, dailyTime(s.Tx, in))
	if err != nil {
		return time.Time{}, false
	}
	lastDay := store.Value[string](s.Tx, `SELECT day FROM daily_puzzles WHERE room_id = ? ORDER BY day DESC`, in)
	zone := s.Zone(in)
	for year, month, day := after.In(zone).Date(); ; day++ {
		if next := time.Date(year, month, day, at.Hour(), at.Minute(), 0, 0, zone); next.After(after) && next.Format(time.DateOnly) > lastDay {
			return next, true
		}
	}
}

func planDaily(s command.Scope, in room.ID) {
	if next, on := nextDaily(s, in, s.Now); on {
		schedule.Set(s.Tx, schedule.Deadline{Kind: dailyDeadline, Subject: int64(in), Due: next})
	}
}

// postDaily draws from the collection alone, so that the link to a private chat need prove no membership.
func postDaily(s command.Scope, subject int64) error {
	in := room.ID(subject)
	defer planDaily(s, in)
	due, on := nextDaily(s, in, s.Now.Add(-mostLateness))
	if !on || due.After(s.Now) {
		return nil
	}
	s.Tx.Exec(`DELETE FROM daily_puzzles WHERE room_id = ? AND day < ?`, in, due.AddDate(0, 0, -daysRemembered).Format(time.DateOnly))
	sinceMonday := (int(due.Weekday()) + 6) % 7
	p, found := draw(s, pool(s.Tx, usualRule(s.Tx, in), 0), mondayRating+sinceMonday*ratingPerDay,
		store.Column[int64](s.Tx, `SELECT puzzle_id FROM daily_puzzles WHERE room_id = ?`, in))
	if !found {
		return nil
	}
	s.Tx.Exec(`INSERT INTO daily_puzzles (room_id, day, puzzle_id) VALUES (?, ?, ?)`, in, due.Format(time.DateOnly), p.number)
	for _, to := range room.NoticeBoards(s.Tx, in) {
		// A card is a view so that a reply to it is known for one. One that could not be delivered goes with its row.
		s.Tx.Exec(`DELETE FROM views WHERE chat_id = ?1 AND puzzle_id NOTNULL AND
			(message = '' OR puzzle_id NOT IN (SELECT puzzle_id FROM daily_puzzles WHERE room_id = ?2))`, to, in)
		card := store.Value[outbox.ViewID](s.Tx, `INSERT INTO views (puzzle_id, chat_id) VALUES (?, ?) RETURNING id`, p.number, to)
		outbox.Refresh(s.Tx, s.Now, to, outbox.Update{View: card})
	}
	return nil
}

// card is a daily puzzle as a whole chat sees it.
func (p puzzle) card(s command.Scope, in room.Chat) (outbox.Outgoing, error) {
	g, err := replay(p.Position(), nil)
	if err != nil {
		return outbox.Outgoing{}, err
	}
	body := text.Paragraphs(text.Lines(s.Text("daily.heading"), p.heading(s)), text.Lines(p.task(s), s.Text("daily.how")))
	letter := command.NewReply(command.Public, body, []chat.Button{privateButton(s, in, strconv.FormatInt(p.number, 10))}).Outgoing
	letter.Figure = diagram.Figure(s.Printer, diagram.Of(g, true))
	return letter, nil
}
