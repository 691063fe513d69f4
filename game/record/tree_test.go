package record_test

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"xobot/game"
	"xobot/game/record"
)

const (
	manyNodes = 10_000_000
	libHeader = "\xffRenLib\xff\x03\x04\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff"
)

// outline gives a node's subtree on one line, with notes in braces and variations in brackets.
func outline(t record.Tree, node int) string {
	var s string
	if node > 0 {
		s = game.Move{Point: t.Nodes[node].Point, Pass: t.Nodes[node].Pass}.String()
	}
	if note, ok := t.Notes[node]; ok {
		s += "{" + note.Comment
		for _, label := range note.Labels {
			s += fmt.Sprintf("|%s=%s", label.Point, label.Text)
		}
		s += "}"
	}
	var children []string
	for i := node + 1; i < len(t.Nodes); i++ {
		if int(t.Nodes[i].Parent) == node {
			children = append(children, outline(t, i))
		}
	}
	if len(children) > 1 {
		return s + "(" + strings.Join(children, ")(") + ")"
	}
	return s + strings.Join(children, "")
}

// outlines gives each tree, with its error after a "!".
func outlines(r io.Reader, mostNodes int) string {
	var all []string
	for tree, err := range record.ReadTrees(r, mostNodes) {
		all = append(all, strings.TrimSuffix(fmt.Sprint(outline(tree, 0), "!", err), "!<nil>"))
	}
	return strings.Join(all, " & ")
}

func onlyTree(t rapid.TB, text string) (tree record.Tree) {
	t.Helper()
	trees := 0
	for one, err := range record.ReadTrees(strings.NewReader(text), manyNodes) {
		if err != nil {
			t.Fatalf("%v in:\n%.999s", err, text)
		}
		tree, trees = one, trees+1
	}
	if trees != 1 {
		t.Fatalf("%d trees in:\n%.999s", trees, text)
	}
	return tree
}

func asSGF(t rapid.TB, tree record.Tree) string {
	t.Helper()
	var text strings.Builder
	if err := tree.WriteSGF(&text); err != nil {
		t.Fatalf("writing: %v", err)
	}
	return text.String()
}

func checkSurvives(t rapid.TB, tree record.Tree) {
	t.Helper()
	if diff := cmp.Diff(tree, onlyTree(t, asSGF(t, tree)), cmpopts.EquateEmpty()); diff != "" {
		t.Fatalf("the tree differs after SGF:\n%s", diff)
	}
}

func checkOutlines(t *testing.T, cases [][2]string) {
	t.Helper()
	for _, c := range cases {
		for _, r := range []io.Reader{strings.NewReader(c[0]), iotest.OneByteReader(strings.NewReader(c[0]))} {
			if got := outlines(r, manyNodes); got != c[1] {
				t.Errorf("%.80q gives\n%q, not\n%q", c[0], got, c[1])
			}
		}
	}
}

func TestSGFTrees(t *testing.T) {
	checkOutlines(t, [][2]string{
		{"(;C[start];B[hh](;W[ig];B[jf])(;W[aa](;B[])(;B[ig])))(;B[aa])", "{start}h8(i9j10)(a15(--)(i9)) & a15"},
		{"(;B[hh];C[early]LB[aa:A][bb:a\\:b]W[ig];N[name]C[more])", "h8i9{early\nname\nmore|a15=A|b14=a:b}"},
		{"(;LB[aa:1]TR[aa:ba]SQ[ca]CR[da]MA[ea][zz]MA[aa:oo];B[hh]L[aa][ba])", "{|a15=1|b15=△|c15=□|d15=○|e15=×}h8{|a15=a|b15=b}"},
		{"(;C[\xce\xe5]CA[gb2312];B[hh](;W[aa])(;W[bb]LB[cc:\xd7\xd3]))", "{五}h8(a15)(b14{|c13=子})"},
		{"(;AB[hh];W[aa](;B[hh]C[lost];W[bb])(;B[bb]))", "a15b14!line 1: move 2: h8 is already taken"},
		{"(;B[hh](;W[aa])\n(;B[bb](;W[cc])(;W[dd]))(;W[bb]))", "h8(a15)(b14)!line 2: move 2: black moves twice in a row"},
		{"(;B[hh](;W[zz])(;AB[cc];W[aa])(;W[bb]))", `h8b14!line 1: move 2: "zz" is not a point on a 15x15 board`},
		{"(;(;AB[aa];W[hh])(;W[bb]))", "h8!line 1: a variation starts from other set-up stones than the first line"},
		{"(;(;B[hh])(;AB[aa];B[bb]))", "h8!line 1: a variation starts from other set-up stones than the first line"},
		{"(;B[hh](;W[aa])(;W[bb]C[cut]", `h8(a15)(b14{cut})!line 1: the game lacks its closing ")"`},
		{"(;" + strings.Repeat(";B[];W[]", 251) + ")", strings.Repeat("--", 500) + "!line 1: the game has more than 500 moves"},
	})
}

