package record_test

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"xobot/game"
	"xobot/game/record"
)

// judged gives each game's moves, with its error after a "!".
func judged(r io.Reader) []string {
	var games []string
	for j := range record.Judge(r, "") {
		s := j.Summary()
		games = append(games, strings.TrimSuffix(s.Moves+"!"+s.Error, "!"))
	}
	return games
}

func records(t rapid.TB, text string) []record.Record {
	t.Helper()
	var all []record.Record
	for r, err := range record.Read(strings.NewReader(text)) {
		if err != nil {
			t.Fatalf("%v in:\n%s", err, text)
		}
		all = append(all, r)
	}
	return all
}

const three = "h8i9j10"

func threeAsDigits() string {
	cells := []byte(strings.Repeat("0", game.Points))
	cells[7*15+7], cells[6*15+8], cells[5*15+9] = '1', '2', '1'
	return string(cells)
}

// samples are the same three moves in every format that is text.
func samples() map[string]string {
	var rows []string
	for row := range slices.Chunk(strings.Split(threeAsDigits(), ""), game.Size) {
		rows = append(rows, strings.Join(row, " "))
	}
	return map[string]string{
		"moves":    "h8 i9 j10\n",
		"numbered": "1. h8 i9\n2. j10\n",
		"sgf":      "(;GM[4]FF[4]SZ[15]C[a \\] (;]\n;B[hh]\n(;W[ig];B[jf])\n(;W[aa]))\n",
		"psq":      "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,7,12\n10,6\nann\nbob\n-1\n1,Renju\n",
		"offsets":  "0,0, 1,-1, 2,-2\n",
		"xml": "<?xml version=\"1.0\"?>\n<database>\n<games>\n" +
			"<game id=\"1\">\n<move>h8 i9\nj10</move>\n</game>\n</games>\n</database>\n",
		"playok":   "[Event \"?\"]\n[GameType \"61,15\"]\n\n1. h8 i9 2. j10\nwhite 3. -- 1-0\n",
		"link":     "https://www.playok.com/p/?g=gm+h8i9j10\n",
		"fragment": "https://example.org/#/h8i9j10\n",
		"sav":      "15\n15\n3\n7 7\n6 8\n5 9\n",
		"rec":      "ann1\nbob\n7,7,0\n8,6,12\n9,5,0\n-1\n",
		"bdt":      "Cup=[ann,bob,=,8899AA,,,]\n",
		"ccgc":     "{[C5][ann][bob][后手胜][2023.8.1 成都][Cup];\nB(H,8);W(I,9)MARK[1];\nB(J,10)}\n",
		"marks":    "B h8 W i9\nB j10\n",
		"diagram":  drawn(".", "X", "O", " "),
		"digits":   threeAsDigits() + "\n",
		"grid":     strings.Join(rows, "\n") + "\n",
	}
}

func TestRecordsAsPeopleSaveThem(t *testing.T) {
	utf16 := func(order unicode.Endianness, mark unicode.BOMPolicy) func(string) string {
		return func(s string) string {
			encoded, _ := unicode.UTF16(order, mark).NewEncoder().String(s)
			return encoded
		}
	}
	around := func(before, after string) func(string) string {
		return func(s string) string { return before + strings.TrimSpace(s) + after }
	}
	changes := map[string]func(string) string{
		"clean": strings.Clone, "capitals": strings.ToUpper, "small": strings.ToLower, "unended": strings.TrimSpace,
		"CRLF": strings.NewReplacer("\n", "\r\n").Replace, "CR": strings.NewReplacer("\n", "\r").Replace,
		"spaced": strings.NewReplacer("\n", " \t\n\n  ").Replace, "BOM": around("\ufeff", ""), "DOS": around("", "\r\n\x1a"),
		"UTF-16LE": utf16(unicode.LittleEndian, unicode.UseBOM), "UTF-16BE": utf16(unicode.BigEndian, unicode.UseBOM),
		"UTF-16 unmarked": utf16(unicode.LittleEndian, unicode.IgnoreBOM), "blank": around("\n\n", "\n\n"),
		"title": around("Club night, round 3 (D4)\n2027-01-10\n\n", ""), "Latin-1 title": around("Caf\xe9 cup\n", ""),
		"fence": around("```text\n", "\n```"), "inline fence": around("```", "```"), "code": around("`", "`"),
	}
	for format, sample := range samples() {
		for name, change := range changes {
			text := change(sample)
			for _, r := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text))} {
				if got := judged(r); !slices.Equal(got, []string{three}) {
					t.Errorf("%s, %s: %q", format, name, got)
				}
			}
		}
		if got := judged(strings.NewReader(sample + sample)); !slices.Equal(got, []string{three, three}) {
			t.Errorf("%s twice: %q", format, got)
		}
	}
}

