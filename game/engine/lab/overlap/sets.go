package overlap

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"sort"
	"strings"

	"xobot/game/engine/agreement"
)

// draws is how many sets of each size are drawn.
const draws = 20_000

// rates has the shares of matches in many sets of games, the lowest first.
type rates []float64

// drawSets draws each set's games with replacement, since otherwise the sets of a small sample would be too alike. A set without
// any choice has a rate of 0.
func drawSets(games []agreement.Tally, size int, random *rand.Rand) rates {
	sets, set := make(rates, draws), make([]agreement.Tally, size)
	for i := range sets {
		for j := range set {
			set[j] = games[random.IntN(len(games))]
		}
		sets[i] = rate(sumOf(set))
	}
	slices.Sort(sets)
	return sets
}

func sumOf(games []agreement.Tally) (sum agreement.Tally) {
	for _, g := range games {
		sum.Choices += g.Choices
		sum.Matches += g.Matches
	}
	return sum
}

func rate(t agreement.Tally) float64 { return float64(t.Matches) / float64(max(1, t.Choices)) }

func (r rates) percentile(n int) float64 { return r[len(r)*n/100] }

// above gives the share of the sets whose rate is greater than a limit.
func (r rates) above(limit float64) float64 {
	return 1 - float64(sort.Search(len(r), func(i int) bool { return r[i] > limit }))/float64(len(r))
}

func (r rates) String() string {
	return fmt.Sprintf("%2.0f%% (%2.0f to %3.0f)", 100*r.percentile(50), 100*r.percentile(5), 100*r.percentile(95))
}

// comparison is of sets of one size.
type comparison struct{ humans, xobot rates }

func (s Sample) compare(size int, seed uint64) comparison {
	random := rand.New(rand.NewPCG(seed, uint64(size)))
	return comparison{drawSets(s.Humans, size, random), drawSets(s.Xobot, size, random)}
}

// standingOut is the share of Xobot's sets that match more often than 95% of the human ones.
func (c comparison) standingOut() float64 { return c.xobot.above(c.humans.percentile(95)) }

// overlap is the chance that a human set matches at least as often as one of Xobot's.
func (c comparison) overlap() float64 {
	var sum float64
	for _, human := range c.humans {
		sum += 1 - c.xobot.above(human)
	}
	return sum / draws
}

// Report gives the totals, and how sets of 5, 10 and 20 games compare.
func (s Sample) Report(seed uint64) string {
	var b strings.Builder
	fmt.Fprintf(&b, "people: %s\nXobot:  %s\n\n", total(s.Humans), total(s.Xobot))
	b.WriteString("games  people (5th to 95th)  Xobot (5th to 95th)  Xobot's sets above 95% of people's  overlap\n")
	for _, size := range []int{5, 10, 20} {
		c := s.compare(size, seed)
		fmt.Fprintf(&b, "%5d  %20v  %19v  %33.1f%%  %6.2f%%\n", size, c.humans, c.xobot, 100*c.standingOut(), 100*c.overlap())
	}
	return b.String()
}

func total(games []agreement.Tally) string {
	sum := sumOf(games)
	return fmt.Sprintf("%.1f%%, or %d of %d choices in %d games", 100*rate(sum), sum.Matches, sum.Choices, len(games))
}
