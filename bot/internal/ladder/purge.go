package ladder

import (
	"slices"
	"time"

	"xobot/bot/internal/env"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/ratings"
)

// PurgeID is a purge's number.
type PurgeID int64

// Purge undoes what a person gained in a period. It is carried out, and reversed, a game at a time. Each step leaves ratings,
// totals, rankings and badges in agreement, so anything may happen between two of them.
type Purge struct {
	// ID is 0 until Begin.
	ID     PurgeID
	Room   room.ID
	Person room.PersonID
	// Chat is where it, or then its reversal, was confirmed.
	Chat room.ChatID
	// Since is zero if the period has no start. Until is its last moment.
	Since, Until time.Time
	// AllGames voids the person's draws and losses too.
	AllGames bool
	Stage    PurgeStage
}

// PurgeStage is how far a purge has come. The names are stored, so they never change.
type PurgeStage string

// The stages, in order.
const (
	Listing   PurgeStage = "listing"
	Applying  PurgeStage = "applying"
	InForce   PurgeStage = "in force"
	Reversing PurgeStage = "reversing"
	Erasing   PurgeStage = "erasing"
)

// rowsInStep is how many of a purge's games one step lists or erases.
const rowsInStep = 100

func loadPurges(tx *store.Tx, where string, args ...any) []Purge {
	return store.All(tx, func(row store.Row, p *Purge) {
		row.Scan(&p.ID, &p.Room, &p.Person, &p.Chat, &p.Since, &p.Until, &p.AllGames, &p.Stage)
	}, `SELECT id, room_id, person_id, coalesce(chat_id, 0), since, until, all_games, stage FROM purges WHERE `+where, args...)
}

// LoadPurge gives a purge, or the zero Purge.
func LoadPurge(tx *store.Tx, id PurgeID) Purge {
	return append(loadPurges(tx, `id = ?`, id), Purge{})[0]
}

// PurgesOf gives a member's purges that have not been reversed to the end, the oldest first.
func PurgesOf(tx *store.Tx, in room.ID, person room.PersonID) []Purge {
	return loadPurges(tx, `room_id = ? AND person_id = ? AND stage != ? ORDER BY id`, in, person, Erasing)
}

// IsReversal reports whether the purge is being undone.
func (p Purge) IsReversal() bool { return p.Stage == Reversing }

// Begin stores a new purge, which is about none of the games that end from now on.
func (p *Purge) Begin(e env.Env) {
	first, _ := p.months()
	p.Stage = Listing
	p.ID = store.Value[PurgeID](e.Tx, `INSERT INTO purges
		(room_id, person_id, chat_id, since, until, all_games, stage, listed_month, month, last_result)
		SELECT ?, ?, ?, ?, ?, ?, ?, ?, ?, coalesce(max(id), 0) FROM results RETURNING id`,
		p.Room, p.Person, p.Chat, p.Since, p.Until, p.AllGames, p.Stage, first, EndDueMonths(e, p.Room, e.Now))
}

// months gives bounds for the months of the period's games, whatever the room's zone was.
func (p Purge) months() (first, last ratings.Month) {
	return ratings.MonthAt(p.Since.UTC()) - 1, ratings.MonthAt(p.Until.UTC()) + 1
}

// Reverse begins to undo a purge that is InForce.
func (p *Purge) Reverse(tx *store.Tx, from room.ChatID) {
	p.Stage, p.Chat = Reversing, from
	tx.Exec(`UPDATE purges SET stage = ?, chat_id = ?, elo_month = NULL, xobot_month = NULL WHERE id = ?`, p.Stage, p.Chat, p.ID)
}

// Conclude ends the stage Applying or Reversing, once it has no Step left.
func (p *Purge) Conclude(tx *store.Tx) {
	tx.Exec(`DELETE FROM purged_podiums WHERE purge_id = ?`, p.ID)
	p.enter(tx, map[PurgeStage]PurgeStage{Applying: InForce, Reversing: Erasing}[p.Stage])
}

func (p *Purge) enter(tx *store.Tx, stage PurgeStage) {
	p.Stage = stage
	tx.Exec(`UPDATE purges SET stage = ? WHERE id = ?`, p.Stage, p.ID)
}

// EraseSome takes a step of the stage Erasing, and reports whether another is needed.
func (p Purge) EraseSome(tx *store.Tx) (more bool) {
	if tx.Exec(`DELETE FROM purged_games WHERE (table_id, side, purge_id) IN
		(SELECT table_id, side, purge_id FROM purged_games WHERE purge_id = ? LIMIT ?)`, p.ID, rowsInStep) == rowsInStep {
		return true
	}
	tx.Exec(`DELETE FROM purges WHERE id = ?`, p.ID)
	return false
}

