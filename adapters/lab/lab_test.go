package lab

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"xobot/adapters/terminal"
	"xobot/bot"
)

func TestMain(m *testing.M) {
	if os.Getenv(botVariable) == "" {
		os.Exit(m.Run())
	}
	if err := Run(context.Background(), Config{}, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func TestEveryPhaseIsPlayedAndReported(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the bot is measured through /proc")
	}
	// No phase deals out more moves than it has games, so no slowness can leave one without a game to move in.
	config := Config{
		Games: 20, Rate: 100, Duration: 80 * time.Millisecond, Fewer: 10, Xobot: 1, Compare: 30 * time.Millisecond,
		Hostile: true, Flood: 1, Tapped: 50, Profile: t.TempDir(), Seed: 1,
	}
	var report strings.Builder
	if err := Run(t.Context(), config, &report); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		`(?m)^10 games, for 30ms.*\n  moves    [1-9]\d*, .* each with its board \([1-9]\d KB\)`,
		`(?m)^20 games and 1 people playing Xobot at power 1000`,
		`flood    [1-9]\d* messages`,
		`the others' 99%: [\d.]+ ms without .*, [\d.]+ ms with them, x[\d.]+; 0 games lost on time`,
		`memory   at most [1-9]\d* MB`,
		`20 games against 10: CPU for a move x`,
		`with Xobot's players against without: latency 50% x\d`,
	} {
		if !regexp.MustCompile(want).MatchString(report.String()) {
			t.Errorf("the report lacks %s:\n%s", want, &report)
		}
	}
	if profiles, _ := filepath.Glob(filepath.Join(config.Profile, "*.pprof")); len(profiles) != 4 {
		t.Errorf("the profiles are %q, want one for each phase", profiles)
	}
}

func TestTheLiveBoardIsPlayedFromBothPlatforms(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the bot is measured through /proc")
	}
	var report strings.Builder
	config := Config{Games: 20, Rate: 100, Live: 100, Duration: 80 * time.Millisecond, Seed: 1}
	if err := Run(t.Context(), config, &report); err != nil {
		t.Fatal(err)
	}
	want := `(?s)20 games on the live board, with 40 sockets.*  moves    [1-9].*against in the chat: CPU for a move x`
	if !regexp.MustCompile(want).MatchString(report.String()) {
		t.Errorf("the report lacks %s:\n%s", want, &report)
	}
}

func TestAFinishedGameIsReplaced(t *testing.T) {
	c, err := openClub(t.Context(), Config{Games: 1, Live: 1})
	if err != nil {
		t.Fatal(err)
	}
	defer func() {
		if err := c.close(); err != nil {
			t.Error(err)
		}
	}()
	if err := c.seat(1, 0); err != nil {
		t.Fatal(err)
	}
	next := func() *table {
		for c.ctx.Err() == nil {
			if ready := c.takeReady(); ready != nil {
				return ready
			}
			time.Sleep(time.Millisecond)
		}
		t.Fatal(c.failure())
		return nil
	}
	seen, table := new(samples), next()
	for range len(table.script) {
		table.turns <- turn{samples: seen}
		table = next()
	}
	if seen.finished != 1 || table.board.number != 2 || table.board.state != playing || table.board.moves != 0 {
		t.Errorf("%d games finished, and the table shows %+v; want one, and game 2 before its first move", seen.finished, table.board)
	}
	c.putReady(table)
	if err := c.openPages(); err != nil {
		t.Fatal(err)
	}
	for range len(next().script) {
		table.turns <- turn{samples: seen}
		next()
	}
	if seen.finished != 2 || table.board.number != 3 {
		t.Errorf("on the live board %d games have finished, and the table shows %+v; want two, and game 3", seen.finished, table.board)
	}
}

func TestGamesLostOnTimeAreCounted(t *testing.T) {
	database := filepath.Join(t.TempDir(), databaseName)
	b, err := bot.Open(t.Context(), bot.Config{Database: database, Start: time.Date(2027, 1, 4, 12, 0, 0, 0, time.UTC)})
	if err != nil {
		t.Fatal(err)
	}
	defer b.Close()
	const game = "ann: /play @bob first " + bulletClock + "\nbob: /join\nann: h8\nbob: i9\n"
	lines := strings.NewReader(game + "ann: /resign\n" + game + "+2m\n")
	if err := b.Run(t.Context(), terminal.New(b, terminal.Config{In: lines, Out: io.Discard, JSON: true})); err != nil {
		t.Fatal(err)
	}
	if lost, err := lostOnTime(t.Context(), database); lost != 1 || err != nil {
		t.Errorf("got %d and %v, want 1 of the 2 games", lost, err)
	}
}

func TestAMissingBoardIsAFailure(t *testing.T) {
	table := newTable(&club{ctx: t.Context()}, 7, nil, 0)
	table.see(board{number: 3, state: playing, moves: 4})
	err := table.await("a board", time.Millisecond, func(s board) bool { return s.moves == 5 })
	if want := "Host7 waited 1ms in vain for a board, after 4 moves of game #3"; err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestLatencyIsByNearestRank(t *testing.T) {
	r := result{samples: new(samples)}
	for i := range 250 {
		r.latencies = append(r.latencies, time.Duration(i+1))
	}
	got := [...]time.Duration{r.latency(50), r.latency(99), r.latency(100)}
	if want := ([...]time.Duration{125, 248, 250}); got != want {
		t.Errorf("got %d, want %d", got, want)
	}
}

func TestScriptsHaveTheStatedLengths(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for range 100 {
		script := newScript(random)
		if len(script) < shortestGame || len(script) > longestGame || endsWithLastMove(script[:len(script)-1]) {
			t.Fatalf("%v is no game of the stated length that lasts until its last move", script)
		}
	}
}
