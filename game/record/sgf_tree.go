package record

import (
	"cmp"
	"strings"

	"xobot/game"
	"xobot/game/record/internal/fault"
	"xobot/game/record/internal/input"
	"xobot/game/record/internal/sgf"
)

// sgfMarks are the labels that stand for SGF's marks. M is the oldest form.
var sgfMarks = map[string]string{"TR": "△", "SQ": "□", "CR": "○", "MA": "×", "M": "×"}

// sgfTree gathers all the variations and notes, and has its game gather the rest from the main line.
type sgfTree struct {
	*grower
	game *sgfGame
	// forks are the depths at which the open variations began.
	forks []int
	// setUpIn counts the variations that were open at the last set-up stone. Those outside them start from another position.
	setUpIn int
	astray  bool

	// The notes of an SGF node wait for its end, since its move may come after them.
	comments      []string
	marks, labels []Label
}

func (t *sgfTree) punctuate(mark byte) {
	for _, comment := range t.comments {
		t.comment(comment)
	}
	for _, label := range append(t.marks, t.labels...) {
		t.label(label)
	}
	t.comments, t.marks, t.labels = t.comments[:0], t.marks[:0], t.labels[:0]
	switch {
	case mark == '(':
		t.forks = append(t.forks, t.depth())
	case mark == ')' && len(t.forks) > 0:
		t.backTo(t.forks[len(t.forks)-1])
		t.forks = t.forks[:len(t.forks)-1]
		t.astray = t.astray || len(t.forks) < t.setUpIn
	}
}

func (t *sgfTree) take(v sgf.Value) error {
	if t.astray {
		t.lose(fault.At(v.Line, fault.OtherSetUp.New()))
	}
	switch v.Name {
	case "B":
		return t.move(game.Black, v)
	case "W":
		return t.move(game.White, v)
	case "AB", "AW", "AE":
		return t.put(v)
	case "C", "N", "GC":
		t.comments = append(t.comments, v.Text)
	case "LB":
		at, text, _ := strings.Cut(v.Text, ":")
		if p, ok := sgfPoint(strings.TrimSpace(at)); ok {
			t.labels = withLabel(t.labels, Label{Point: p, Text: text})
		}
	case "L":
		if p, ok := sgfPoint(strings.TrimSpace(v.Text)); ok {
			t.labels = withLabel(t.labels, Label{Point: p, Text: string(rune('a' + len(t.labels)%26))})
		}
	default:
		t.mark(v)
	}
	if v.OnMainLine && t.lost == 0 {
		return t.game.take(v)
	}
	return nil
}

// mark passes over a rectangle of more points than a row has, which would turn a few bytes into many labels.
func (t *sgfTree) mark(v sgf.Value) {
	sign, isMark := sgfMarks[v.Name]
	if !isMark {
		return
	}
	if points := sgfPoints(strings.TrimSpace(v.Text)); len(points) <= game.Size {
		for _, p := range points {
			t.marks = withLabel(t.marks, Label{Point: p, Text: sign})
		}
	}
}

func (t *sgfTree) move(colour game.Colour, v sgf.Value) error {
	if len(t.nodes) == 1 && t.lost == 0 {
		t.game.setUp(t.game.stones, colour)
		t.setUp(t.game.stones)
	}
	move, err := t.game.moveAt(t.depth(), colour, strings.TrimSpace(v.Text))
	if err != nil {
		t.lose(fault.At(v.Line, err))
		return nil
	}
	if err := t.play(move, v.Line); err != nil || !v.OnMainLine || t.lost > 0 {
		return err
	}
	return t.game.take(v)
}

func (t *sgfTree) put(v sgf.Value) error {
	switch {
	case strings.TrimSpace(v.Text) == "":
	case t.depth() > 0:
		t.lose(fault.At(v.Line, fault.LateSetUp.Counting(t.depth())))
	case !v.OnMainLine:
		t.lose(fault.At(v.Line, fault.OtherSetUp.New()))
	default:
		t.setUpIn = len(t.forks)
		return t.game.take(v)
	}
	return nil
}

// read gives as much of the tree as there is before any fault that ends the reading.
func (t *sgfTree) read(scanner *sgf.Scanner) (Tree, error) {
	err := scanner.ReadAll(t.take, t.punctuate)
	t.punctuate(';')
	if len(t.nodes) > 1 {
		t.game.next = t.game.firstColour()
	}
	tree, charset := t.finish(t.game.finish()), t.game.texts["CA"]
	for i, note := range tree.Notes {
		note.Comment = input.Decode(note.Comment, charset)
		for j, label := range note.Labels {
			note.Labels[j].Text = input.Decode(label.Text, charset)
		}
		tree.Notes[i] = note
	}
	return tree, cmp.Or(err, t.fault)
}
