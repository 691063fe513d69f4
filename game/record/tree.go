package record

import (
	"cmp"
	"io"
	"iter"
	"math"
	"slices"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/simplifiedchinese"

	"xobot/game"
	"xobot/game/record/internal/fault"
)

// Tree is a record with all its variations.
type Tree struct {
	// Record has the names, the rule and any set-up stones. Its Plays are the first line.
	Record
	// Nodes are in depth-first order, a first variation before its siblings. Nodes[0] is the start, and has no move. The colours
	// take turns. No move is on a taken point, but a line may go on after a five or a foul. A line has at most 500 moves.
	Nodes []Node
	// Notes has the nodes that are annotated, by their index.
	Notes map[int]Note
}

// Node is a move in a Tree.
type Node struct {
	// Parent is the index of the node before, which is lower than this one's.
	Parent int32
	// Point means nothing in a pass.
	Point game.Point
	Pass  bool
}

func (n Node) kind() game.ActionKind {
	if n.Pass {
		return game.Pass
	}
	return game.Place
}

// Note is what has been written about the position after a node's move. It is anyone's text.
type Note struct {
	Comment string
	// Labels has at most one for a point.
	Labels []Label
}

// Label is a few characters that are shown on a point.
type Label struct {
	Point game.Point
	Text  string
}

// ReadTrees is Read for whole trees. A format without variations gives trees of one line. A tree with more than mostNodes moves
// is refused as soon as that is known, and comes empty. A move that cannot be played, such as one on a taken point, costs only
// its own subtree: the rest comes with the first such fault. A column of single moves, which to Read is a game a line,
// is one game.
func ReadTrees(r io.Reader, mostNodes int) iter.Seq2[Tree, error] {
	return ReadTreesIn(r, mostNodes, simplifiedchinese.GB18030)
}

// ReadTreesIn is ReadTrees with the charset of a RenLib library's text, which its file does not name. ReadTrees takes the
// Chinese one, GB18030.
func ReadTreesIn(r io.Reader, mostNodes int, charset encoding.Encoding) iter.Seq2[Tree, error] {
	return func(yield func(Tree, error) bool) {
		rd := reader{options: options{wholeTrees: true, mostNodes: min(mostNodes, math.MaxInt32-1), charset: charset}}
		rd.read(r, func(f found) bool {
			if f.Nodes == nil {
				g := f.grow(f.line)
				f.Tree, f.fault = g.finish(f.Record), cmp.Or(g.fault, f.fault)
			}
			if len(f.Nodes)-1 > mostNodes {
				return yield(blank().Tree(), fault.TooManyNodes.Counting(mostNodes))
			}
			return yield(f.Tree, f.fault)
		})
	}
}

// Tree gives the tree whose only line is the record's moves. It ends before any move on a taken point, which Replay reports.
func (r Record) Tree() Tree { return Tree{Record: r, Nodes: r.grow(0).nodes} }

// grow plays the record's moves. A fault is given the line, which may be 0.
func (r *Record) grow(line int) *grower {
	g := newGrower(math.MaxInt)
	if r.Settings.Setup != nil {
		g.setUp(r.Settings.Setup.Stones)
	}
	for _, move := range r.moves() {
		if move.Point >= game.Points {
			break
		}
		_ = g.play(Node{Point: move.Point, Pass: move.Pass}, line) // No record has so many moves.
	}
	return g
}

// Line gives the record of the moves that lead to a node. It has no opening rule.
func (t Tree) Line(node int) Record {
	r := t.Record
	r.Settings.Opening, r.Plays, r.Result, r.Reason = game.NoOpening, nil, game.NoResult, ""
	var path []Node
	for ; node > 0; node = int(t.Nodes[node].Parent) {
		path = append(path, t.Nodes[node])
	}
	for _, move := range slices.Backward(path) {
		_ = r.add(move.kind(), move.Point)
	}
	return r
}

func (t Tree) endOfFirstLine() int {
	last := 0
	for last+1 < len(t.Nodes) && int(t.Nodes[last+1].Parent) == last {
		last++
	}
	return last
}

func (t Tree) playsAreFirstLine() bool {
	return slices.EqualFunc(t.moves(), t.Nodes[1:t.endOfFirstLine()+1], func(move game.Move, node Node) bool {
		return move.Pass == node.Pass && (move.Pass || move.Point == node.Point)
	})
}
