package movein

import (
	"slices"
	"strconv"

	"xobot/bot/internal/features/movein/ratinglist"
	"xobot/bot/internal/ladder"
	"xobot/bot/internal/list"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
)

// outcome is what becomes of a row. Its words are the catalogue's "import.OUTCOME".
type outcome string

const (
	rated        outcome = "rated"
	ratedAgain   outcome = "rated_again"
	unchanged    outcome = "unchanged"
	unseen       outcome = "unseen"
	namesakes    outcome = "namesakes"
	stillWaiting outcome = "still_waiting"
	otherName    outcome = "other_name"
	unknown      outcome = "unknown"
	incomplete   outcome = "incomplete"
)

// plannedRow is a row with what an import will do about it.
type plannedRow struct {
	ratinglist.Row
	outcome outcome
	// member is whom the row matches, if anyone.
	member room.Member
	// name is the one of the row's Names that counts. It is empty if the id does.
	name string
	// changes is false if there is nothing to write.
	changes bool
}

// plan is a whole list, checked against a room.
type plan []plannedRow

// roster is what a room knows that a list can be matched with.
type roster struct {
	tx     *store.Tx
	room   room.ID
	byID   map[room.PersonID]room.Member
	byName map[string][]room.Member
	// ownIDs is set if the list's ids are Xobot's, and no other federation's.
	ownIDs bool
}

// makePlan reads a file and matches its rows with a room's members. It only reads, and takes too long for the writer.
func makePlan(tx *store.Tx, in room.ID, members []room.Member, file []byte) (p plan, _ *ratinglist.Fault) {
	rows, fault := ratinglist.Read(file)
	if fault != nil {
		return nil, fault
	}
	type player struct {
		person room.PersonID
		key    string
	}
	r, earlier := newRoster(tx, in, members, rows), map[player]plannedRow{}
	for _, row := range rows {
		planned := r.match(row)
		who := player{person: planned.member.Person}
		if who.person == 0 {
			who.key = ratinglist.Key(planned.name)
		}
		switch first, repeated := earlier[who]; {
		case who == player{}:
			p = append(p, planned)
		case !repeated:
			p, earlier[who] = append(p, planned), planned
		case first.Elo != row.Elo:
			return nil, &ratinglist.Fault{
				Cause: ratinglist.ListedTwice, Line: row.Line, Value: planned.asListed(), OtherLine: first.Line, Other: first.asListed(),
			}
		}
	}
	return p, nil
}

func newRoster(tx *store.Tx, in room.ID, members []room.Member, rows []ratinglist.Row) roster {
	r := roster{tx: tx, room: in, byID: map[room.PersonID]room.Member{}, byName: map[string][]room.Member{}}
	for _, m := range members {
		if r.byID[m.Person] = m; m.Seen {
			key := ratinglist.Key(m.Name)
			r.byName[key] = append(r.byName[key], m)
		}
	}
	// Another federation's number is at times a member's by chance, but most of them will not be.
	both := list.Filter(rows, func(row ratinglist.Row) bool { return row.ID != "" && len(row.Names) > 0 })
	agreeing := list.Filter(both, func(row ratinglist.Row) bool { return isNamed(row, r.withID(row)) })
	r.ownIDs = len(both) == 0 || 2*len(agreeing) > len(both)
	return r
}

// withID gives the member who has a row's id, or the zero Member.
func (r roster) withID(row ratinglist.Row) room.Member {
	id, _ := strconv.ParseInt(row.ID, 10, 64)
	return r.byID[room.PersonID(id)]
}

func isNamed(row ratinglist.Row, m room.Member) bool {
	return slices.Contains(list.Map(row.Names, ratinglist.Key), ratinglist.Key(m.Name))
}

func (r roster) match(row ratinglist.Row) plannedRow {
	var known listedName
	for _, name := range row.Names {
		if known = findListed(r.tx, r.room, name); known.id != 0 {
			break
		}
	}
	m := r.withID(row)
	// An id is no way round an approval that the same row is waiting for.
	needsApproval := known.waits() && known.elo == row.Elo && len(r.byName[ratinglist.Key(known.name)]) < 2
	byID := r.ownIDs && m.Person != 0 && !needsApproval
	switch {
	case row.Elo == 0 || row.ID == "" && len(row.Names) == 0:
		return plannedRow{Row: row, outcome: incomplete}
	case byID && (len(row.Names) == 0 || isNamed(row, m)):
		return r.rate(row, m, "")
	case byID:
		return plannedRow{Row: row, outcome: otherName}
	case known.waits():
		return plannedRow{Row: row, outcome: stillWaiting, name: known.name, changes: known.elo != row.Elo}
	case known.id != 0:
		// A name stays with whoever got it first, however either is called now.
		return r.rate(row, r.byID[known.person], known.name)
	}
	return r.matchByName(row)
}

func (r roster) matchByName(row ratinglist.Row) plannedRow {
	var found []room.Member
	var under string
	for _, name := range row.Names {
		for _, m := range r.byName[ratinglist.Key(name)] {
			if !slices.Contains(found, m) {
				found, under = append(found, m), name
			}
		}
	}
	switch {
	case len(found) == 1:
		return r.rate(row, found[0], under)
	case len(row.Names) == 0 || r.room == room.Lobby:
		// The lobby has no moderator to wait for.
		return plannedRow{Row: row, outcome: unknown}
	case len(found) == 0:
		return plannedRow{Row: row, outcome: unseen, name: row.Names[0], changes: true}
	}
	return plannedRow{Row: row, outcome: namesakes, name: row.Names[0], changes: true}
}

func (r roster) rate(row ratinglist.Row, m room.Member, name string) plannedRow {
	planned := plannedRow{Row: row, outcome: ratedAgain, member: m, name: name, changes: true}
	switch ladder.ImportedElo(r.tx, r.room, m.Person) {
	case 0:
		planned.outcome = rated
	case row.Elo:
		planned.outcome, planned.changes = unchanged, false
	}
	return planned
}

// entries gives what the plan has to write.
func (p plan) entries() (entries []entry) {
	for _, row := range p {
		if row.changes {
			entries = append(entries, entry{person: row.member.Person, elo: row.Elo, name: row.name})
		}
	}
	return entries
}

// tally counts the rows that set a rating, and those that wait.
type tally struct{ Rated, Waiting int }

func (p plan) tally() tally {
	return tally{len(p.with(rated, ratedAgain)), len(p.with(unseen, namesakes, stillWaiting))}
}

func (p plan) with(outcomes ...outcome) plan {
	return list.Filter(p, func(row plannedRow) bool { return slices.Contains(outcomes, row.outcome) })
}
