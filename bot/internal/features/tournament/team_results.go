package tournament

import (
	"slices"

	"xobot/bot/internal/features/tournament/pairing"
	"xobot/bot/internal/list"
)

// teamResults is all that is shown or exported of a tournament's teams.
type teamResults struct {
	// teams are in the order of their seeds.
	teams []team
	// standings is empty until the tournament has begun.
	standings []teamStanding
	// history has no rounds, and no Boards, unless the teams play matches.
	history pairing.TeamEvent
}

// teamStanding is a team's row. With matches its Points are match points. Otherwise they are those of its counted players, and
// it has no BoardPoints or TieBreaks.
type teamStanding struct {
	pairing.TeamStanding
	name string
	// players are in board order with matches, and otherwise the counted ones come first.
	players []*entrant
	counted []pairing.Standing
}

func (r teamResults) hasMatches() bool { return r.history.Boards > 0 }

func (r teamResults) nameOf(seed pairing.Seed) string { return r.teams[seed-1].name }

// medallists gives the rows and names of the teams on the podium.
func (r teamResults) medallists() (placed []pairing.Standing, names []string) {
	for _, s := range list.UpTo(r.standings, mostOnPodium) {
		if s.Rank <= len(medals) {
			placed, names = append(placed, s.Standing), append(names, s.name)
		}
	}
	return placed, names
}

// matchOfTeam gives the zero match if the team was not paired in the round.
func matchOfTeam(round []pairing.TeamMatch, seed pairing.Seed) pairing.TeamMatch {
	return list.Find(round, func(m pairing.TeamMatch) bool { return m.First == seed || m.Second == seed })
}

// matchesOf gives a team's match in each round.
func (r teamResults) matchesOf(seed pairing.Seed) []pairing.TeamMatch {
	return list.Map(r.history.Rounds, func(round []pairing.TeamMatch) pairing.TeamMatch { return matchOfTeam(round, seed) })
}

// appearancesOf gives a team's rounds as a player's are given, in match points.
func (r teamResults) appearancesOf(seed pairing.Seed) []appearance {
	return list.Map(r.matchesOf(seed), func(m pairing.TeamMatch) (a appearance) {
		if m.First != 0 {
			a = appearance{match: &match{Match: r.history.Result(m)}, side: slices.Index([]pairing.Seed{m.First, m.Second}, seed)}
		}
		return a
	})
}

// teamResults works out how the teams stand. In a tournament without teams it is empty.
func (w whole) teamResults() teamResults {
	r := teamResults{teams: w.teams()}
	switch {
	case len(r.teams) == 0 || !w.hasBegun():
	case w.options.boards() > 0:
		r.history = w.teamHistory(r.teams)
		rows := r.history.Standings(w.options.teamTieBreaks())
		// Finalists who have no players left are second, as if both had forfeited.
		noWinner := w.state == finished && r.history.Format == pairing.Knockout && rows[1].Rank == 1
		for _, s := range rows {
			if noWinner {
				s.Rank = max(s.Rank, 2)
			}
			r.standings = append(r.standings, teamStanding{TeamStanding: s, name: r.nameOf(s.Seed), players: w.roster(r.teams[s.Seed-1])})
		}
	default:
		ranked := list.Filter(w.standings(), func(s pairing.Standing) bool { return s.Rank != unranked })
		for _, total := range pairing.TeamTotals(ranked, w.teamsByPlayer(r.teams), w.options.bestOfTeam()) {
			row := teamStanding{name: r.nameOf(total.Team), counted: total.Counted}
			row.Standing = pairing.Standing{Seed: total.Team, Rank: total.Rank, Points: total.Points}
			row.players = list.Map(total.Counted, func(s pairing.Standing) *entrant { return w.seeded(s.Seed) })
			for _, n := range w.roster(r.teams[total.Team-1]) {
				if !slices.ContainsFunc(total.Counted, func(s pairing.Standing) bool { return s.Seed == n.seed }) {
					row.players = append(row.players, n)
				}
			}
			r.standings = append(r.standings, row)
		}
	}
	return r
}
