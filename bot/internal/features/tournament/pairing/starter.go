package pairing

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
