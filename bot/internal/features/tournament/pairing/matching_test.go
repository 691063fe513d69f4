package pairing

import (
	"math/bits"
	"math/rand/v2"
	"testing"
)

// cheapestBySubsets tries every partner for the first vertex of every subset.
func cheapestBySubsets(prices [][]cost) cost {
	best := make([]cost, 1<<len(prices))
	for set := uint(1); set < uint(len(best)); set++ {
		best[set] = forbidden
		i := bits.TrailingZeros(set)
		for others := set & (set - 1); others != 0; others &= others - 1 {
			j := bits.TrailingZeros(others)
			if rest := best[set&^(1<<i|1<<j)]; rest != forbidden && prices[i][j] != forbidden {
				best[set] = min(best[set], rest+prices[i][j])
			}
		}
	}
	return best[len(best)-1]
}

// randomPrices are distances between points, which makes for nested blossoms, plus noise.
func randomPrices(rng *rand.Rand, n int) [][]cost {
	density, scale, noise := 0.2+rng.Float64(), 1<<rng.IntN(10), 1<<rng.IntN(8)
	x, y := make([]int, n), make([]int, n)
	prices := make([][]cost, n)
	for i := range n {
		x[i], y[i], prices[i] = rng.IntN(scale), rng.IntN(scale), make([]cost, n)
		for j := range i {
			price := forbidden
			if rng.Float64() < density {
				price = cost(abs(x[i]-x[j]) + abs(y[i]-y[j]) + rng.IntN(noise))
			}
			prices[i][j], prices[j][i] = price, price
		}
	}
	return prices
}

// matchingCost is the cost of the matching that is found, or forbidden if none is.
func matchingCost(t *testing.T, n int, price func(i, j int) cost) cost {
	t.Helper()
	mates, ok := cheapestMatching(n, price)
	if !ok {
		return forbidden
	}
	var sum cost
	for i, j := range mates {
		if i == j || mates[j] != i || price(i, j) == forbidden {
			t.Fatalf("not a matching: %v", mates)
		}
		sum += price(i, j)
	}
	return sum / 2
}

func TestMatchingAgreesWithBruteForce(t *testing.T) {
	for seed := range uint64(5000) {
		rng := rand.New(rand.NewPCG(seed, 1))
		prices := randomPrices(rng, 2*rng.IntN(8))
		got := matchingCost(t, len(prices), func(i, j int) cost { return prices[i][j] })
		if want := cheapestBySubsets(prices); got != want {
			t.Fatalf("seed %d: cost %d, want %d", seed, got, want)
		}
	}
}

// Graphs too large for brute force nest blossoms more deeply. Renumbering sends the search another way.
func TestMatchingCostDoesNotDependOnNumbering(t *testing.T) {
	for seed := range uint64(300) {
		rng := rand.New(rand.NewPCG(seed, 2))
		const n = 80
		prices, p := randomPrices(rng, n), rng.Perm(n)
		a := matchingCost(t, n, func(i, j int) cost { return prices[i][j] })
		b := matchingCost(t, n, func(i, j int) cost { return prices[p[i]][p[j]] })
		if a != b {
			t.Fatalf("seed %d: costs %d and %d", seed, a, b)
		}
	}
}
