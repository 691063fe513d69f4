package match

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"xobot/game"
	"xobot/game/engine/lab/elo"
)

// hopelessPairs is how many pairs in a row may be abandoned before the match is.
const hopelessPairs = 3

// tally is a match's results so far.
type tally struct {
	config Config
	pairs  elo.Pairs
	// games counts games by A's half-points.
	games [3]int
	times [sides][]time.Duration
	// faults are hangs, crashes and illegal moves; fouls are games lost by a move that renju forbids.
	faults, fouls [sides]int
	adjudicated   int
	// abandoned counts pairs, and streak those since the last that was finished.
	abandoned, streak int
}

func (t *tally) add(p pair) {
	for _, one := range p {
		for s := range sides {
			t.times[s] = append(t.times[s], one.times[s]...)
			t.faults[s] += len(one.faults[s])
		}
	}
	if p.abandoned() {
		t.abandoned++
		t.streak++
		return
	}
	t.streak = 0
	t.pairs[p[0].halfPoints()+p[1].halfPoints()]++
	for _, one := range p {
		t.games[one.halfPoints()]++
		switch outcome := one.game.Outcome(); {
		case !one.game.Over():
			t.adjudicated++
		case outcome.Winner != game.Empty && outcome.Reason != game.ByFive:
			t.fouls[one.black]++
		}
	}
}

func (t *tally) hopeless() error {
	if t.streak >= min(hopelessPairs, t.config.pairs()) {
		return errors.New("the match is abandoned, because an engine keeps failing")
	}
	return nil
}

func (t *tally) progress() string {
	if t.pairs.Count() == 0 {
		return "0 games"
	}
	return fmt.Sprintf("%d games: W/D/L %d/%d/%d, %s",
		2*t.pairs.Count(), t.games[2], t.games[1], t.games[0], t.config.SPRT.Progress(t.pairs))
}

func (t *tally) summary() string {
	var b strings.Builder
	for s, commandLine := range [...]string{t.config.A, t.config.B} {
		fmt.Fprintf(&b, "%v: %s\n   %s; faults %d; losses by a foul %d\n",
			side(s), commandLine, describeTimes(t.times[s]), t.faults[s], t.fouls[s])
	}
	fmt.Fprintf(&b, "Games left out because of faults: %d. Drawn at the move limit: %d.\n", 2*t.abandoned, t.adjudicated)
	fmt.Fprintf(&b, "Pairs in which A scored 0, ½, 1, 1½, 2: %v\n", [5]int(t.pairs))
	b.WriteString(t.config.SPRT.Summary(t.pairs))
	fmt.Fprintln(&b, t.progress())
	return b.String()
}

func describeTimes(times []time.Duration) string {
	if len(times) == 0 {
		return "no moves"
	}
	var total time.Duration
	for _, took := range times {
		total += took
	}
	sorted := slices.Sorted(slices.Values(times))
	ms := func(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }
	return fmt.Sprintf("%d moves, mean %.1f ms, 99%% within %.1f ms, worst %.1f ms",
		len(times), ms(total)/float64(len(times)), ms(sorted[len(sorted)*99/100]), ms(sorted[len(sorted)-1]))
}
