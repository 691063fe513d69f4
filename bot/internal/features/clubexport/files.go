package clubexport

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"time"

	"xobot/bot/internal/command"
	"xobot/bot/internal/csvfile"
	"xobot/bot/internal/ladder"
	"xobot/bot/internal/list"
	"xobot/bot/internal/notation"
	"xobot/bot/internal/room"
	"xobot/bot/internal/table"
	"xobot/bot/internal/ui/paging"
	"xobot/bot/internal/ui/tableui"
	"xobot/game"
	"xobot/game/record"
)

// So many keep a file within the 10 MiB that Discord takes, with the longest names and games that there can be.
const (
	gamesInFile = 2000
	rowsInFile  = 20_000
)

// writer makes one file, on a snapshot. Programs rely on the columns' names and order, so new ones go at the end.
type writer struct {
	command.Call
	zone         *time.Location
	tournamentOf table.TournamentOf
	// part is set by write.
	part paging.Page
}

// write gives the part of a file that the call asks for, which is empty if it would have no player or game.
func (w *writer) write(of kind) ([]byte, error) {
	var header []string
	var rows [][]string
	switch of {
	case sgf:
		return w.sgf()
	case players:
		header, rows = []string{"id", "name", "elo", "games", "wins", "draws", "losses"}, w.players()
	case ledger:
		header, rows = []string{"time", "player_id", "player", "change", "reason", "game"}, w.ledger()
	case games:
		header, rows = []string{
			"id", "started", "ended", "black_id", "black", "white_id", "white", "result", "reason", "rated", "rule", "opening", "clock",
			"tournament_id", "tournament", "round", "setup", "moves",
		}, list.Map(w.games(true), w.gameRow)
	}
	if len(rows) == 0 {
		return nil, nil
	}
	return csvfile.Write(append([][]string{header}, rows...))
}

func (w *writer) players() [][]string {
	members := list.Filter(room.Members(w.Tx, w.Room), room.Member.IsExported)
	slices.SortFunc(members, func(a, b room.Member) int { return cmp.Compare(a.Person, b.Person) })
	w.part = paging.Asked(&w.Call, rowsInFile, len(members))
	return list.Map(paging.Cut(w.part, members), func(m room.Member) []string {
		var sum ladder.Tally
		for _, t := range ladder.Totals(w.Tx, m) {
			if t.Game != ladder.XobotTotals {
				sum = ladder.Tally{Wins: sum.Wins + t.Wins, Draws: sum.Draws + t.Draws, Losses: sum.Losses + t.Losses}
			}
		}
		return append([]string{personID(m.Person), csvfile.Text(m.Name)},
			list.Map([]int{m.Elo, m.RatedGames, sum.Wins, sum.Draws, sum.Losses}, strconv.Itoa)...)
	})
}

func (w *writer) ledger() [][]string {
	w.part = paging.Asked(&w.Call, rowsInFile, ladder.CountLedger(w.Tx, w.Room))
	return list.Map(ladder.Ledger(w.Tx, w.Room, w.part.Offset(), w.part.Size), func(r ladder.LedgerRow) []string {
		return []string{w.time(r.At), personID(r.Person), w.name(r.Person), strconv.Itoa(r.Change), r.Reason, number(r.Table)}
	})
}

func (w *writer) games(evenLocked bool) []*table.Table {
	ids := table.FinishedIn(w.Tx, w.Room, evenLocked)
	w.part = paging.Asked(&w.Call, gamesInFile, len(ids))
	return list.Map(paging.Cut(w.part, ids), func(id table.ID) *table.Table { return table.State(w.Env, id) })
}

// gameRow has no moves of a locked game, which are for those who were let in.
func (w *writer) gameRow(t *table.Table) []string {
	black, white := t.WithColour(game.Black).Person, t.WithColour(game.White).Person
	var setup, moves string
	if !t.Locked {
		setup, moves = notation.OfSetup(t.Settings.Setup), t.Game.Moves().String()
	}
	return []string{
		number(t.ID), w.time(t.StartedAt), w.time(t.Since), personID(black), w.name(black), personID(white), w.name(white),
		string(t.Outcome().Result()), string(t.Outcome().Reason), strconv.FormatBool(t.Rated), string(t.Settings.Rule),
		string(t.Settings.Opening), t.Settings.Clock.String(), number(w.tournamentOf(w.Tx, t.Match.ID)),
		csvfile.Text(t.Match.Tournament), number(t.Match.Round), setup, csvfile.Text(moves),
	}
}

func (w *writer) sgf() ([]byte, error) {
	var file bytes.Buffer
	for _, t := range w.games(false) {
		if r := tableui.Record(w.Scope, t); len(r.Plays) > 0 {
			r.Date = r.Date.In(w.zone)
			if err := r.Write(&file, record.SGF); err != nil {
				return nil, fmt.Errorf("game %s: %w", t.ID, err)
			}
		}
	}
	return file.Bytes(), nil
}

func (w *writer) name(person room.PersonID) string { return csvfile.Text(w.NameOf(w.Room, person)) }

// time is in a form that spreadsheets take for one.
func (w *writer) time(at time.Time) string { return at.In(w.zone).Format(time.DateTime) }

// personID is empty for Xobot and for a former player.
func personID(person room.PersonID) string { return number(person.Exported()) }

// number is empty for 0, which stands for none.
func number[N ~int | ~int64](n N) string {
	if n == 0 {
		return ""
	}
	return strconv.FormatInt(int64(n), 10)
}
