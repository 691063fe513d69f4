package record

import (
	"bufio"
	"io"
	"strings"

	"xobot/game"
	"xobot/game/record/internal/fault"
	"xobot/game/record/internal/sgf"
)

// WriteSGF writes the tree with its variations and notes. It goes by the Nodes, and by the Plays only for an opening's steps.
// If the Nodes are not as a Tree's must be, it writes nothing, and CauseOf takes the error apart. Texts read back as they
// were, but for SGF's having only one kind of line end.
func (t Tree) WriteSGF(w io.Writer) error {
	if err := t.check(); err != nil {
		return err
	}
	if !t.playsAreFirstLine() {
		t.Settings.Opening, t.Plays = game.NoOpening, nil
	}
	// A node with a sibling is a variation, and stands in brackets.
	children := make([]uint8, len(t.Nodes))
	for _, node := range t.Nodes[1:] {
		children[node.Parent] = min(2, children[node.Parent]+1)
	}
	out, steps, line := sgfWriter{bufio.NewWriter(w)}, stepsByMove(t.Plays), []int32{0}
	backTo := func(parent int32) {
		for ; line[len(line)-1] != parent; line = line[:len(line)-1] {
			if children[line[len(line)-2]] > 1 {
				out.text(")")
			}
		}
	}
	out.root(&t.Record)
	out.note(t.Notes[0])
	out.text("\n")
	out.property(stepProperty, steps[0]...)
	for i := 1; i < len(t.Nodes); i++ {
		node := t.Nodes[i]
		backTo(node.Parent)
		if children[node.Parent] > 1 {
			out.text("\n(")
		}
		out.move(t.colourAt(len(line)-1), node)
		out.property(stepProperty, steps[i]...)
		out.note(t.Notes[i])
		line = append(line, int32(i))
	}
	backTo(0)
	out.text(")\n")
	return out.buffer.Flush()
}

func (w sgfWriter) note(note Note) {
	if note.Comment != "" {
		w.text("C[", sgf.Escape(note.Comment), "]")
	}
	name := "LB"
	for _, label := range note.Labels {
		w.text(name, "[", sgfLetters(label.Point), ":", strings.ReplaceAll(sgf.Escape(label.Text), ":", `\:`), "]")
		name = ""
	}
}

// check holds a tree that anyone may have made to what its fields promise.
func (t Tree) check() error {
	if len(t.Nodes) == 0 {
		return fault.NotATree.Counting(0)
	}
	g := newGrower(len(t.Nodes))
	if t.Settings.Setup != nil {
		g.setUp(t.Settings.Setup.Stones)
	}
	for i := 1; i < len(t.Nodes) && g.fault == nil; i++ {
		node, depth := t.Nodes[i], g.depth()
		for depth >= 0 && g.line[depth].index != node.Parent {
			depth--
		}
		switch {
		case depth < 0:
			return fault.NotATree.Counting(i)
		case !node.Pass && node.Point >= game.Points:
			return fault.MoveOffBoard.New().AtMove(depth + 1)
		}
		g.backTo(depth)
		if err := g.play(node, 0); err != nil {
			return err
		}
	}
	for i, note := range t.Notes {
		if i < 0 || i >= len(t.Nodes) {
			return fault.StrayNote.New()
		}
		for _, label := range note.Labels {
			if label.Point >= game.Points {
				return fault.StrayNote.New()
			}
		}
	}
	return g.fault
}