// ListSome takes a step of the stage Listing.
func (p *Purge) ListSome(tx *store.Tx) {
	var month ratings.Month
	var after, last int64
	tx.First(`SELECT listed_month, listed_result, last_result FROM purges WHERE id = ?`, p.ID).Scan(&month, &after, &last)
	const ofPerson = ` FROM results INDEXED BY results_by_month WHERE room_id = ?1 AND person_id = ?2 AND month `
	upTo := store.Value[int64](tx, `SELECT coalesce(max(id), 0) FROM (SELECT id`+ofPerson+`= ?3 AND id > ?4 AND id <= ?5
		ORDER BY id LIMIT ?6)`, p.Room, p.Person, month, after, last, rowsInStep)
	if upTo != 0 {
		tx.Exec(`INSERT INTO purged_games (table_id, side, purge_id) SELECT table_id, side, ?8`+ofPerson+`= ?3 AND id > ?4 AND id <= ?5
			AND at BETWEEN coalesce(?6, at) AND ?7`, p.Room, p.Person, month, after, upTo, p.Since, p.Until, p.ID)
	} else if _, end := p.months(); !tx.First(`SELECT month`+ofPerson+`> ?3 AND month <= ?4 ORDER BY month LIMIT 1`,
		p.Room, p.Person, month, end).Scan(&month) {
		p.enter(tx, Applying)
	}
	tx.Exec(`UPDATE purges SET listed_month = ?, listed_result = ? WHERE id = ?`, month, upTo, p.ID)
}

// listPurgedGames ends every purge's Listing, while it can still tell whose games are whose.
func listPurgedGames(tx *store.Tx) {
	for _, p := range loadPurges(tx, `stage = ?`, Listing) {
		for p.Stage == Listing && tx.Err() == nil {
			p.ListSome(tx)
		}
	}
}

// passPurges comes before a person becomes another. Their purges keep their games, and go on even if they are forgotten.
func passPurges(tx *store.Tx, from, into room.PersonID) {
	listPurgedGames(tx)
	tx.Exec(`UPDATE purges SET person_id = ? WHERE person_id = ?`, into, from)
}

// Step applies the purge to one more game, or reverses it there, and gives how that game now stands. table is 0 if none was left.
// Badges move without BadgesMoved.
func (p Purge) Step(e env.Env) (table int64, now Verdict) {
	var side int
	if !e.Tx.First(`SELECT table_id, side FROM purged_games WHERE purge_id = ? AND applied = ? ORDER BY table_id DESC LIMIT 1`,
		p.ID, p.IsReversal()).Scan(&table, &side) {
		return 0, Verdict{}
	}
	const mark = ` WHERE table_id = ?1 AND side = ?2 AND purge_id = ?3`
	e.Tx.Exec(`UPDATE purged_games SET applied = NOT applied`+mark, table, side, p.ID)
	was := loadGame(e.Tx, table)
	if len(was) == 0 {
		return table, Verdict{}
	}
	g, m, why := slices.Clone(was), marksOn(e.Tx, table), forPurge
	if p.IsReversal() {
		why = forUnpurge
	}
	p.ID.notePodiums(e.Tx, g.restate(e, was.unpurged(), m, why))
	var changes [2]int
	for i, o := range g {
		changes[o.side] = o.refund(was[i])
	}
	e.Tx.Exec(`UPDATE purged_games SET flipped = ?4, change_0 = ?5, change_1 = ?6`+mark,
		table, side, p.ID, g[0].void != was[0].void, changes[0], changes[1])
	if o := g[0]; !p.IsReversal() {
		e.Tx.Exec(`UPDATE purges SET elo_month = iif(?3, min(?2, coalesce(elo_month, ?2)), elo_month),
			xobot_month = iif(?4, min(?2, coalesce(xobot_month, ?2)), xobot_month) WHERE id = ?1`,
			p.ID, o.month, o.withheld != 0, o.purged && o.opponent == room.Xobot)
	}
	return table, was.unpurged().under(m)
}

func (id PurgeID) notePodiums(tx *store.Tx, moved []PodiumChange) {
	for _, p := range moved {
		tx.Exec(`INSERT OR IGNORE INTO purged_podiums (purge_id, month, ranking) VALUES (?, ?, ?)`, id, p.Month, p.Ranking)
	}
}

// RestateTournament is SetTournamentPoints for a change that the purge has made. Everyone keeps their place among equals, so that
// the reversal restores that too, and badges move without BadgesMoved.
func (id PurgeID) RestateTournament(e env.Env, in room.ID, tournament int64, at time.Time, halfPoints map[room.PersonID]int) {
	l := List{in, tournamentMonth(e, in, tournament, at), ByTournaments}
	changes := l.pointsChanges(e.Tx, tournament, halfPoints)
	l.keepPoints(e.Tx, tournament, halfPoints, changes)
	id.notePodiums(e.Tx, moveBadges(e.Tx, in, l.Month, l.Month, []Ranking{ByTournaments}, func() {
		for person, c := range changes {
			e.Tx.Exec(`INSERT INTO scores (room_id, person_id, month, ranking, score, games, seniority) VALUES (?, ?, ?, ?, ?, ?, ?)
				ON CONFLICT DO UPDATE SET score = score + excluded.score, games = games + excluded.games`,
				in, person, l.Month, l.Ranking, c.halfPoints, c.tournaments, lastAmongEquals)
		}
	}))
}

// keepsPlaceFor reports whether a list has a purged person's row, to which the reversal gives points back even if they have left.
func (l List) keepsPlaceFor(tx *store.Tx, person room.PersonID) bool {
	return store.Value[bool](tx, `SELECT 1 FROM purges CROSS JOIN scores USING (room_id, person_id)
		WHERE room_id = ? AND person_id = ? AND ranking = ? AND scores.month = ? LIMIT 1`, l.Room, person, l.Ranking, l.Month)
}

// lastAmongEquals is the seniority of someone who enters a list by a purge's reversal.
const lastAmongEquals = 1 << 31