func TestRenLibTrees(t *testing.T) {
	checkOutlines(t, [][2]string{
		{libHeader + "\x78\x00\x69\x80\x5a\x40\x01\x40", "h8(i9j10)(a15)"},
		{"\x78\x00\x69\x80\x5a\x40\x01\x40\x1a", "h8(i9j10)(a15)"},
		{"\x78\x20old\x00\x69\x40", "h8{old}i9"},
		{libHeader + "\x78\x20ol\xe4 \x69\x60o\xeb", "h8{old}i9{ok}"},
		{libHeader + "\x00\x08ab\x00\x00\x78\x14\x00\x00\x69\x40", "{ab}h8--i9"},
		{libHeader + "\x78\x00\x69\x49\x00\x01top\bx\r\ny\x00\x00\xd6\xb1\x00\x00", "h8{|i9=直}i9{top\nx\ny}"},
		{libHeader + "\x78\x00\x01\xc3\x00\x01A\x00\x69\x00\x0d\x40", "h8{|a15=A}i9m15"},
		{libHeader + "\x78\x00\x78\x80\x01\xc0\x02\x40\x69\x40", "h8i9!move 2: h8 is already taken"},
		{libHeader + "\x78\x00\x10\xc0\x69\x40", `h8i9!move 2: "0x10" is not a point on a 15x15 board`},
		{libHeader + "\x78\x00\x69\xc0\x01", "h8i9!the library is cut off after 25 bytes"},
		{libHeader + "\x78\x40\x69\x40", "h8!the library is damaged: its tree ends after 22 bytes, and the file goes on"},
		{libHeader + strings.Repeat("\x78\x82", 1001), "!variations nest more than 1000 deep"},
		{strings.Replace(libHeader, "\x03", "\x04", 1), "!the library is of RenLib format 4.4, and only those up to 3.4 are read"},
		{libHeader, ""},
		{"xobot\nh8 i9", "h8i9"},
		{"x\x00:\x00\n\x00h\x008\x00", "h8"},
	})
	got := judged(strings.NewReader(libHeader + "\x78\x00\x01\xc2\x69\x80\x5a\x40\x01\x40"))
	if !slices.Equal(got, []string{three}) {
		t.Errorf("the first line is %q", got)
	}
}

func TestATreePastTheLimitIsRefusedBeforeItsEnd(t *testing.T) {
	const refusal = "the tree has more than 3 moves in all its variations"
	for text, want := range map[string]string{
		"(;B[hh](;W[aa])(;W[bb]))":                     "h8(a15)(b14)",
		"(;B[hh](;W[aa])(;W[bb])(;W[cc]))(;B[aa])":     "!line 1: " + refusal + " & a15",
		libHeader + "\x78\x00\x01\xc0\x02\xc0\x03\x40": "!" + refusal,
		"h8 i9 j10 k11":                                "!" + refusal,
	} {
		if got := outlines(strings.NewReader(text), 3); got != want {
			t.Errorf("%q gives %q", text, got)
		}
	}
	for _, text := range []string{"(;" + strings.Repeat("(;B[hh])", 9999), libHeader + strings.Repeat("\x78\xc0", 9999)} {
		rest := strings.NewReader(text)
		for range record.ReadTrees(rest, 3) {
			break
		}
		if rest.Len() < len(text)/2 {
			t.Errorf("%.9q was read on", text)
		}
	}
}

