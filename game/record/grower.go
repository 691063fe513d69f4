package record

import (
	"slices"

	"xobot/game"
	"xobot/game/record/internal/fault"
)

// grower builds a tree from moves that come in depth-first order. A move that cannot be played is lost together with its
// subtree, and the rest is kept.
type grower struct {
	nodes []Node
	notes map[int]Note
	// line leads from the start to the present node.
	line []openNode
	// lost counts the steps taken since the line left the tree.
	lost  int
	taken [game.Points]bool

	moves, mostMoves int
	// fault says why the first subtree was lost.
	fault error
}

// openNode is a node that may yet get more notes.
type openNode struct {
	index   int32
	comment []byte
	labels  []Label
}

func newGrower(mostMoves int) *grower {
	return &grower{nodes: []Node{{}}, line: []openNode{{}}, mostMoves: mostMoves}
}

// depth is the number of the last move, and a place for backTo.
func (g *grower) depth() int { return len(g.line) - 1 + g.lost }

func (g *grower) setUp(stones game.Board) {
	for p, colour := range stones {
		g.taken[p] = colour != game.Empty
	}
}

// play goes one move deeper. A fault in the move is given the line, which may be 0. The error is for a tree that has grown
// too large, and ends the reading.
func (g *grower) play(move Node, line int) error {
	g.moves++
	switch {
	case g.isTooLarge():
		return fault.TooManyNodes.Counting(g.mostMoves)
	case g.lost > 0:
		g.lost++
	case g.depth() == maxMoves:
		g.lose(fault.At(line, fault.TooManyMoves.Counting(maxMoves)))
	case !move.Pass && g.taken[move.Point]:
		g.lose(fault.At(line, fault.Taken.Of(move.Point.String()).AtMove(g.depth()+1)))
	default:
		move.Parent = g.line[len(g.line)-1].index
		g.line, g.nodes = append(g.line, openNode{index: int32(len(g.nodes))}), append(g.nodes, move)
		if !move.Pass {
			g.taken[move.Point] = true
		}
	}
	return nil
}

func (g *grower) isTooLarge() bool { return g.moves > g.mostMoves }

// lose goes one step deeper, and drops all that comes until backTo has undone that step.
func (g *grower) lose(why error) {
	if g.fault == nil {
		g.fault = why
	}
	g.lost++
}

func (g *grower) backTo(depth int) {
	g.lost = max(0, depth-(len(g.line)-1))
	for len(g.line)-1 > depth {
		last := g.line[len(g.line)-1]
		g.line = g.line[:len(g.line)-1]
		if node := g.nodes[last.index]; last.index > 0 && !node.Pass {
			g.taken[node.Point] = false
		}
		if len(last.comment)+len(last.labels) == 0 {
			continue
		}
		if g.notes == nil {
			g.notes = map[int]Note{}
		}
		g.notes[int(last.index)] = Note{Comment: string(last.comment), Labels: last.labels}
	}
}

// comment adds a paragraph to the present node's.
func (g *grower) comment(text string) {
	if g.lost > 0 || text == "" {
		return
	}
	node := &g.line[len(g.line)-1]
	if len(node.comment) > 0 {
		node.comment = append(node.comment, '\n')
	}
	node.comment = append(node.comment, text...)
}

func (g *grower) label(label Label) {
	if node := &g.line[len(g.line)-1]; g.lost == 0 {
		node.labels = withLabel(node.labels, label)
	}
}

// withLabel replaces any label that is on the same point.
func withLabel(labels []Label, label Label) []Label {
	i := slices.IndexFunc(labels, func(other Label) bool { return other.Point == label.Point })
	if i < 0 {
		return append(labels, label)
	}
	labels[i] = label
	return labels
}

// finish gives the tree of a record. Where the record's moves are not the first line that was kept, they give way to it.
func (g *grower) finish(r Record) Tree {
	if g.isTooLarge() {
		return blank().Tree()
	}
	g.backTo(-1)
	t := Tree{Record: r, Nodes: g.nodes, Notes: g.notes}
	if !t.playsAreFirstLine() {
		t.Record = t.Line(t.endOfFirstLine())
	}
	return t
}
