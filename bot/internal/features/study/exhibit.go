package study

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/schedule"
	"xobot/bot/internal/store"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/diagram"
	"xobot/game"
	"xobot/game/record"
)

// exhibit is a game that a chat can step through. The games of one file have consecutive ids.
type exhibit struct {
	id            int64
	number, total int
	record        record.Record
}

const (
	exhibitDeadline schedule.Kind = "exhibit"
	exhibitLife                   = 7 * 24 * time.Hour
	lastPlay                      = math.MaxInt16
	leap                          = 5
)

// Deadlines gives the handler that forgets old exhibits.
func Deadlines() command.Deadlines {
	return command.Deadlines{exhibitDeadline: func(s command.Scope, first int64) error {
		s.Tx.Exec(`DELETE FROM exhibits WHERE id >= ?1 AND id < ?1 + (SELECT total FROM exhibits WHERE id = ?1)`, first)
		return nil
	}}
}

// keep stores games, and gives the id of the first.
func keep(c *command.Call, games []string) int64 {
	var last int64
	for i, sgf := range games {
		last = store.Value[int64](c.Tx, `INSERT INTO exhibits (chat_id, number, total, sgf) VALUES (?, ?, ?, ?) RETURNING id`,
			c.Chat.ID, i+1, len(games), sgf)
	}
	first := last + 1 - int64(len(games))
	schedule.Set(c.Tx, schedule.Deadline{Kind: exhibitDeadline, Subject: first, Due: c.Now.Add(exhibitLife)})
	return first
}

