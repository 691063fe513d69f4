package tournament

import (
	"slices"
	"strconv"

	"xobot/bot/internal/clubpage"
	"xobot/bot/internal/features/tournament/pairing"
)

func (p eventPage) addBrackets() {
	if p.isDoubleKnockout() {
		p.addDoubleBracket()
		return
	}
	rounds := p.history.Bracket()
	tree := p.bracketRounds(rounds)
	if last := len(rounds) - 1; last >= 0 && len(rounds[last]) == 1 {
		p.markWinner(tree[last].Pairings[0], rounds[last][0])
	}
	for i, name := range []string{p.Label("club.final"), p.Label("club.semi_finals")} {
		if i < len(tree) {
			tree[len(tree)-1-i].Heading = name
		}
	}
	p.visit.Add(clubpage.Section{Heading: p.Label("club.bracket"), Bracket: tree, Notes: p.bracketNotes()})
}

// addDoubleBracket puts the finals at the end of the winners' bracket.
func (p eventPage) addDoubleBracket() {
	b := p.history.DoubleBracket()
	// A correction can make a second final due in a tournament that stays finished.
	if len(b.Finals) == 2 && p.state == finished && !b.Finals[1].Done {
		b.Finals = b.Finals[:1]
	}
	winners := p.bracketRounds(slices.AppendSeq(b.Winners, slices.Chunk(b.Finals, 1)))
	for i, final := range b.Finals {
		p.markWinner(winners[len(winners)-len(b.Finals)+i].Pairings[0], final)
		winners[len(winners)-len(b.Finals)+i].Heading = []string{p.Label("club.final"), p.Label("club.second_final")}[i]
	}
	p.visit.Add(clubpage.Section{Heading: p.Label("double.picture_winners"), Bracket: winners, Notes: p.bracketNotes()})
	if losers := p.bracketRounds(b.Losers); losers != nil {
		p.visit.Add(clubpage.Section{Heading: p.Label("double.picture_losers"), Bracket: losers})
	}
}

func (p eventPage) bracketRounds(rounds [][]pairing.Match) (columns []clubpage.BracketRound) {
	// No two pairings of a knockout have the same players and slot. A bracket may have them the other way round.
	key := func(m pairing.Match) pairing.Match {
		return pairing.Match{First: min(m.First, m.Second), Second: max(m.First, m.Second), Slot: m.Slot}
	}
	published, gamesPages := map[pairing.Match]*match{}, p.gamesPages()
	for _, m := range p.matches {
		published[key(m.Match)] = m
	}
	for i, round := range rounds {
		column := clubpage.BracketRound{
			Heading: p.roundName(i + 1), Merges: i+1 < len(rounds) && len(rounds[i+1]) < len(round),
		}
		for _, m := range round {
			shown := p.pairingOf(m)
			for side, seed := range []pairing.Seed{m.First, m.Second}[:len(shown.Sides)] {
				if seed != 0 {
					shown.Sides[side].Small = strconv.Itoa(int(seed))
				}
			}
			if row := published[key(m)]; m.Kind == pairing.Bye {
				shown.Sides[0].Score, shown.Sides[0].Won = "", false
			} else if row != nil {
				shown.Status, shown.More = p.visit.LiveIf(row.playing), p.visit.Link(p.Label("club.games"), gamesPages[row])
			}
			column.Pairings = append(column.Pairings, shown)
		}
		columns = append(columns, column)
	}
	return columns
}

func (p eventPage) markWinner(shown clubpage.Pairing, final pairing.Match) {
	winner := p.finalWinner(final)
	for side, seed := range []pairing.Seed{final.First, final.Second}[:len(shown.Sides)] {
		shown.Sides[side].Won = final.Kind != pairing.Bye && winner != 0 && int(seed) == winner
	}
}

func (p eventPage) bracketNotes() []string {
	if note := p.resultsStandNote(); note != nil {
		return []string{note.String()}
	}
	return nil
}
