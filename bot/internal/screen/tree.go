package screen

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"xobot/bot/internal/notation"
	"xobot/game"
	"xobot/game/record"
)

// Tree is a record.Tree, as a page gets it and sends it back.
type Tree struct {
	Title string    `json:"title"`
	Black string    `json:"black"`
	White string    `json:"white"`
	Rule  game.Rule `json:"rule"`
	// Setup is the start in the notation, which is "" for an empty board.
	Setup string `json:"setup"`
	// Nodes are in depth-first order. The first is the start.
	Nodes []Node `json:"nodes"`
	// Origin is the first line as SGF. A page hands it back unread, so that a game keeps its date, result and opening steps.
	Origin string `json:"origin"`
}

// Node is a move, with the notes on the position after it.
type Node struct {
	Parent int32 `json:"parent"`
	// Point is empty at the start, and for a pass.
	Point   Point            `json:"point,omitempty"`
	Comment string           `json:"comment,omitempty"`
	Labels  map[Point]string `json:"labels,omitempty"`
}

// TreeOf takes time with the tree's size. Its Rule is "" if the record names none.
func TreeOf(t record.Tree) Tree {
	shown := Tree{
		Title: t.Title, Black: t.Black, White: t.White, Rule: t.Settings.Rule, Setup: notation.OfSetup(t.Settings.Setup),
		Nodes: make([]Node, len(t.Nodes)),
	}
	var origin strings.Builder
	// A line that cannot be written loses only what the Origin is for.
	if t.Write(&origin, record.SGF) == nil {
		shown.Origin = origin.String()
	}
	for i, node := range t.Nodes {
		shown.Nodes[i] = Node{Parent: node.Parent, Comment: t.Notes[i].Comment}
		if i > 0 && !node.Pass {
			shown.Nodes[i].Point = point(node.Point)
		}
		if labels := t.Notes[i].Labels; len(labels) > 0 {
			shown.Nodes[i].Labels = make(map[Point]string, len(labels))
			for _, label := range labels {
				shown.Nodes[i].Labels[point(label.Point)] = label.Text
			}
		}
	}
	return shown
}

// ErrNoTree is the error for what no page would send as a Tree.
var ErrNoTree = errors.New("not a tree")

// Record gives the tree that a page has sent. The order of its nodes, and taken points, are for record.Tree.WriteSGF to check.
func (t Tree) Record() (record.Tree, error) {
	start, err := notation.Read(t.Setup)
	if err != nil || len(start.Plays) > 0 || len(t.Nodes) == 0 || !slices.Contains(game.Rules(), t.Rule) {
		return record.Tree{}, ErrNoTree
	}
	tree := record.Tree{Record: start, Nodes: make([]record.Node, len(t.Nodes)), Notes: map[int]record.Note{}}
	tree.Settings.Rule = t.Rule
	for i, node := range t.Nodes {
		at, isPoint := game.ParsePoint(string(node.Point))
		if !isPoint && node.Point != "" {
			return tree, ErrNoTree
		}
		if i > 0 {
			tree.Nodes[i] = record.Node{Parent: node.Parent, Point: at, Pass: !isPoint}
		}
		note := record.Note{Comment: node.Comment}
		for _, name := range slices.Sorted(maps.Keys(node.Labels)) {
			if at, isPoint = game.ParsePoint(string(name)); !isPoint {
				return tree, ErrNoTree
			}
			note.Labels = append(note.Labels, record.Label{Point: at, Text: node.Labels[name]})
		}
		if note.Comment != "" || note.Labels != nil {
			tree.Notes[i] = note
		}
	}
	t.restoreOrigin(&tree)
	tree.Title, tree.Black, tree.White = t.Title, t.Black, t.White
	return tree, nil
}

// restoreOrigin gives a tree its date back and, unless its first line or its rule has been changed, its result and opening steps.
func (t Tree) restoreOrigin(tree *record.Tree) {
	for origin, err := range record.Read(strings.NewReader(t.Origin)) {
		line := origin.Tree().Nodes
		isLonger := len(tree.Nodes) > len(line) && int(tree.Nodes[len(line)].Parent) == len(line)-1
		origin.Settings.Rule = cmp.Or(origin.Settings.Rule, t.Rule)
		if err == nil && origin.Settings.Rule == t.Rule && notation.OfSetup(origin.Settings.Setup) == t.Setup && !isLonger &&
			slices.Equal(line, tree.Nodes[:min(len(line), len(tree.Nodes))]) {
			tree.Record = origin
		}
		tree.Date = origin.Date
		return
	}
}
