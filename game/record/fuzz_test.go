package record_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"xobot/game"
	"xobot/game/record"
)

// fuzz puts a prefix before each input, which keeps the fuzzer within one format. Any error must be one
// short line, and whatever is read must survive being written.
func fuzz(f *testing.F, prefix string, seeds ...string) {
	for _, seed := range seeds {
		f.Add(strings.TrimPrefix(seed, prefix))
	}
	f.Fuzz(func(t *testing.T, text string) {
		for tree, err := range record.ReadTrees(strings.NewReader(prefix+text), 1000) {
			checkError(t, err)
			back := onlyTree(t, asSGF(t, tree))
			if !slices.Equal(tree.Nodes, back.Nodes) || !cmp.Equal(tree.Notes, back.Notes, cmpopts.EquateEmpty()) {
				t.Fatalf("%+v reads back as %+v", tree, back)
			}
		}
		for r, unreadable := range record.Read(strings.NewReader(prefix + text)) {
			_, illegal := r.Replay(game.Renju)
			checkError(t, unreadable)
			checkError(t, illegal)
			if diff := cmp.Diff(r, readBack(t, r, record.SGF), cmpopts.EquateEmpty()); diff != "" {
				t.Fatalf("SGF differs:\n%s", diff)
			}
			if r.Write(new(strings.Builder), record.PSQ) == nil {
				readBack(t, r, record.PSQ)
			}
		}
	})
}

func checkError(t *testing.T, err error) {
	if err != nil && (len(err.Error()) > 160 || strings.ContainsAny(err.Error(), "\r\n") || !utf8.ValidString(err.Error())) {
		t.Fatalf("the error is %q", err)
	}
}

func FuzzMoves(f *testing.F) {
	fuzz(f, "", samples()["moves"], samples()["numbered"], samples()["link"], "Title\n```\nblack h8--i9\n```", "\xff\xfeh\x008\x00")
}

func FuzzSGF(f *testing.F) {
	fuzz(f, "(;", samples()["sgf"], "CA[gbk]PB[\x95\x5c]AB[aa:cc]PL[W]RE[B+R]DT[2027-01-10])",
		"RU[RIF]SW[NO]5A[gg][aa]C[Swap: +\nOffers: a15];B[hh];W[hg];B[jf];W[ig];B[gg])",
		"XO[swap2];B[hh];W[hg];B[jf]XS[branch];W[aa];B[bb]XS[colour white];W[cc])")
}

func FuzzPSQ(f *testing.F)     { fuzz(f, "Piskvorky ", samples()["psq"]) }
func FuzzOffsets(f *testing.F) { fuzz(f, "0,0", samples()["offsets"]) }
func FuzzPlayOK(f *testing.F)  { fuzz(f, "[Event \"?\"]", samples()["playok"]) }
func FuzzDigits(f *testing.F)  { fuzz(f, "", samples()["digits"], samples()["grid"]) }
func FuzzPos(f *testing.F)     { fuzz(f, "\x03", "\x70\x62\x54") }

func FuzzYixin(f *testing.F)   { fuzz(f, "15\n", samples()["sav"]) }
func FuzzRec(f *testing.F)     { fuzz(f, "ann1\nbob\n", samples()["rec"]) }
func FuzzBDT(f *testing.F)     { fuzz(f, "Cup=[", samples()["bdt"]) }
func FuzzCCGC(f *testing.F)    { fuzz(f, "{[C5]", samples()["ccgc"]) }
func FuzzDiagram(f *testing.F) { fuzz(f, "", samples()["diagram"], drawn("┼", "●", "○", "─")) }
func FuzzMarks(f *testing.F) {
	fuzz(f, "", samples()["marks"], "黑1：H8 白2：A1", "B1: h8 W2: i9", "h8(B) i9(W)", "h8\n--\ni9\n1-0")
}
func FuzzLink(f *testing.F) {
	fuzz(f, "https://", samples()["fragment"], linkTo(samples()["sgf"]), linkTo(samples()["playok"]))
}

func FuzzTree(f *testing.F) {
	fuzz(f, "(;", "C[a]AB[aa];W[hh]LB[bb:x]TR[cc:dd](;B[aa];W[bb])(;N[n]B[](;W[cc]L[dd])(;AE[aa])))", "(;AB[aa];B[hh])(;B[bb]))")
}

func FuzzRenLib(f *testing.F) {
	const nodes = "\x78\x00\x69\x89\x00\x01a\bb\x00\xd6\xb1\x00\x00\x01\xc3\x00\x01A\x00\x00\x40\x02\x60o\xeb"
	fuzz(f, "", libHeader+nodes, nodes)
}

func FuzzRenjuNet(f *testing.F) {
	fuzz(f, "<?xml", samples()["xml"],
		`?><rule id="1" name="RIF"/><player id="1" name="a"/>`+
			`<game rule="1" black="1" swap="R" alt="i8"><move>h8 h9 j10 i9 g9</move></game>`)
}

// BenchmarkGrowth reads awkward inputs at two sizes. Time is linear if both give the same MB/s.
func BenchmarkGrowth(b *testing.B) {
	for _, shape := range [][3]string{
		{"games", "", "h8i9j10\n"}, {"line", "", "h8"}, {"prose", "", "a title\n"}, {"brackets", "", "( "},
		{"nesting", "", "(;"}, {"comment", "(;CA[gbk]C[", `五\]`}, {"setups", "(;", "AB[aa:oo]"},
		{"psq", "Piskvorky 15x15\n", "8,8,0\n"}, {"tags", "", "[a \"b\"]\n"}, {"digits", "", "0000000000\n"}, {"xml", "<game>", "<a>"},
		{"links", "", "https://a.org/?" + strings.Repeat("h8&abcdefgh&", 99) + "\n"},
		{"rows", "", "..........\n"}, {"marks", "", "●h8\n○i9\n"},
	} {
		for _, kilobytes := range []int{100, 1000} {
			text := shape[1] + strings.Repeat(shape[2], kilobytes<<10/len(shape[2]))
			b.Run(fmt.Sprintf("%s/%dKB", shape[0], kilobytes), func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					judged(strings.NewReader(text))
				}
			})
		}
	}
}
