package record_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"xobot/game"
	"xobot/game/record"
	"xobot/game/sharedtest"
)

func shared(t testing.TB, name string) string {
	t.Helper()
	return string(sharedtest.Read(t, "data/"+name))
}

func TestHumanGames(t *testing.T) {
	text := shared(t, "human-renju-games.txt")
	claims, endings, games := records(t, text), map[string]int{}, 0
	for j := range record.Judge(strings.NewReader(text), game.Renju) {
		s := j.Summary()
		if s.Error != "" || s.Result != game.NoResult && s.Result != claims[games].Result {
			t.Errorf("game %d: %+v", games+1, s)
		}
		games++
		if !strings.Contains(s.Moves, "--") {
			endings[string(s.Result)+" "+string(s.Reason)]++
		}
	}
	want := map[string]int{"black five": 220, "white five": 121, "white 3x3": 113, "white 4x4": 21, "white overline": 8, " ": 3505}
	if games != 4000 || !maps.Equal(endings, want) {
		t.Errorf("%d games end in %v", games, endings)
	}
}

func TestGomocupGames(t *testing.T) {
	rows := strings.Split(strings.TrimSpace(shared(t, "psq/results.tsv")), "\n")[1:]
	for _, row := range append(rows, "piskvork-old.psq\tfreestyle\t\t\t") {
		fields := strings.Split(row, "\t")
		file, rule, stones, winner, ending := fields[0], fields[1], fields[2], fields[3], fields[4]
		all := slices.Collect(record.Judge(strings.NewReader(shared(t, "psq/"+file)), ""))
		g, got := all[0].Game, all[0].Summary()
		want := record.Summary{Moves: got.Moves}
		switch {
		case rule == "freestyle":
			want.Error = "line 1: the board is 20x20, and only 15x15 is played here"
		case ending == "five":
			want.Result, want.Reason = game.Result(winner), game.ByFive
		case ending == "full board":
			want.Result, want.Reason = game.Draw, game.ByFullBoard
		case ending == "occupied point":
			want.Error = "line 1: move " + stones + ": j1 is already taken"
		default:
			// The table counts rows as the file does, from the top.
			c7, _ := game.ParsePoint("c9")
			if board := g.Board(); board.Foul(c7) != game.DoubleFour {
				t.Errorf("%s: c7 is no 4x4", file)
			}
		}
		sameTerms := fmt.Sprint(len(g.Moves())) == stones &&
			string(g.Settings().Rule) == strings.Replace(rule, "standard", "classic", 1)
		if len(all) != 1 || got != want || want.Error == "" && !sameTerms {
			t.Errorf("%s: %d games, the first %+v", row, len(all), got)
		}
	}
}

func TestOtherProgramsFiles(t *testing.T) {
	for file, want := range map[string]string{
		"sgf/gowrite-gm1-variations.sgf": "h8i8",
		"sgf/renlib-converted-gm1.sgf":   "h8i8g7",
		"sgf/zjrenju-gm5-a.sgf":          "h8h9h6i10i6i9g9g8j11i7i8",
		"sgf/zjrenju-gm5-b.sgf":          "h8i9i7g9j7g8j9g7g6h10",
		"realcore-test.pos":              "h8h9h7h6i8g8f7i7g6f5",
	} {
		if got := judged(strings.NewReader(shared(t, file))); !slices.Equal(got, []string{want}) {
			t.Errorf("%s gives %q", file, got)
		}
	}
	files, _ := filepath.Glob(sharedtest.Path(t, "data/openings/*.txt"))
	if len(files) == 0 {
		t.Fatal("no files of openings")
	}
	for _, file := range files {
		text := shared(t, "openings/"+filepath.Base(file))
		got := judged(strings.NewReader(text))
		if len(got) != strings.Count(strings.TrimSpace(text), "\n")+1 || strings.Contains(fmt.Sprint(got), "!") {
			t.Errorf("%s gives %q", file, got)
		}
	}
}