func anyTree(t *rapid.T) record.Tree {
	text := rapid.StringOf(rapid.SampledFrom([]rune("a Z\n\t\x00:;()[]\\é直🙂")))
	point := rapid.Map(rapid.IntRange(0, game.Points-1), func(p int) game.Point { return game.Point(p) })
	tree := onlyTree(t, rapid.SampledFrom([]string{"(;)", "(;RU[renju]PB[ann]GN[a\\]])", "(;AB[hh][aa]PL[W])"}).Draw(t, "root"))
	tree.Notes = map[int]record.Note{}
	line := []int32{0}
	for range rapid.IntRange(0, 80).Draw(t, "tries") {
		line = line[:max(1, len(line)-rapid.SampledFrom([]int{0, 0, 0, 1, 1, 4}).Draw(t, "back"))]
		node := record.Node{Parent: line[len(line)-1], Point: point.Draw(t, "point")}
		if slices.ContainsFunc(line, func(i int32) bool { return tree.Nodes[i].Point == node.Point }) ||
			tree.Settings.Setup != nil && tree.Settings.Setup.Stones[node.Point] != game.Empty {
			node.Point, node.Pass = 0, true
		}
		line, tree.Nodes = append(line, int32(len(tree.Nodes))), append(tree.Nodes, node)
	}
	last := 0
	for i, node := range tree.Nodes {
		note := record.Note{Comment: text.Draw(t, "comment")}
		for _, p := range rapid.SliceOfNDistinct(point, 0, 3, rapid.ID).Draw(t, "labelled") {
			note.Labels = append(note.Labels, record.Label{Point: p, Text: text.Draw(t, "label")})
		}
		if note.Comment != "" || note.Labels != nil {
			tree.Notes[i] = note
		}
		if i == last+1 && int(node.Parent) == last {
			last = i
		}
	}
	tree.Record = tree.Line(last)
	return tree
}

func TestATreeSurvivesSGF(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		tree := anyTree(t)
		checkSurvives(t, tree)
		if diff := cmp.Diff(tree.Record, records(t, asSGF(t, tree))[0], cmpopts.EquateEmpty()); diff != "" {
			t.Fatalf("Read does not give the first line:\n%s", diff)
		}
	})
}

func TestOpeningStepsAreWrittenWhileTheFirstLineStands(t *testing.T) {
	tree := onlyTree(t, "(;XO[swap2];B[hh];W[hg](;B[jf]XS[colour white];W[cc])(;B[aa]))")
	if checkSurvives(t, tree); tree.Settings.Opening != game.Swap2 {
		t.Errorf("the opening is %s", tree.Settings.Opening)
	}
	tree.Nodes[4].Point = 0
	if back := onlyTree(t, asSGF(t, tree)); outline(back, 0) != "h8h9(j10a1)(a15)" || back.Settings.Opening != game.NoOpening {
		t.Errorf("%s under %s", outline(back, 0), back.Settings.Opening)
	}
}

func TestWhatIsNoTreeIsNotWritten(t *testing.T) {
	type nodes = []record.Node
	deep := make(nodes, 502)
	for i := range deep {
		deep[i] = record.Node{Parent: int32(i - 1), Pass: true}
	}
	for _, c := range []struct {
		tree record.Tree
		code string
	}{
		{record.Tree{}, "not_a_tree"},
		{record.Tree{Nodes: nodes{{}, {Parent: -1}}}, "not_a_tree"},
		{record.Tree{Nodes: nodes{{}, {Parent: 1}}}, "not_a_tree"},
		{record.Tree{Nodes: nodes{{}, {Point: 1}, {Point: 2}, {Parent: 1}}}, "not_a_tree"},
		{record.Tree{Nodes: nodes{{}, {Point: 225}}}, "move_off_board"},
		{record.Tree{Nodes: nodes{{}, {Point: 7}, {Parent: 1, Point: 7}}}, "taken"},
		{record.Tree{Record: records(t, "(;AB[ao])")[0], Nodes: nodes{{}, {}}}, "taken"},
		{record.Tree{Nodes: deep}, "too_many_moves"},
		{record.Tree{Nodes: nodes{{}}, Notes: map[int]record.Note{1: {Comment: "a"}}}, "stray_note"},
		{record.Tree{Nodes: nodes{{}}, Notes: map[int]record.Note{0: {Labels: []record.Label{{Point: 255}}}}}, "stray_note"},
	} {
		var out bytes.Buffer
		if err := c.tree.WriteSGF(&out); err == nil || record.CauseOf(err).Code != c.code || out.Len() > 0 {
			t.Errorf("%.80v gives %v and %q, not %s", c.tree.Nodes, err, &out, c.code)
		}
	}
}
