package think

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"time"

	"xobot/game"
	"xobot/game/engine/analysis"
	"xobot/game/engine/solve"
	"xobot/game/sharedtest"
)

const goodAnalysis = `{"version":1,"rule":"renju","black":["h8"],"white":[],"next":"white","lines":3,"time_ns":1000000000}`

func TestTheFormatOfAnAnalysis(t *testing.T) {
	if got := string(encodeAnalysis(analysisOf(game.Renju, "h8", time.Second))); got != goodAnalysis {
		t.Errorf("got  %s\nwant %s", got, goodAnalysis)
	}
}

func TestAbsurdAnalyses(t *testing.T) {
	for _, c := range []struct{ old, changed, want string }{
		{goodAnalysis, "", "unreadable"},
		{goodAnalysis, `{"black":7,"version":2}`, "of version 2"},
		{"1000000000", "60000000001", "a time of 1m0.000000001s"},
		{`"lines":3`, `"lines":9`, "9 lines"},
		{"renju", "chess", "unknown win rule"},
		{`"next":"white"`, `"next":"red"`, "needs a colour to move"},
		{"[]", `["h8"]`, "not an empty point"},
		{"[]", `["p1"]`, "not an empty point"},
		{"[]", `["a1","a2","a3","a4","a5"]`, "the game is over"},
	} {
		_, err := decodeAnalysis([]byte(strings.Replace(goodAnalysis, c.old, c.changed, 1)))
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.40s: got %v, want %s", c.changed, err, c.want)
		}
	}
}

func TestEveryResultOfTheAnalyserSurvivesTheWireAndTheCheck(t *testing.T) {
	sharedtest.SkipUnderRace(t)
	t.Parallel()
	analyser, random, proved := new(analysis.Analyser), rand.New(rand.NewPCG(1, 1)), map[float64]int{}
	for round := range 6 {
		g := jobOf(game.Rules()[round%len(game.Rules())], "h8", 0).Game
		for !g.Over() {
			sent := analysis.Job{Position: solve.Of(g), Lines: analysis.MostLines, Time: 3 * time.Millisecond, Repeatable: true}
			job, err := decodeAnalysis(encodeAnalysis(sent))
			if err != nil || !reflect.DeepEqual(job, sent) {
				t.Fatalf("%s arrived changed: %v", encodeAnalysis(sent), err)
			}
			job.Report = func(want analysis.Result) {
				got, err := checkFinding(job, must(decode[report](encode(report{Found: findingOf(want)}))).Found)
				if err != nil || !reflect.DeepEqual(got, want) {
					t.Fatalf("%+v in %s: %v", want, encodeAnalysis(job), err)
				}
			}
			result := must(analyser.Analyse(t.Context(), job))
			job.Report(result)
			line := result.Lines[random.IntN(len(result.Lines))]
			if line.Proved {
				proved[line.WinChance]++
			}
			must(playOf(game.Action{Kind: game.Place, Point: line.Moves[0]}).apply(g))
		}
	}
	if proved[0] == 0 || proved[1] == 0 {
		t.Errorf("the proved losses and wins were %v", proved)
	}
}

func TestCheckFinding(t *testing.T) {
	line := func(moves string, chance float64, proved bool) foundLine {
		return foundLine{strings.Fields(moves), chance, proved}
	}
	const (
		// Black, to move, has an open three.
		three = "h8a1i8a3j8a5"
		// White's h12 would leave Black only a foul to block with.
		trap = "e8h9f8h10g8h11i8a1j8c1h13"
	)
	for name, c := range map[string]struct {
		moves string
		lines []foundLine
		fault string
	}{
		"estimates":           {three, []foundLine{line("k8 l8", .9, false), line("o1", .9, false)}, ""},
		"a win":               {three, []foundLine{line("k8 l8 g8", 1, true)}, ""},
		"a loss":              {mustBlock, []foundLine{line("o15 e1", 0, true)}, ""},
		"a win by a foul":     {trap, []foundLine{line("h12", 1, true)}, ""},
		"nothing":             {three, nil, "no line"},
		"too many":            {three, make([]foundLine, 4), "asked for 3"},
		"no move":             {three, []foundLine{line("", .5, false)}, "no move"},
		"no point":            {three, []foundLine{line("pass", .5, false)}, "not a play"},
		"a taken point":       {three, []foundLine{line("k8 k8", .5, false)}, "illegal"},
		"a foul":              {mayFoul, []foundLine{line("h8", .5, false)}, "a foul"},
		"play after the five": {three, []foundLine{line("k8 l8 g8 o1", 1, true)}, "illegal"},
		"too great a chance":  {three, []foundLine{line("k8", 1.5, false)}, "chance of 1.5"},
		"too small a chance":  {three, []foundLine{line("k8", -1, false)}, "chance of -1"},
		"an unproved 1":       {three, []foundLine{line("k8 l8 g8", 1, false)}, "chance of 1"},
		"a proved estimate":   {three, []foundLine{line("k8 l8 g8", .9, true)}, "chance of 0.9"},
		"half a proof":        {three, []foundLine{line("k8 l8", 1, true)}, "does not end in a win"},
		"the other's five":    {three, []foundLine{line("k8 l8 g8", 0, true)}, "does not end in a win"},
		"one move twice":      {three, []foundLine{line("k8", .9, false), line("k8 l8", .8, false)}, "two lines"},
		"the worst first":     {three, []foundLine{line("o1", .1, false), line("k8", .9, false)}, "not in order"},
	} {
		result, err := checkFinding(analysisOf(game.Renju, c.moves, time.Second), &finding{Lines: c.lines})
		if c.fault == "" && (err != nil || len(result.Lines) != len(c.lines)) ||
			c.fault != "" && (err == nil || !strings.Contains(err.Error(), c.fault)) {
			t.Errorf("%s: got %v and %v, want %q", name, result, err, c.fault)
		}
	}
}

func FuzzDecodeAnalysis(f *testing.F) {
	f.Add([]byte(goodAnalysis), []byte(`{"found":{"lines":[{"moves":["h9","i9"],"win_chance":0.4}],"depth":2}}`))
	f.Fuzz(func(t *testing.T, offered, reported []byte) {
		job, err := decodeAnalysis(offered)
		if err != nil {
			return
		}
		if again, err := decodeAnalysis(encodeAnalysis(job)); err != nil || again.Position != job.Position {
			t.Errorf("it does not survive being encoded again: %v", err)
		}
		r, _ := decode[report](reported)
		result, _ := checkFinding(job, r.Found)
		for _, line := range result.Lines {
			if job.Position.Board[line.Moves[0]] != game.Empty {
				t.Errorf("%v was accepted", line)
			}
		}
	})
}
