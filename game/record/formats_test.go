package record_test

import (
	"encoding/base64"
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/simplifiedchinese"

	"xobot/game"
	"xobot/game/record"
	"xobot/render"
)

// drawn gives the three moves as a board in text, with its margins.
func drawn(empty, black, white, between string) string {
	signs, board := strings.NewReplacer("0", empty, "1", black, "2", white), ""
	for i, row := range slices.Collect(slices.Chunk(strings.Split(threeAsDigits(), ""), game.Size)) {
		board += fmt.Sprintf("%2d %s\n", game.Size-i, signs.Replace(strings.Join(row, between)))
	}
	return board + "   " + strings.Join(strings.Split("abcdefghijklmno", ""), " ") + "\n"
}

func linkTo(content string) string {
	return "https://example.org/p/?g=gm." + base64.StdEncoding.EncodeToString([]byte(content))
}

func TestOtherWaysOfWritingThreeMoves(t *testing.T) {
	g, _ := records(t, three)[0].Replay(game.Classic)
	bare := strings.NewReplacer("0", "-", "1", "x", "2", "o").Replace(samples()["grid"])
	border := "+" + strings.Repeat("-", 31) + "+\n"
	for _, text := range []string{
		"⚫\ufe0fh8 ⚪\ufe0fi9 ⚫\ufe0fj10", "黑1：H8 白2：I9 黑3：J10", "黑1：H8\n白2：I9\n黑3：J10", "第1手 黑H8 第2手 白I9 第3手 黑J10",
		"흑 h8, 백 i9, 흑 j10", "1. Чёрные h8 2. Белые i9 3. Чёрные j10", "černý h8 bílý i9 černý j10", "黒h8 白i9 黒j10",
		"B h8 W i9 B j10", "B:h8 W:i9 B:j10", "Bh8 Wi9 Bj10", "B[h8];W[i9];B[j10]", "B1: h8 W2: i9 B3: j10", "h8(B) i9(W) j10(B)",
		"Black: h8, White: i9, Black: j10", "●h8 i9 j10", "●h8 ○i9\n●j10", "B h8\nW i9\nB j10", "B(H,8);W(I,9);B(J,10)",

		"example.org/#/h8i9j10", "See <https://example.org/board?id=a1b2&moves=H8%2CI9%2CJ10&x=1>!",
		"https://example.org/#g:h8,i9,j10/3",
		"[game](https://example.org/renju/15_h8i9j10)", "https://www.playok.com/p/?g=gm%2Bh8i9j10#2", "https://example.org/d4\nh8i9j10",
		linkTo(samples()["playok"]) + "#3", linkTo(samples()["sgf"]), strings.ReplaceAll(linkTo("h8 i9 j10?"), "==", "%3D%3D"),
		"**" + linkTo(samples()["sgf"]) + "**", "看" + linkTo("h8 i9 j10") + "好棋。", "'" + linkTo("h8 i9 j10 ") + "'!",
		"https://example.org/#" + base64.RawURLEncoding.EncodeToString([]byte("(;C[???>>>];B[hh];W[ig];B[jf])")),

		drawn("┼", "●", "○", ""), drawn("┼", "●", "○", "─"), drawn("+", "@", "O", "-"), drawn("＋", "⚫", "⚪", "|"),
		bare, strings.ReplaceAll(bare, " ", ""), border + bare + border + "White to move",
		"X=Black O=White\n\n" + drawn(".", "X", "O", " "),
		render.Board{Stones: g.Board(), Moves: g.Moves()}.Drawing(false), "...............\nh8i9j10\n...............",
		"2027\nh8i9j10", "15\nh8i9j10", "1\n2\nh8i9j10", "**********\n**********\nh8i9j10", "A.Li/B.Wu: h8 i9 j10",
		"https://example.org/?moves=h8i9j10&id=a1b2c3d4e5", "(;RU[Carolina];B[hh];W[ig];B[jf])",
		"https://example.org/club has https://example.org/#/h8i9j10",

		"ann,,\nbob,,\n7,7,0\n8,6,0\n9,5,0\n-1,,", "ann;\nbob;\n7;7;0;\n8;6;0;\n9;5;0;\n0;", "15,\n15,\n3,\n7,7,\n6,8,\n5,9,",
		`"ann"` + "\nbob\n" + `"7,7,0"` + "\n" + `"8","6","0"` + "\n9,5,0\n" + `"-1"`,
	} {
		if got := judged(strings.NewReader(text)); !slices.Equal(got, []string{three}) {
			t.Errorf("%q gives %q", text, got)
		}
	}
}

