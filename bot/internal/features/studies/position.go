package studies

import (
	"context"
	"slices"
	"strings"

	"xobot/bot/internal/command"
	"xobot/bot/internal/job"
	"xobot/bot/internal/list"
	"xobot/bot/internal/savedstudy"
	"xobot/bot/internal/text"
	"xobot/game"
	"xobot/game/record"
)

// position is all that is shown of one node of a study. It is small, however large the study is.
type position struct {
	// node, and the others that buttons lead to, are indexes of the tree's Nodes.
	node, parent int
	// lastStop and nextStop are the nearest stops on the way here, and along the first variation.
	lastStop, nextStop int
	// line is the moves from the start.
	line       record.Record
	variations []variation
	comment    string
	labels     map[game.Point]string
	// changed is set if the button was made for an earlier revision, whose node means nothing now.
	changed bool
}

// variation is a move that can follow a position.
type variation struct {
	node int
	record.Node
}

// These keep a caption within chat.MaxCaption.
const (
	commentLength = 400
	labelLength   = 12
)

// atPosition reads a study away from the writer, and hands then the position that the call names. Without a node, that is the
// first at which there is something to choose or read.
func atPosition(c *command.Call, find func(*command.Call) (savedstudy.Study, error),
	then func(*command.Call, savedstudy.Study, position) error) error {
	read, err := find(c)
	if err != nil {
		return err
	}
	var at position
	reading := *c
	return job.Go(c, job.Spec{Reads: true, Cost: savedstudy.Cost(read.Bytes)}, func(_ context.Context, w job.Worker) {
		reading.Tx = w.Snapshot
		if read, err = find(&reading); err == nil {
			at, err = positionNamed(&reading, read)
		}
	}, func(c *command.Call) error {
		if err != nil {
			return err
		}
		// It may have been withdrawn or saved meanwhile, and the buttons must have the revision that was read.
		now, err := find(c)
		if err != nil {
			return err
		}
		now.Revision = read.Revision
		return then(c, now, at)
	})
}

func positionNamed(c *command.Call, s savedstudy.Study) (position, error) {
	tree, err := savedstudy.Unpack(s.SGF(c.Tx))
	if err != nil {
		return position{}, err
	}
	node, halts := command.NumberArg[int](c, "node"), stopsOf(tree)
	changed := c.Stamp != 0 && c.Stamp != s.Revision
	if c.Arg("node") == "" || changed || node < 0 || node >= len(tree.Nodes) {
		node = halts.from(0)
	}
	at := positionIn(tree, halts, node)
	at.changed = changed
	return at, nil
}

func positionIn(tree record.Tree, halts stops, node int) position {
	at := position{
		node: node, parent: max(0, int(tree.Nodes[node].Parent)), nextStop: node, line: tree.Line(node),
		comment: clip(tree.Notes[node].Comment, commentLength), labels: map[game.Point]string{},
	}
	// A node's descendants follow it, up to the first whose parent comes before it.
	for i := node + 1; i < len(tree.Nodes) && int(tree.Nodes[i].Parent) >= node; i++ {
		if int(tree.Nodes[i].Parent) == node {
			at.variations = append(at.variations, variation{i, tree.Nodes[i]})
		}
	}
	if len(at.variations) > 0 {
		at.nextStop = halts.from(node + 1)
	}
	for at.lastStop = at.parent; at.lastStop > 0 && !halts[at.lastStop]; {
		at.lastStop = int(tree.Nodes[at.lastStop].Parent)
	}
	for _, label := range tree.Notes[node].Labels {
		if shown := clip(label.Text, labelLength); shown != "" {
			at.labels[label.Point] = shown
		}
	}
	return at
}

// stops says of each node of a tree whether it has a comment to read, or any other number of next moves than one.
type stops []bool

func stopsOf(tree record.Tree) stops {
	children := make([]int, len(tree.Nodes))
	for _, n := range tree.Nodes[1:] {
		children[n.Parent]++
	}
	all := stops(list.Map(children, func(count int) bool { return count != 1 }))
	for node, note := range tree.Notes {
		all[node] = all[node] || strings.TrimSpace(note.Comment) != ""
	}
	return all
}

// from gives the first stop at or after a node. An only child comes straight after its parent.
func (s stops) from(node int) int { return node + slices.Index(s[node:], true) }

func clip(value string, length int) string {
	return text.Tidy(strings.ToValidUTF8(value[:min(len(value), 16*length)], ""), length)
}
