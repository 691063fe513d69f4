// Package puzzle serves forced wins near each person's level: from the embedded collection, and from the
// games of their room. It keeps the puzzle ratings, and posts a room's daily puzzle.
package puzzle

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"xobot/bot/internal/command"
	"xobot/bot/internal/job"
	"xobot/bot/internal/list"
	"xobot/bot/internal/quota"
	"xobot/bot/internal/room"
	"xobot/bot/internal/schedule"
	"xobot/bot/internal/store"
	"xobot/bot/internal/table"
	"xobot/game"
	"xobot/game/engine/puzzles"
	"xobot/game/engine/solve"
)

// puzzleID is a puzzle's number.
type puzzleID int64

// puzzle is one that has a number, or with number 0 one of the collection that has yet to be served.
type puzzle struct {
	puzzles.Puzzle
	number puzzleID
	// room and table are those of its game, and 0 for one of the collection.
	room  room.ID
	table table.ID
}

// isWarmUp reports whether the puzzle is one of those that beginners start with, which no rating depends on.
func (p puzzle) isWarmUp() bool { return p.Rating == 0 }

func loadPuzzle(tx *store.Tx, number puzzleID) (puzzle, bool) {
	p := puzzle{number: number}
	var moves string
	found := tx.First(`SELECT coalesce(room_id, 0), table_id, name, rule, moves, kind, length, rating FROM puzzles WHERE id = ?`,
		number).
		Scan(&p.room, &p.table, &p.ID, &p.Rule, &moves, &p.Kind, &p.Length, &p.Rating)
	colour := game.Black
	for word := range strings.FieldsSeq(moves) {
		move := game.Move{Colour: colour, Pass: true}
		if word != move.String() {
			move = game.Move{Colour: colour, Point: storedPoint(tx, word)}
		}
		p.Moves, colour = append(p.Moves, move), colour.Other()
	}
	return p, found
}

// insert gives the puzzle its number, unless its room has that position already.
func (p *puzzle) insert(tx *store.Tx) {
	tx.First(`INSERT OR IGNORE INTO puzzles (room_id, table_id, name, rule, moves, kind, length, rating)
		VALUES (nullif(?, 0), ?, ?, ?, ?, ?, ?, ?) RETURNING id`,
		p.room, p.table, p.ID, p.Rule, spaced(p.Moves), p.Kind, p.Length, p.Rating).Scan(&p.number)
}

// turned gives the position as a symmetry shows it.
func (p puzzle) turned(symmetry game.Symmetry) solve.Position {
	original := p.Position()
	position := original
	for point, colour := range original.Board {
		position.Board[symmetry.Of(game.Point(point))] = colour
	}
	return position
}

// replay plays some points on a position.
func replay(from solve.Position, points []game.Point) (*game.Game, error) {
	g, err := game.New(game.Settings{Rule: from.Rule, Opening: game.NoOpening, PlayOut: true,
		Setup: &game.Setup{Stones: from.Board, Next: from.Attacker}})
	for _, point := range points {
		if err == nil {
			err = g.Apply(game.Action{Kind: game.Place, Seat: g.Turn().Seat, Point: point})
		}
	}
	return g, err
}

// spaced gives points or moves as they are stored.
func spaced[T fmt.Stringer](items []T) string { return strings.Join(list.Map(items, T.String), " ") }

func storedPoints(tx *store.Tx, words string) []game.Point {
	return list.Map(strings.Fields(words), func(word string) game.Point { return storedPoint(tx, word) })
}

func storedPoint(tx *store.Tx, word string) game.Point {
	point, ok := game.ParsePoint(word)
	if !ok {
		tx.Fail(fmt.Errorf("a puzzle has %q for a point", word))
	}
	return point
}

const (
	mostRoomPuzzles = 200
	// miningTime is for each position of a game.
	miningTime = 25 * time.Millisecond
)

// mineDeadline falls due as a game ends. Unlike the quota that mine spends, it is undone with a ruling's preview.
const mineDeadline schedule.Kind[table.ID] = "finished"

// mine looks for a puzzle in a rated game that has just ended, unless its players kept it to themselves.
func mine(s command.Scope, id table.ID) error {
	isMinable := func(t *table.Table) bool {
		return t != nil && t.Recorded && !t.Hidden && !t.Locked && !t.ByLink && slices.Contains(rules, t.Settings.Rule)
	}
	ended := table.State(s.Env, id)
	if !isMinable(ended) || s.Bot.Quotas.Spend(s.Now, quota.Mining, quota.Payer{Person: room.Xobot}, 1) > 0 {
		return nil
	}
	p, found := puzzle{table: id}, false
	return job.Go(s, job.Spec{Lane: job.Idle, Asks: questionAbout(ended.Game)}, func(ctx context.Context, w job.Worker) {
		p.Puzzle, found = puzzles.FromGame(ctx, w.Solver, ended.Game, w.Limits(miningTime))
	}, func(s command.Scope) error {
		// The room may have been linked to another meanwhile.
		if t := table.State(s.Env, id); found && isMinable(t) {
			p.room = t.Room
			keep(s.Tx, p, [2]room.PersonID{t.Host.Person, t.Guest.Person})
		}
		return nil
	})
}

// keep adds a puzzle to its room's pool. To the two who played its game it is not new.
func keep(tx *store.Tx, p puzzle, players [2]room.PersonID) {
	p.insert(tx)
	for _, person := range players {
		if person.IsReal() {
			tx.Exec(`INSERT OR IGNORE INTO puzzles_seen (person_id, puzzle_id) SELECT ?, id FROM puzzles WHERE coalesce(room_id, 0) = ?
				AND name = ?`,
				person, p.room, p.ID)
		}
	}
	trim(tx, p.room)
}

// trim drops a room's puzzles past the most that it keeps: the oldest of those that nobody is solving.
func trim(tx *store.Tx, in room.ID) {
	tx.Exec(`DELETE FROM puzzles WHERE id IN (SELECT id FROM puzzles WHERE coalesce(room_id, 0) = ?
		ORDER BY EXISTS (SELECT 1 FROM attempts WHERE puzzle_id = puzzles.id AND state = ?) DESC, id DESC LIMIT -1 OFFSET ?)`,
		in, solving, mostRoomPuzzles)
}
