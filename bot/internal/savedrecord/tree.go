package savedrecord

import (
	"xobot/bot/internal/command"
	"xobot/bot/internal/savedstudy"
	"xobot/bot/internal/store"
)

// mostTreesOfPerson bounds the disk that one person's files take, since a tree may be a megabyte.
const mostTreesOfPerson = MostInFile

// WithTree gives the record with its variations and comments, which are saved beside it.
func (p Packed) WithTree(tree savedstudy.Packed) Packed {
	p.tree = tree.SGF()
	return p
}

// WithoutTree gives the record's first line alone.
func (p Packed) WithoutTree() Packed {
	p.tree = ""
	return p
}

// saveTrees stores the trees of the games that have been saved from first on, and drops the speaker's oldest.
func saveTrees(c *command.Call, first ID, games []Packed) {
	saved := false
	for i, g := range games {
		if g.tree != "" {
			c.Tx.Exec(`INSERT INTO exhibit_trees (exhibit_id, sgf) VALUES (?, ?)`, first+ID(i), g.tree)
			saved = true
		}
	}
	if saved {
		c.Tx.Exec(`DELETE FROM exhibit_trees WHERE exhibit_id IN (SELECT id FROM exhibits CROSS JOIN exhibit_trees ON id = exhibit_id
			WHERE owner_id = ? ORDER BY id DESC LIMIT -1 OFFSET ?)`, c.Person, mostTreesOfPerson)
	}
}

// TreeBytes gives the size of a game's tree, or 0 if it has none.
func TreeBytes(tx *store.Tx, id ID) int {
	return store.Value[int](tx, `SELECT octet_length(sgf) FROM exhibit_trees WHERE exhibit_id = ?`, id)
}

// Tree gives the tree of a game that is known to the call. It takes time with its size.
func Tree(c *command.Call, id ID) (savedstudy.Packed, error) {
	var sgf string
	if !isKnown(c, id) || !c.Tx.First(`SELECT sgf FROM exhibit_trees WHERE exhibit_id = ?`, id).Scan(&sgf) {
		return savedstudy.Packed{}, c.Refuse("variations_gone")
	}
	tree, err := savedstudy.Unpack(sgf)
	if err != nil {
		return savedstudy.Packed{}, err
	}
	return savedstudy.Pack(tree)
}
