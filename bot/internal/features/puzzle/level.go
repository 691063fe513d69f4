package puzzle

import (
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
)

// level limits the puzzles that a person is given, whatever their rating. Level 0 is a win in one move. Each puzzle that they
// solve is a level up, and each two levels allow one move more.
type level int

const (
	// firstRated is the level after the warm-ups.
	firstRated level = 3
	// levelsPerMove is also how far an easier puzzle goes down.
	levelsPerMove level = 2
)

// firstRated allows firstDifficulty, and each level above it difficultyPerLevel more.
const firstDifficulty, difficultyPerLevel = 800, 50

func (l level) longest() int { return int((l + firstRated) / levelsPerMove) }

func (l level) hardest() int { return firstDifficulty + int(l-firstRated)*difficultyPerLevel }

// levelOf gives the lowest level that allows a puzzle.
func levelOf(p puzzle) (l level) {
	for l.longest() < p.Length || l.hardest() < p.Rating {
		l++
	}
	return l
}

func (l level) easier() level { return max(l-levelsPerMove, 0) }

// loadLevel reckons one from the puzzles solved, for someone who has none yet.
func loadLevel(tx *store.Tx, person room.PersonID) level {
	l := levelsPerMove * level(loadRating(tx, person).solved)
	tx.First(`SELECT level FROM puzzle_levels WHERE person_id = ?`, person).Scan(&l)
	return l
}

func (l level) save(tx *store.Tx, person room.PersonID) {
	tx.Exec(`INSERT OR REPLACE INTO puzzle_levels (person_id, level) VALUES (?, ?)`, person, l)
}

// climb follows a puzzle that is solved. One that gains rating shows that its own level is not too high.
func (a *attempt) climb() {
	l := loadLevel(a.Tx, a.person) + 1
	// Someone whose rating has settled is on their way back from an easier puzzle, and need not go so slowly.
	if loadRating(a.Tx, a.person).tried >= settlingTries {
		l++
	}
	if a.stake == rated {
		l = max(l, levelOf(a.puzzle))
	}
	l.save(a.Tx, a.person)
}
