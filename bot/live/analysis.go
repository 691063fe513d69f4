package live

// AnalysisPath is where the analysis board is, under a Site's address.
const AnalysisPath = "analysis"

// Analysis is the position that an analysis board shows. The tree around it is the page's own.
type Analysis struct {
	// Rule is a win rule's name, and Position is written as /play's "from" takes it.
	Rule     string `json:"rule"`
	Position string `json:"position"`
	// Lines is how many of the engine's lines are wanted, if any.
	Lines int `json:"lines"`
	// OwnGames has the explorer go by the viewer's games instead of the room's.
	OwnGames bool `json:"ownGames"`
}

// MostUploadBytes bounds what a page can attach to a command.
const MostUploadBytes = 4 << 20
