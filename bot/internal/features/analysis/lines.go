package analysis

import (
	"xobot/bot/internal/command"
	"xobot/bot/internal/room"
	"xobot/bot/internal/savedrecord"
	"xobot/bot/internal/store"
)

// mostLinesKept is how many of a person's games and variations have working buttons. docs/limits.md states it.
const mostLinesKept = 200

// stored gives the end of the line that a call names.
func stored(c *command.Call) (place, error) {
	return load(c, command.NumberArg[savedrecord.ID](c, "exhibit"))
}

func load(c *command.Call, id savedrecord.ID) (place, error) {
	saved, err := savedrecord.Load(c, id)
	if err != nil {
		return place{}, err
	}
	p := place{line: saved.Game, moves: len(saved.Game.Moves()), id: saved.ID, private: saved.Private}
	c.Tx.First(`SELECT game, moves FROM analysed_lines WHERE exhibit_id = ?`, p.id).Scan(&p.fork.game, &p.fork.moves)
	return p, nil
}

// keep gives a place's record, which it stores if it is new. The speaker's oldest lines make room, but for the game being varied.
func (p *place) keep(c *command.Call) (savedrecord.Saved, error) {
	if p.id != 0 {
		return savedrecord.Load(c, p.id)
	}
	if p.private {
		p.packed = p.packed.Private()
	}
	p.id = savedrecord.Save(c, []savedrecord.Packed{p.packed})
	c.Tx.Exec(`INSERT INTO analysed_lines (exhibit_id, owner_id, game, moves) VALUES (?, ?, ?, ?)`,
		p.id, c.Person, p.fork.game, p.fork.moves)
	for _, old := range store.Column[savedrecord.ID](c.Tx, `SELECT exhibit_id FROM analysed_lines WHERE owner_id = ?
		ORDER BY exhibit_id = ? DESC, exhibit_id DESC LIMIT -1 OFFSET ?`, c.Person, p.fork.game, mostLinesKept) {
		savedrecord.Delete(c.Tx, old)
		savedrecord.Expiry.Clear(c.Tx, old)
	}
	return savedrecord.Load(c, p.id)
}

func mergePeople(tx *store.Tx, from, into room.PersonID) {
	tx.Exec(`UPDATE analysed_lines SET owner_id = ? WHERE owner_id = ?`, into, from)
}
