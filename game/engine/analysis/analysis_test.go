package analysis_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"xobot/game"
	"xobot/game/engine/analysis"
	"xobot/game/engine/solve"
	"xobot/game/sharedtest"
)

func setUp(rule game.Rule, black, white string, next game.Colour) solve.Position {
	p := solve.Position{Rule: rule, Attacker: next}
	for colour, names := range map[game.Colour]string{game.Black: black, game.White: white} {
		for name := range strings.FieldsSeq(names) {
			point, _ := game.ParsePoint(name)
			p.Board[point] = colour
		}
	}
	return p
}

func middleGame() solve.Position {
	return setUp(game.Renju, "h8 h6 j9 g10 k6", "h9 i8 g7 j7 f9", game.Black)
}

// analyse runs a job on a node budget, and checks each result that it gives.
func analyse(t testing.TB, a *analysis.Analyser, p solve.Position, lines int, limit time.Duration) analysis.Result {
	t.Helper()
	job := analysis.Job{Position: p, Lines: lines, Time: limit, Repeatable: true}
	job.Report = func(r analysis.Result) { checkResult(t, job, r) }
	result, err := a.Analyse(t.Context(), job)
	if err != nil {
		t.Fatal(err)
	}
	checkResult(t, job, result)
	return result
}

func checkResult(t testing.TB, job analysis.Job, r analysis.Result) {
	t.Helper()
	if len(r.Lines) > job.Lines {
		t.Fatalf("%d lines were asked for: %+v", job.Lines, r)
	}
	for i, line := range r.Lines {
		certain := line.WinChance == 0 || line.WinChance == 1
		if certain != line.Proved || !(line.WinChance >= 0 && line.WinChance <= 1) {
			t.Fatalf("a wrong chance: %+v", line)
		}
		for _, better := range r.Lines[:i] {
			if better.Moves[0] == line.Moves[0] || better.WinChance < line.WinChance ||
				line.WinChance == 1 && len(better.Moves) > len(line.Moves) {
				t.Fatalf("out of order: %+v", r)
			}
		}
		checkLine(t, job.Position, line)
	}
}

// checkLine has the referee replay a line. A proved one must leave its winner with a five, made or not to be blocked.
func checkLine(t testing.TB, p solve.Position, line analysis.Line) {
	t.Helper()
	colour, five := p.Attacker, false
	for _, move := range line.Moves {
		if five || p.Board[move] != game.Empty || p.Rule.Foul(&p.Board, move, colour) != game.NoFoul {
			t.Fatalf("%s is illegal in %+v", move, line)
		}
		five = p.Rule.WinningLine(&p.Board, move, colour) != nil
		p.Board[move], colour = colour, colour.Other()
	}
	for point := range game.Point(game.Points) {
		five = five || p.Board[point] == game.Empty && p.Rule.WinningLine(&p.Board, point, colour.Other()) != nil &&
			p.Rule.Foul(&p.Board, point, colour) != game.NoFoul
	}
	if moverIsLast := len(line.Moves)%2 == 1; line.Proved && (!five || moverIsLast != (line.WinChance == 1)) {
		t.Fatalf("%+v does not end in its win", line)
	}
}

// summary names each line's move, with + for a proved win and - for a proved loss, in the order of the alphabet.
func summary(r analysis.Result) string {
	var words []string
	for _, line := range r.Lines {
		words = append(words, line.Moves[0].String()+map[float64]string{0: "-", 1: "+"}[line.WinChance])
	}
	slices.Sort(words)
	return strings.Join(words, " ")
}

