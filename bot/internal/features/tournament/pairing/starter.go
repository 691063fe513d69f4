package pairing

// claim is how strongly a player is due to start (positive) or to go second (negative).
type claim int

// The strengths of a claim are also the cost of refusing it.
const (
	mildClaim   claim = 1 // level, and due the opposite of last time
	strongClaim claim = 3 // one out of balance
	urgentClaim claim = 9 // two out of balance, or on the same side twice running
)

// claim counts played pairings only.
func (r record) claim() claim {
	var owed, last, beforeLast claim
	for _, o := range r {
		if o.kind != Played {
			continue
		}
		beforeLast, last = last, 1
		if o.started {
			last = -1
		}
		owed += last
	}
	switch {
	case owed > 1:
		return urgentClaim + owed - 2
	case owed < -1:
		return -urgentClaim + owed + 2
	case last == beforeLast:
		return last * urgentClaim
	case owed != 0:
		return owed * strongClaim
	}
	return last * mildClaim
}

// clash is the strength of the claim that must be refused if the two meet.
func clash(a, b claim) claim {
	if a*b <= 0 {
		return 0
	}
	return min(abs(a), abs(b), urgentClaim)
}

// seat pairs two players on a board, counted from 0. The one more due to start does; between equal
// claims the higher player's is met; and where neither has played, the boards alternate.
func seat(records []record, higher, lower Seed, board int) Match {
	h, l := records[higher].claim(), records[lower].claim()
	if h > l || h == l && (h > 0 || h == 0 && board%2 == 0) {
		return Match{First: higher, Second: lower, Kind: Played}
	}
	return Match{First: lower, Second: higher, Kind: Played}
}

func abs[T ~int](n T) T { return max(n, -n) }
