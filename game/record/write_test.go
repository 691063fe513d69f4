package record_test

import (
	"errors"
	"flag"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"xobot/game"
	"xobot/game/record"
)

// TestMain makes the properties repeatable and quick. Flags still override it.
func TestMain(m *testing.M) {
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "20"), flag.Set("rapid.nofailfile", "true")); err != nil {
		panic(err)
	}
	m.Run()
}

func written(t rapid.TB, r record.Record, format record.Format) string {
	t.Helper()
	var text strings.Builder
	if err := r.Write(&text, format); err != nil {
		t.Fatalf("writing %s: %v", format, err)
	}
	return text.String()
}

func readBack(t rapid.TB, r record.Record, format record.Format) (back record.Record) {
	t.Helper()
	text, games := written(t, r, format), 0
	for one, err := range record.Read(strings.NewReader(text)) {
		if err != nil {
			t.Fatalf("%v in:\n%s", err, text)
		}
		back, games = one, games+1
	}
	if games != 1 {
		t.Fatalf("%d games in:\n%s", games, text)
	}
	return back
}

// anyGame tries actions of every kind, and keeps those that are legal.
func anyGame(t *rapid.T, settings game.Settings) *game.Game {
	g, err := game.New(settings)
	if err != nil {
		t.Skip(err)
	}
	kinds := []game.ActionKind{game.TakeColour, game.TakeBranch, game.Declare, game.Pass, game.Retract}
	for i := range rapid.SampledFrom([]int{3, 20, 60, 150}).Draw(t, "tries") {
		turn := g.Turn()
		a := game.Action{Seat: turn.Seat, Kind: turn.OnPoint, At: time.Duration(i) * time.Second}
		if rapid.IntRange(0, 3).Draw(t, "other") == 3 || turn.Task == game.Declaring {
			a.Kind = rapid.SampledFrom(kinds).Draw(t, "kind")
		}
		switch a.Kind {
		case game.TakeColour:
			a.Colour = rapid.SampledFrom([]game.Colour{game.Black, game.White}).Draw(t, "colour")
		case game.Declare:
			a.Count = rapid.IntRange(1, 8).Draw(t, "count")
		case turn.OnPoint:
			a.Point = game.Point(rapid.IntRange(0, game.Points-1).Draw(t, "point"))
			for !g.Over() && g.CheckPoint(a.Point) != nil {
				a.Point = (a.Point + 1) % game.Points
			}
		default:
		}
		_ = g.Apply(a)
	}
	if ending := rapid.SampledFrom([]game.ActionKind{"", game.Resign, game.Forfeit, game.Void}).Draw(t, "ending"); ending != "" {
		_ = g.Apply(game.Action{Kind: ending})
	}
	return g
}