func TestMovesAsPeopleTypeThem(t *testing.T) {
	for _, text := range []string{
		"H8I9J10", "h8,i9,j10", "h8-i9-j10", "h8; i9; j10.", "h 8 i 9 j 10", "1.h8 2.i9 3.j10", "1) h8 i9 2) j10 1-0",
		"1 h8\n2 i9\n3 j10", "1. h8 2. i9\nj10", "1. h8\n\n1... i9 2. j10", "black h8 i9 j10", "Round 2: h8 i9 j10", "17. h8i9j10",
		"#4 h8i9j10",
		"ｈ８　ｉ９\u00a0ｊ１０\u200b", `["h8","i9","j10"]`, "> **h8** i9 j10!", "# h1 h2\nh8i9j10", "\nh8 i9,j10\n", "\x03\x70\x62\x54",
		"0;0;1;-1;2;-2", "0\t0\t1\t-1\t2\t-2", `"0","0"," 1","-1"," 2","-2"`,
		"(;B[h8]W[i9]B[j10];) saved by a program", "See (;GaMe[1];Black[hh];White[ig];Black[jf])",
	} {
		if got := judged(strings.NewReader(text)); !slices.Equal(got, []string{three}) {
			t.Errorf("%q gives %q", text, got)
		}
	}
	for _, pass := range []string{"--", " pass ", "—", "PASS"} {
		if got := records(t, "h8"+pass+"i9")[0].Plays; len(got) != 3 || got[1].Kind != game.Pass {
			t.Errorf("%q gives %v", pass, got)
		}
	}
}

func TestFaultsAreNamedAndOtherGamesComeOut(t *testing.T) {
	const psq, sgf, xml = "Piskvorky 15x15, 0:0, 0\n", "(;GM[4];B[aa])", "<game><move>a15</move></game>"
	for _, c := range [][2]string{
		{"h8 p9\na15", `h8!line 1: move 2: "p9" is not a point from a1 to o15`},
		{"h8 h16\na15", `h8!line 1: move 2: "h16" is not a point from a1 to o15`},
		{"h8 9 i9\na15", `h8!line 1: move 2: "9" is not a move or its number`},
		{"h8 extraordinary\na15", `h8!line 1: move 2: "extraord…" is not a move`},
		{"hh h8 i9\na15", `!line 1: move 1: "hh" is not a move`},
		{"h8 h8 zz\na15", `h8!line 1: move 2: h8 is already taken`},
		{"h8 --\na15", `h8!line 1: move 2: a pass is allowed only in renju, and the rule is classic`},
		{"1. h8 i9\n2. j10 x\n3. k1\na15 b1", `h8i9j10!line 2: move 4: "x" is not a move`},
		{"a1b1a2b2a3b3a4b4a5b5\na15", `a1b1a2b2a3b3a4b4a5!line 1: move 10: b5 comes after the game has ended (five)`},
		{strings.Repeat("h8", 501) + "\na15", `h8!line 1: move 2: h8 is already taken`},
		{strings.Repeat("h8", 40_000) + "\na15", `!line 1: the line is longer than 64 KB`},
		{"0,0, 9,0\n-7,-7", `h8!line 1: move 2: "9,0" is not a point on a 15x15 board`},
		{"n/a,0, 1,1\n-7,-7", `!line 1: move 1: "n/a,0" is not a pair of offsets`},
		{"#N/A,0, 1,1\n-7,-7", `!line 1: move 1: "#N/A,0" is not a pair of offsets`},
		{"0,0, 1\n-7,-7", `h8!line 1: move 2: "1" is not a pair of offsets`},
		{threeAsDigits()[1:] + "\na15", `!line 1: the board has 224 digits, and a 15x15 one has 225`},
		{"3" + threeAsDigits()[1:] + "\na15", `!line 1: digit 1 of the board is "3", not 0, 1 or 2`},
		{"1111122222" + threeAsDigits()[10:] + "\na15", `!line 1: both colours have five in a row`},
		{psq + "8,8,0\n9,x,0\n7,7,0\n" + psq + "1,1", `h8!line 3: move 2: "9,x,0" is not a move such as 8,8,0`},
		{psq + "8,8,0\noops\n7,7,0\n" + psq + "1,1", `h8!line 3: move 2: "oops" is not a move such as 8,8,0`},
		{psq + "0,8,0\n" + psq + "1,1", `!line 2: move 1: "0,8" is not a point on a 15x15 board`},
		{"(;SZ[19];B[ss])" + sgf, `!line 1: the board is 19x19, and only 15x15 is played here`},
		{"(;GM[3])" + sgf, `!line 1: GM is "3", which is not gomoku or renju`},
		{"(;B[hh]\n;B[ig])" + sgf, `h8!line 2: move 2: black moves twice in a row`},
		{"(;B[hh];W[ig;B[jf])" + sgf, `h8!line 1: move 2: "ig;B[jf" is not a point on a 15x15 board`},
		{"(;B[hh];Wig];B[jf])" + sgf, `h8!line 1: "]" stands outside any property`},
		{"(;B[hh]\n" + sgf, `h8!line 1: the game lacks its closing ")"`},
		{"(;B[hh];AW[aa])" + sgf, `h8!line 1: stones are set up after move 1, and can be only before the first`},
		{"(;B[hh]XS[dance])" + sgf, `h8!line 1: "dance" is not a step of an opening`},
		{"(;B[hh]C[" + strings.Repeat("x", 1<<20) + "])" + sgf, `h8!line 1: the game is larger than 1 MB`},
		{strings.Repeat("(;", 1001) + strings.Repeat(")", 1001) + sgf, `!line 1: variations nest more than 1000 deep`},
		{"<database>\n<game><move>h8 q1</move></game>" + xml, `h8!line 2: move 2: "q1" is not a point from a1 to o15`},
		{"<game><move>h8</move>\n" + xml, `h8!line 1: the game lacks its </game>`},
		{"<game>\n<move>h8 < i9</move></game>" + xml, `h8!line 2: the XML is malformed`},
		{"<game>" + strings.Repeat("<a>", 1<<19) + xml, `!line 1: an XML element is larger than 1 MB`},
		{"[GameType \"61,19\"]\n1. h8 1-0\n[Black \"a\"]\n1. a15", `!line 1: the board is 19x19, and only 15x15 is played here`},
	} {
		got := judged(strings.NewReader(c[0]))
		if len(got) != 2 || got[0] != c[1] || !strings.HasPrefix(got[1], "a15") || strings.Contains(got[1], "!") {
			t.Errorf("%.60q gives %q, not %q and a15", c[0], got, c[1])
		}
	}
}

