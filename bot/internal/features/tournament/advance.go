package tournament

import (
	"errors"
	"slices"

	"xobot/bot/internal/features/tournament/pairing"
	"xobot/bot/internal/list"
	"xobot/bot/internal/store"
)

// advanceRuling is about a round that is not paired yet, and is carried out when it is.
type advanceRuling struct {
	kind advanceKind
	// players are entrants' ids. The second is 0 in a bye.
	players [2]int64
	// bye is for givenBye, and result, in the order of the players, for givenResult.
	bye    pairing.Kind
	result walkover
}

// advanceKind is stored, so the names never change.
type advanceKind string

const (
	// swappedSeeds has two players change places when they are seeded.
	swappedSeeds advanceKind = "seeds"
	// fixedPairing has two players of a Swiss meet, or one be the odd player.
	fixedPairing advanceKind = "pairing"
	givenBye     advanceKind = "bye"
	// givenResult is for a round robin's pairing.
	givenResult advanceKind = "result"
)

// advanceRulings gives those for a round, the oldest first.
func (t *tournament) advanceRulings(round int) []advanceRuling {
	return store.All(t.Tx, func(row store.Row, r *advanceRuling) {
		row.Scan(&r.kind, &r.players[0], &r.players[1], &r.bye, &r.result)
	},
		`SELECT kind, first_id, coalesce(second_id, 0), bye, walkover FROM advance_rulings WHERE tournament_id = ? AND round = ?
		ORDER BY id`, t.id, round)
}

func (t *tournament) saveAdvance(round int, r advanceRuling) {
	t.revision++
	t.Tx.Exec(`INSERT INTO advance_rulings (tournament_id, round, kind, first_id, second_id, bye, walkover)
		VALUES (?, ?, ?, ?, nullif(?, 0), ?, ?)`, t.id, round, r.kind, r.players[0], r.players[1], r.bye, r.result)
}

// dropAdvance takes back a round's rulings of one kind about an entrant, and reports whether there were any.
func (t *tournament) dropAdvance(round int, kind advanceKind, id int64) bool {
	t.revision++
	return t.Tx.Exec(`DELETE FROM advance_rulings WHERE tournament_id = ? AND round = ? AND kind = ? AND ? IN (first_id, second_id)`,
		t.id, round, kind, id) > 0
}

// swapPlaces carries out the rulings that swap seeds, on players who are in the order of their ratings.
func swapPlaces(players []*entrant, rulings []advanceRuling) {
	place := func(id int64) int { return slices.IndexFunc(players, func(n *entrant) bool { return n.id == id }) }
	for _, r := range rulings {
		if a, b := place(r.players[0]), place(r.players[1]); r.kind == swappedSeeds && min(a, b) >= 0 {
			players[a], players[b] = players[b], players[a]
		}
	}
}

// seedOf gives an entrant's seed, and 0 for the id 0.
func (w whole) seedOf(id int64) pairing.Seed {
	return pairing.Seed(1 + slices.IndexFunc(w.entrants, func(n *entrant) bool { return n.id == id }))
}

// pairAsRuled pairs the next round. lapsed is set if one of the rulings could not be kept to.
func (w whole) pairAsRuled(seeds []pairing.Seed, rulings []advanceRuling) (matches []*match, lapsed bool, err error) {
	rulings = list.Filter(rulings, func(r advanceRuling) bool { return r.kind != swappedSeeds })
	if w.options.format() == pairing.Swiss {
		return w.pairSwissAsRuled(seeds, rulings)
	}
	paired, err := w.history.Pair(seeds)
	matches = asMatches(paired)
	if w.options.format() == pairing.RoundRobin {
		return matches, w.ruleFixtures(matches, rulings, w.seedOf), err
	}
	return matches, len(rulings) > 0, err
}

func (w whole) pairSwissAsRuled(seeds []pairing.Seed, rulings []advanceRuling) (matches []*match, lapsed bool, err error) {
	var fixed []pairing.Match
	var odd, excused []pairing.Seed
	free := slices.Clone(seeds)
	take := func(m pairing.Match) {
		fixed, free = append(fixed, m), slices.DeleteFunc(free, func(s pairing.Seed) bool { return s == m.First || s == m.Second })
	}
	for _, r := range rulings {
		if seed := w.seedOf(r.players[0]); r.kind == givenBye && slices.Contains(free, seed) {
			take(w.byeOf(seed, r.bye))
			excused = append(excused, seed)
		}
	}
	for _, r := range rulings {
		switch first, second := w.seedOf(r.players[0]), w.seedOf(r.players[1]); {
		case r.kind != fixedPairing:
		case second == 0:
			odd = append(odd, first)
		case slices.Contains(free, first) && slices.Contains(free, second) && w.roundOfMeeting(first, second) == 0:
			take(pairing.Match{First: first, Second: second, Kind: pairing.Played})
		default:
			lapsed = true
		}
	}
	for _, seed := range odd {
		if len(free)%2 == 1 && slices.Contains(free, seed) {
			take(w.byeOf(seed, pairing.Bye))
		} else {
			lapsed = true
		}
	}
	paired, err := w.history.PairAround(seeds, fixed)
	if errors.Is(err, pairing.ErrNoPairing) && len(fixed) > 0 {
		// A ruling must not be what ends the tournament. The swaps give way first, and then the byes.
		if len(fixed) == len(excused) {
			rulings = nil
		}
		matches, _, err = w.pairSwissAsRuled(seeds, list.Filter(rulings, func(r advanceRuling) bool { return r.kind == givenBye }))
		return matches, true, err
	}
	matches = asMatches(paired)
	for _, m := range matches {
		if slices.Contains(excused, m.First) {
			m.walkover = byRuling
		}
	}
	return matches, lapsed, err
}

// roundOfMeeting gives the round in which two players have played each other, or 0.
func (t *tournament) roundOfMeeting(a, b pairing.Seed) int {
	return store.Value[int](t.Tx, `SELECT round FROM matches WHERE tournament_id = ? AND first IN (?2, ?3) AND second IN (?2, ?3)
		AND kind = 'played'`, t.id, a, b)
}

// ruleFixtures carries rulings out on a round of a round robin. Whoever has a bye there forfeits to their opponent.
func (t *tournament) ruleFixtures(matches []*match, rulings []advanceRuling, seedOf func(int64) pairing.Seed) (lapsed bool) {
	for _, r := range rulings {
		if r.kind == swappedSeeds {
			continue
		}
		seed := seedOf(r.players[0])
		m := list.Find(matches, func(m *match) bool { return m.First == seed || m.Second == seed })
		switch {
		case m == nil:
		case r.kind == givenBye && m.Second == 0:
			m.Match, m.walkover = t.byeOf(seed, r.bye), byRuling
		case r.kind == givenBye:
			side := m.sideOf(seed)
			if !m.Done {
				t.award(m, walkoverTo(side == 1, side == 0), false)
			}
			m.Points[side], m.walkover = t.byeOf(seed, r.bye).Points[0], m.walkover|decided|byRuling
		case r.kind == givenResult && m.First == seed && m.Second == seedOf(r.players[1]):
			t.award(m, r.result, false)
		default:
			lapsed = true
		}
	}
	return lapsed
}
