// Package position is the board that Xobot searches on. It keeps, for each empty point and each colour,
// what a stone there would make, and updates only the lines that a move touches.
package position

import (
	"math/bits"
	"unsafe"

	"xobot/game"
	"xobot/game/engine/internal/pattern"
)

// Side is a colour as an index.
type Side uint8

// The sides.
const (
	Black Side = iota
	White
)

// Other gives the opponent.
func (s Side) Other() Side { return s ^ 1 }

// frame is a whole position but for its lines. A move copies it and changes the copy, which is cheaper
// than working the old shapes out again when the move is taken back.
type frame struct {
	// crosses has Black's Cross in the low half and White's in the high half. Under a stone it is stale.
	crosses [slots]uint32
	// threats and counts are not kept for pattern.Quiet.
	threats     [2][pattern.Threats]Set
	counts      [2][pattern.Threats]uint8
	values      [2][2]int32
	empty, near Set
	hash        uint64
	// recent is the last stone and the one before it.
	recent [2]game.Point
	side   Side
}

// mostFrames allows for a full board, and for passes on the way.
const mostFrames = game.Points + 100

// setting is the look-ups, which no move changes.
type setting struct {
	*geometry
	tables   *pattern.Tables
	shapes   *pattern.Lines
	outlooks [2]*pattern.Outlooks
	fouls    bool
}

// Position is a board and the side to move. Call Load before anything else.
type Position struct {
	setting
	lines [lineSlots]pattern.Window
	// unseen masks the crosses.
	unseen [slots]uint32
	now    *frame
	height int
	frames [mostFrames]frame
}

// Load sets up the position after some moves, with a colour to move.
func (p *Position) Load(rule game.Rule, moves game.Moves, next game.Colour) {
	p.LoadWith(pattern.For(rule), moves, next)
}

// LoadWith is Load with other weights than the fitted ones.
func (p *Position) LoadWith(tables *pattern.Tables, moves game.Moves, next game.Colour) {
	p.setting = setting{sharedGeometry(), tables, tables.Lines, tables.Outlooks, tables.Rule.HasFouls(game.Black)}
	p.lines, p.unseen, p.height, p.now = p.emptyLines, [slots]uint32{}, 0, &p.frames[0]
	f := p.now
	*f = frame{recent: [2]game.Point{noPoint, noPoint}, side: Side(next - game.Black)}
	f.hash = uint64(tables.Rule.Number()) * ruleHash
	if f.side == White {
		f.hash ^= whiteToMove
	}
	for point := range game.Point(game.Points) {
		f.empty.add(point)
	}
	for _, move := range moves {
		if !move.Pass {
			p.flipLines(Side(move.Colour-game.Black), move.Point)
			p.occupy(Side(move.Colour-game.Black), move.Point)
		}
	}
	for point := range f.empty.All() {
		for direction := range pattern.Directions {
			f.crosses[point] |= p.shapes.Shapes(p.window(point, direction)) << (4 * direction)
		}
		for _, side := range [...]Side{Black, White} {
			p.review(side, point, &pattern.Outlook{}, p.outlook(side, point))
		}
	}
}

// CopyFrom makes this position the same as another, but for the moves that could be taken back.
func (p *Position) CopyFrom(other *Position) {
	p.setting, p.lines, p.unseen = other.setting, other.lines, other.unseen
	p.frames[0], p.height, p.now = *other.now, 0, &p.frames[0]
}

// These keep apart the hashes of positions that have the same stones.
const (
	whiteToMove = 0x9e3779b97f4a7c15
	ruleHash    = 0xd1342543de82ef95
)

// Side gives the side to move.
func (p *Position) Side() Side { return p.now.side }

// Hash identifies the rule, the stones and the side to move.
func (p *Position) Hash() uint64 { return p.now.hash }

// Empty gives the points without a stone.
func (p *Position) Empty() Set { return p.now.empty }

// Near gives the empty points close enough to a stone to be worth trying as quiet moves.
func (p *Position) Near() Set { return p.now.near.And(p.now.empty) }

// InLine gives the points that can share a five with a point.
func (p *Position) InLine(point game.Point) Set { return p.inLine[point] }

// Recent gives the last stone (age 0) or the one before it. It is off the board if there is none.
func (p *Position) Recent(age int) game.Point { return p.now.recent[age&1] }

// Cross gives the shapes that a side's stone would make on an empty point.
func (p *Position) Cross(side Side, point game.Point) pattern.Cross {
	return pattern.Cross(p.now.crosses[point] >> (16 * (side & 1)))
}

func (p *Position) outlook(side Side, point game.Point) *pattern.Outlook {
	return &p.outlooks[side&1][p.Cross(side, point)]
}

// Threat says how forcing a side's stone on an empty point would be.
func (p *Position) Threat(side Side, point game.Point) pattern.Threat {
	return p.outlook(side, point).Threat
}

// Shape says what a side's stone on an empty point would make in one direction.
func (p *Position) Shape(side Side, point game.Point, direction int) pattern.Shape {
	return p.Cross(side, point).Shape(direction)
}

// Points gives the empty points at which a side makes exactly this threat, which is not pattern.Quiet.
func (p *Position) Points(side Side, threat pattern.Threat) Set {
	return p.now.threats[side&1][threat&7]
}

