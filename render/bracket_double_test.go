package render_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"xobot/render"
)

// doubleKnockout has the shape of one, with the matches of a knockout in both brackets.
func doubleKnockout(players, played int, names []string) render.Bracket {
	b := knockout(players, played, names)
	final := b.Rounds[len(b.Rounds)-1][0]
	b.Double = &render.SecondChance{Finals: []render.BracketMatch{final, final}, Champion: final.Winner,
		WinnersTitle: "Winners", LosersTitle: "Losers", FinalsTitle: "Final"}
	for _, round := range b.Rounds[1:] {
		b.Double.Losers = append(b.Double.Losers, slices.Clone(round), slices.Clone(round))
	}
	return b
}

func TestADoubleKnockoutLeavesOutByesAndEarlyRounds(t *testing.T) {
	b := doubleKnockout(64, 6, trees())
	whole, picture := b.Drawing(false), b.PNG()
	stranger := render.BracketMatch{Seeds: [2]int{98, 99}, Names: [2]string{"Stranger", "名人"}}
	b.Rounds[1][0], b.Double.Losers[3][0] = stranger, stranger
	if b.Drawing(false) != whole || !bytes.Equal(b.PNG(), picture) {
		t.Error("rounds of more than 16 players are drawn")
	}
	b.Double.Losers[4][0] = stranger
	if !strings.Contains(b.Drawing(false), "Stranger") || bytes.Equal(b.PNG(), picture) || !slices.Equal(b.Unnamed(), []int{99}) {
		t.Errorf("the losers' bracket lacks its first round, or its unnamed are %v", b.Unnamed())
	}
	b.Double.Losers[4][0].Bye = true
	if text := b.Drawing(false); strings.Contains(text, "Stranger") || strings.Count(text, "*") != 1 {
		t.Errorf("want no bye, and one champion:\n%s", text)
	}
	if b.IsMostlyEmpty() || !doubleKnockout(64, 0, trees()).IsMostlyEmpty() {
		t.Error("only a bracket with nobody in its last rounds is mostly empty")
	}
}

func TestADoubleKnockoutsTextIsNarrowAndNamesWhoWonTheWinnersBracket(t *testing.T) {
	for players, rounds := range map[int]int{2: 1, 4: 2, 8: 3, 16: 4} {
		text := doubleKnockout(players, rounds, slices.Repeat([]string{strings.Repeat("n", 30)}, players)).Drawing(false)
		tooWide := slices.ContainsFunc(strings.Split(text, "\n"), func(line string) bool { return len(line) > 60 })
		if tooWide || strings.Count(text, " > ") != 1 {
			t.Errorf("want 60 columns at most, and one player who goes on to the final:\n%s", text)
		}
	}
}
