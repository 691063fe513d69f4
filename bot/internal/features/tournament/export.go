package tournament

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/csvfile"
	"xobot/bot/internal/features/tournament/pairing"
	"xobot/bot/internal/job"
	"xobot/bot/internal/list"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/bot/internal/table"
	"xobot/bot/internal/ui/tableui"
	"xobot/game/record"
)

const (
	// mostExported is how many games an export has at most, the latest, which keeps its file within what the platforms take.
	mostExported = 10_000
	// exportCost is about the most that so many take.
	exportCost = 5 * time.Second
)

// export answers with the crosstable, and sends the games after it.
func export(c *command.Call, t *tournament) error {
	reading := c.Scope
	var crosstable, teams, games []byte
	var all bool
	var csvErr, teamsErr, sgfErr error
	return job.Go(c, job.Spec{Reads: true, Cost: exportCost}, func(_ context.Context, worker job.Worker) {
		reading.Tx, reading.Listeners = worker.Snapshot, nil
		w := load(reading, t.id).loadWhole()
		crosstable, csvErr = w.csv()
		teams, teamsErr = w.teamsCSV()
		games, all, sgfErr = w.sgf()
	}, func(c *command.Call) error {
		c.Reply = command.NewReply(command.Public, c.Text("event.crosstable", t.nameArg()))
		c.Reply.File = &chat.File{Name: "xobot-" + t.number() + ".csv", Content: crosstable}
		if len(teams) > 0 {
			message := command.Message(c.Text("team.csv", t.nameArg()))
			message.File = &chat.File{Name: "xobot-" + t.number() + "-teams.csv", Content: teams}
			outbox.Send(c.Env, c.Chat.ID, message)
		}
		if len(games) > 0 {
			message := command.Message(c.Text("event.sgf", t.nameArg()))
			if !all {
				message.Text = c.Text("event.sgf_latest", t.nameArg())
			}
			message.File = &chat.File{Name: "xobot-" + t.number() + ".sgf", Content: games}
			outbox.Send(c.Env, c.Chat.ID, message)
		}
		return errors.Join(csvErr, teamsErr, sgfErr)
	})
}

func (w whole) sgf() (content []byte, all bool, err error) {
	var file bytes.Buffer
	skipped := max(0, len(w.matches)-mostExported/w.options.games())
	for _, m := range w.matches[skipped:] {
		for _, game := range table.InMatch(w.Env, m.id) {
			if r := tableui.Record(w.Scope, game); game.Stage == table.Over && len(r.Plays) > 0 {
				r.Title = fmt.Sprintf("%s (%d)", w.name, m.round)
				if err := r.Write(&file, record.SGF); err != nil {
					return nil, false, err
				}
			}
		}
	}
	return file.Bytes(), skipped == 0, nil
}

func (w whole) csv() ([]byte, error) {
	header := append([]string{"rank", "seed", "name", "elo", "points"}, command.Choices(w.options.tieBreaks()...)...)
	rows, fixed, standings := [][]string{nil}, len(header), w.standings()
	for _, s := range standings {
		n := w.seeded(s.Seed)
		row := []string{strconv.Itoa(s.Rank), strconv.Itoa(int(s.Seed)), csvfile.Text(w.nameOf(n)), strconv.Itoa(n.elo),
			figures(points(s.Points))}
		if s.Rank == unranked {
			row[0] = ""
		}
		row = slices.Concat(row, list.Map(list.Map(s.TieBreaks, value), figures), list.Map(w.appearances(s.Seed), appearance.cell))
		for len(header) < len(row) {
			header = append(header, "round "+strconv.Itoa(len(header)-fixed+1))
		}
		rows = append(rows, row)
	}
	rows[0] = header
	for i, row := range rows {
		rows[i] = append(row, make([]string, len(header)-len(row))...)
	}
	if slices.ContainsFunc(w.entrants, func(n *entrant) bool { return n.adjustment != 0 }) {
		rows[0] = append(rows[0], "adjustment")
		for i, s := range standings {
			rows[i+1] = append(rows[i+1], figures(points(w.seeded(s.Seed).adjustment)))
		}
	}
	return csvfile.Write(w.withTeamColumn(rows))
}

