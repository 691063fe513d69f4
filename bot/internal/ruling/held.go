package ruling

import (
	"encoding/json"

	"xobot/bot/internal/command"
	"xobot/bot/internal/table"
)

// heldTerms has the Table out of the row's own column, where a preview for that game would take the question's place.
type heldTerms[T any] struct {
	Table table.ID
	Terms T
}

// heldName is the name of no Kind, so what is held cannot be confirmed.
func (k Kind[T]) heldName() string { return k.Name + "?" }

// Hold keeps a proposal for its Life while the moderator is asked for the rest of it, since a button has no room for a reason.
func (k Kind[T]) Hold(c *command.Call, p Proposal[T]) (number int64, err error) {
	terms, err := json.Marshal(heldTerms[T]{p.Table, p.Terms})
	if err != nil {
		return 0, err
	}
	return stored{kind: k.heldName(), about: p.About, reason: p.Reason, terms: string(terms)}.save(c), nil
}

// Held gives what Hold has kept under a number, or refuses.
func (k Kind[T]) Held(c *command.Call, number int64) (p Proposal[T], err error) {
	var terms string
	c.Tx.First(`SELECT winner, reason, terms FROM proposals WHERE id = ? AND room_id = ? AND ruling = ? AND at > ?`,
		number, c.Room, k.heldName(), c.Now.Add(-Life)).Scan(&p.About, &p.Reason, &terms)
	if terms == "" {
		return p, c.Refuse("stale_button")
	}
	var held heldTerms[T]
	err = json.Unmarshal([]byte(terms), &held)
	p.Table, p.Terms = held.Table, held.Terms
	return p, err
}
