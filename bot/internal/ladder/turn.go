package ladder

import (
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/schedule"
	"xobot/bot/internal/store"
	"xobot/bot/internal/text"
	"xobot/ratings"
)

// turnDeadline has a room as its subject.
const turnDeadline schedule.Kind = "month.turn"

// Deadlines gives the handler that turns a room's month.
func Deadlines() command.Deadlines {
	return command.Deadlines{turnDeadline: func(s command.Scope, in int64) error {
		bringUpTo(s, room.ID(in), s.Now)
		return nil
	}}
}

// ZoneChanged moves a room's next turn to its new time zone. If the month is over there, it turns now;
// a month that has turned never does so again.
func ZoneChanged(s command.Scope, in room.ID) {
	if month, ends := runningMonth(s.Tx, in); ends.After(s.Now) {
		if ends = month.End(room.LoadSettings(s.Tx, in).Zone()); ends.Before(s.Now) {
			ends = s.Now
		}
		setEnd(s.Tx, in, month, ends)
	}
}

// runningMonth gives the zero time for a room that has had no rated game yet.
func runningMonth(tx *store.Tx, in room.ID) (month ratings.Month, ends time.Time) {
	tx.First(`SELECT month, ends_at FROM months WHERE room_id = ? ORDER BY month DESC LIMIT 1`, in).Scan(&month, &ends)
	return month, ends
}

func setEnd(tx *store.Tx, in room.ID, month ratings.Month, ends time.Time) {
	tx.Exec(`INSERT INTO months (room_id, month, ends_at) VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET ends_at = excluded.ends_at`, in, month, ends)
	schedule.Set(tx, schedule.Deadline{Kind: turnDeadline, Subject: int64(in), Due: ends})
}

// bringUpTo makes every turn that is due by a time, in order, and gives the month that is then running.
// Whatever changes a ranking calls it first, since a flag can fall between a turn's time and its deadline.
func bringUpTo(s command.Scope, in room.ID, now time.Time) ratings.Month {
	month, ends := runningMonth(s.Tx, in)
	if ends.IsZero() {
		zone := room.LoadSettings(s.Tx, in).Zone()
		month = ratings.MonthAt(now.In(zone))
		setEnd(s.Tx, in, month, month.End(zone))
		return month
	}
	for ; !ends.After(now); month++ {
		ends = turn(s, in, month, ends)
	}
	return month
}

// turn ends the running month at a time, and gives the end of the next. The badges stay where they are,
// and are final from now on.
func turn(s command.Scope, in room.ID, month ratings.Month, at time.Time) time.Time {
	zone := room.LoadSettings(s.Tx, in).Zone()
	s.Tx.Exec(`INSERT INTO scores (room_id, person_id, month, ranking, score, games, seniority)
		SELECT room_id, person_id, ?, ?, elo, rated_games, -rated_games FROM members WHERE room_id = ? AND rated_games > 0`, month, byElo, in)
	stayers := s.Tx.Exec(`INSERT INTO scores (room_id, person_id, month, ranking, score, games, seniority)
		SELECT room_id, person_id, month + 1, ranking, score, 0, seniority FROM scores
		WHERE room_id = ? AND month = ? AND ranking = ? AND games > 0`, in, month, byXobot)
	decayed := decay(s.Tx, in, month, zone, at)
	announceTurn(s, in, month, stayers > 0, decayed)
	ends := (month + 1).End(zone)
	setEnd(s.Tx, in, month+1, ends)
	return ends
}

// announceTurn is silent about a month in which nobody won a badge or played Xobot.
func announceTurn(s command.Scope, in room.ID, month ratings.Month, xobotPlayed bool, decayed int) {
	s = s.InRoom(in)
	var parts []chat.Text
	for _, r := range monthlyRankings() {
		if p := (list{in, month, r}).podium(s.Tx); len(p) > 0 {
			parts = append(parts, p.describe(s, r))
		}
	}
	if xobotPlayed {
		for _, e := range (list{in, month, byXobot}).leaders(s.Tx, 1) {
			parts = append(parts, s.Text("turn.xobot", text.Name("name", e.name), byXobot.scoreArg(s, e.score)))
		}
	}
	if len(parts) == 0 {
		return
	}
	closing := s.Text("turn.afresh")
	if decayed > 0 {
		closing = text.Lines(s.Text("turn.decayed", text.Count(decayed)), closing)
	}
	s.Announce(in, outbox.Outgoing{Message: chat.Message{
		Text: text.Paragraphs(s.Text("turn.over", monthArg(s, month)), text.Paragraphs(parts...), closing),
		Buttons: [][]chat.Button{{
			s.Button("button.final_standings", topLine(byPoints, month)), s.Button("button.open_table", "play"),
		}},
	}})
}