// cell gives a round as "1 v 7 first": the points, the opponent's seed, and whether the player started.
func (a appearance) cell() string {
	if a.match == nil {
		return ""
	}
	score := "playing"
	if a.match.Done {
		score = figures(points(a.match.Points[a.side]))
	}
	switch {
	case a.match.walkover&cutOff != 0:
		return fmt.Sprintf("unfinished v %d", a.opponent())
	case a.match.Second == 0:
		return score + " " + string(a.match.Kind)
	case a.match.Kind == pairing.Forfeited:
		return fmt.Sprintf("%s v %d forfeit", score, a.opponent())
	default:
		return fmt.Sprintf("%s v %d %s", score, a.opponent(), []string{"first", "second"}[a.side])
	}
}

// Record is a line of "xobot export tournaments". Programs rely on the field names.
type Record struct {
	ID            ID                 `json:"id"`
	Room          string             `json:"room"`
	RoomID        room.ID            `json:"room_id"`
	Name          string             `json:"name"`
	Format        pairing.Format     `json:"format"`
	Finished      bool               `json:"finished"`
	Cancelled     bool               `json:"cancelled"`
	Rounds        [][]PairingRecord  `json:"rounds"`
	TieBreakOrder []pairing.TieBreak `json:"tiebreak_order"`
	Standings     []StandingRecord   `json:"standings"`
	TeamsRecord
}

// PairingRecord is a pairing. Second is empty for a bye, and the scores are null until it is over.
type PairingRecord struct {
	First       string   `json:"first"`
	Second      string   `json:"second"`
	Score       *float64 `json:"score"`
	SecondScore *float64 `json:"second_score"`
	// Ruled is set where a moderator gave the result or the bye.
	Ruled bool `json:"ruled,omitzero"`
}

// StandingRecord is a row of the standings, with its tie-breaks in the tournament's order. Rank is 0 for a removed player,
// and in the end for one who never played.
type StandingRecord struct {
	Rank      int       `json:"rank"`
	Name      string    `json:"name"`
	Points    float64   `json:"points"`
	TieBreaks []float64 `json:"tiebreaks"`
	// Adjustment is the part of Points that moderators have added or taken away.
	Adjustment float64 `json:"adjustment,omitzero"`
}

// Export passes emit every tournament, the oldest first.
func Export(s command.Scope, emit func(Record) error) error {
	for _, id := range store.Column[ID](s.Tx, `SELECT id FROM tournaments ORDER BY id`) {
		if err := emit(load(s, id).loadWhole().record()); err != nil {
			return err
		}
	}
	return nil
}

func (w whole) record() Record {
	r := Record{
		ID: w.id, Room: room.LoadSettings(w.Tx, w.room).Name, RoomID: w.room, Name: w.name, Format: w.options.chosenFormat(),
		Finished: w.state == finished, Cancelled: w.state == cancelled, Rounds: make([][]PairingRecord, len(w.history.Rounds)),
		TieBreakOrder: append([]pairing.TieBreak{}, w.options.tieBreaks()...), Standings: []StandingRecord{},
		TeamsRecord: w.teamsRecord(),
	}
	for _, m := range w.matches {
		p := PairingRecord{First: w.nameOf(w.seeded(m.First)), Ruled: m.isRuled()}
		if m.Second != 0 {
			p.Second = w.nameOf(w.seeded(m.Second))
		}
		if m.Done {
			p.Score, p.SecondScore = new(points(m.Points[0])), new(points(m.Points[1]))
		}
		r.Rounds[m.round-1] = append(r.Rounds[m.round-1], p)
	}
	for _, s := range w.standings() {
		n := w.seeded(s.Seed)
		r.Standings = append(r.Standings,
			StandingRecord{s.Rank, w.nameOf(n), points(s.Points), list.Map(s.TieBreaks, value), points(n.adjustment)})
	}
	return r
}
