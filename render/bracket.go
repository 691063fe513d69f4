package render

import (
	"slices"

	"xobot/render/internal/font"
)

// Bracket is the tree of a knockout. It is drawn with its last five rounds, which hold 32 players.
type Bracket struct {
	// Rounds has the first round first, and each is half the one before: matches 0 and 1 lead to match 0.
	// Matches and later rounds that are missing are drawn empty.
	Rounds [][]BracketMatch
	// Double is set in a double knockout, of which Rounds is then the winners' bracket. It is drawn with the last four.
	Double *SecondChance `json:",omitempty"`
	// Places, if set, has by seed the medals of the beaten, where a ruling has changed them. Any but 2 and 3 is none.
	Places map[int]int `json:",omitempty"`
	// Dark is the dark theme.
	Dark bool `json:",omitempty"`
}

// BracketMatch is one pairing.
type BracketMatch struct {
	// Seeds has 0 for an empty place.
	Seeds [2]int
	// Names are shown as in a StandingsRow.
	Names [2]string
	// Points are shown when both places are taken, and the match is done or someone has scored.
	Points [2]float64
	Done   bool `json:",omitempty"`
	// Winner is a seed, or 0.
	Winner int `json:",omitempty"`
	// Bye marks a match that will have no game. A losers' bracket leaves those out.
	Bye bool `json:",omitempty"`
}

// tree gives the rounds to draw, of which the last is one match and each other is twice the next.
func (b Bracket) tree() [][]BracketMatch {
	maxRounds := 5
	if b.Double != nil {
		maxRounds = mostWinnersRounds
	}
	rounds := slices.Clone(b.Rounds)
	for len(rounds) == 0 || len(rounds[0]) > 1<<min(len(rounds)-1, 30) {
		rounds = append(rounds, nil)
	}
	rounds = rounds[max(len(rounds)-maxRounds, 0):]
	for i, given := range rounds {
		rounds[i] = make([]BracketMatch, 1<<(len(rounds)-1-i))
		copy(rounds[i], given)
	}
	return rounds
}

func (m BracketMatch) isContested() bool { return m.Seeds[0] != 0 && m.Seeds[1] != 0 }

func (m BracketMatch) showsPoints() bool {
	return m.isContested() && (m.Done || m.Points != [2]float64{})
}

func (m BracketMatch) wonBy(side int) bool { return m.Winner != 0 && m.Winner == m.Seeds[side] }

func (m BracketMatch) lostBy(side int) bool { return (m.Done || m.Winner != 0) && !m.wonBy(side) }

// seedWidth is that of the widest seed in some matches.
func seedWidth(matches []BracketMatch, measure font.Measure) int {
	widest := 0
	for _, m := range matches {
		widest = max(widest, measure(seedLabel(m.Seeds[0])), measure(seedLabel(m.Seeds[1])))
	}
	return widest
}
