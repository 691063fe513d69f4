package puzzle

import (
	"fmt"
	"slices"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/schedule"
	"xobot/bot/internal/store"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/diagram"
	"xobot/game/engine/puzzles"
)

const (
	dailyDeadline schedule.Kind[room.ID] = "puzzle.daily"
	// dailyView is the card that a whole chat sees. It is a view so that a reply to it is known for one.
	dailyView outbox.ViewKind[puzzleID] = "puzzle.daily"
)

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

// DailySetting is the time of a room's daily puzzle.
func DailySetting() feature.RoomSetting {
	return feature.RoomSetting{Apply: setDaily, Describe: describeDaily, Param: command.Param{
		Name: "puzzle", Key: "daily_puzzle", Aliases: []string{"daily"}, Read: readDailyTime, Unnamed: command.Never,
	}}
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

// setDaily also follows a change of the room's zone.
func setDaily(c *command.Call) {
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
	dailyDeadline.Clear(tx, in)
}

func describeDaily(s command.Scope, in room.ID) chat.Text {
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
		if next := time.Date(year, month, day, at.Hour(), at.Minute(), 0, 0, zone); next.After(after) &&
			next.Format(time.DateOnly) > lastDay {
			return next, true
		}
	}
}

func planDaily(s command.Scope, in room.ID) {
	if next, on := nextDaily(s, in, s.Now); on {
		dailyDeadline.Set(s.Tx, in, next)
	}
}

// postDaily draws from the collection alone, so that the link to a private chat need prove no membership.
func postDaily(s command.Scope, in room.ID) error {
	defer planDaily(s, in)
	due, on := nextDaily(s, in, s.Now.Add(-mostLateness))
	if !on || due.After(s.Now) {
		return nil
	}
	s.Tx.Exec(`DELETE FROM daily_puzzles WHERE room_id = ? AND day < ?`, in,
		due.AddDate(0, 0, -daysRemembered).Format(time.DateOnly))
	sinceMonday := (int(due.Weekday()) + 6) % 7
	recent := store.Column[puzzleID](s.Tx, `SELECT puzzle_id FROM daily_puzzles WHERE room_id = ?`, in)
	p := draw(s, pool(s.Tx, puzzles.All(), usualRule(s.Tx, in), 0), mondayRating+sinceMonday*ratingPerDay, recent)
	s.Tx.Exec(`INSERT INTO daily_puzzles (room_id, day, puzzle_id) VALUES (?, ?, ?)`, in, due.Format(time.DateOnly), p.number)
	for _, to := range room.AnnouncementChats(s.Tx, in) {
		for _, old := range dailyView.Newest(s.Tx, to, -1) {
			// A card that could not be delivered goes too, with its row in the outbox.
			if id := dailyView.Subject(old); old.Message == "" || !slices.Contains(recent, id) || id == p.number {
				old.Remove(s.Tx)
			}
		}
		dailyView.Add(s.Tx, p.number, to).Refresh(s.Env)
	}
	return nil
}

func composeDaily(s command.Scope, v outbox.View, _ outbox.Pings) outbox.Draft {
	s = s.In(v.Chat)
	p, _ := loadPuzzle(s.Tx, dailyView.Subject(v))
	g, err := replay(p.Position(), nil)
	s.Tx.Fail(err)
	body := text.Paragraphs(text.Lines(s.Text("daily.heading"), p.heading(s)), text.Lines(p.task(s), s.Text("daily.how")))
	button := privateButton(s, room.LoadChat(s.Tx, v.Chat), fmt.Sprint(p.number))
	return outbox.Draft{Outgoing: diagram.Reply(s.Printer, command.Public, body, diagram.Of(g, true),
		[]chat.Button{button}).Outgoing}
}
