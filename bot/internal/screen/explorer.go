package screen

import "xobot/bot/internal/table"

// Explorer is what has been played from a position.
type Explorer struct {
	// Summary says how many games have reached the position, or that none has.
	Summary  string            `json:"summary"`
	Moves    []ExploredMove    `json:"moves,omitempty"`
	Examples []ExploredExample `json:"examples,omitempty"`
}

// ExploredMove counts the games with a move by how they ended.
type ExploredMove struct {
	Point Point `json:"point"`
	// Opening, if set, names the opening that the move makes.
	Opening string `json:"opening,omitempty"`
	Black   int    `json:"black"`
	Draws   int    `json:"draws"`
	White   int    `json:"white"`
}

// ExploredExample is a game that has reached the position.
type ExploredExample struct {
	Table table.ID `json:"table"`
	// Label has the players, the result and the date.
	Label string `json:"label"`
}
