package movein

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"xobot/bot/internal/command"
	"xobot/bot/internal/env"
	"xobot/bot/internal/ladder"
	"xobot/bot/internal/list"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/schedule"
	"xobot/bot/internal/store"
)

// importID is a stored plan.
type importID int64

// importDue is when a confirmed import takes its next step, and importExpires when one that nobody has confirmed is erased.
const importDue, importExpires schedule.Kind[importID] = "import", "import expires"

// A step applies so many entries, and then leaves the writer alone for a while. They are stored in larger parts, because a
// preview has to store them all at once.
const (
	entriesInStep = 10
	entriesInPart = 250
	stepPause     = 10 * time.Millisecond
)

// entry is one thing for an import to write. Without a person, the name is to wait. With both, it is the person's from now on.
type entry struct {
	person room.PersonID
	elo    int
	name   string
}

// encode gives a line for each entry. A name has been through text.Tidy, so it has no tab or line break.
func encode(entries []entry) string {
	return strings.Join(list.Map(entries, func(e entry) string { return fmt.Sprintf("%d\t%d\t%s\n", e.person, e.elo, e.name) }), "")
}

// decode reads the first entries of a part, and gives the rest of it.
func decode(part string, most int) (entries []entry, rest string) {
	for rest = part; rest != "" && len(entries) < most; {
		var line string
		line, rest, _ = strings.Cut(rest, "\n")
		fields := strings.Split(line, "\t")
		person, _ := strconv.ParseInt(fields[0], 10, 64)
		elo, _ := strconv.Atoi(fields[1])
		entries = append(entries, entry{room.PersonID(person), elo, fields[2]})
	}
	return entries, rest
}

// parts gives the plan's entries as they are stored, and none if it changes nothing.
func (p plan) parts() []string {
	return list.Map(slices.Collect(slices.Chunk(p.entries(), entriesInPart)), encode)
}

func storeImport(tx *store.Tx, in room.ID, parts []string) importID {
	id := store.Value[importID](tx, `INSERT INTO imports (room_id) VALUES (?) RETURNING id`, in)
	for _, part := range parts {
		tx.Exec(`INSERT INTO import_parts (import_id, entries) VALUES (?, ?)`, id, part)
	}
	return id
}

// confirm reports whether the import was a room's, and waiting.
func (id importID) confirm(tx *store.Tx, in room.ID) bool {
	return tx.Exec(`UPDATE imports SET confirmed = 1 WHERE id = ? AND room_id = ? AND NOT confirmed`, id, in) > 0
}

// underWay gives a room's confirmed import, or 0.
func underWay(tx *store.Tx, in room.ID) importID {
	return store.Value[importID](tx, `SELECT id FROM imports WHERE room_id = ? AND confirmed`, in)
}

// step applies the next entries. It sets the deadline for the next step or, after the last, erases the import.
func (id importID) step(e env.Env, in room.ID, most int) (finished bool) {
	var partID int64
	var part string
	e.Tx.First(`SELECT id, entries FROM import_parts WHERE import_id = ? ORDER BY id LIMIT 1`, id).Scan(&partID, &part)
	entries, rest := decode(part, most)
	for _, next := range entries {
		next.apply(e, in)
	}
	if rest == "" {
		e.Tx.Exec(`DELETE FROM import_parts WHERE id = ?`, partID)
	} else {
		e.Tx.Exec(`UPDATE import_parts SET entries = ? WHERE id = ?`, rest, partID)
	}
	if store.Value[bool](e.Tx, `SELECT 1 FROM import_parts WHERE import_id = ? LIMIT 1`, id) {
		importDue.Set(e.Tx, id, e.Now.Add(stepPause))
		return false
	}
	id.erase(e.Tx)
	return true
}

func (id importID) erase(tx *store.Tx) {
	tx.Exec(`DELETE FROM imports WHERE id = ?`, id)
	importDue.Clear(tx, id)
	importExpires.Clear(tx, id)
}

func expireImport(s command.Scope, id importID) error {
	s.Tx.Exec(`DELETE FROM imports WHERE id = ? AND NOT confirmed`, id)
	return nil
}

func (next entry) apply(e env.Env, in room.ID) {
	if next.person != 0 {
		ladder.ImportElo(e, in, next.person, next.elo)
	}
	if next.name != "" {
		saveListed(e.Tx, in, listedName{name: next.name, elo: next.elo, person: next.person})
	}
}

func continueImport(s command.Scope, id importID) error {
	in := store.Value[room.ID](s.Tx, `SELECT room_id FROM imports WHERE id = ? AND confirmed`, id)
	if in == 0 {
		id.erase(s.Tx)
	} else if id.step(s.Env, in, entriesInStep) {
		announceFinished(s, in)
	}
	return nil
}

func announceFinished(s command.Scope, in room.ID) {
	s = s.InRoom(in)
	for _, to := range room.AnnouncementChats(s.Tx, in) {
		outbox.Send(s.Env, to, command.Message(s.Text("import.finished"), s.Button("button.top", "top")))
	}
}
