// Package position is the board that Xobot searches on. It keeps, for each empty point and each colour,
// what a stone there would make, and updates only the lines that a move touches.
package position

import (
	"unsafe"

	"xobot/game"
	"xobot/game/engine/internal/eval"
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
	counts      [2]eval.ThreatCounts
	values      [2]eval.Worth
	empty, near Set
	hash        uint64
	// recent is the last stone and the one before it.
	recent [2]game.Point
	side   Side
}

// maxFrames allows for a full board, and for passes on the way.
const maxFrames = game.Points + 100

// lookups is the look-ups, which no move changes.
type lookups struct {
	*geometry
	tables      *eval.Tables
	shapes      *pattern.Lines
	pointTables [2]*eval.PointTable
	fouls       bool
}

// Position is a board and the side to move. Call Load before anything else.
type Position struct {
	lookups
	lines  [lineSlots]pattern.Window
	stones [2]Set
	// hidden has the bits of the crosses that HideLine has cleared.
	hidden [slots]uint32
	now    *frame
	height int
	frames [maxFrames]frame
	// changes is scratch space for put.
	changes [64]crossChange
}

// Load sets up the position after some moves, with a colour to move.
func (p *Position) Load(rule game.Rule, moves game.Moves, next game.Colour) {
	p.LoadWith(eval.For(rule), moves, next)
}

// LoadWith is Load with other weights than the fitted ones.
func (p *Position) LoadWith(tables *eval.Tables, moves game.Moves, next game.Colour) {
	p.lookups = lookups{sharedGeometry(), tables, tables.Lines, tables.Points, tables.Rule.HasFouls(game.Black)}
	p.lines, p.stones, p.hidden, p.height, p.now = p.emptyLines, [2]Set{}, [slots]uint32{}, 0, &p.frames[0]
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
			p.updatePoint(side, point, 0, p.worth(side, point))
		}
	}
}

// CopyFrom makes this position the same as another, but for the moves that could be taken back.
func (p *Position) CopyFrom(other *Position) {
	p.lookups, p.lines, p.stones, p.hidden = other.lookups, other.lines, other.stones, other.hidden
	p.frames[0], p.height, p.now = *other.now, 0, &p.frames[0]
}

// These keep apart the hashes of positions that have the same stones.
const (
	whiteToMove = 0x9e3779b97f4a7c15
	ruleHash    = 0xd1342543de82ef95
)

// Rule gives the win rule.
func (p *Position) Rule() game.Rule { return p.tables.Rule }

// Side gives the side to move.
func (p *Position) Side() Side { return p.now.side }

// Hash identifies the rule, the stones and the side to move.
func (p *Position) Hash() uint64 { return p.now.hash }

// Empty gives the points without a stone.
func (p *Position) Empty() Set { return p.now.empty }

// Stones gives the points with a side's stones. The set is the position's own, and changes with it.
func (p *Position) Stones(side Side) *Set { return &p.stones[side&1] }

// Near gives the empty points close enough to a stone to be worth trying as quiet moves.
func (p *Position) Near() Set { return p.now.near.And(p.now.empty) }

// InLine gives the points that can share a five with a point.
func (p *Position) InLine(point game.Point) Set { return p.inLine[point] }

// IncludeInLine adds the points InLine to a set.
func (p *Position) IncludeInLine(s *Set, point game.Point) { s.Include(&p.inLine[point]) }

// Recent gives the last stone (age 0) or the one before it. It is off the board if there is none.
func (p *Position) Recent(age int) game.Point { return p.now.recent[age&1] }

// Cross gives the shapes that a side's stone would make on an empty point.
func (p *Position) Cross(side Side, point game.Point) pattern.Cross {
	return pattern.Cross(p.now.crosses[point] >> (16 * (side & 1)))
}

func (p *Position) info(side Side, point game.Point) *eval.PointInfo {
	return &p.pointTables[side&1].Infos[p.Cross(side, point)]
}

func (p *Position) worth(side Side, point game.Point) eval.Worth {
	return p.pointTables[side&1].Worths[p.Cross(side, point)]
}

// Threat says how forcing a side's stone on an empty point would be.
func (p *Position) Threat(side Side, point game.Point) pattern.Threat {
	return p.worth(side, point).Threat()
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

// HideLine makes a line through an empty point look dead to the search for one side, until the next Load.
// Black's fouls are no longer exact once one of its lines is hidden.
func (p *Position) HideLine(side Side, point game.Point, direction int) {
	was := p.worth(side, point)
	p.hidden[point] |= 15 << (16*int(side) + 4*direction)
	p.now.crosses[point] &^= p.hidden[point]
	p.updatePoint(side, point, was, p.worth(side, point))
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
	p.stones[side&1].flip(point)
	stone := (pattern.BlackStone + pattern.Window(side)) << (2 * pattern.Reach)
	for _, at := range &p.places[point] {
		p.lines[at.line%lineSlots] ^= stone << (at.shift & 63)
	}
}

func (p *Position) occupy(side Side, point game.Point) {
	f := p.now
	f.empty.flip(point)
	f.near.Include(&p.around[point])
	f.hash ^= p.hashes[point][side&1]
	f.recent[0], f.recent[1] = point, f.recent[0]
}
