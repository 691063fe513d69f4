package puzzle

import (
	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/bot/internal/text"
	"xobot/ratings"
)

const (
	firstRating = 1000
	// settlingTries is for how many puzzles a rating moves three times as far, to find its level.
	settlingTries  = 10
	settlingFactor = 3
)

// rating is a person's puzzle rating, which is the same in every room.
type rating struct{ elo, tried, solved int }

func loadRating(tx *store.Tx, person room.PersonID) rating {
	s := rating{elo: firstRating}
	tx.First(`SELECT rating, tried, solved FROM puzzle_ratings WHERE person_id = ?`, person).Scan(&s.elo, &s.tried, &s.solved)
	return s
}

func (s rating) save(tx *store.Tx, person room.PersonID) {
	tx.Exec(`INSERT OR REPLACE INTO puzzle_ratings (person_id, rating, tried, solved) VALUES (?, ?, ?, ?)`, person, s.elo, s.tried,
		s.solved)
}

// after gives the person's rating, and the puzzle's, after a first attempt. It is a game between the two, but
// a rating that has yet to settle says less about the puzzle.
func (s rating) after(puzzleRating int, score ratings.Score) (rating, int) {
	own := ratings.EloChange(s.elo, puzzleRating, score)
	its := -own
	if s.tried < settlingTries {
		own, its = own*settlingFactor, its/settlingFactor
	}
	s.elo, s.tried = s.elo+own, s.tried+1
	if score == ratings.Win {
		s.solved++
	}
	return s, puzzleRating + its
}

// stake is what an attempt can do to the ratings. The names are stored, so they never change.
type stake string

const (
	rated stake = "rated"
	// hinted can still lose, so that hints do not keep anyone above their level.
	hinted  stake = "hinted"
	unrated stake = "unrated"
)

// mostRatedBelow is how far below a person's rating a puzzle can be and still count. Such a one is hardly ever missed, so the
// points for it would add up without end.
const mostRatedBelow = 300

// stakeOn gives the stake of the speaker's go at a puzzle, for which they asked with a difficulty or none.
func stakeOn(c *command.Call, p puzzle, asked difficulty) stake {
	isEasy := asked == easy || asked == easier || p.isWarmUp() || p.Rating < loadRating(c.Tx, c.Person).elo-mostRatedBelow
	if isEasy || store.Value[bool](c.Tx, `SELECT 1 FROM puzzles_seen WHERE person_id = ? AND puzzle_id = ?`, c.Person, p.number) {
		return unrated
	}
	return rated
}

// markTried records that the person has had a go at the puzzle. Only one go can be the first, so the same puzzle
// on their boards in other chats stops counting.
func (a *attempt) markTried() {
	a.Tx.Exec(`INSERT OR IGNORE INTO puzzles_seen (person_id, puzzle_id) VALUES (?, ?)`, a.person, a.puzzle.number)
	a.Tx.Exec(`UPDATE attempts SET stake = ? WHERE person_id = ? AND puzzle_id = ? AND id != ? AND state = ?`,
		unrated, a.person, a.puzzle.number, a.id, solving)
}

// score gives what reaching a state is worth, if it moves the ratings.
func (s stake) score(reached state) (score ratings.Score, counts bool) {
	switch reached {
	case solved:
		return ratings.Win, s == rated
	case refuted, punished, revealed:
		return ratings.Loss, s != unrated
	default:
		return ratings.Draw, false
	}
}

// setState changes the state, and moves the ratings if that decides a first attempt.
func (a *attempt) setState(next state) {
	score, counts := a.stake.score(next)
	wasOpen := a.state == solving
	a.state = next
	if next == solved {
		a.climb()
	}
	if !wasOpen || !counts {
		return
	}
	before := loadRating(a.Tx, a.person)
	now, puzzleRating := before.after(a.puzzle.Rating, score)
	now.save(a.Tx, a.person)
	a.Tx.Exec(`UPDATE puzzles SET rating = ? WHERE id = ?`, puzzleRating, a.puzzle.number)
	a.change, a.puzzle.Rating = now.elo-before.elo, puzzleRating
}

func addToProfile(_ command.Scope, page *feature.Page) {
	if r := loadRating(page.Call.Tx, page.About); r.tried > 0 {
		page.Parts = append(page.Parts,
			page.Call.Text("profile.puzzles", text.Int("rating", r.elo), text.Int("solved", r.solved), text.Int("tried", r.tried)))
	}
}
