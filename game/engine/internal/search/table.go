package search

import (
	"sync/atomic"

	"xobot/game"
)

// bound says on which sides a stored score limits the true one.
type bound uint8

const (
	lower bound = 1 << iota
	upper
	exact = lower | upper
)

type entry struct {
	generation uint16
	// score counts a forced result from the entry's position, not from the root.
	score int16
	depth int16
	move  game.Point
	bound bound
}

func (e entry) pack() uint64 {
	return uint64(e.generation)<<48 | uint64(uint16(e.score))<<32 | uint64(uint16(e.depth))<<16 | uint64(e.move)<<8 | uint64(e.bound)
}

func unpack(data uint64) entry {
	return entry{uint16(data >> 48), int16(data >> 32), int16(data >> 16), game.Point(data >> 8), bound(data)}
}

// slot is shared by threads without a lock. Its check is the hash mixed with its data, so a slot that
// two threads wrote at once matches neither's position.
type slot struct{ check, data atomic.Uint64 }

const tableSize = 1 << 19

// table is the transposition table. A copy shares its slots.
type table struct {
	slots *[tableSize]slot
	// generation counts searches. Only the entries of the last few, as many as span, are trusted.
	generation, span uint16
}

// begin starts a search. Unless it remembers, its answer does not depend on what was searched before.
func (t *table) begin(remember bool) {
	t.generation++
	t.span++
	if !remember {
		t.span = 1
	}
	if t.slots == nil {
		t.slots = new([tableSize]slot)
	} else if t.generation == 0 {
		clear(t.slots[:])
		t.generation, t.span = 1, 1
	}
}

// expect hastens a find that is to come.
func (t *table) expect(hash uint64) { prefetch(&t.slots[hash%tableSize]) }

func (t *table) find(hash uint64) (entry, bool) {
	s := &t.slots[hash%tableSize]
	data := s.data.Load()
	e := unpack(data)
	return e, s.check.Load()^data == hash && t.generation-e.generation < t.span
}

// store keeps an entry, unless that would push out a much deeper one.
func (t *table) store(hash uint64, e entry) {
	s := &t.slots[hash%tableSize]
	e.generation = t.generation
	if old := unpack(s.data.Load()); old.generation != t.generation || e.depth+3*ply >= old.depth {
		data := e.pack()
		s.data.Store(data)
		s.check.Store(hash ^ data)
	}
}