func TestSoosyrvGamesGoThroughTheirOpening(t *testing.T) {
	const offers = " o o o o o o o o"
	games := records(t, shared(t, "sgf/yixin-qiguan-2018-games-2-and-4.sgf"))
	for i, want := range []string{
		"Qi Guan v Yixin white renju soosyrv8: Ap Ap Ap Bc Ap Ad Bc" + strings.ReplaceAll(offers, "o", "Ao") + " Bc Bp Ap",
		"Yixin v Qi Guan black renju soosyrv8: Ap Ap Ap Bc Ap Ad Bc" + strings.ReplaceAll(offers, "o", "Bo") + " Ac Ap Bp",
	} {
		if _, err := games[i].Replay(""); err != nil || !strings.HasPrefix(describe(games[i]), want) {
			t.Errorf("%s: %v", describe(games[i]), err)
		}
	}
}

// BenchmarkJudge does what "xobot judge --rule renju --json" does.
func BenchmarkJudge(b *testing.B) {
	text, lines, games := sharedtest.Read(b, "data/human-renju-games.txt"), json.NewEncoder(io.Discard), 0
	for b.Loop() {
		for j := range record.Judge(bytes.NewReader(text), game.Renju) {
			if err := lines.Encode(j.Summary()); err != nil {
				b.Fatal(err)
			}
			games++
		}
	}
	b.ReportMetric(float64(games)/b.Elapsed().Seconds(), "games/s")
}

func TestRealLibraries(t *testing.T) {
	for file, want := range map[string]string{
		"club-130317.lib": "314 nodes, 39 lines, 0 labels: h8i9i7j6g8h7",
		"club-111127.lib": "1793 nodes, 510 lines, 1666 labels: h8i9h7h9g9i7",
	} {
		content := shared(t, "records/"+file)
		tree, lines, labels := onlyTree(t, content), 0, 0
		for i := range tree.Nodes {
			if i+1 == len(tree.Nodes) || int(tree.Nodes[i+1].Parent) != i {
				lines++
			}
			labels += len(tree.Notes[i].Labels)
		}
		first := judged(strings.NewReader(content))
		got := fmt.Sprintf("%d nodes, %d lines, %d labels: %s", len(tree.Nodes)-1, lines, labels, first[0])
		if !strings.HasPrefix(got, want) || len(first) != 1 || strings.Contains(got, "!") {
			t.Errorf("%s has %s", file, got)
		}
		checkSurvives(t, tree)
	}
}

func TestFilesThatPlayersHave(t *testing.T) {
	const nine, foul = "h8a1i8a3j8a5k8a7l8 black five", "h8a1i8a3j9a5j10a7j8 white 3x3"
	for file, want := range map[string]string{
		"link-gomocalc.txt": nine, "link-playok-base64.txt": nine, "yixin.sav": nine, "piskvork.rec": nine, "games.bdt": nine,
		"ccgc.txt": nine, "diagram.txt": "h8i9", "marks-stones.txt": "h8a1i8", "marks-zh.txt": "h8a1i8",
		"renjunet-linhuan.xml": foul, "renjunet-one-game.xml": foul,
		"link-playok-id.txt": "bare_link", "caro.psq": "other_rule", "cgomoku-tags-only.pgn": "no_moves",
	} {
		all := slices.Collect(record.Judge(strings.NewReader(shared(t, "records/"+file)), ""))
		s := all[0].Summary()
		got := fmt.Sprintf("%s %s %s", s.Moves, s.Result, s.Reason)
		if all[0].Fault != nil {
			got += record.CauseOf(all[0].Fault).Code
		}
		if len(all) != 1 || strings.TrimSpace(got) != want {
			t.Errorf("%s gives %d games, the first %q", file, len(all), got)
		}
	}
	column := shared(t, "records/one-move-a-line.txt")
	if got := outline(onlyTree(t, column), 0); got != strings.Fields(nine)[0] || len(records(t, column)) != 9 {
		t.Errorf("the column is %s, and %d records", got, len(records(t, column)))
	}
}
