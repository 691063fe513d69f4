package pairing

import (
	"cmp"
	"slices"
)

// Boards is the format of a TeamEvent as its players have it: their pairings come from their teams', may be drawn, and put
// nobody out. It is never stored, and Event.Pair cannot pair it.
const Boards Format = "boards"

// TeamMatch is a pairing of two teams, or a round that one sits out.
type TeamMatch struct {
	// First and Second are teams' seeds. First starts on the odd boards.
	First, Second Seed
	// Kind is as it was paired: Played, Bye or Rest.
	Kind Kind
	// Boards are in order. One that neither team could fill is left out.
	Boards []Board
}

// Board is the match of two players within a TeamMatch, or the Bye of one whose opponents were a player short.
type Board struct {
	Match
	// Turned is set if the match's First plays for the Second team.
	Turned bool
}

// Players gives the First team's player and then the Second's, with 0 for one who is missing.
func (b Board) Players() [2]Seed { return turn([2]Seed{b.First, b.Second}, b.Turned) }

// Score gives the board's points in the order of Players.
func (b Board) Score() [2]Halves { return turn(b.Points, b.Turned) }

func turn[T any](pair [2]T, turned bool) [2]T {
	if turned {
		return [2]T{pair[1], pair[0]}
	}
	return pair
}

// Seat gives the players' matches for a pairing of teams. A line-up has the players who are there, in board order, so
// everyone below a missing player has moved up. Whoever gets no board has a Rest.
func (e TeamEvent) Seat(m TeamMatch, first, second []Seed) (matches []Match) {
	boards := e.Boards
	if m.Second == 0 {
		boards = 0
	}
	for i := range max(len(first), len(second)) {
		var players []Seed
		for _, lineUp := range turn([2][]Seed{first, second}, i%2 == 1) {
			if i < len(lineUp) {
				players = append(players, lineUp[i])
			}
		}
		switch {
		case i >= boards:
			for _, s := range players {
				matches = append(matches, Match{First: s, Kind: Rest, Done: true})
			}
		case len(players) == 1:
			bye := Event{Games: e.Games}.bye(players[0])
			bye.Slot = Slot(i + 1)
			matches = append(matches, bye)
		default:
			matches = append(matches, Match{First: players[0], Second: players[1], Kind: Played, Slot: Slot(i + 1)})
		}
	}
	return matches
}

// WithBoards gives the pairing with its boards, out of all the players' matches of its round.
func (m TeamMatch) WithBoards(round []Match, teamOf map[Seed]Seed) TeamMatch {
	m.Boards = nil
	for _, match := range round {
		if team := teamOf[match.First]; match.Slot != 0 && (team == m.First || team == m.Second) {
			m.Boards = append(m.Boards, Board{match, team == m.Second})
		}
	}
	slices.SortFunc(m.Boards, func(a, b Board) int { return cmp.Compare(a.Slot, b.Slot) })
	return m
}

// Done reports whether every board is over.
func (m TeamMatch) Done() bool {
	return !slices.ContainsFunc(m.Boards, func(b Board) bool { return !b.Done })
}

// Score gives each team's points from the boards that are over.
func (m TeamMatch) Score() (sum [2]Halves) {
	for _, b := range m.Boards {
		if score := b.Score(); b.Done {
			sum[0], sum[1] = sum[0]+score[0], sum[1]+score[1]
		}
	}
	return sum
}

// breakTie decides a knockout's level match by the highest board that is not level, and else for the higher seed. It is
// positive if First goes on.
func (m TeamMatch) breakTie() int {
	for _, b := range m.Boards {
		if score := b.Score(); score[0] != score[1] {
			return cmp.Compare(score[0], score[1])
		}
	}
	return cmp.Compare(m.Second, m.First)
}
