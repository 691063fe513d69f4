package ladder

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"xobot/bot/internal/env"
	"xobot/bot/internal/list"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/ratings"
)

// Ranking is what people are ranked by. The names are typed, stored and exported, so they never change.
type Ranking string

// The rankings.
const (
	ByElo         Ranking = "elo"
	ByPoints      Ranking = "points"
	ByGain        Ranking = "gain"
	ByTournaments Ranking = "tournaments"
	ByXobot       Ranking = "xobot"
)

// Rankings lists them all.
func Rankings() []Ranking { return []Ranking{ByElo, ByPoints, ByGain, ByTournaments, ByXobot} }

// MonthlyRankings start empty each month, and carry badges.
func MonthlyRankings() []Ranking { return []Ranking{ByPoints, ByGain, ByTournaments} }

func (r Ranking) isMonthly() bool { return slices.Contains(MonthlyRankings(), r) }

// List is one ranking of one month.
type List struct {
	Room    room.ID
	Month   ratings.Month
	Ranking Ranking
}

// Entry is a person's line in a list.
type Entry struct {
	Person room.PersonID
	// Score is half points, Elo or milliseconds of power. Games counts tournaments in their ranking.
	Score     float64
	Games     int
	seniority int64
	// Badge is the place that they hold one for, or 0.
	Badge int
}

const selectEntries = `SELECT person_id, score, games, seniority, coalesce(place, 0)
	FROM scores LEFT JOIN badges USING (room_id, person_id, month, ranking)
	WHERE ` + inList

// inList leaves out those whom a purge has taken off a list. Their rows are kept, for its reversal. Xobot's power cannot be
// worked out again, so it gets the month after the purge to find its level.
const inList = `room_id = ?1 AND month = ?2 AND ranking = ?3 AND CASE ?3
	WHEN 'tournaments' THEN games > 0
	WHEN 'elo' THEN person_id NOT IN (SELECT person_id FROM purges WHERE room_id = ?1 AND ?2 BETWEEN elo_month AND month - 1)
	WHEN 'xobot' THEN person_id NOT IN (SELECT person_id FROM purges WHERE room_id = ?1 AND ?2 BETWEEN xobot_month AND month + 1)
	ELSE true END `

func scanEntry(row store.Row, e *Entry) {
	row.Scan(&e.Person, &e.Score, &e.Games, &e.seniority, &e.Badge)
}

// add moves a person's score. step says when, and grows with each move in the list. Someone who rises to
// a score goes behind those who have it, and someone who falls to it stays ahead: drawing level passes nobody.
func (l List) add(tx *store.Tx, person room.PersonID, by, games int, step int64) {
	if by < 0 {
		step = -step
	}
	tx.Exec(`INSERT INTO scores (room_id, person_id, month, ranking, score, games, seniority) VALUES (?, ?, ?, ?, ?, ?, ?)
		ON CONFLICT DO UPDATE SET score = score + excluded.score, games = games + excluded.games,
		seniority = iif(excluded.score = 0, seniority, excluded.seniority)`, l.Room, person, l.Month, l.Ranking, by, games, step)
}

// Leaders gives the first of the list.
func (l List) Leaders(tx *store.Tx, most int) []Entry {
	return store.All(tx, scanEntry, selectEntries+`ORDER BY score DESC, seniority, person_id LIMIT ?`,
		l.Room, l.Month, l.Ranking, most)
}

// Find gives a person's entry, if they have one.
func (l List) Find(tx *store.Tx, person room.PersonID) (Entry, bool) {
	found := store.All(tx, scanEntry, selectEntries+`AND person_id = ?`, l.Room, l.Month, l.Ranking, person)
	return append(found, Entry{})[0], len(found) > 0
}

// Rank gives an entry's place. Equal scores share one, except where badges are at stake.
func (l List) Rank(tx *store.Tx, e Entry) int {
	return 1 + store.Value[int](tx, `SELECT count(*) FROM scores WHERE `+inList+`AND score >= ?4
		AND (score > ?4 OR ?5 AND (seniority, person_id) < (?6, ?7))`,
		l.Room, l.Month, l.Ranking, e.Score, l.Ranking.isMonthly(), e.seniority, e.Person)
}

// compare is negative if a is ahead of b.
func (l List) compare(tx *store.Tx, a, b room.PersonID) int {
	ofA, _ := l.Find(tx, a)
	ofB, _ := l.Find(tx, b)
	return cmp.Or(compareEntries(ofA, ofB), cmp.Compare(a, b))
}

func compareEntries(a, b Entry) int {
	return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(a.seniority, b.seniority))
}

// LiveElo is the ranking by the ratings that a room's members hold now.
type LiveElo room.ID

func ratedEntry(m room.Member) Entry {
	return Entry{Person: m.Person, Score: float64(m.Elo), Games: m.RatedGames}
}

