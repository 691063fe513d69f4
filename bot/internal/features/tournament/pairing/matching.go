package pairing

import (
	"math"
	"slices"
)

// cost is the price of putting two vertices together.
type cost int64

// forbidden is the cost of two vertices that no edge joins.
const forbidden cost = math.MaxInt64

// cheapestMatching pairs off all n vertices at the least total cost and gives each one's mate, or
// reports that they cannot all be paired. It asks for each price once, with i < j.
//
// This is Edmonds' primal-dual blossom algorithm, in O(n³) time and O(n²) space. Each vertex has a
// potential, and an edge's slack is its cost less the potentials of its ends. No slack is ever negative
// and only edges without slack are matched, which proves the result the cheapest.
func cheapestMatching(n int, price func(i, j int) cost) ([]int, bool) {
	m := newMatcher(n, price)
	for v := range n {
		if m.mate[v] == none && !m.search(v) {
			return nil, false
		}
	}
	return m.mate, true
}

// matcher is the state of cheapestMatching. All its slices but tops are indexed by vertex.
type matcher struct {
	// costs are doubled, so that half the slack between two outer vertices is a whole number.
	costs [][]cost
	// potential includes the duals of the blossoms around a vertex.
	potential []cost
	mate      []int
	// leaf and top are the smallest and the largest blossom that hold a vertex.
	leaf, top []*blossom
	// tops are the blossoms without a parent.
	tops []*blossom
}

func newMatcher(n int, price func(i, j int) cost) *matcher {
	m := &matcher{
		costs: make([][]cost, n), potential: make([]cost, n), mate: slices.Repeat([]int{none}, n),
		leaf: make([]*blossom, n), top: make([]*blossom, n),
	}
	for v := range n {
		m.costs[v] = make([]cost, n)
		m.leaf[v] = &blossom{vertices: []int{v}, base: v, closest: slices.Repeat([]int{none}, n)}
		m.addTop(m.leaf[v])
		for u := range v {
			if c := price(u, v); c != forbidden {
				m.costs[u][v], m.costs[v][u] = 2*c, 2*c
				m.leaf[u].closest[v], m.leaf[v].closest[u] = u, v
			}
		}
	}
	return m
}

// slack holds for an edge between different top blossoms.
func (m *matcher) slack(e edge) cost {
	return m.costs[e.from][e.to] - m.potential[e.from] - m.potential[e.to]
}

// search grows an alternating tree from an unmatched vertex until it reaches another, and matches both. If the tree can go no
// further, its inner vertices cut off more odd groups than they could be matched with, so no perfect matching exists.
func (m *matcher) search(root int) bool {
	for _, b := range m.tops {
		b.label, b.best = unreached, edge{none, none}
	}
	m.attach(edge{none, root}, outer)
	for {
		b, step := m.nextStep()
		if b == nil {
			return false
		}
		m.shiftPotentials(step)
		switch {
		case b.label == inner:
			m.expand(b)
		case b.label == outer:
			m.shrink(b.best)
		case m.mate[b.base] == none:
			m.augment(b.best)
			return true
		default:
			m.attach(b.best, inner)
			m.attach(edge{b.base, m.mate[b.base]}, outer)
		}
	}
}

// nextStep finds how far the potentials can shift before an edge runs out of slack or an inner blossom
// out of dual, and the blossom where that happens. It gives nil if nothing limits them.
func (m *matcher) nextStep() (*blossom, cost) {
	var next *blossom
	least := forbidden
	for _, b := range m.tops {
		step := forbidden
		switch {
		case b.label == inner:
			if b.ring != nil {
				step = b.dual
			}
		case b.best.from == none:
		case b.label == outer:
			step = m.slack(b.best) / 2
		default:
			step = m.slack(b.best)
		}
		// Among equals an unmatched blossom comes first, since it ends the search.
		if step < least || step == least && next != nil && b.label == unreached && m.mate[b.base] == none {
			next, least = b, step
		}
	}
	return next, least
}

// shiftPotentials raises the outer blossoms and lowers the inner, which keeps the tree's edges tight.
func (m *matcher) shiftPotentials(step cost) {
	shift := [...]cost{outer: step, inner: -step}
	for _, b := range m.tops {
		b.dual += shift[b.label]
	}
	for v, b := range m.top {
		m.potential[v] += shift[b.label]
	}
}

// attach adds the blossom that e leads to to the tree.
func (m *matcher) attach(e edge, l label) {
	b := m.top[e.to]
	b.label, b.entry = l, e
	if l == outer {
		m.updateBestEdges(b)
	}
}

// updateBestEdges updates every other blossom's best edge with the edges from vertices that have just become outer.
func (m *matcher) updateBestEdges(from *blossom) {
	for _, u := range from.vertices {
		for _, b := range m.tops {
			if b.label != inner {
				m.considerEdge(u, b)
			}
		}
	}
}

// findBest works out the best edge of a blossom that has just lost or never had a parent.
func (m *matcher) findBest(b *blossom) {
	b.best = edge{none, none}
	for u, top := range m.top {
		if top.label == outer {
			m.considerEdge(u, b)
		}
	}
}

// considerEdge makes the edge from u the best edge of b, if it has less slack than the present one.
func (m *matcher) considerEdge(u int, b *blossom) {
	e := edge{u, b.closest[u]}
	if e.to != none && m.top[u] != b && (b.best.from == none || m.slack(e) < m.slack(b.best)) {
		b.best = e
	}
}

// augment matches e, which leaves the tree for an unmatched blossom, and swaps the matched and unmatched
// edges from there up to the root.
func (m *matcher) augment(e edge) {
	for {
		from := m.top[e.from]
		m.match(e, from, m.top[e.to])
		if from.entry.from == none {
			return
		}
		e = m.top[from.entry.from].entry
	}
}
