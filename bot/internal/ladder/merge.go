package ladder

import (
	"xobot/bot/internal/env"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/ratings"
)

// MergeRooms moves a room's members, and all that the ladder knows of them, into another. Final badges
// stay with their holders, and the running month's go to the leaders of the joint rankings.
func MergeRooms(e env.Env, from, into room.ID) {
	if from == into {
		return
	}
	month := alignMonths(e, from, into)
	listPurgedGames(e.Tx)
	e.Tx.Exec(`UPDATE purges SET room_id = ? WHERE room_id = ?`, into, from)
	for _, m := range room.Members(e.Tx, from) {
		member{into, m.Person}.absorb(e, member{from, m.Person})
	}
	e.Tx.Exec(`UPDATE OR IGNORE months SET room_id = ? WHERE room_id = ?`, into, from)
	e.Tx.Exec(`DELETE FROM months WHERE room_id = ?`, from)
	MonthDeadline.Clear(e.Tx, from)
	awardAll(e.Tx, into, month)
}

// alignMonths gives two rooms the same running month. Around its end their zones may disagree, and then
// the one that is behind ends its month now, so that nobody's rating decays twice or not at all.
func alignMonths(e env.Env, a, b room.ID) ratings.Month {
	months := map[room.ID]ratings.Month{a: EndDueMonths(e, a, e.Now), b: EndDueMonths(e, b, e.Now)}
	latest := max(months[a], months[b])
	for in, month := range months {
		for ; month < latest; month++ {
			setEnd(e.Tx, in, month, e.Now)
			endMonth(e, in, month, e.Now)
		}
	}
	return latest
}

// MergePeople makes one person of two in every room. The games between them stop counting towards the running month's rankings.
func MergePeople(e env.Env, from, into room.PersonID) {
	if from == into {
		return
	}
	passPurges(e.Tx, from, into)
	e.Tx.Exec(`UPDATE OR IGNORE first_badges SET person_id = ? WHERE person_id = ?`, into, from)
	for _, m := range room.Memberships(e.Tx, from) {
		in := m.Room
		month, ends := runningMonth(e.Tx, in)
		if !ends.IsZero() {
			month = EndDueMonths(e, in, e.Now)
		}
		gone, kept := member{in, from}, member{in, into}
		e.Tx.Exec(`INSERT INTO rivals (room_id, person_id, opponent_id, wins, draws, losses)
			SELECT room_id, opponent_id, ?, losses, draws, wins FROM rivals WHERE room_id = ? AND person_id = ?`+addingResults,
			into, in, from)
		gone.leaveOpponents(e.Tx, into)
		kept.absorb(e, gone)
		e.Tx.Exec(`DELETE FROM rivals WHERE room_id = ?1 AND person_id = ?2 AND opponent_id = ?2`, in, into)
		e.Tx.Exec(`UPDATE results SET counted = 0, over_limits = over_limits | ?4
			WHERE room_id = ?1 AND person_id = ?2 AND opponent_id = ?2 AND month = ?3`, in, into, month, samePerson)
		kept.rescore(e.Tx, month)
		awardAll(e.Tx, in, month)
	}
}

// Forget erases a person from every room. Their opponents keep their ratings, totals and points, and
// their badges pass to the next in line.
func Forget(e env.Env, person room.PersonID) {
	passPurges(e.Tx, person, room.Former)
	for _, m := range room.Memberships(e.Tx, person) {
		held := append(FinalBadges(e.Tx, m.Room, person), LiveBadges(e.Tx, m.Room, person)...)
		member{m.Room, person}.leaveOpponents(e.Tx, room.Former)
		room.EraseMember(e.Tx, m)
		for _, b := range held {
			List{m.Room, b.Month, b.Ranking}.award(e.Tx)
		}
	}
}

