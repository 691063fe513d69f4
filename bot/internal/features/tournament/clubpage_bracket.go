package tournament

import (
	"slices"
	"strconv"

	"xobot/bot/internal/clubpage"
	"xobot/bot/internal/features/tournament/pairing"
)

func (p eventPage) addBrackets() {
	tree := p.bracketRounds(p.history.Bracket())
	for i, name := range []string{p.Label("club.final"), p.Label("club.semi_finals")} {
		if i < len(tree) {
			tree[len(tree)-1-i].Heading = name
		}
	}
	p.visit.Add(clubpage.Section{Heading: p.Label("club.bracket"), Bracket: tree})
}

// bracketRounds leaves out the first rounds that have nothing but byes, as a losers' bracket may.
func (p eventPage) bracketRounds(rounds [][]pairing.Match) (columns []clubpage.BracketRound) {
	// A pairing is known by its players for as long as it is being played.
	playing := map[pairing.Match]bool{}
	for _, m := range p.matches {
		playing[m.Match] = m.playing
	}
	for i, round := range rounds {
		if columns == nil && !slices.ContainsFunc(round, func(m pairing.Match) bool { return m.Kind != pairing.Bye }) {
			continue
		}
		column := clubpage.BracketRound{
			Heading: p.roundName(len(columns) + 1), Merges: i+1 < len(rounds) && len(rounds[i+1]) < len(round),
		}
		for _, m := range round {
			shown := p.pairingOf(m)
			for side, seed := range []pairing.Seed{m.First, m.Second}[:len(shown.Sides)] {
				if seed != 0 {
					shown.Sides[side].Small = strconv.Itoa(int(seed))
				}
			}
			if shown.Live = playing[m]; m.Kind == pairing.Bye {
				shown.Sides[0].Score, shown.Sides[0].Won = "", false
			}
			column.Pairings = append(column.Pairings, shown)
		}
		columns = append(columns, column)
	}
	return columns
}