func TestEachLinkOfALineIsAGame(t *testing.T) {
	text := "https://example.org/#/h8i9 or " + linkTo("h8 h9 g9") + " at example.org/club"
	checkOutlines(t, [][2]string{{text, "h8i9 & h8h9g9"}})
}

func TestFaultsOfOtherProgramsRecords(t *testing.T) {
	const wrongColour = "it is marked with the wrong colour: Black begins, and the colours take turns"
	const bareLink = "the link does not carry the game's moves: open it, and paste the moves themselves"
	board := drawn(".", "X", "O", " ")
	for _, c := range [][2]string{
		{"○h8 ●i9", "!line 1: move 1: " + wrongColour},
		{"B: h8 i8 j8 W: a1 a2", "h8!line 1: move 2: " + wrongColour},
		{"h8 B i9 W j10 W", "h8i9j10!line 1: move 3: " + wrongColour},
		{"h8 i9 b j10", `h8i9!line 1: move 3: "b" is not a move`},
		{"\xba\xda1 H8 \xb0\xd72 A1", "!line 1: the line cannot be read, and is not in UTF-8: save the file as UTF-8"},
		{"https://example.org/#/h8i9z9", `h8i9!line 1: move 3: "z9" is not a point from a1 to o15`},
		{"My game\nhttps://example.org/game/1234", "!line 2: " + bareLink},
		{"https://www.playok.com/p/?g=gm1234#5", "!line 1: " + bareLink},
		{linkTo(linkTo("h8 i9 j10")), "!line 1: " + bareLink},
		{linkTo("(;SZ[19];B[aa])"), "!line 1: the board is 19x19, and only 15x15 is played here"},
		{"20\n20\n1\n7 7", "!line 1: the board is 20x20, and only 15x15 is played here"},
		{"15\n15\n2\n7 7", "h8!line 3: the record does not have as many moves as it says (2)"},
		{"15\n15\n3\n7 7\n7 x\n1 1", `h8!line 5: move 2: "7 x" is not a move`},
		{"15\n15", "!line 1: the record is cut off before its end"},
		{"ann\nbob\n7,7,0\n19,7,0\n1,1,0\n-1", `h8!line 4: move 2: "19,7" is not a point on a 15x15 board`},
		{"8,8,0\n9,9,0\n7,7,0\n-1", "!line 1: these moves need the lines that stood above them, " +
			"to tell whether they count from 0 or 1"},
		{"ann\nbob\nn/a,7,0\n9,7,0\n1,1,0\n-1", `!line 3: move 1: "n/a,7,0" is not a move such as 8,8,0`},
		{"Cup\nround one\n0,0,1", `h8!line 3: move 2: "1" is not a pair of offsets`},
		{"=[a,b,+,8890,,,]", `h8!line 1: move 2: "90" is not a point on a 15x15 board`},
		{"=[a,b,+,889,,,]", `h8!line 1: move 2: "9" is not a move`},
		{"=[a,b,+,8899", "h8i9!line 1: the record is cut off before its end"},
		{"{[C5][a][b];B(H,8);W(I,9)", "h8i9!line 1: the record is cut off before its end"},
		{"{[C5][a][b];B(H,8)} {[C5][c][d];B(A,1)}", "h8!line 1: another game follows on this line: give each a line of its own"},
		{"Cup=[a,b,+,88,,,] Cup=[c,d,-,11,,,]", "h8!line 1: another game follows on this line: give each a line of its own"},
		{"{[C5][a][b];B(H,8);B(I,9);W(A,1)}", "h8!line 1: move 2: " + wrongColour},
		{"{[C6][a][b];B(J,10)}", `!line 1: the game's rule is "C6", which is not played here`},
		{"(;RU[Caro];B[hh])", `!line 1: the game's rule is "Caro", which is not played here`},
		{"[Black \"a\"]\n0-1", "!line 1: the record has tags, but no moves"},
		{strings.Replace(board, "X", "?", 1), `!line 6: "?" is not a stone or an empty point`},
		{strings.Replace(board, "O", "", 1), "!line 7: this row of the board has 14 points, and not 15"},
		{strings.SplitN(board, "\n", 2)[1], "!line 1: the board is 15x14, and only 15x15 is played here"},
		{strings.Repeat(strings.Repeat("┼", 19)+"\n", 19), "!line 1: the board is 19x19, and only 15x15 is played here"},
	} {
		if got := judged(strings.NewReader(c[0])); !slices.Equal(got, c[1:]) {
			t.Errorf("%.60q gives %q, not %q", c[0], got, c[1])
		}
	}
}

