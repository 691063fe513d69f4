package puzzle

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"xobot/bot/internal/command"
	"xobot/bot/internal/list"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/game"
	"xobot/game/engine/puzzles"
)

// difficulty is what someone may ask for instead of the puzzle that suits them.
type difficulty string

const (
	// easy is a short win, this once.
	easy difficulty = "easy"
	// easier is below their last puzzle, and those that follow climb from there.
	easier difficulty = "easier"
	// hard is above their rating and their last puzzle, this once.
	hard difficulty = "hard"
)

var difficulties = []difficulty{easy, easier, hard}

// The margins are how far a puzzle that is asked for is from the last one, in rating.
const easierMargin, hardMargin = 100, 200

// choose draws a puzzle that is new to the speaker, and as near their rating as their level allows. Without a rule it keeps to
// their last one's.
func choose(c *command.Call, w request, last *attempt) puzzle {
	before, stale := triedBy(c, last)
	aim, l := loadRating(c.Tx, c.Person).elo, loadLevel(c.Tx, c.Person)
	rule := cmp.Or(w.rule, before.Rule, usualRule(c.Tx, c.Room))
	switch w.difficulty {
	case hard:
		return draw(c.Scope, pool(c.Tx, puzzles.All(), rule, c.Room), max(aim, before.Rating)+hardMargin, stale)
	case easy:
		l = min(l.easier(), firstRated)
	case easier:
		if last != nil {
			l, aim = min(l, levelOf(before)), min(aim, before.Rating-easierMargin)
		}
		l = l.easier()
		l.save(c.Tx, c.Person)
	}
	if l < firstRated {
		isOfLevel := func(p puzzle) bool { return p.Length == l.longest() }
		return draw(c.Scope, list.Filter(pool(c.Tx, puzzles.WarmUps(), rule, 0), isOfLevel), 0, stale)
	}
	isAllowed := func(p puzzle) bool { return p.Length <= l.longest() }
	return draw(c.Scope, list.Filter(pool(c.Tx, puzzles.All(), rule, c.Room), isAllowed), min(aim, l.hardest()), stale)
}

// chooseOfLength is choose for a win in so many moves, whatever the speaker's level.
func chooseOfLength(c *command.Call, w request, last *attempt) (puzzle, error) {
	before, stale := triedBy(c, last)
	length, _ := strconv.Atoi(strings.TrimPrefix(w.length, lengthPrefix))
	all := pool(c.Tx, slices.Concat(puzzles.WarmUps(), puzzles.All()), cmp.Or(w.rule, before.Rule, usualRule(c.Tx, c.Room)), c.Room)
	if all = list.Filter(all, func(p puzzle) bool { return p.Length == length }); len(all) == 0 {
		return puzzle{}, command.RefuseWith("no_such_puzzle", c.Text("puzzle.none_so_long")).
			Offering(c.Button("button.puzzle", "puzzle"))
	}
	return draw(c.Scope, all, loadRating(c.Tx, c.Person).elo, stale), nil
}

// triedBy gives the speaker's last puzzle, if they have one, and all that they have seen.
func triedBy(c *command.Call, last *attempt) (before puzzle, stale []puzzleID) {
	stale = store.Column[puzzleID](c.Tx, `SELECT puzzle_id FROM puzzles_seen WHERE person_id = ?`, c.Person)
	if last == nil {
		return puzzle{}, stale
	}
	return last.puzzle, append(stale, last.puzzle.number)
}

// pool lists the puzzles of a rule, with their present ratings: some embedded ones, and a room's own unless in is 0.
// Those that have a number come without their moves.
func pool(tx *store.Tx, embedded []puzzles.Puzzle, rule game.Rule, in room.ID) (all []puzzle) {
	served := map[string]puzzle{}
	for row := range tx.Rows(`SELECT id, coalesce(room_id, 0), name, length, rating FROM puzzles WHERE coalesce(room_id, 0) IN (0, ?)
		AND rule = ?`, in, rule) {
		var p puzzle
		row.Scan(&p.number, &p.room, &p.ID, &p.Length, &p.Rating)
		if p.room == 0 {
			served[p.ID] = p
		} else {
			all = append(all, p)
		}
	}
	for _, own := range embedded {
		if p, known := served[own.ID]; known {
			all = append(all, p)
		} else if own.Rule == rule {
			all = append(all, puzzle{Puzzle: own})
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
func nearest(lots *rand.Rand, all []puzzle, rating int, stale []puzzleID) puzzle {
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

// draw is nearest, and gives the puzzle whole and with a number. The embedded ones have some of each rule at each level.
func draw(s command.Scope, all []puzzle, rating int, stale []puzzleID) puzzle {
	p := nearest(s.Bot.Rand, all, rating, stale)
	if p.number == 0 {
		p.insert(s.Tx)
	}
	p, _ = loadPuzzle(s.Tx, p.number)
	return p
}

// usualRule gives the rule of the puzzles that go with a room's default game.
func usualRule(tx *store.Tx, in room.ID) game.Rule {
	if rule := room.LoadSettings(tx, in).GameType().Settings().Rule; slices.Contains(rules, rule) {
		return rule
	}
	return rules[0]
}
