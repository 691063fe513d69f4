package render_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/jpeg"
	"math"
	"reflect"
	"strings"
	"testing"
	"unicode"

	"golang.org/x/image/draw"
	"golang.org/x/text/width"

	"xobot/game/sharedtest"
	"xobot/render"
)

func podium() render.Standings {
	return render.Standings{TieBreaks: []string{"SB"}, Rows: []render.StandingsRow{
		{
			Rank: 1, Seed: 12, Name: "Alder", Points: 2.5, Results: []render.Result{render.Won, render.Drew, render.Won},
			TieBreaks: []float64{10.25},
		},
		{
			Rank: 2, Seed: 1, Name: "名人", Points: 1, Results: []render.Result{render.Lost, render.Won, render.Lost},
			TieBreaks: []float64{2},
		},
		{Rank: 3, Seed: 3, Name: "Cedar\x1b\n", Points: 0.5, Results: []render.Result{render.Drew}, Withdrawn: true},
	}}
}

func TestTournamentsAsText(t *testing.T) {
	for _, c := range []struct{ got, want string }{
		{podium().Drawing(false), `
                  1 2 3  Pts     SB
 1  [12]  Alder   + = +  2.5  10.25
 2   [1]  名人    - + -  1     2
 3w  [3]  Cedar   = . .  0.5
`}, {ansiCode.ReplaceAllString(podium().Drawing(true), ""), `
                  1 2 3  Pts   SB
 1  [12]  Alder   ● ◐ ●   2½  10¼
 2   [1]  名人    × ● ×   1    2
 3w  [3]  Cedar   ◐ · ·    ½
`}, {knockout(3, 1, trees()).Drawing(false), `
[1] Alder ---------------+
                         +[1] Alder ---------------+
-------------------------+                         |
                                                   |
[2] Birch ----------- 0.5+                         |
                         +[3] Cedar ---------------+
[3] Cedar ----------- 1.5+
`}, {ansiCode.ReplaceAllString(knockout(2, 1, trees()).Drawing(true), ""), `
[1] Alder ──────────── 1½┐
             ★ [1] Alder │
[2] Birch ───────────── ½┘
`},
	} {
		if "\n"+c.got != c.want {
			t.Errorf("got\n%swant%s", c.got, c.want)
		}
	}
}

type drawable interface {
	PNG() []byte
	Drawing(colour bool) string
}

func absurdTournaments() map[string]drawable {
	wild := []float64{math.NaN(), math.Inf(1), -9998.66, 1e-9, 1.0 / 3, 7, 7, 7, 7, 7, 7, 7}
	match := render.BracketMatch{
		Seeds: [2]int{math.MaxInt, -1}, Names: [2]string{"Alder", "名人"}, Points: [2]float64(wild[1:]), Winner: -1,
	}
	return map[string]drawable{
		"no rows": render.Standings{}, "no rounds": render.Bracket{},
		"absurd rows": render.Standings{TieBreaks: awkwardNames(), Rows: []render.StandingsRow{
			{
				Rank: math.MaxInt, Seed: math.MaxInt, Name: awkwardNames()[1], Points: -9998.66, Results: make([]render.Result, 2000),
				TieBreaks: wild,
			},
			{Rank: -1, Points: math.Inf(1), Results: []render.Result{200}, Withdrawn: true},
		}},
		"no brackets": render.Bracket{Double: &render.SecondChance{}},
		"ragged brackets": render.Bracket{Double: &render.SecondChance{
			Losers: [][]render.BracketMatch{nil, {match}, {match, match}, {match}, nil},
			Finals: []render.BracketMatch{match, match, match}, WinnersTitle: strings.Repeat("W", 200), Champion: 7,
		}},
		"ragged rounds": render.Bracket{Rounds: [][]render.BracketMatch{{match, match, match}, nil, {match}, {match, match}, {match}}},
	}
}

func TestAnyTournamentFits(t *testing.T) {
	all := absurdTournaments()
	for players, rounds := range map[int]int{2: 0, 3: 1, 5: 5, 8: 14, 16: 9, 32: 10, 500: 30} {
		all[fmt.Sprint("table of ", players)] = swiss(players, rounds, awkwardNames())
		all[fmt.Sprint("tree of ", players)] = knockout(players, rounds, awkwardNames())
		all[fmt.Sprint("two brackets of ", players)] = doubleKnockout(players, rounds, awkwardNames())
	}
	for name, value := range all {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			picture := decodeAny(t, value.PNG())
			w, h := picture.Bounds().Dx(), picture.Bounds().Dy()
			if w > 920 || h > 1280 {
				t.Errorf("the picture is %d by %d", w, h)
			}
			for _, edge := range []image.Rectangle{
				image.Rect(0, 0, w, 4), image.Rect(0, h-4, w, h), image.Rect(0, 0, 4, h), image.Rect(w-4, 0, w, h),
			} {
				if differing(picture, image.NewUniform(picture.At(0, 0)), edge, 0) > 0 {
					t.Errorf("something runs off the picture in %v", edge)
				}
			}
			for line := range strings.SplitSeq(value.Drawing(false)+ansiCode.ReplaceAllString(value.Drawing(true), ""), "\n") {
				if columns(line) > 80 || strings.ContainsFunc(line, func(r rune) bool { return !unicode.IsGraphic(r) }) {
					t.Errorf("%q is too long, or has a control character", line)
				}
			}
		})
	}
}

func columns(line string) (count int) {
	for _, r := range line {
		if !unicode.IsMark(r) {
			count++
		}
		if width.LookupRune(r).Kind() == width.EastAsianWide {
			count++
		}
	}
	return count
}

