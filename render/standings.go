package render

// Standings is the table of a tournament. It is drawn with its first 32 rows and a count of the others,
// the first tie-breaks that fit and the latest rounds that fit.
type Standings struct {
	// Rows are in the order shown.
	Rows []StandingsRow
	// Points heads the points, if not "Pts". It and the TieBreaks are short headings in Latin or Cyrillic letters.
	Points    string   `json:",omitempty"`
	TieBreaks []string `json:",omitempty"`
	// Dark is the dark theme.
	Dark bool `json:",omitempty"`
}

// StandingsRow is one player's line.
type StandingsRow struct {
	// Rank earns a medal from 1 to 3, once the player has points. 0 is no rank. Seed is always shown, as "[7]".
	Rank, Seed int
	// Name is any text. A picture has it only if the embedded font (Latin, Greek and Cyrillic) has all its
	// letters, and leaves its emoji out.
	Name   string
	Points float64
	// Results has one for each round.
	Results []Result `json:",omitempty"`
	// TieBreaks has one for each heading.
	TieBreaks []float64 `json:",omitempty"`
	Withdrawn bool      `json:",omitempty"`
}

// Result is how a round went for a player.
type Result uint8

// The results differ in shape as well as in colour: a dot, a disc, half a disc and a cross.
const (
	NoResult Result = iota
	Won
	Drew
	Lost
)

func (r StandingsRow) hasMedal() bool { return 1 <= r.Rank && r.Rank <= 3 && r.Points > 0 }

func (r StandingsRow) result(round int) Result {
	if round >= len(r.Results) || r.Results[round] > Lost {
		return NoResult
	}
	return r.Results[round]
}