// Leaders is as for a List.
func (l LiveElo) Leaders(tx *store.Tx, most int) []Entry {
	return list.Map(room.RatedMembers(tx, room.ID(l), most), ratedEntry)
}

// Find is as for a List.
func (l LiveElo) Find(tx *store.Tx, person room.PersonID) (Entry, bool) {
	m := room.LoadMember(tx, room.ID(l), person)
	return ratedEntry(m), m.IsRanked()
}

// Rank is as for a List.
func (l LiveElo) Rank(tx *store.Tx, e Entry) int { return room.EloRank(tx, room.ID(l), int(e.Score)) }

// SetTournamentPoints enters a tournament in the ranking "tournaments", in the month that was running at a time. Calling it again
// for a tournament replaces its points, in the month of the first call. Anyone who is not a member of the room is left out.
func SetTournamentPoints(e env.Env, in room.ID, tournament int64, at time.Time, halfPoints map[room.PersonID]int) {
	l := List{in, tournamentMonth(e, in, tournament, at), ByTournaments}
	changes := l.pointsChanges(e.Tx, tournament, halfPoints)
	l.keepPoints(e.Tx, tournament, halfPoints, changes)
	changeRankings(e, in, l.Month, func() { l.addTogether(e.Tx, changes) })
}

// pointsChanges gives how a tournament's points differ from those that the list has of it, for each member for whom they do.
func (l List) pointsChanges(tx *store.Tx, tournament int64, halfPoints map[room.PersonID]int) map[room.PersonID]pointsChange {
	changes := map[room.PersonID]pointsChange{}
	for row := range tx.Rows(`SELECT person_id, half_points FROM event_points WHERE event_id = ?`, tournament) {
		var person room.PersonID
		var had int
		row.Scan(&person, &had)
		changes[person] = pointsChange{halfPoints: -had, tournaments: -1}
	}
	for person, has := range halfPoints {
		if change, had := changes[person]; had || room.IsMember(tx, l.Room, person) || l.keepsPlaceFor(tx, person) {
			changes[person] = pointsChange{halfPoints: change.halfPoints + has, tournaments: change.tournaments + 1}
		}
	}
	maps.DeleteFunc(changes, func(_ room.PersonID, c pointsChange) bool { return c == pointsChange{} })
	return changes
}

// keepPoints stores what a tournament has brought those for whom that changes.
func (l List) keepPoints(tx *store.Tx, tournament int64, halfPoints map[room.PersonID]int,
	changes map[room.PersonID]pointsChange) {

	for person := range changes {
		if has, ranked := halfPoints[person]; ranked {
			tx.Exec(`INSERT OR REPLACE INTO event_points (room_id, person_id, event_id, half_points) VALUES (?, ?, ?, ?)`,
				l.Room, person, tournament, has)
		} else {
			tx.Exec(`DELETE FROM event_points WHERE room_id = ? AND person_id = ? AND event_id = ?`, l.Room, person, tournament)
		}
	}
}

type pointsChange struct{ halfPoints, tournaments int }

func tournamentMonth(e env.Env, in room.ID, tournament int64, at time.Time) ratings.Month {
	if at.Before(e.Now) {
		EndDueMonths(e, in, at)
	}
	running := EndDueMonths(e, in, e.Now)
	e.Tx.Exec(`INSERT OR IGNORE INTO event_months (event_id, month)
		SELECT ?, coalesce(min(month), ?) FROM months WHERE room_id = ? AND ends_at > ?`, tournament, running, in, at)
	return store.Value[ratings.Month](e.Tx, `SELECT month FROM event_months WHERE event_id = ?`, tournament)
}

// addTogether moves several scores at once. Those who end up level keep the order that they had.
func (l List) addTogether(tx *store.Tx, changes map[room.PersonID]pointsChange) {
	people, before := slices.Sorted(maps.Keys(changes)), map[room.PersonID]Entry{}
	for _, person := range people {
		before[person], _ = l.Find(tx, person)
	}
	slices.SortStableFunc(people, func(a, b room.PersonID) int { return compareEntries(before[a], before[b]) })
	last := store.Value[int64](tx, `SELECT coalesce(max(abs(seniority)), 0) FROM scores
		WHERE room_id = ? AND month = ? AND ranking = ?`, l.Room, l.Month, l.Ranking)
	for i, person := range people {
		change, step := changes[person], i+1
		if change.halfPoints < 0 {
			step = len(people) - i
		}
		l.add(tx, person, change.halfPoints, change.tournaments, last+int64(step))
		if change.tournaments < 0 {
			tx.Exec(`DELETE FROM scores WHERE room_id = ? AND person_id = ? AND ranking = ? AND month = ? AND games = 0`,
				l.Room, person, l.Ranking, l.Month)
		}
	}
}