func TestNamesAndResultsOfOtherProgramsRecords(t *testing.T) {
	inGBK, _ := simplifiedchinese.GBK.NewEncoder().String("{[C5][甲][乙][先手胜][2023.8.1][杯];B(H,8)}")
	for text, want := range map[string]string{
		inGBK:                                   "杯: 甲 v 乙 black renju none: Ap",
		samples()["bdt"]:                        "Cup: ann v bob draw renju none: Ap Bp Ap",
		samples()["rec"]:                        ": ann1 v bob   none: Ap Bp Ap",
		"Cup\n" + samples()["rec"]:              "Cup: ann1 v bob   none: Ap Bp Ap",
		"ann,,\n\"bob\",,\n7,7,0,\n-1,,":        ": ann v bob   none: Ap",
		"white h8 i9":                           ":  v  white  none: Ap Bp",
		"black h8 white i9":                     ":  v    none: Ap Bp",
		"B: h8 i9":                              "B:  v    none: Ap Bp",
		`<game rule="1"><move>h8</move></game>`: ":  v   renju none: Ap",
	} {
		if r := records(t, text)[0]; r.Title+": "+describe(r) != want {
			t.Errorf("%q gives %q", text, r.Title+": "+describe(r))
		}
	}
}

func TestAColumnIsOneTree(t *testing.T) {
	checkOutlines(t, [][2]string{
		{"Move\nh8\n\nI9\n--\n\"j10\"\n1-0\nh8\na1\nh8\nb1", "h8i9--j10 & h8a1 & h8b1"},
		{"h8\nz9\ni9", `h8!line 2: move 2: "z9" is not a point from a1 to o15`},
		{"One\nh8\nTwo\ni9\nj10 k11", "h8 & i9 & j10k11"},
		{"Black: h8\nWhite: i9", "h8i9"},
	})
	if tree := onlyTree(t, "Black: h8\nWhite: i9"); tree.Title != "" || tree.Result != game.NoResult || len(tree.Plays) != 2 {
		t.Errorf("the record is %+v", tree.Record)
	}
}

func TestATakenPointEndsATreeOfOneLine(t *testing.T) {
	checkOutlines(t, [][2]string{
		{"j10 k11\n\nCup\nh8 i9 h8 j10", "j10k11 & h8i9!line 4: move 3: h8 is already taken"},
		{"h8 h8 z9", "h8!line 1: move 2: h8 is already taken"},
	})
	for tree := range record.ReadTrees(strings.NewReader("h8 i9 h8 1-0"), manyNodes) {
		if len(tree.Plays) != 2 || tree.Result != game.NoResult {
			t.Errorf("the record is %+v", tree.Record)
		}
	}
}

func TestWarningsAndAGivenRule(t *testing.T) {
	const unlisted = `<game rule="77"><move>h8</move></game>`
	for _, c := range []struct {
		text string
		rule game.Rule
		want string
	}{
		{"h8\ni9", "", "h8;i9 line 2: each line is taken for a game; if these moves are one game, put them on one line;"},
		{"h8\nh8 i9\ni9", "", "h8;h8i9;i9;"},
		{unlisted, "", "h8 line 1: the game's rule is unknown, and is taken for classic;"},
		{unlisted, game.Renju, "h8;"},
		{"(;RU[Caro];B[hh])", game.Freestyle, "h8;"},
	} {
		var got strings.Builder
		for j := range record.Judge(strings.NewReader(c.text), c.rule) {
			got.WriteString(strings.TrimSpace(j.Summary().Moves+j.Summary().Error+" "+j.Warning) + ";")
		}
		if got.String() != c.want {
			t.Errorf("%q gives %q", c.text, &got)
		}
	}
}

func TestALibraryInAnotherCharset(t *testing.T) {
	var got []string
	for tree := range record.ReadTreesIn(strings.NewReader(libHeader+"\x78\x48\xf5\xee\xe4\x00"), 1, charmap.Windows1251) {
		got = append(got, outline(tree, 0))
	}
	if !slices.Equal(got, []string{"h8{ход}"}) {
		t.Errorf("the library is %s", got)
	}
}