func TestWhatIsNoGame(t *testing.T) {
	for text, want := range map[string][]string{
		"":                        nil,
		" \n\n":                   nil,
		"hello":                   {`!line 1: "hello" is not a move or a known kind of record`},
		"h8\nhello\ni9":           {"h8", `!line 2: "hello" is not a move or a known kind of record`, "i9"},
		"One\nh8\nTwo\ni9":        {"h8", "i9"},
		"1. h8i9j10\n2. a1":       {three, "a1"},
		"\x89PNG\r\n\x1a\n\x00\n": {"!this is neither text nor a whole .pos file"},
		"\x04\x70\x62\x54":        {"!this is neither text nor a whole .pos file"},
		"<?xml?><html/>":          {"!line 1: the XML holds no RenjuNet game"},
		"(;B[hh]C[oops":           {`h8!line 1: a "[" is never closed`},
		"(;B[hh]);W[ig])":         {"h8", `!line 1: these moves come after the game's closing ")"`},
	} {
		if got := judged(strings.NewReader(text)); !slices.Equal(got, want) {
			t.Errorf("%q gives %q, not %q", text, got, want)
		}
	}
	failing := io.MultiReader(strings.NewReader("h8\n"), iotest.ErrReader(errors.New("unplugged")))
	if got := judged(failing); !slices.Equal(got, []string{"h8", "!reading failed: unplugged"}) {
		t.Errorf("a failed read gives %q", got)
	}
}

func TestALineIsAnsweredWithoutWaitingForTheNext(t *testing.T) {
	for _, line := range []string{"h8\n", "h8 i9\r\n", "z9\n", "0,1\n", "\nh8\n", "(;B[hh])\n", threeAsDigits() + "\n"} {
		rest := strings.NewReader("more")
		for range record.Judge(io.MultiReader(strings.NewReader(line), rest), "") {
			break
		}
		if rest.Len() == 0 {
			t.Errorf("read past %q", line)
		}
	}
}

