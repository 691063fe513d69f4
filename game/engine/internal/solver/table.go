package solver

import (
	"xobot/game"
	"xobot/game/engine/internal/position"
	"xobot/game/engine/internal/proof"
)

// node is what is known of a position. The zero value knows nothing.
type node struct {
	// moves and numbers are those of the search within limit, if that is not 0.
	moves   position.Set
	numbers proofNumbers
	// won is one more than the index of the shortest proof, or 0.
	won uint32
	// work is the nodes spent here, which decides what the table keeps.
	work uint32
	// failed is the greatest length within which there is no win.
	limit, failed uint8
	// threat is what the attacker would play after a pass, if the defender is to move.
	threatFours uint8
	threat      [longestChain - 1]game.Point
}

const (
	tableSize  = 1 << 18
	bucketSize = 4
	// maxProofs bounds the memory of a job's trees. A search that needs more finds nothing.
	maxProofs = 1 << 17
)

// table keeps the nodes that took most work. Those of an earlier job count as absent.
type table struct {
	// keys are apart from the nodes, since most look-ups find nothing. A key is a hash with the job's
	// number in its low 16 bits, which its place in the table tells anyway.
	keys   []uint64
	nodes  []node
	proofs []*proof.Attack
	job    uint16
}

func (t *table) reset() {
	t.job, t.proofs = t.job+1, nil
	if t.job == 0 {
		t.job = 1
		clear(t.keys)
	}
}

func (t *table) place(hash uint64) (bucket, key uint64) {
	if t.keys == nil {
		t.keys, t.nodes = make([]uint64, tableSize), make([]node, tableSize)
	}
	return hash * bucketSize % tableSize, hash&^0xffff | uint64(t.job)
}

// find gives nil for a position that is not kept.
func (t *table) find(hash uint64) *node {
	bucket, key := t.place(hash)
	for i := bucket; i < bucket+bucketSize; i++ {
		if t.keys[i] == key {
			return &t.nodes[i]
		}
	}
	return nil
}

func (t *table) keep(hash uint64, n *node) {
	bucket, key := t.place(hash)
	slot := bucket
	for i := bucket; i < bucket+bucketSize; i++ {
		// A job fills a bucket from its front, so no match lies beyond a free slot.
		if t.keys[i] == key || uint16(t.keys[i]) != t.job {
			slot = i
			break
		}
		if t.nodes[i].work < t.nodes[slot].work {
			slot = i
		}
	}
	t.keys[slot], t.nodes[slot] = key, *n
}

// stateOf gives what a node says about a win within a length, if anything.
func (t *table) stateOf(n *node, limit int) (proofState, bool) {
	switch {
	case n == nil:
		return proofState{}, false
	case n.won != 0 && int(t.proofs[n.won-1].Length) <= limit:
		return proved(t.proofs[n.won-1]), true
	case int(n.failed) >= limit:
		return disproved, true
	default:
		return proofState{proofNumbers: n.numbers}, int(n.limit) == limit
	}
}

// noVCFCache remembers the lengths within which positions have no win by fours. An entry is a hash with
// that length in its low byte.
type noVCFCache struct {
	entries []uint64
	slots   []uint32
}

const noVCFCacheSize = 1 << 17

// reset clears only the slots that were used, since most jobs use few.
func (b *noVCFCache) reset() {
	for _, slot := range b.slots {
		b.entries[slot] = 0
	}
	b.slots = b.slots[:0]
}

func (b *noVCFCache) limit(hash uint64) int {
	if b.entries == nil || (b.entries[hash%noVCFCacheSize]^hash)>>8 != 0 {
		return 0
	}
	return int(uint8(b.entries[hash%noVCFCacheSize]))
}

func (b *noVCFCache) note(hash uint64, limit int) {
	if b.entries == nil {
		b.entries = make([]uint64, noVCFCacheSize)
	}
	slot := uint32(hash % noVCFCacheSize)
	if b.entries[slot] == 0 {
		b.slots = append(b.slots, slot)
	}
	b.entries[slot] = hash&^0xff | uint64(limit)
}