func TestOnlyTheMovesThatMatterAreGiven(t *testing.T) {
	a := new(analysis.Analyser)
	for name, c := range map[string]struct {
		position solve.Position
		want     string
	}{
		"an empty board":           {setUp(game.Renju, "", "", game.Black), "h8"},
		"a five before a block":    {setUp(game.Classic, "h8 i8 j8 k8", "a1 a2 a3 a4", game.Black), "g8+ l8+"},
		"a four to block":          {setUp(game.Classic, "h8 i10 c3", "a1 a2 a3 a4", game.Black), "a5"},
		"an open four":             {setUp(game.Classic, "h8 i8 j8 k8", "a1 a3 c1", game.White), "g8- l8-"},
		"an open three":            {setUp(game.Classic, "h8 i8 j8", "h9 i7 k10", game.White), "g8 k8"},
		"an overline in freestyle": {setUp(game.Freestyle, "c8 d8 e8 g8 h8", "a1 a3 c1", game.Black), "f8+"},
		"mirror images of a five":  {setUp(game.Classic, "f8 g8 i8 j8 h6 h7 h9 h10", "a1 o1", game.Black), "h8+"},
	} {
		if got := summary(analyse(t, a, c.position, 4, 3*time.Millisecond)); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestAFoulIsNeverSuggested(t *testing.T) {
	a := new(analysis.Analyser)
	twoThrees := setUp(game.Classic, "h8 i8 j9 j10", "i9 h10 a1 o15", game.Black)
	if got := summary(analyse(t, a, twoThrees, analysis.MostLines, 200*time.Millisecond)); !strings.Contains(got, "j8+") {
		t.Errorf("two threes win in classic: got %q", got)
	}
	twoThrees.Rule = game.Renju
	if got := summary(analyse(t, a, twoThrees, analysis.MostLines, 20*time.Millisecond)); strings.Contains(got, "j8") {
		t.Errorf("two threes are a foul in renju: got %q", got)
	}
}

func TestAFourWhoseBlockIsAFoulWins(t *testing.T) {
	a := new(analysis.Analyser)
	const black, white = "h8 i8 j9 j10 o3 i9", "k7 l6 m5 a1 a15"
	if got := summary(analyse(t, a, setUp(game.Renju, black, white, game.White), 1, time.Nanosecond)); got != "n4+" {
		t.Errorf("white: got %q", got)
	}
	afterFour := setUp(game.Renju, black, white+" n4", game.Black)
	if got := summary(analyse(t, a, afterFour, 3, time.Nanosecond)); strings.Count(got, "-") != 3 {
		t.Errorf("black: got %q", got)
	}
}

func TestNoLineMirrorsAnother(t *testing.T) {
	result := analyse(t, new(analysis.Analyser), setUp(game.Renju, "h8", "", game.White), 5, 5*time.Millisecond)
	kinds := map[game.Point]bool{}
	for _, line := range result.Lines {
		lowest := line.Moves[0]
		for s := range game.Symmetries {
			lowest = min(lowest, s.Of(line.Moves[0]))
		}
		kinds[lowest] = true
	}
	if len(kinds) != 5 {
		t.Errorf("got %q", summary(result))
	}
	openThree := setUp(game.Classic, "g8 h8 i8", "a1 h1 o1", game.Black)
	got := summary(analyse(t, new(analysis.Analyser), openThree, 3, 5*time.Millisecond))
	if !strings.Contains(got, "j8+") || strings.Contains(got, "f8") {
		t.Errorf("the proved moves are %q", got)
	}
}

func TestANearlyFullBoardIsADrawAtOnce(t *testing.T) {
	p := solve.Position{Rule: game.Classic, Attacker: game.Black}
	for point := range game.Point(game.Points) {
		p.Board[point] = game.Black + game.Colour((point.Column()/2+point.Row())%2)
	}
	// Five points in a row are cleared, so that the board is not dead.
	clear(p.Board[:5])
	result := analyse(t, new(analysis.Analyser), p, analysis.MostLines, time.Hour)
	if len(result.Lines) != 5 || result.Lines[0].WinChance != 0.5 || result.Nodes > 1e6 {
		t.Errorf("got %+v", result)
	}
}

func TestCrowdedSetUpsGiveLegalLines(t *testing.T) {
	a, random, lines := new(analysis.Analyser), rand.New(rand.NewPCG(1, 2)), 0
	for i := range 150 {
		p := solve.Position{Rule: game.Rules()[i%len(game.Rules())], Attacker: game.Black + game.Colour(i%2)}
		for _, point := range random.Perm(game.Points)[:random.IntN(game.Points)] {
			colour, point := game.Black+game.Colour(random.IntN(2)), game.Point(point)
			if p.Rule.WinningLine(&p.Board, point, colour) == nil {
				p.Board[point] = colour
			}
		}
		lines += len(analyse(t, a, p, 1+i%analysis.MostLines, 5*time.Millisecond).Lines)
	}
	if lines < 150 {
		t.Errorf("only %d lines were checked", lines)
	}
}

func TestPublishedWinsByFoursAreProved(t *testing.T) {
	sharedtest.SkipUnderRace(t)
	a := new(analysis.Analyser)
	for row := range strings.Lines(string(sharedtest.Read(t, "data/puzzles.tsv"))) {
		if f := strings.Split(row, "\t"); f[5] == "vcf" {
			p := setUp(game.Renju, f[2], f[3], map[string]game.Colour{"black": game.Black, "white": game.White}[f[4]])
			if result := analyse(t, a, p, 1, 2*time.Second); result.Lines[0].WinChance != 1 {
				t.Errorf("%s: %+v", f[0], result)
			}
		}
	}
}

func TestAWinThatOnlyTheSearchSeesIsAnEstimate(t *testing.T) {
	p := setUp(game.Classic, "h8 i8 h10 i11 k9", "a1 o1 a15 o15 c3", game.Black)
	var estimates, proofs int
	job := analysis.Job{Position: p, Lines: 4, Time: time.Second, Repeatable: true, Report: func(r analysis.Result) {
		for _, line := range r.Lines {
			if line.Proved {
				proofs++
				if !solve.New().Try(t.Context(), p, line.Moves[0], solve.Limits{}).Wins {
					t.Errorf("the solver denies %+v", line)
				}
			} else if line.WinChance > 0.8 {
				estimates++
			}
		}
	}}
	if _, err := new(analysis.Analyser).Analyse(t.Context(), job); err != nil || estimates == 0 || proofs == 0 {
		t.Errorf("%d estimates, %d proofs, %v", estimates, proofs, err)
	}
}

func TestARepeatableJobKeepsToItsNodesWhateverCameBefore(t *testing.T) {
	a := new(analysis.Analyser)
	first := analyse(t, a, middleGame(), 3, 100*time.Millisecond)
	if _, err := a.Analyse(t.Context(), analysis.Job{Position: middleGame(), Lines: 1, Time: 5 * time.Millisecond}); err != nil {
		t.Fatal(err)
	}
	if second := analyse(t, a, middleGame(), 3, 100*time.Millisecond); !reflect.DeepEqual(first, second) {
		t.Errorf("first %+v, then %+v", first, second)
	}
	if first.Nodes < 100_000 || first.Nodes > 103_000 || len(first.Lines) != 3 || len(first.Lines[2].Moves) < 4 {
		t.Errorf("got %+v", first)
	}
}

// analyseOnTheClock checks that a job takes its time, and gives its reports. The clock is simulated, and moves only in Pause.
func analyseOnTheClock(t *testing.T, a *analysis.Analyser, p solve.Position) (reports []analysis.Result) {
	t.Helper()
	const limit, step = 300 * time.Millisecond, time.Millisecond
	began := time.Now()
	_, err := a.Analyse(t.Context(), analysis.Job{
		Position: p, Lines: 3, Time: limit, Pause: func() { time.Sleep(step) },
		Report: func(r analysis.Result) { reports = append(reports, r) },
	})
	if took := time.Since(began); err != nil || took < limit || took > limit+2*step {
		t.Errorf("took %v: %v", took, err)
	}
	if len(reports) < 5 || reports[0].Depth != 1 || reports[0].Nodes > 2000 {
		t.Fatalf("reported %+v", reports)
	}
	return reports
}

// In any one position a change of the best move can cost more than the table saves, so the nodes of several are added up.
func TestItKeepsToItsTimeAndGainsFromTheJobBefore(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		positions := []solve.Position{middleGame()}
		for _, rule := range game.Rules() {
			positions = append(positions, setUp(rule, "h8 k6", "h9 i8", game.Black), setUp(rule, "h8 h6 k10", "h9 i8", game.White))
		}
		var nodesAtFirst, nodesAgain int
		for _, p := range positions {
			a := new(analysis.Analyser)
			first, again := analyseOnTheClock(t, a, p), analyseOnTheClock(t, a, p)
			deepest := min(len(first), len(again)) - 1
			nodesAtFirst += first[deepest].Nodes
			nodesAgain += again[deepest].Nodes
		}
		if 4*nodesAgain > 3*nodesAtFirst {
			t.Errorf("the same depths took %d nodes at first, and then %d", nodesAtFirst, nodesAgain)
		}
	})
}