func checkReadsBack(t *rapid.T, g *game.Game) {
	name := rapid.Custom(func(t *rapid.T) string {
		parts := rapid.SampledFrom([]string{"a", "五", "]", `\`, "(;", "8,8", "-1", "<game ", "Piskvorky", "```", " "})
		return strings.TrimSpace(strings.Join(rapid.SliceOfN(parts, 0, 3).Draw(t, "parts"), ""))
	})
	r := record.Of(g)
	r.Black, r.White, r.Title = name.Draw(t, "black"), name.Draw(t, "white"), name.Draw(t, "title")
	r.Date = time.Date(2027, 1, 10, 0, 0, 0, 0, time.UTC)
	if diff := cmp.Diff(r, readBack(t, r, record.SGF), cmpopts.EquateEmpty()); diff != "" {
		t.Fatalf("SGF differs:\n%s", diff)
	}
	formats := []record.Format{record.SGF, record.Digits}
	if g.Settings().Setup == nil && len(g.Moves()) > 0 {
		formats = append(formats, record.MoveString)
		if !strings.Contains(g.Moves().String(), "--") {
			formats = append(formats, record.PSQ)
		}
	}
	for _, format := range formats {
		fallback := g.Settings().Rule
		if format == record.SGF || format == record.PSQ {
			fallback = ""
		}
		again, err := readBack(t, r, format).Replay(fallback)
		if err != nil || again.Board() != g.Board() || format != record.Digits && !slices.Equal(again.Moves(), g.Moves()) {
			t.Fatalf("%s gives %s, not %s: %v", format, again.Moves(), g.Moves(), err)
		}
	}
}

func TestWrittenGamesReadBack(t *testing.T) {
	for _, rule := range game.Rules() {
		for _, opening := range game.Openings() {
			t.Run(string(rule)+"/"+string(opening), rapid.MakeCheck(func(t *rapid.T) {
				checkReadsBack(t, anyGame(t, game.Settings{Rule: rule, Opening: opening, RefuseFouls: rapid.Bool().Draw(t, "refuse")}))
			}))
		}
		t.Run(string(rule)+"/setup", rapid.MakeCheck(func(t *rapid.T) {
			colours := rapid.SampledFrom([]game.Colour{game.Black, game.White})
			setup := game.Setup{Next: colours.Draw(t, "next")}
			for p, colour := range rapid.MapOfN(rapid.IntRange(0, game.Points-1), colours, 1, 20).Draw(t, "stones") {
				setup.Stones[p] = colour
			}
			checkReadsBack(t, anyGame(t, game.Settings{Rule: rule, Opening: game.NoOpening, Setup: &setup}))
		}))
	}
}

func TestWhatIsWritten(t *testing.T) {
	const sgf = "(;GM[4]FF[4]CA[UTF-8]SZ[15]RU[Renju]XO[yamaguchi]PB[a\\]]PW[b]RE[W+R]XE[resign]\n" +
		";B[hh];W[ig];B[jf]XS[declare 2][colour black])\n"
	r := records(t, sgf)[0]
	for format, want := range map[record.Format]string{
		record.SGF:        sgf,
		record.MoveString: three + "\n",
		record.Digits:     threeAsDigits() + "\n",
		record.PSQ:        "Piskvorky 15x15, 0:0, 0\r\n8,8,0\r\n9,7,0\r\n10,6,0\r\na]\r\nb\r\n-1\r\n2,Renju\r\n",
	} {
		if got := written(t, r, format); got != want {
			t.Errorf("%s is %q, not %q", format, got, want)
		}
	}
	if r := records(t, strings.Replace(sgf, ")", "[offer a1])", 1))[0]; r.Settings.Opening != game.NoOpening || len(r.Plays) != 3 {
		t.Errorf("an offer out of turn gives %s, not the bare moves", describe(r))
	}
}

func TestWhatAFormatCannotHold(t *testing.T) {
	for _, c := range [][3]string{
		{"h8--", "psq", "PSQ cannot hold a pass, and move 2 is one"},
		{threeAsDigits(), "psq", "PSQ cannot hold set-up stones"},
		{threeAsDigits(), "moves", "a move string cannot hold set-up stones"},
		{"h8h8", "digits", "move 2: h8 is already taken"},
		{"h8", "pdf", `unknown format "pdf"`},
	} {
		var text strings.Builder
		if err := records(t, c[0])[0].Write(&text, record.Format(c[1])); err == nil || err.Error() != c[2] || text.Len() > 0 {
			t.Errorf("%.9s as %s: wrote %q, with error %v", c[0], c[1], text.String(), err)
		}
	}
}

func TestEveryRuleIsWrittenAndReadByName(t *testing.T) {
	for _, rule := range game.Rules() {
		r := records(t, "h8 i9")[0]
		r.Settings.Rule = rule
		for _, format := range []record.Format{record.SGF, record.PSQ} {
			if got := records(t, written(t, r, format))[0].Settings.Rule; got != rule {
				t.Errorf("%s: %s reads back as %q; add it to ruleNames and rulesNamed", format, rule, got)
			}
		}
	}
}
