package tournament

import (
	"slices"

	"xobot/bot/chat"
	"xobot/bot/internal/features/tournament/pairing"
	"xobot/render"
)

// A knockout's pairings stay as they were played when someone is disqualified, removed or banned. Who is shown as its winner,
// and with a medal, goes by the standings.

// changedPlaces gives a knockout's places by seed, and nil while nobody has lost theirs.
func (w whole) changedPlaces() map[int]int {
	if !w.options.format().IsKnockout() || w.options.boards() > 0 ||
		!slices.ContainsFunc(w.entrants, func(n *entrant) bool { return !n.isRanked() }) {
		return nil
	}
	places := map[int]int{}
	for _, s := range w.standings() {
		places[int(s.Seed)] = s.Rank
	}
	return places
}

// heirOf gives the seed of a final's winner if they still have a place, or else the other finalist's if they are first, or 0.
func heirOf(winner int, finalists [2]int, places map[int]int) int {
	if places == nil || winner == 0 || places[winner] != unranked {
		return winner
	}
	if other := finalists[0] + finalists[1] - winner; places[other] == 1 {
		return other
	}
	return 0
}

// placed has a bracket, which may be nil, follow the standings.
func (w whole) placed(b *render.Bracket) *render.Bracket {
	if b == nil || len(b.Rounds) == 0 {
		return b
	}
	b.Places = w.changedPlaces()
	finals := b.Rounds[len(b.Rounds)-1]
	if b.Double != nil {
		if finals = b.Double.Finals; len(finals) > 0 {
			b.Double.Champion = heirOf(b.Double.Champion, finals[0].Seeds, b.Places)
		}
	}
	for i, final := range finals {
		if b.Double != nil || len(finals) == 1 {
			finals[i].Winner = heirOf(final.Winner, final.Seeds, b.Places)
		}
	}
	return b
}

// finalWinner gives the seed that a final is shown as won by, or 0.
func (w whole) finalWinner(final pairing.Match) int {
	card := w.bracketMatch(final)
	return heirOf(card.Winner, card.Seeds, w.changedPlaces())
}

// resultsStandNote says why a bracket has the scores of someone without a place, if it has.
func (w whole) resultsStandNote() chat.Text {
	if w.changedPlaces() == nil {
		return nil
	}
	return w.Text("event.results_stand")
}
