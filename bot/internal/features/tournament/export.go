package tournament

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"strconv"
	"strings"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/features/study"
	"xobot/bot/internal/features/tournament/pairing"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/bot/internal/table"
	"xobot/game/record"
)

// export answers with the crosstable, and sends the games after it.
func export(c *command.Call, e *event) error {
	if err := e.checkBegun(); err != nil {
		return err
	}
	crosstable, err := e.csv()
	if err != nil {
		return err
	}
	c.Reply = command.NewReply(command.Public, c.Text("event.crosstable", e.nameArg()))
	c.Reply.File = &chat.File{Name: "xobot-" + e.number() + ".csv", Content: crosstable}

	var games bytes.Buffer
	for _, m := range e.matches {
		for _, result := range table.MatchResults(c.Scope, m.id) {
			if r := study.Record(result.Snapshot); result.Over && len(r.Plays) > 0 {
				r.Title = fmt.Sprintf("%s (%d)", e.name, m.round)
				if err := r.Write(&games, record.SGF); err != nil {
					return err
				}
			}
		}
	}
	if games.Len() > 0 {
		letter := command.NewReply(command.Public, c.Text("event.sgf", e.nameArg())).Outgoing
		letter.File = &chat.File{Name: "xobot-" + e.number() + ".sgf", Content: games.Bytes()}
		outbox.Send(c.Tx, c.Now, c.Chat.ID, letter)
	}
	return nil
}

func (e *event) csv() ([]byte, error) {
	header := []string{"rank", "seed", "name", "elo", "points"}
	for _, t := range e.options.tieBreaks() {
		header = append(header, string(t))
	}
	rows, fixed := [][]string{nil}, len(header)
	for _, s := range e.standings() {
		n := e.seeded(s.Seed)
		row := []string{strconv.Itoa(s.Rank), strconv.Itoa(int(s.Seed)), inert(e.nameOf(n)), strconv.Itoa(n.elo), figures(points(s.Points))}
		for _, q := range s.TieBreaks {
			row = append(row, figures(value(q)))
		}
		for _, a := range e.appearances(s.Seed) {
			row = append(row, a.cell())
		}
		for len(header) < len(row) {
			header = append(header, "round "+strconv.Itoa(len(header)-fixed+1))
		}
		rows = append(rows, row)
	}
	rows[0] = header
	for i, row := range rows {
		rows[i] = append(row, make([]string, len(header)-len(row))...)
	}
	// Without the byte order mark, Excel takes the names for another encoding.
	file := bytes.NewBufferString("\ufeff")
	err := csv.NewWriter(file).WriteAll(rows)
	return file.Bytes(), err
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

// formulaStarts are what make a spreadsheet run a cell, in their ordinary and full-width forms.
const formulaStarts = "=+-@＝＋－＠"

// inert keeps a name from being a formula: at its start, and after a semicolon, which is where a
// spreadsheet of another locale would begin a new cell.
func inert(name string) string {
	cells := strings.Split(name, ";")
	for i, cell := range cells {
		if first := []rune(strings.TrimLeft(cell, ` "`) + " ")[0]; strings.ContainsRune(formulaStarts, first) {
			cells[i] = "'" + cell
		}
	}
	return strings.Join(cells, ";")
}

// Record is a line of "xobot export tournaments". Programs rely on the field names.
type Record struct {
	ID            int64              `json:"id"`
	Room          string             `json:"room"`
	RoomID        room.ID            `json:"room_id"`
	Name          string             `json:"name"`
	Format        pairing.Format     `json:"format"`
	Finished      bool               `json:"finished"`
	Cancelled     bool               `json:"cancelled"`
	Rounds        [][]PairingRecord  `json:"rounds"`
	TieBreakOrder []pairing.TieBreak `json:"tiebreak_order"`
	Standings     []StandingRecord   `json:"standings"`
}

// PairingRecord is a pairing. Second is empty for a bye, and the scores are null until it is over.
type PairingRecord struct {
	First       string   `json:"first"`
	Second      string   `json:"second"`
	Score       *float64 `json:"score"`
	SecondScore *float64 `json:"second_score"`
}

// StandingRecord is a row of the standings, with its tie-breaks in the event's order.
type StandingRecord struct {
	Rank      int       `json:"rank"`
	Name      string    `json:"name"`
	Points    float64   `json:"points"`
	TieBreaks []float64 `json:"tiebreaks"`
}

// Export passes emit every event, the oldest first.
func Export(s command.Scope, emit func(Record) error) error {
	for _, id := range store.Column[int64](s.Tx, `SELECT id FROM tournaments ORDER BY id`) {
		if err := emit(load(s, id).record()); err != nil {
			return err
		}
	}
	return nil
}

func (e *event) record() Record {
	r := Record{
		ID: e.id, Room: room.LoadSettings(e.Tx, e.room).Name, RoomID: e.room, Name: e.name, Format: e.options.format(),
		Finished: e.state == finished, Cancelled: e.state == cancelled, Rounds: make([][]PairingRecord, e.round()),
		TieBreakOrder: append([]pairing.TieBreak{}, e.options.tieBreaks()...), Standings: []StandingRecord{},
	}
	for _, m := range e.matches {
		p := PairingRecord{First: e.nameOf(e.seeded(m.First))}
		if m.Second != 0 {
			p.Second = e.nameOf(e.seeded(m.Second))
		}
		if m.Done {
			p.Score, p.SecondScore = new(points(m.Points[0])), new(points(m.Points[1]))
		}
		r.Rounds[m.round-1] = append(r.Rounds[m.round-1], p)
	}
	for _, s := range e.standings() {
		row := StandingRecord{Rank: s.Rank, Name: e.nameOf(e.seeded(s.Seed)), Points: points(s.Points), TieBreaks: []float64{}}
		for _, q := range s.TieBreaks {
			row.TieBreaks = append(row.TieBreaks, value(q))
		}
		r.Standings = append(r.Standings, row)
	}
	return r
}
