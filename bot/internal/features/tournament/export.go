package tournament

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/features/tournament/pairing"
	"xobot/bot/internal/list"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/bot/internal/table"
	"xobot/bot/internal/ui/tableui"
	"xobot/game/record"
)

// export answers with the crosstable, and sends the games after it.
func export(c *command.Call, t *tournament) error {

	crosstable, err := t.csv()
	if err != nil {
		return err
	}
	c.Reply = command.NewReply(command.Public, c.Text("event.crosstable", t.nameArg()))
	c.Reply.File = &chat.File{Name: "xobot-" + t.number() + ".csv", Content: crosstable}

	var games bytes.Buffer
	for _, m := range t.matches {
		for _, game := range table.InMatch(c.Env, m.id) {
			if r := tableui.Record(c.Scope, game); game.Stage == table.Over && len(r.Plays) > 0 {
				r.Title = fmt.Sprintf("%s (%d)", t.name, m.round)
				if err := r.Write(&games, record.SGF); err != nil {
					return err
				}
			}
		}
	}
	if games.Len() > 0 {
		message := command.Message(c.Text("event.sgf", t.nameArg()))
		message.File = &chat.File{Name: "xobot-" + t.number() + ".sgf", Content: games.Bytes()}
		outbox.Send(c.Env, c.Chat.ID, message)
	}
	return nil
}

func (t *tournament) csv() ([]byte, error) {
	header := append([]string{"rank", "seed", "name", "elo", "points"}, command.Choices(t.options.tieBreaks()...)...)
	rows, fixed := [][]string{nil}, len(header)
	for _, s := range t.standings() {
		n := t.seeded(s.Seed)
		row := []string{strconv.Itoa(s.Rank), strconv.Itoa(int(s.Seed)), escapeFormula(t.nameOf(n)), strconv.Itoa(n.elo),
			figures(points(s.Points))}
		row = slices.Concat(row, list.Map(list.Map(s.TieBreaks, value), figures), list.Map(t.appearances(s.Seed), appearance.cell))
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

// escapeFormula keeps a name from being a formula: at its start, and after a semicolon, which is where a
// spreadsheet of another locale would begin a new cell.
func escapeFormula(name string) string {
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
}

// PairingRecord is a pairing. Second is empty for a bye, and the scores are null until it is over.
type PairingRecord struct {
	First       string   `json:"first"`
	Second      string   `json:"second"`
	Score       *float64 `json:"score"`
	SecondScore *float64 `json:"second_score"`
}

// StandingRecord is a row of the standings, with its tie-breaks in the tournament's order.
type StandingRecord struct {
	Rank      int       `json:"rank"`
	Name      string    `json:"name"`
	Points    float64   `json:"points"`
	TieBreaks []float64 `json:"tiebreaks"`
}

// Export passes emit every tournament, the oldest first.
func Export(s command.Scope, emit func(Record) error) error {
	for _, id := range store.Column[ID](s.Tx, `SELECT id FROM tournaments ORDER BY id`) {
		if err := emit(load(s, id).record()); err != nil {
			return err
		}
	}
	return nil
}

func (t *tournament) record() Record {
	r := Record{
		ID: t.id, Room: room.LoadSettings(t.Tx, t.room).Name, RoomID: t.room, Name: t.name, Format: t.options.format(),
		Finished: t.state == finished, Cancelled: t.state == cancelled, Rounds: make([][]PairingRecord, t.round()),
		TieBreakOrder: append([]pairing.TieBreak{}, t.options.tieBreaks()...), Standings: []StandingRecord{},
	}
	for _, m := range t.matches {
		p := PairingRecord{First: t.nameOf(t.seeded(m.First))}
		if m.Second != 0 {
			p.Second = t.nameOf(t.seeded(m.Second))
		}
		if m.Done {
			p.Score, p.SecondScore = new(points(m.Points[0])), new(points(m.Points[1]))
		}
		r.Rounds[m.round-1] = append(r.Rounds[m.round-1], p)
	}
	for _, s := range t.standings() {
		name := t.nameOf(t.seeded(s.Seed))
		r.Standings = append(r.Standings, StandingRecord{s.Rank, name, points(s.Points), list.Map(s.TieBreaks, value)})
	}
	return r
}
