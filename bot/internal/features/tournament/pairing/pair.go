package pairing

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"
)

var (
	// ErrNoPairing means that the tournament has rounds left but cannot go on.
	ErrNoPairing = errors.New("no pairing is possible")
	// ErrRoundInPlay means that a round was asked for before every match of the last one was Done.
	ErrRoundInPlay = errors.New("the last round is still in play")
)

// Pair gives the next round for the players who are present (in an arena: present and free), best board first, byes last. Bye,
// Rest and forfeits come with Done and Points filled in. In a round robin or a double knockout, a pairing with someone who is not
// present is Forfeited; in a knockout their opponent gets a Bye, and a finished pairing with level points sends neither on.
//
// It gives nil and no error when the tournament is complete (all rounds played; one or no player left in a knockout) or, in an
// arena, when no pair can be made just now. It gives ErrNoPairing when a Swiss round cannot be made without a repeat, or a Swiss
// or round robin has fewer than two present, and, except in an arena, ErrRoundInPlay until the last round is over.
func (e Event) Pair(present []Seed) ([]Match, error) {
	present = slices.Compact(slices.Sorted(slices.Values(present)))
	for _, s := range present {
		if !e.has(s) {
			return nil, fmt.Errorf("no seed %d among %d players", s, len(e.Ratings))
		}
	}
	switch {
	case e.Format == Arena:
		return e.pairArena(present), nil
	case len(e.Rounds) > 0 && slices.ContainsFunc(e.Rounds[len(e.Rounds)-1], Match.inPlay):
		return nil, ErrRoundInPlay
	case e.Format == Knockout:
		return e.pairKnockout(present), nil
	case e.Format == DoubleKnockout:
		return e.pairDouble(present), nil
	case len(e.Rounds) > 0 && len(e.Rounds) >= e.TotalRounds():
		return nil, nil
	case len(present) < 2:
		return nil, ErrNoPairing
	case e.Format == RoundRobin:
		return e.pairRoundRobin(present), nil
	case e.Format == Swiss:
		return e.pairSwiss(present)
	}
	return nil, fmt.Errorf("unknown format %q", e.Format)
}

// TotalRounds is how many rounds the tournament has if it is played to the end, and 0 for an arena. A Swiss with
// none Planned has DefaultRounds. A double knockout counts its second final for as long as that may be needed.
func (e Event) TotalRounds() int {
	players := len(e.Ratings)
	switch {
	case e.Format == Swiss && e.Planned > 0:
		return e.Planned
	case e.Format == Swiss:
		return DefaultRounds(players)
	case e.Format == RoundRobin && players > 1:
		return max(e.Cycles, 1) * (roundUpToEven(players) - 1)
	case e.Format == Knockout:
		return knockoutRounds(players)
	case e.Format == DoubleKnockout:
		return e.lastRoundDue()
	}
	return 0
}

// DefaultRounds is the length of a Swiss whose moderator named none: enough to leave at most one
// perfect score, and at least 3 if the field is large enough for that to be safe.
func DefaultRounds(players int) int {
	return max(1, min(max(knockoutRounds(players), 3), SafeRounds(players)))
}

// SafeRounds is how many Swiss rounds can always be paired if nobody leaves. Until then everyone has
// yet to meet half the field, and by Dirac's theorem that is enough.
func SafeRounds(players int) int {
	if players < 2 {
		return 0
	}
	return roundUpToEven(players) / 2
}

// knockoutRounds is how often a field must be halved to leave one player.
func knockoutRounds(players int) int { return bits.Len(uint(max(players, 1) - 1)) }

func roundUpToEven(n int) int { return n + n%2 }

func (e Event) has(s Seed) bool { return s >= 1 && int(s) <= len(e.Ratings) }

// fullPoints is the score for winning every game of a pairing.
func (e Event) fullPoints() Halves { return Halves(2 * max(e.Games, 1)) }

func (e Event) bye(s Seed) Match {
	return Match{First: s, Kind: Bye, Points: [2]Halves{e.fullPoints()}, Done: true}
}

func (m Match) inPlay() bool { return !m.Done }
