package pairing

import "slices"

// none stands for no vertex.
const none = -1

// edge joins two vertices. It has a direction only to say which end is which.
type edge struct{ from, to int }

func (e edge) reversed() edge { return edge{e.to, e.from} }

// label is a blossom's place in the alternating tree.
type label int

const (
	unreached label = iota
	outer           // the root, or entered by a matched edge
	inner           // entered by an unmatched edge
)

// blossom is a single vertex, or an odd ring of smaller blossoms that the search treats as one.
type blossom struct {
	parent   *blossom
	vertices []int
	// base is the only vertex that is not matched inside the blossom. It lies in ring[0].
	base int
	ring []*blossom
	// links[i] leads from ring[i] to the next in the ring, and is matched when i is odd.
	links []edge
	dual  cost
	// closest gives, for each vertex outside, the vertex inside with the least slack to it, or none.
	// It never changes, because the potentials of a blossom's vertices move together.
	closest []int

	// The rest is the state of the current search, and means something only without a parent.
	label label
	// entry leads here from the blossom above in the tree; the root's is from none.
	entry edge
	// best is the edge with the least slack that leads here from an outer vertex, or is from none.
	best edge
}

// pathToBase gives the links from a member of the ring to ring[0], going the way round that takes an
// even number of them. They are matched and unmatched by turns, a matched one first.
func (b *blossom) pathToBase(member *blossom) []edge {
	i := slices.Index(b.ring, member)
	if i%2 == 1 {
		return b.links[i:]
	}
	path := make([]edge, 0, i)
	for _, link := range slices.Backward(b.links[:i]) {
		path = append(path, link.reversed())
	}
	return path
}

// member is the blossom in b's ring that holds v.
func (m *matcher) member(b *blossom, v int) *blossom {
	member := m.leaf[v]
	for member.parent != b {
		member = member.parent
	}
	return member
}

// match joins the ends of e, which lie in the blossoms from and to, and rearranges each to suit.
func (m *matcher) match(e edge, from, to *blossom) {
	m.rebase(from, e.from)
	m.rebase(to, e.to)
	m.mate[e.from], m.mate[e.to] = e.to, e.from
}

// rebase rematches the inside of b so that v is the vertex left over.
func (m *matcher) rebase(b *blossom, v int) {
	if b.base == v {
		return
	}
	member := m.member(b, v)
	m.rebase(member, v)
	for i, link := range b.pathToBase(member) {
		if i%2 == 1 {
			m.match(link, m.member(b, link.from), m.member(b, link.to))
		}
	}
	i := slices.Index(b.ring, member)
	b.base = v
	b.ring = slices.Concat(b.ring[i:], b.ring[:i])
	b.links = slices.Concat(b.links[i:], b.links[:i])
}

// shrink makes one outer blossom of the odd cycle that e closes in the tree.
func (m *matcher) shrink(e edge) {
	down, up := m.pathFromRoot(e.from), m.pathFromRoot(e.to)
	fork := 0
	for fork+1 < min(len(down), len(up)) && down[fork+1] == up[fork+1] {
		fork++
	}
	b := &blossom{base: down[fork].base, entry: down[fork].entry, label: outer, ring: down[fork:]}
	for _, member := range b.ring[1:] {
		b.links = append(b.links, member.entry)
	}
	b.links = append(b.links, e)
	for _, member := range slices.Backward(up[fork+1:]) {
		b.ring = append(b.ring, member)
		b.links = append(b.links, member.entry.reversed())
	}

	b.closest = slices.Repeat([]int{none}, len(m.mate))
	for _, member := range b.ring {
		member.parent = b
		b.vertices = append(b.vertices, member.vertices...)
		for u, v := range member.closest {
			if v != none && (b.closest[u] == none || m.slack(edge{u, v}) < m.slack(edge{u, b.closest[u]})) {
				b.closest[u] = v
			}
		}
	}
	m.tops = slices.DeleteFunc(m.tops, func(top *blossom) bool { return top.parent != nil })
	m.addTop(b)
	m.findBest(b)
	for _, member := range b.ring {
		if member.label == inner {
			m.updateBestEdges(member)
		}
	}
}

// pathFromRoot lists the blossoms of the tree from its root down to the one that holds v.
func (m *matcher) pathFromRoot(v int) (path []*blossom) {
	for ; v != none; v = m.top[v].entry.from {
		path = append(path, m.top[v])
	}
	slices.Reverse(path)
	return path
}

// expand dissolves an inner blossom. The members on the even path from its entry to its base take its
// place in the tree, and the others leave the tree.
func (m *matcher) expand(b *blossom) {
	m.tops = slices.DeleteFunc(m.tops, func(top *blossom) bool { return top == b })
	for _, member := range b.ring {
		member.parent, member.label = nil, unreached
		m.addTop(member)
	}
	for _, member := range b.ring {
		m.findBest(member)
	}
	m.attach(b.entry, inner)
	for i, link := range b.pathToBase(m.top[b.entry.to]) {
		m.attach(link, [2]label{outer, inner}[i%2])
	}
}

// addTop records b as a blossom with no parent.
func (m *matcher) addTop(b *blossom) {
	m.tops = append(m.tops, b)
	for _, v := range b.vertices {
		m.top[v] = b
	}
}