func TestSGFEncodings(t *testing.T) {
	for text, want := range map[string]string{
		"CA[gb2312]PB[\xce\xe5\xd7\xd3]":    "五子",
		"PB[\xce\xe5\xd7\xd3]CA[GBK]":       "五子",
		"CA[Shift_JIS]PB[\x95\x5c]":         "表",
		"CA[Shift_JIS]PB[\x83\x5d\x95\x5c]": "ゾ表",
		"CA[gb2312]PB[五]":                   "五",
		"PB[Soos\xf5rv]":                    "Soosõrv",
		"PB[a\\]\\\nb\\\\]":                 `a]b\`,
	} {
		if r := records(t, "(;"+text+";B[hh])")[0]; r.Black != want || len(r.Plays) != 1 {
			t.Errorf("%q gives %q and %d moves", text, r.Black, len(r.Plays))
		}
	}
}

func TestSetups(t *testing.T) {
	for text, want := range map[string]record.Summary{
		"(;AB[aa:ba]AW[ab]PL[B])":            {Moves: "a15a14b15--"},
		"(;AB[aa:ea]AE[ca];W[hh];B[ca])":     {Moves: "a15--b15--d15--e15h8c15", Result: game.BlackWins, Reason: game.ByFive},
		"(;RU[renju]AB[aa:ca]AW[ac:cc];B[])": {Moves: "a15a13b15b13c15c13--"},
		"22222" + strings.Repeat("0", 220):   {Moves: "--a15--b15--c15--d15--e15", Result: game.WhiteWins, Reason: game.ByFive},
	} {
		got := slices.Collect(record.Judge(strings.NewReader(text), ""))
		if len(got) != 1 || got[0].Summary() != want {
			t.Errorf("%q gives %+v", text, got[0].Summary())
		}
	}
}

// describe gives a record's players, claim and opening, with each play's seat.
func describe(r record.Record) string {
	s := fmt.Appendf(nil, "%s v %s %s %s %s:", r.Black, r.White, r.Result, r.Settings.Rule, r.Settings.Opening)
	for _, play := range r.Plays {
		s = fmt.Appendf(s, " %c%.1s", 'A'+play.Seat, play.Kind)
	}
	return string(s)
}

func TestPlayersAndOpenings(t *testing.T) {
	const lists = `<?xml version="1.0" encoding="windows-1257"?><database><rule id="1" name="RIF"/><rule id="7" name="Taraguchi-10"/>
		<player id="1" name="A" surname="` + "\xf5" + `"/><player id="2" name="B &amp; b"/>`
	const moves = `><move>h8 h9 j10 i9 g9 i7</move></game>`
	for _, c := range []struct{ text, want string }{
		{
			lists + `<game rule="1" black="1" white="2" bresult="0" swap="R" alt="i8"` + moves,
			"A õ v B & b white renju rif: Ap Ap Ap Bc Ap Bo Bo Ac Ap",
		},
		{lists + `<game rule="1" bresult="0.5" swap="R" alt="?"` + moves, " v  draw renju none: Ap Bp Ap Bp Ap Bp"},
		{lists + `<game rule="7" swap="R--R-"` + moves, " v   renju taraguchi10: Ap Bc Ap Bc Bp Ac Ap Bc Ap Bc Bp"},
		{
			lists + `<game rule="7" swap="---" alt="a1 a2 a3 a4 a5 a6 a7 a8 a9"` + moves,
			" v   renju taraguchi10: Ap Bc Bp Ac Ap Bc Bp Ab Ao Ao Ao Ao Ao Ao Ao Ao Ao Ao Bc Bp",
		},
		{"(;RU[RIF]SW[NO]5A[gg][aa];B[hh];W[hg];B[jf];W[ig];B[gg])", " v   renju rif: Ap Ap Ap Bc Bp Ao Ao Bc"},
		{"[Black \"a\"]\n[White \"b\"]\n1. h8 h9 2. h7 black 3. i9 1-0", "b v a white  none: Ap Bp Ap Bp"},
		{"[Black \"a\"]\n[White \"b\"]\n1. h8 h9 2. h7 white 3. -- i9 1-0", "a v b black  none: Ap Bp Ap Bp"},
		{"Piskvorky 15x15, 0:0, 0\n8,8\n5ROW.zip\nb\n-1\n0,Standard", "5ROW.zip v b draw classic none: Ap"},
	} {
		if diff := cmp.Diff(c.want, describe(records(t, c.text)[0])); diff != "" {
			t.Errorf("%s\n%s", c.text, diff)
		}
	}
}
