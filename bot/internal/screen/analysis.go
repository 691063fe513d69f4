package screen

import (
	"xobot/bot/internal/list"
	"xobot/bot/internal/savedstudy"
	"xobot/game"
)

// The types of this file, and Tree, are what the analysis board is told. adapters/web/page/analysis/types.js has the same shapes.

// EngineLines is how far the engine has got with the position that a page shows.
type EngineLines struct {
	// Position is the live.Analysis's.
	Position string       `json:"position"`
	Lines    []EngineLine `json:"lines"`
	Depth    int          `json:"depth"`
	Done     bool         `json:"done,omitempty"`
	// Refusal, if set, says why the thinking has stopped, and that any earlier lines are to go.
	Refusal string `json:"refusal,omitempty"`
}

// EngineLine is an analysis.Line.
type EngineLine struct {
	Moves     []Point `json:"moves"`
	WinChance float64 `json:"winChance"`
	Proved    bool    `json:"proved,omitempty"`
}

// Points gives the points' names.
func Points(all []game.Point) []Point { return list.Map(all, point) }

// Proof is a forced win for the side to move.
type Proof struct {
	// Line is the play against the longest defence, and Moves counts the winner's stones in it.
	Line  []Point `json:"line"`
	Moves int     `json:"moves"`
}

// Graph is a review of a line of moves.
type Graph struct {
	// Leads has the start and then each move, from 100 when Black is winning to -100. Proved has the same places.
	Leads   []int    `json:"leads"`
	Proved  []bool   `json:"proved"`
	Moments []Moment `json:"moments"`
}

// Moment is a move that is worth a second look.
type Moment struct {
	// Move counts from 1, and may be the one after the last.
	Move int    `json:"move"`
	Text string `json:"text"`
}

// Study is one of the viewer's saved studies.
type Study struct {
	ID       savedstudy.ID `json:"id"`
	Revision int           `json:"revision"`
	Title    string        `json:"title"`
	Moves    int           `json:"moves"`
	// SavedAt is in Unix milliseconds.
	SavedAt int64 `json:"savedAt"`
	// Link is empty unless the study is shared.
	Link string `json:"link,omitempty"`
}

// Opened is a record, a game or a study that has been opened.
type Opened struct {
	Trees []Tree `json:"trees"`
	// Study is set for one of the viewer's own.
	Study *Study `json:"study,omitempty"`
	// Notes say what could not be read.
	Notes []string `json:"notes,omitempty"`
}