// leaveOpponents takes the member out of other people's rows, and gives their games to a successor.
func (m member) leaveOpponents(tx *store.Tx, successor room.PersonID) {
	const opponents = ` WHERE room_id = ?1 AND opponent_id = ?2
		AND person_id IN (SELECT opponent_id FROM results WHERE room_id = ?1 AND person_id = ?2)`
	tx.Exec(`DELETE FROM rivals`+opponents, m.room, m.person)
	var group int64
	if successor == room.Former || room.LoadMember(tx, m.room, successor).Person != 0 {
		group = store.Value[int64](tx, `SELECT coalesce(max(id), 0) FROM results`+opponents+` AND opponent_group = 0`, m.room, m.person)
	}
	tx.Exec(`UPDATE results SET opponent_id = ?3, opponent_group = iif(opponent_group, opponent_group, ?4)`+opponents,
		m.room, m.person, successor, group)
}

// absorb moves all of another member to this one, who need not exist yet. Of the two ratings the one
// with more games survives, and so does the one of Xobot's powers; counts and monthly scores add up.
func (m member) absorb(e env.Env, other member) {
	tx := e.Tx
	theirs := room.LoadMember(tx, other.room, other.person)
	created := room.EnsureMember(tx, m.room, m.person, theirs)
	own := room.LoadMember(tx, m.room, m.person)
	outrated, outpowered := theirs, theirs
	if created || compareStanding(theirs, own) > 0 {
		outrated = own
	}
	if created || theirs.XobotGames > own.XobotGames {
		outpowered = own
	}
	tx.Exec(`UPDATE results SET superseded = 1 WHERE room_id = ? AND person_id = ?`, outrated.Room, outrated.Person)
	superseded := tx.Exec(`UPDATE ledger SET superseded = 1 WHERE room_id = ? AND person_id = ?`, outrated.Room, outrated.Person)

	// In these statements ?1 and ?2 are this member, and ?3 and ?4 the other.
	move := func(statement string, more ...any) {
		tx.Exec(statement, append([]any{m.room, m.person, other.room, other.person}, more...)...)
	}
	const ofOther = ` WHERE room_id = ?3 AND person_id = ?4`
	move(`UPDATE ledger SET room_id = ?1, person_id = ?2` + ofOther)
	var group int64
	if !created {
		group = store.Value[int64](tx, `SELECT coalesce(max(id), 0) FROM results
			WHERE room_id = ? AND person_id = ? AND person_group = 0`, other.room, other.person)
	}
	move(`UPDATE results SET room_id = ?1, person_id = ?2, person_group = iif(person_group, person_group, ?5)`+ofOther, group)
	move(`INSERT INTO totals SELECT ?1, ?2, game, wins, draws, losses FROM totals` + ofOther + addingResults)
	move(`INSERT INTO rivals SELECT ?1, ?2, opponent_id, wins, draws, losses FROM rivals` + ofOther + addingResults)
	move(`INSERT INTO badges SELECT ?1, ?2, month, ranking, place FROM badges` + ofOther +
		` ON CONFLICT DO UPDATE SET place = min(place, excluded.place)`)
	move(`INSERT INTO event_points SELECT ?1, ?2, event_id, half_points FROM event_points` + ofOther +
		` ON CONFLICT DO UPDATE SET half_points = half_points + excluded.half_points`)
	move(`INSERT INTO scores SELECT ?1, ?2, month, ranking, score, games, seniority FROM scores`+ofOther+` ON CONFLICT DO UPDATE SET
		score = CASE ranking WHEN 'elo' THEN iif(?5, excluded.score, score) WHEN 'xobot' THEN iif(?6, excluded.score, score)
			ELSE score + excluded.score END,
		games = games + excluded.games, seniority = max(seniority, excluded.seniority)`, outrated == own, outpowered == own)
	power := room.MergeMembers(tx, theirs, own, outpowered == own)
	if superseded > 0 {
		m.rate(tx, room.StartingElo-outrated.Elo, forMerge, 0, e.Now)
	}
	tx.Exec(`UPDATE scores SET score = ?4 WHERE room_id = ?1 AND person_id = ?2 AND ranking = ?3
		AND month = (SELECT max(month) FROM months WHERE room_id = ?1)`, m.room, m.person, ByXobot, power)
}
