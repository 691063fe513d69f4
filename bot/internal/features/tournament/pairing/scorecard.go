package pairing

import "slices"

// absent is the Kind of a result in a round where the player had no Match.
const absent Kind = ""

// result is one round from one player's side, finished or not.
type result struct {
	round         int // from 1
	kind          Kind
	opponent      Seed
	own, conceded Halves
	// score is what the round adds to the standings. It is 0 until the round is done, and then equals own, except
	// in an arena, which has its own scoring.
	score                      Halves
	started, done, short, long bool
}

func (r result) won() bool { return r.done && r.own > r.conceded }

// missed reports whether the player chose not to play.
func (r result) missed() bool {
	return r.kind == absent || r.kind == HalfBye || r.kind == Rest || r.kind == Forfeited && r.own == 0
}

// void reports whether a finished pairing was struck out, so that neither player scored.
func (r result) void() bool { return r.kind == Played && r.done && r.own+r.conceded == 0 }

// scorecard is a player's results in order. Only a Swiss lists the rounds that they were absent from.
type scorecard []result

// scorecards gives every player's scorecard, indexed by Seed.
func (e Event) scorecards() []scorecard {
	cards := make([]scorecard, len(e.Ratings)+1)
	for i, round := range e.Rounds {
		for _, m := range round {
			for side, s := range [2]Seed{m.First, m.Second} {
				if s != 0 {
					cards[s] = append(cards[s], m.result(i+1, side))
				}
			}
		}
		if e.Format != Swiss {
			continue
		}
		for s := 1; s < len(cards); s++ {
			if len(cards[s]) == i {
				cards[s] = append(cards[s], result{round: i + 1, kind: absent, done: true})
			}
		}
	}
	if e.Format == Arena {
		for _, card := range cards {
			card.scoreAsArena()
		}
	}
	return cards
}

// result gives the match from the side of First (0) or Second (1).
func (m Match) result(round, side int) result {
	r := result{
		round: round, kind: m.Kind, opponent: [2]Seed{m.Second, m.First}[side],
		own: m.Points[side], conceded: m.Points[1-side],
		started: side == 0, done: m.Done, short: m.Short, long: m.Long,
	}
	if m.Done {
		r.score = r.own
	}
	return r
}

func (c scorecard) points() (sum Halves) {
	for _, r := range c {
		sum += r.score
	}
	return sum
}

// pointsOf is a player's points in the standings, with any adjustment.
func (e Event) pointsOf(s Seed, card scorecard) Halves {
	if int(s) > len(e.Adjustments) {
		return card.points()
	}
	return card.points() + e.Adjustments[s-1]
}

// Score is what a player's own matches, given in order, add up to.
func (f Format) Score(s Seed, matches []Match) Halves {
	var card scorecard
	for i, m := range matches {
		card = append(card, m.result(i+1, slices.Index([]Seed{m.First, m.Second}, s)))
	}
	if f == Arena {
		card.scoreAsArena()
	}
	return card.points()
}

// last is the latest result, or the zero result if there is none.
func (c scorecard) last() result {
	if len(c) == 0 {
		return result{}
	}
	return c[len(c)-1]
}

// preference is how strongly a player is due to start (positive) or to go second (negative).
type preference int

// The strengths of a preference are also the cost of refusing it.
const (
	mildPreference   preference = 1 // level, and due the opposite of last time
	strongPreference preference = 3 // one out of balance
	urgentPreference preference = 9 // two out of balance, or on the same side twice running
)

// preference counts played pairings only.
func (c scorecard) preference() preference {
	var owed, last, beforeLast preference
	for _, r := range c {
		if r.kind != Played {
			continue
		}
		beforeLast, last = last, 1
		if r.started {
			last = -1
		}
		owed += last
	}
	switch {
	case owed > 1:
		return urgentPreference + owed - 2
	case owed < -1:
		return -urgentPreference + owed + 2
	case last == beforeLast:
		return last * urgentPreference
	case owed != 0:
		return owed * strongPreference
	}
	return last * mildPreference
}

// conflict is the strength of the preference that must be refused if the two meet.
func conflict(a, b preference) preference {
	if a*b <= 0 {
		return 0
	}
	return min(abs(a), abs(b), urgentPreference)
}

// newMatch pairs two players on a board, counted from 0. The one who is more due to start does. Between equal
// preferences the higher player's is granted, and where neither has played, the boards alternate.
func newMatch(cards []scorecard, higher, lower Seed, board int) Match {
	h, l := cards[higher].preference(), cards[lower].preference()
	if h > l || h == l && (h > 0 || h == 0 && board%2 == 0) {
		return Match{First: higher, Second: lower, Kind: Played}
	}
	return Match{First: lower, Second: higher, Kind: Played}
}

func abs[T ~int](n T) T { return max(n, -n) }
