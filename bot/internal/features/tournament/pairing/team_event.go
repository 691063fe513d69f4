package pairing

import (
	"cmp"
	"slices"
)

// A team gets 2 match points for a win and 1 for a draw.
const (
	matchWin  Halves = 4
	matchDraw Halves = 2
)

// TeamEvent is all that has happened so far in a tournament of team matches.
type TeamEvent struct {
	// Format is how the teams are paired: Swiss, RoundRobin or Knockout.
	Format Format
	// Teams is how many there are, Boards how many players of each meet, and Games how many games those play.
	Teams, Boards, Games int
	// Planned and Cycles are as in an Event.
	Planned, Cycles int
	Rounds          [][]TeamMatch
}

// Event gives the tournament with teams in place of players and match points in place of games, for pairing it.
func (e TeamEvent) Event() Event {
	// A bye is worth as much as Games wins of one point.
	teams := Event{Format: e.Format, Ratings: make([]int, e.Teams), Games: int(matchWin / 2), Planned: e.Planned, Cycles: e.Cycles,
		Rounds: make([][]Match, len(e.Rounds))}
	for i, round := range e.Rounds {
		for _, m := range round {
			teams.Rounds[i] = append(teams.Rounds[i], e.Result(m))
		}
	}
	return teams
}

// Result gives a team match in match points. One in which no board was played is Forfeited, and a team without a
// board point gets no match point.
func (e TeamEvent) Result(m TeamMatch) Match {
	result := Match{First: m.First, Second: m.Second, Kind: m.Kind, Done: m.Done()}
	if m.Second != 0 && !slices.ContainsFunc(m.Boards, func(b Board) bool { return b.Kind == Played }) {
		result.Kind = Forfeited
	}
	score := e.BoardPoints(m)
	lead := cmp.Compare(score[0], score[1])
	if lead == 0 && e.Format == Knockout && (score[0] > 0 || result.Kind == Played) {
		lead = m.breakTie()
	}
	switch {
	case !result.Done:
	case lead > 0:
		result.Points[0] = matchWin
	case lead < 0:
		result.Points[1] = matchWin
	case score[0] > 0:
		result.Points = [2]Halves{matchDraw, matchDraw}
	}
	return result
}

// BoardPoints is the match's Score, or for a Bye that of winning every board.
func (e TeamEvent) BoardPoints(m TeamMatch) [2]Halves {
	if m.Kind == Bye {
		return [2]Halves{Halves(e.Boards) * Event{Games: e.Games}.fullPoints()}
	}
	return m.Score()
}

// TeamStanding is a team's row of the standings. Its Points are match points.
type TeamStanding struct {
	Standing
	BoardPoints Halves
}

// DefaultTeamTieBreaks is what follows board points unless a moderator names others.
func DefaultTeamTieBreaks() []TieBreak { return []TieBreak{Berger, Direct} }

// Standings ranks the teams by match points, board points and then the tie-breaks in order, which are worked out from match
// points. A knockout's teams are ranked by the round reached alone.
func (e TeamEvent) Standings(order []TieBreak) []TeamStanding {
	boardPoints := make([]Halves, e.Teams+1)
	for _, m := range slices.Concat(e.Rounds...) {
		score := e.BoardPoints(m)
		boardPoints[m.First] += score[0]
		boardPoints[m.Second] += score[1]
	}
	teams := e.Event()
	if e.Format != Knockout {
		teams.firstTieBreak = boardPoints
	}
	var rows []TeamStanding
	for _, row := range teams.Standings(order) {
		rows = append(rows, TeamStanding{row, boardPoints[row.Seed]})
	}
	return rows
}

// splitFirst parts those who are level on points by the event's firstTieBreak, if it has one.
func (e Event) splitFirst(groups [][]Standing) (finer [][]Standing) {
	if e.firstTieBreak == nil {
		return groups
	}
	for _, tied := range groups {
		finer = append(finer, split(tied, func(row Standing) int { return int(e.firstTieBreak[row.Seed]) })...)
	}
	return finer
}