func TestCancellingGivesWhatWasFound(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	a, job := new(analysis.Analyser), analysis.Job{Position: middleGame(), Lines: 2, Time: time.Hour}
	job.Report = func(r analysis.Result) {
		if r.Depth == 5 {
			cancel()
		}
	}
	if result, err := a.Analyse(ctx, job); !errors.Is(err, context.Canceled) || result.Depth != 5 || len(result.Lines) != 2 {
		t.Errorf("got %+v, %v", result, err)
	}
	if result, err := a.Analyse(ctx, job); !errors.Is(err, context.Canceled) || len(result.Lines) != 0 {
		t.Errorf("after the end: got %+v, %v", result, err)
	}
}

func TestABadJobIsRefused(t *testing.T) {
	for want, job := range map[string]analysis.Job{
		"0 were asked for":   {Position: middleGame()},
		"9 were asked for":   {Position: middleGame(), Lines: analysis.MostLines + 1},
		"caro":               {Position: setUp("caro", "h8", "", game.White), Lines: 1},
		"cannot be analysed": {Position: setUp(game.Classic, "a1 a2 a3 a4 a5", "", game.White), Lines: 1},
	} {
		if _, err := new(analysis.Analyser).Analyse(t.Context(), job); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// The line changes with the network. The linear models give another.
func TestItAnalysesWithTheNetwork(t *testing.T) {
	const want = "[i6 j6 j5 h7 f7 k7 i7 i4 g5 j8 l8 f4 l6 h4]"
	best := analyse(t, new(analysis.Analyser), middleGame(), 1, 10*time.Millisecond).Lines[0]
	if got := fmt.Sprintf("%v", best.Moves); got != want {
		t.Errorf("%s, want %s", got, want)
	}
}