// ForgetName drops the exhibits that name a player.
func ForgetName(tx *store.Tx, name string) {
	escaped := strings.NewReplacer(`\`, `\\`, `]`, `\]`).Replace(name)
	tx.Exec(`DELETE FROM exhibits WHERE instr(sgf, ?) OR instr(sgf, ?)`, "PB["+escaped+"]", "PW["+escaped+"]")
}

// pointedAt gives the exhibit, and the number of its plays, that a button names.
func pointedAt(c *command.Call) (id int64, plays int) {
	id, _ = strconv.ParseInt(c.Arg("exhibit"), 10, 64)
	plays, _ = strconv.Atoi(c.Arg("to"))
	return id, plays
}

func step(c *command.Call) error {
	id, plays := pointedAt(c)
	return display(c, id, plays, command.Replacing, nil)
}

// Exhibit gives a game that /show has drawn in the call's chat, as its record and as played to the end.
func Exhibit(c *command.Call, id int64) (record.Record, *game.Game, error) {
	e, whole, err := loadExhibit(c, id)
	return e.record, whole, err
}

func loadExhibit(c *command.Call, id int64) (exhibit, *game.Game, error) {
	e := exhibit{id: id}
	var sgf string
	if !c.Tx.First(`SELECT number, total, sgf FROM exhibits WHERE id = ? AND chat_id = ?`, id, c.Chat.ID).Scan(&e.number, &e.total, &sgf) {
		return e, nil, c.Refuse("exhibit_gone")
	}
	for r, err := range record.Read(strings.NewReader(sgf)) {
		if e.record = r; err != nil {
			return e, nil, err
		}
	}
	whole, err := e.record.Replay(game.Classic)
	return e, whole, err
}

// asAfter gives a game as it stood after some plays, or at its start or end.
func asAfter(whole *game.Game, plays int) (*game.Game, error) {
	return game.Replay(whole.Settings(), whole.Plays()[:min(max(plays, 0), len(whole.Plays()))])
}

// display answers with an exhibit as it stood after some plays.
func display(c *command.Call, id int64, plays int, manner command.Manner, notes chat.Text) error {
	e, whole, err := loadExhibit(c, id)
	if err != nil {
		return err
	}
	g, err := asAfter(whole, plays)
	if err != nil {
		return err
	}
	passed, atLive := meetsLiveGame(c, g)
	if passed {
		return c.Refuse("no_help_in_rated")
	}
	c.Reply = command.NewReply(manner, text.Paragraphs(e.caption(c.Printer, g, whole), notes), e.buttons(c.Printer, g, len(whole.Plays()))...)
	board := diagram.Of(g, !atLive && table.CheckFair(c, g) == nil)
	board.Numbered = true
	c.Reply.Figure = diagram.Figure(c.Printer, board)
	return nil
}

// meetsLiveGame reports whether a game has passed through, or stands at, the position of one of the
// speaker's rated renju games in any orientation. Showing its fouls would be help.
func meetsLiveGame(c *command.Call, g *game.Game) (passed, at bool) {
	for _, live := range table.RatedRenju(c) {
		for symmetry := range game.Symmetries {
			var stones game.Board
			for i, move := range g.Moves() {
				if !move.Pass {
					stones[symmetry.Of(move.Point)] = move.Colour
				}
				if last := i == len(g.Moves())-1; stones == live {
					passed, at = passed || !last && !g.Moves()[i+1].Pass, at || last
				}
			}
		}
	}
	return passed, at
}

func (e exhibit) caption(p *text.Printer, g, whole *game.Game) chat.Text {
	name := func(colour game.Colour) chat.Text {
		if known := map[game.Colour]string{game.Black: e.record.Black, game.White: e.record.White}[colour]; known != "" {
			return text.Quote(known)
		}
		return p.Text(text.ID("colour." + colour.String()))
	}
	heading := []chat.Text{p.Text(text.ID("game." + g.Settings().Rule))}
	if opening := g.Settings().Opening; opening != game.NoOpening {
		heading = append(heading, p.Text(text.ID("opening."+opening)))
	}
	if e.total > 1 {
		heading = append(heading, p.Text("show.number", text.Int("number", e.number), text.Int("total", e.total)))
	}
	lines := []chat.Text{text.Join(" · ", append([]chat.Text{text.Quote(e.record.Title)}, heading...)...)}
	if e.record.Black+e.record.White != "" {
		lines = append(lines, p.Text("show.players", text.Part("black", name(game.Black)), text.Part("white", name(game.White))))
	}
	lines = append(lines,
		diagram.OpeningName(p, g),
		p.Sentences(p.Text("show.move", text.Int("move", len(g.Moves())), text.Int("moves", len(whole.Moves()))),
			diagram.LastTurn(p, g.Plays(), func(seat game.Seat) chat.Text { return name(whole.ColourOf(seat)) })),
		diagram.LastMove(p, g))
	switch {
	case g.Over():
		lines = append(lines, diagram.Result(p, g.Outcome(), name))
	case len(g.Plays()) == len(whole.Plays()) && e.record.Result != game.NoResult:
		lines = append(lines, p.Text(text.ID("show.claims_"+e.record.Result)))
	}
	return text.Lines(lines...)
}

// buttons keeps every step in its place even where it leads nowhere, so that none moves under a thumb.
func (e exhibit) buttons(p *text.Printer, g *game.Game, total int) [][]chat.Button {
	plays := len(g.Plays())
	to := func(by string, id int64, plays int) chat.Button {
		return command.Press{Line: fmt.Sprintf("step exhibit=%d to=%d by=%s", id, plays, by)}.Button(p.Label(text.ID("button.step_" + by)))
	}
	var rows [][]chat.Button
	if total > 0 {
		rows = append(rows, []chat.Button{
			to("start", e.id, 0), to("back", e.id, plays-1), to("on", e.id, plays+1), to("leap", e.id, plays+leap), to("end", e.id, total),
		})
	}
	var games []chat.Button
	if e.number > 1 {
		games = append(games, to("previous", e.id-1, lastPlay))
	}
	if total > 0 {
		games = append(games, command.Press{Line: fmt.Sprintf("moment exhibit=%d", e.id)}.Button(p.Label("button.review")))
	}
	if !g.Over() && len(g.Moves()) > 0 {
		games = append(games, command.Press{Line: fmt.Sprintf("prove exhibit=%d to=%d", e.id, plays)}.Button(p.Label("button.solve")))
	}
	if e.number < e.total {
		games = append(games, to("next", e.id+1, lastPlay))
	}
	return append(rows, command.Rows(games, 2)...)
}
