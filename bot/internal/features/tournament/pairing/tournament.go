// Package pairing works out a tournament's pairings and standings. It is pure: the tournament so far goes in, and
// nothing is remembered.
package pairing

// Seed is a player, numbered from 1 by rating at the start. Late entrants get the next numbers.
type Seed int

// Halves is a score in half points.
type Halves int

// Format is how a tournament is paired. The names are stored, and are what people type.
type Format string

// The formats.
const (
	Swiss      Format = "swiss"
	RoundRobin Format = "roundrobin"
	Knockout   Format = "knockout"
	Arena      Format = "arena"
	// DoubleKnockout has a second bracket, in which those who have lost once play on.
	DoubleKnockout Format = "doubleknockout"
)

// IsKnockout reports whether losers leave, so that every pairing needs a winner.
func (f Format) IsKnockout() bool { return f == Knockout || f == DoubleKnockout }

// Event is all that has happened in a tournament so far.
type Event struct {
	Format Format
	// Ratings has each player's Elo on entering, seed 1 first. Its length is the number of players.
	Ratings []int
	// Adjustments, if set, has what is added to each player's points. It is no part of any tie-break.
	Adjustments []Halves
	// Games is how many games a pairing plays, which is also the points of a Bye.
	Games int
	// Planned is the announced number of rounds of a Swiss, and Cycles is 1 or 2 in a round robin.
	Planned, Cycles int
	// Rounds are the published pairings. Someone in no Match of a round was absent from it. In an arena
	// a round is only the pairs that were made at one moment, and may still be in play when more follow.
	Rounds [][]Match
	// firstTieBreak, if set, has a value for each Seed that counts before any TieBreak.
	firstTieBreak []Halves
}

// Match is a pairing of a round, or a round that one player sits out.
type Match struct {
	// First starts the first game. Second is 0 unless Kind is Played or Forfeited.
	First, Second Seed
	Kind          Kind
	// Points are First's and Second's so far, a knockout's deciders included.
	Points [2]Halves
	Done   bool
	// Short marks an arena draw that was agreed too early to score.
	Short bool
	// Long marks an arena draw that was fought long enough to score even in a run of draws.
	Long bool
	// Slot is its place in a double knockout, its board in a team match, and otherwise 0.
	Slot Slot
}

// Kind is what became of a Match. The names are stored, so they never change.
type Kind string

// The kinds of match.
const (
	// Played is any pairing of two players, until it turns out to be Forfeited.
	Played Kind = "played"
	// Forfeited is a pairing of which no game was played. One player, or neither, has the points.
	Forfeited Kind = "forfeited"
	// Bye is for the odd player of a Swiss, or one who goes through a knockout round unopposed.
	Bye Kind = "bye"
	// HalfBye is what a late entrant gets for one of the rounds that they missed.
	HalfBye Kind = "halfbye"
	// Rest is the odd player's round in a round robin, or a bye that was asked for, and scores nothing.
	Rest Kind = "rest"
)

// TieBreak is a way to order players on equal points. The names are stored, and are what people type.
type TieBreak string

// The tie-breaks.
const (
	Median      TieBreak = "median"
	Buchholz    TieBreak = "buchholz"
	CutOne      TieBreak = "cut1"
	Berger      TieBreak = "berger"
	Progressive TieBreak = "progressive"
	Direct      TieBreak = "direct"
	Wins        TieBreak = "wins"
	Performance TieBreak = "performance"
)

// Quarters is a tie-break's value in quarter points; a count or a rating is four times itself.
type Quarters int

// Standing is one player's row of the standings.
type Standing struct {
	Seed Seed
	// Rank is shared by players whom nothing tells apart.
	Rank int
	// Points are, in an arena, its own: 2 for a win, and so on.
	Points    Halves
	TieBreaks []Quarters
}

// Term is what one round adds to a tie-break.
type Term struct {
	// Round counts from 1. Opponent is 0 if the round had none.
	Round    int
	Opponent Seed
	// Unplayed is set if Value is not a real opponent's score, but stands in for one.
	Unplayed bool
	Value    Quarters
	// Dropped is set if the tie-break leaves this term out.
	Dropped bool
}