func TestWhatALargeEventLeavesOut(t *testing.T) {
	lines := strings.Split(swiss(500, 30, trees()).Drawing(false), "\n")
	if len(lines) != 35 || lines[33] != "+468" || !strings.Contains(lines[0], "28  30   Pts") || strings.Contains(lines[0], " 2 ") {
		t.Errorf("want 32 rows and the last rounds:\n%s", strings.Join(lines, "\n"))
	}
	early := podium()
	early.Rows[0].Results = append(early.Rows[0].Results, make([]render.Result, 60)...)
	if text := early.Drawing(false); !strings.Contains(text, "+ = + . .") {
		t.Errorf("rounds to come push out those played:\n%s", text)
	}
	whole := knockout(500, 9, trees())
	got, want := whole.Drawing(false), (render.Bracket{Rounds: whole.Rounds[4:]}).Drawing(false)
	if got != want || strings.Count(got, "[") != 63 {
		t.Errorf("want the last five rounds:\n%s", got)
	}
	begun := knockout(8, 0, trees())
	if got, want := (render.Bracket{Rounds: begun.Rounds[:1]}).Drawing(false), begun.Drawing(false); got != want {
		t.Errorf("missing rounds are not drawn as empty ones:\n%s", got)
	}
}

func TestNamesInPictures(t *testing.T) {
	named := func(name string) []byte {
		return append(swiss(1, 0, []string{name}).PNG(), knockout(2, 0, []string{name}).PNG()...)
	}
	blank := named("")
	for name, shown := range map[string]string{
		"名人": "", "Alder 名人": "", "שלום": "", "سلام": "", "🎉": "", "🎉 Birch ❤️‍🔥": "Birch", "\u202eBirch\x00": "Birch",
		"𝓒𝓮𝓭𝓪𝓻": "Cedar", "Ku\u030an\u030c": "Kůň", "Берёза\n": "Берёза",
	} {
		if got := named(name); bytes.Equal(got, blank) != (shown == "") || shown != "" && !bytes.Equal(got, named(shown)) {
			t.Errorf("%q is not drawn as %q", name, shown)
		}
	}
}

// greyOnPhone is a picture after JPEG, at the scale of the widest table on a screen 360 pixels wide.
func greyOnPhone(t *testing.T, file []byte) image.Image {
	t.Helper()
	var squeezed bytes.Buffer
	if err := jpeg.Encode(&squeezed, decodeAny(t, file), &jpeg.Options{Quality: 70}); err != nil {
		t.Fatal(err)
	}
	picture, err := jpeg.Decode(&squeezed)
	if err != nil {
		t.Fatal(err)
	}
	small := image.NewGray(image.Rectangle{Max: picture.Bounds().Max.Mul(360).Div(920)})
	draw.BiLinear.Scale(small, small.Rect, picture, picture.Bounds(), draw.Src, nil)
	return small
}

func TestEachFactShowsOnAPhoneWithoutColour(t *testing.T) {
	sharedtest.SkipUnderRace(t)
	for _, dark := range []bool{false, true} {
		table := func(change func(*render.StandingsRow)) drawable {
			row := render.StandingsRow{Rank: 1, Seed: 1, Points: 1, Results: []render.Result{render.NoResult}}
			change(&row)
			return render.Standings{Rows: []render.StandingsRow{row}, Dark: dark}
		}
		result := func(r render.Result) drawable { return table(func(row *render.StandingsRow) { row.Results[0] = r }) }
		final := func(winner int) drawable {
			return render.Bracket{Rounds: [][]render.BracketMatch{{{Seeds: [2]int{1, 2}, Winner: winner}}}, Dark: dark}
		}
		for fact, values := range map[string][]drawable{
			"result":     {result(render.NoResult), result(render.Won), result(render.Drew), result(render.Lost)},
			"seed":       {result(0), table(func(row *render.StandingsRow) { row.Seed = 8 })},
			"withdrawal": {result(0), table(func(row *render.StandingsRow) { row.Withdrawn = true })},
			"winner":     {final(0), final(1), final(2)},
		} {
			var seen []image.Image
			for i, value := range values {
				picture := greyOnPhone(t, value.PNG())
				for j, other := range seen {
					if count := differing(picture, other, picture.Bounds(), 40); count < 8 {
						t.Errorf("dark %v: %ss %d and %d differ in only %d pixels", dark, fact, j, i, count)
					}
				}
				seen = append(seen, picture)
			}
		}
	}
}

func TestMedalsWaitForPoints(t *testing.T) {
	hasGold := func(value drawable) bool {
		picture := decodeAny(t, value.PNG())
		for y := range picture.Bounds().Dy() {
			for x := range picture.Bounds().Dx() {
				if red, green, blue, _ := picture.At(x, y).RGBA(); red > 0xf000 && green > 0xc000 && blue < 0x6000 {
					return true
				}
			}
		}
		return false
	}
	for rounds, want := range []bool{false, true} {
		if hasGold(swiss(2, rounds, trees())) != want || hasGold(knockout(2, rounds, trees())) != want {
			t.Errorf("after %d rounds, want a gold medal: %v", rounds, want)
		}
	}
}

func survivesJSON[T drawable](t *testing.T, value T) {
	t.Helper()
	text, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	var back T
	if err := json.Unmarshal(text, &back); err != nil || !reflect.DeepEqual(back, value) {
		t.Errorf("%+v came back as %+v, %v", value, back, err)
	}
}

func TestTournamentsSurviveJSON(t *testing.T) {
	table, tree := podium(), knockout(5, 2, trees())
	table.Dark, tree.Dark = true, true
	survivesJSON(t, table)
	survivesJSON(t, tree)
}
