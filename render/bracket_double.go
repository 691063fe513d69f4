package render

import "slices"

// SecondChance is what a double knockout has besides its winners' bracket.
type SecondChance struct {
	// Losers has its rounds in pairs of equal length, in which match i of the first leads to match i of the second.
	Losers [][]BracketMatch
	// Finals has the final, and the second final if there is one.
	Finals []BracketMatch
	// Champion is a seed, or 0.
	Champion int `json:",omitempty"`
	// The titles stand over the three parts. One that the font lacks is left out of the picture.
	WinnersTitle, LosersTitle, FinalsTitle string
}

// A double knockout is drawn with so many of the last rounds of each bracket, which hold 16 players.
const mostWinnersRounds, mostLosersRounds = 4, 6

// matchRow is a match and the one that its winner goes on to. One that is a Bye is not drawn.
type matchRow [2]BracketMatch

// blocks gives the losers' bracket to draw: for each pair of rounds, the rows that have a match.
func (s SecondChance) blocks() (blocks [][]matchRow) {
	for pair := range slices.Chunk(s.Losers[max(len(s.Losers)-mostLosersRounds, len(s.Losers)%2):], 2) {
		var rows []matchRow
		for i := range min(len(pair[0]), len(pair[1]), 1<<(mostLosersRounds/2-1-len(blocks))) {
			if row := (matchRow{pair[0][i], pair[1][i]}); !row[0].Bye || !row[1].Bye {
				rows = append(rows, row)
			}
		}
		blocks = append(blocks, rows)
	}
	return slices.DeleteFunc(blocks, func(rows []matchRow) bool { return rows == nil })
}

func (s SecondChance) finals() matchRow {
	row := matchRow{{}, {Bye: true}}
	copy(row[:], s.Finals)
	row[0].Bye = false
	return row
}

// shown gives every match that is drawn.
func (b Bracket) shown() []BracketMatch {
	matches := slices.Concat(b.tree()...)
	if b.Double != nil {
		for _, row := range append(slices.Concat(b.Double.blocks()...), b.Double.finals()) {
			matches = append(matches, slices.DeleteFunc(row[:], func(m BracketMatch) bool { return m.Bye })...)
		}
	}
	return matches
}

// IsMostlyEmpty reports whether half or more of the first matches that are drawn still have nobody.
func (b Bracket) IsMostlyEmpty() bool {
	first := b.tree()[0]
	return 2*len(slices.DeleteFunc(first, func(m BracketMatch) bool { return m.Seeds == [2]int{} })) <= len(first)
}