// Count is the size of Points.
func (p *Position) Count(side Side, threat pattern.Threat) int {
	return int(p.now.counts[side&1][threat&7])
}

// Play puts a stone of the side to move on an empty point.
func (p *Position) Play(point game.Point) { p.put(p.now.side, point) }

// Undo takes back the last Play.
func (p *Position) Undo() {
	p.flipLines(p.now.side.Other(), p.now.recent[0])
	p.pop()
}

// Pass hands the move over, until UndoPass.
func (p *Position) Pass() {
	p.push(p.now.side)
	p.now.recent = [2]game.Point{noPoint, p.now.recent[0]}
}

// UndoPass takes back the last Pass.
func (p *Position) UndoPass() { p.pop() }

// Overlook makes a line through an empty point look dead to the search for one side, until the next Load.
// Black's fouls are no longer exact once one of its lines is overlooked.
func (p *Position) Overlook(side Side, point game.Point, direction int) {
	was := p.outlook(side, point)
	p.unseen[point] |= 15 << (16*int(side) + 4*direction)
	p.now.crosses[point] &^= p.unseen[point]
	p.review(side, point, was, p.outlook(side, point))
}

func (p *Position) push(mover Side) {
	p.height++
	next := &p.frames[p.height]
	// As bytes this is one call of memmove, which is faster at this size than the compiler's own copy.
	const size = unsafe.Sizeof(frame{})
	copy((*[size]byte)(unsafe.Pointer(next))[:], (*[size]byte)(unsafe.Pointer(p.now))[:])
	next.side, next.hash = mover.Other(), next.hash^whiteToMove
	p.now = next
}

func (p *Position) pop() {
	p.height--
	p.now = &p.frames[p.height]
}

func (p *Position) window(point game.Point, direction int) pattern.Window {
	at := p.places[point][direction&3]
	return p.lines[at.line%lineSlots] >> (at.shift & 63)
}

func (p *Position) flipLines(side Side, point game.Point) {
	stone := (pattern.BlackStone + pattern.Window(side)) << (2 * pattern.Reach)
	for _, at := range &p.places[point] {
		p.lines[at.line%lineSlots] ^= stone << (at.shift & 63)
	}
}

func (p *Position) occupy(side Side, point game.Point) {
	f := p.now
	f.empty.flip(point)
	f.near, f.hash, f.recent = f.near.Or(p.around[point]), f.hash^p.hashes[point][side&1], [2]game.Point{point, f.recent[0]}
}

// put plays a side's stone, whoever is to move, and tells the empty points in line with it. Most of a
// search's time is spent here.
func (p *Position) put(side Side, point game.Point) {
	p.push(side)
	p.review(Black, point, p.outlook(Black, point), &pattern.Outlook{})
	p.review(White, point, p.outlook(White, point), &pattern.Outlook{})
	p.occupy(side, point)
	p.flipLines(side, point)

	const lowBitOfEachPoint = 0x15_5555
	f, shapes, black, white := p.now, p.shapes, p.outlooks[Black], p.outlooks[White]
	for direction, at := range &p.places[point] {
		line, nibble := p.lines[at.line%lineSlots], uint(4*direction)&31
		around, step := line>>(at.shift&63), steps[direction]
		for gaps := uint32(^(around | around>>1) & lowBitOfEachPoint); gaps != 0; gaps &= gaps - 1 {
			offset := bits.TrailingZeros32(gaps) - 2*pattern.Reach
			q := game.Point(int(point) + step*(offset>>1))
			was := f.crosses[q]
			now := (was&^(0x000f_000f<<nibble) | shapes.Shapes(line>>(uint(int(at.shift)+offset)&63))<<nibble) &^ p.unseen[q]
			f.crosses[q] = now
			// Most changes are too slight to be a threat, so the values change without a branch.
			b0, b1, w0, w1 := &black[uint16(was)], &black[uint16(now)], &white[was>>16], &white[now>>16]
			f.values[Black][0] += int32(b1.Value[0]) - int32(b0.Value[0])
			f.values[Black][1] += int32(b1.Value[1]) - int32(b0.Value[1])
			f.values[White][0] += int32(w1.Value[0]) - int32(w0.Value[0])
			f.values[White][1] += int32(w1.Value[1]) - int32(w0.Value[1])
			if b0.Threat != b1.Threat {
				f.rethreaten(Black, q, b0.Threat, b1.Threat)
			}
			if w0.Threat != w1.Threat {
				f.rethreaten(White, q, w0.Threat, w1.Threat)
			}
		}
	}
}

// review takes in that an empty point's outlook has changed.
func (p *Position) review(side Side, point game.Point, was, now *pattern.Outlook) {
	f := p.now
	f.values[side&1][0] += int32(now.Value[0]) - int32(was.Value[0])
	f.values[side&1][1] += int32(now.Value[1]) - int32(was.Value[1])
	f.rethreaten(side, point, was.Threat, now.Threat)
}

func (f *frame) rethreaten(side Side, point game.Point, was, now pattern.Threat) {
	f.threats[side&1][was&7].flip(point)
	f.threats[side&1][now&7].flip(point)
	f.counts[side&1][was&7]--
	f.counts[side&1][now&7]++
}
