package table

import "xobot/bot/internal/env"

// The hooks by which a table can be kept in memory, and so need not be loaded and replayed for each move. Whoever keeps one must
// also drop it when people, rooms or chats are merged or moved, which changes tables without loading them.
const (
	// Written is fired for each write to a table's rows or actions.
	Written env.Hook[Write] = "table written"
	// Recalling is fired by State, also on a snapshot.
	Recalling env.Hook[*Recall] = "recalling table"
)

// Write has Saved set if the database now holds just that table. It is to be kept only as a Copy.
type Write struct {
	ID    ID
	Saved *Table
}

// Recall has Kept set by a listener that has the table as it was committed, with no Write since. Kept is not changed.
type Recall struct {
	ID   ID
	Kept *Table
}

// Copy gives a table that later changes to this one leave alone, and that belongs to no Env.
func (t *Table) Copy() *Table {
	copied := *t
	copied.env, copied.clocks = env.Env{}, nil
	if t.Game != nil {
		copied.Game = t.Game.Clone()
	}
	return &copied
}

func recall(e env.Env, id ID) *Table {
	r := Recall{ID: id}
	Recalling.Fire(e, &r)
	if r.Kept == nil {
		return nil
	}
	t := r.Kept.Copy()
	t.env = e
	return t
}

func (t *Table) noteSaved() { Written.Fire(t.env, Write{ID: t.ID, Saved: t}) }

func (t *Table) noteWritten() { Written.Fire(t.env, Write{ID: t.ID}) }
