package puzzle

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"xobot/bot/internal/command"
	"xobot/bot/internal/desk"
	"xobot/bot/internal/quota"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/bot/internal/table"
	"xobot/bot/internal/think"
	"xobot/game"
	"xobot/game/engine/puzzles"
)

// pool lists the puzzles of a rule, with their present ratings: the collection's, and a room's own unless in is 0.
// Those of a room come without their moves.
func pool(tx *store.Tx, rule game.Rule, in room.ID) []puzzle {
	var all []puzzle
	served := map[string]puzzle{}
	for row := range tx.Rows(`SELECT id, coalesce(room_id, 0), name, rating FROM puzzles WHERE coalesce(room_id, 0) IN (0, ?) AND rule = ?`, in, rule) {
		var p puzzle
		if row.Scan(&p.number, &p.room, &p.ID, &p.Rating); p.room == 0 {
			served[p.ID] = p
		} else {
			all = append(all, p)
		}
	}
	for _, embedded := range puzzles.All() {
		if p, known := served[embedded.ID]; known {
			all = append(all, p)
		} else if embedded.Rule == rule {
			all = append(all, puzzle{Puzzle: embedded})
		}
	}
	return all
}

const (
	// shortList is how many of the nearest puzzles lots are drawn among.
	shortList = 6
	// homeAdvantage is how much nearer to anyone's rating a room's own puzzle counts than it is.
	homeAdvantage = 100
)

// nearest draws one of the puzzles that are nearest to a rating. If all are stale, it draws any.
func nearest(lots *rand.Rand, all []puzzle, rating int, stale []int64) puzzle {
	fresh := slices.DeleteFunc(slices.Clone(all), func(p puzzle) bool { return slices.Contains(stale, p.number) })
	if len(fresh) == 0 {
		return all[lots.IntN(len(all))]
	}
	distance := func(p puzzle) int {
		apart := max(p.Rating-rating, rating-p.Rating)
		if p.room != 0 {
			apart -= homeAdvantage
		}
		return apart
	}
	slices.SortStableFunc(fresh, func(a, b puzzle) int { return cmp.Compare(distance(a), distance(b)) })
	return fresh[lots.IntN(min(len(fresh), shortList))]
}

// draw is nearest, and gives the puzzle whole and with a number.
func draw(s command.Scope, all []puzzle, rating int, stale []int64) (puzzle, bool) {
	if len(all) == 0 {
		return puzzle{}, false
	}
	p := nearest(s.Host.Rand(), all, rating, stale)
	if p.number == 0 {
		p.insert(s.Tx)
	}
	return loadPuzzle(s.Tx, p.number)
}

// usualRule gives the rule of the puzzles that go with a room's default game.
func usualRule(tx *store.Tx, in room.ID) game.Rule {
	if name := room.LoadSettings(tx, in).Game; name == string(game.Renju) || strings.HasPrefix(name, "igc-classic") {
		return game.Renju
	}
	return game.Classic
}

const (
	mostRoomPuzzles = 200
	// miningTime is for each position of a game.
	miningTime = 25 * time.Millisecond
)

// mine looks for a puzzle in a rated game that has just ended.
func mine(s command.Scope, id int64) error {
	ended, ok := minable(s, id)
	if !ok || s.Host.Quotas().Spend(s.Now, quota.Mining, quota.Payer{Person: room.Xobot}, 1) > 0 {
		return nil
	}
	desk.Sometime(s, func(ctx context.Context, tools *think.Tools) func(command.Scope) error {
		found, ok := puzzles.FromGame(ctx, tools.Solver, ended.Game, desk.Limits(tools, miningTime))
		return func(s command.Scope) error {
			// The room may have been linked to another meanwhile.
			if ended, still := minable(s, id); ok && still {
				keep(s.Tx, puzzle{Puzzle: found, room: ended.Room, table: id}, ended.Players)
			}
			return nil
		}
	})
	return nil
}

func minable(s command.Scope, id int64) (table.Snapshot, bool) {
	ended, found := table.Load(s, id)
	return ended, found && !ended.Private && ended.Game.Settings().Rule != game.Freestyle
}

// keep adds a puzzle to its room's pool. To the two who played its game it is not new.
func keep(tx *store.Tx, p puzzle, players [2]room.PersonID) {
	p.insert(tx)
	for _, person := range players {
		if person.IsReal() {
			tx.Exec(`INSERT OR IGNORE INTO puzzles_seen (person_id, puzzle_id) SELECT ?, id FROM puzzles WHERE coalesce(room_id, 0) = ? AND name = ?`,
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
