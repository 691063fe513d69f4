package ladder

import (
	"slices"

	"xobot/bot/internal/env"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/ratings"
)

// PodiumPlaces is how many of a monthly ranking hold a badge.
const PodiumPlaces = 3

// Badge is a place on the podium of a List, counted from 1.
type Badge struct {
	Month   ratings.Month
	Ranking Ranking
	Place   int
}

func scanBadge(row store.Row, b *Badge) { row.Scan(&b.Month, &b.Ranking, &b.Place) }

// LiveBadges gives those that a person holds in the running month, the best first.
func LiveBadges(tx *store.Tx, in room.ID, person room.PersonID) []Badge {
	return store.All(tx, scanBadge, `SELECT month, ranking, place FROM badges WHERE room_id = ?1 AND person_id = ?2
		AND month = (SELECT max(month) FROM months WHERE room_id = ?1) ORDER BY place, ranking`, in, person)
}

// FinalBadges gives a person's badges of the months that have ended, the oldest first.
func FinalBadges(tx *store.Tx, in room.ID, person room.PersonID) []Badge {
	return store.All(tx, scanBadge, `SELECT month, ranking, place FROM badges WHERE room_id = ?1 AND person_id = ?2
		AND month < (SELECT max(month) FROM months WHERE room_id = ?1) ORDER BY month, ranking`, in, person)
}

// NoteFirstBadge makes a game that has ended the one that explains a person's badges, if these are their first.
func NoteFirstBadge(tx *store.Tx, in room.ID, person room.PersonID, table int64) {
	if len(LiveBadges(tx, in, person)) > 0 {
		tx.Exec(`INSERT OR IGNORE INTO first_badges (person_id, table_id) VALUES (?, ?)`, person, table)
	}
}

// FirstBadgeGame gives the game that NoteFirstBadge has chosen for a person, or 0.
func FirstBadgeGame(tx *store.Tx, person room.PersonID) int64 {
	return store.Value[int64](tx, `SELECT table_id FROM first_badges WHERE person_id = ?`, person)
}

// Podium gives the first three of the list, as far as their scores are positive.
func (l List) Podium(tx *store.Tx) []Entry {
	return slices.DeleteFunc(l.Leaders(tx, PodiumPlaces), func(e Entry) bool { return e.Score <= 0 })
}

// award hands a list's badges to those who lead it.
func (l List) award(tx *store.Tx) {
	tx.Exec(`DELETE FROM badges WHERE room_id = ? AND month = ? AND ranking = ?`, l.Room, l.Month, l.Ranking)
	for i, e := range l.Podium(tx) {
		tx.Exec(`INSERT INTO badges (room_id, person_id, month, ranking, place) VALUES (?, ?, ?, ?, ?)`,
			l.Room, e.Person, l.Month, l.Ranking, i+1)
	}
}

func awardAll(tx *store.Tx, in room.ID, month ratings.Month) {
	for _, r := range MonthlyRankings() {
		List{in, month, r}.award(tx)
	}
}

// BadgesMoved is fired with the podiums of one room that a game, a tournament or a correction has changed.
const BadgesMoved env.Hook[[]PodiumChange] = "badges moved"

// PodiumChange is a list's podium before and after a change.
type PodiumChange struct {
	List
	Before, After []Entry
}

// changeRankings makes a change to a month's rankings, and moves the badges after it.
func changeRankings(e env.Env, in room.ID, month ratings.Month, change func()) {
	announce(e, moveBadges(e.Tx, in, month, month, MonthlyRankings(), change))
}

// moveBadges makes a change to some rankings of some months, and gives the podiums that it has changed, month by month.
func moveBadges(tx *store.Tx, in room.ID, first, last ratings.Month, rankings []Ranking, change func()) (moved []PodiumChange) {
	var all []PodiumChange
	for month := first; month <= last; month++ {
		for _, r := range MonthlyRankings() {
			if l := (List{in, month, r}); slices.Contains(rankings, r) {
				all = append(all, PodiumChange{List: l, Before: l.Podium(tx)})
			}
		}
	}
	change()
	for _, p := range all {
		if p.After = p.Podium(tx); p.changesHands() {
			p.award(tx)
			moved = append(moved, p)
		}
	}
	return moved
}

func (p PodiumChange) changesHands() bool {
	return !slices.EqualFunc(p.Before, p.After, func(a, b Entry) bool { return a.Person == b.Person })
}

func announce(e env.Env, moved []PodiumChange) {
	if len(moved) > 0 {
		BadgesMoved.Fire(e, moved)
	}
}
