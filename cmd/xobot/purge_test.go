package main

import (
	"database/sql"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// The kills come on real time, where steps have pauses between them. On simulated time the rest is done with no time passing.
func TestAPurgeFinishesAfterKills(t *testing.T) {
	t.Parallel()
	const games = 200
	database := filepath.Join(t.TempDir(), "club.db")
	chat := func(flags ...string) *exec.Cmd {
		cmd := exec.CommandContext(t.Context(), "xobot", append([]string{"chat"}, flags...)...)
		cmd.Dir, cmd.Env = filepath.Dir(database), []string{"XOBOT_DB=" + database}
		return cmd
	}
	simulate := func(script string) string {
		cmd := chat("--start", time.Now().UTC().Add(-time.Hour).Format(time.RFC3339))
		cmd.Stdin = strings.NewReader(script)
		out, err := cmd.Output()
		must(t, err)
		return string(out)
	}
	simulate("ann: /help\n" + strings.Repeat("max: /play @ann first\nann: /join\nmax: h8\nann: /resign\n", games))
	db, err := sql.Open("sqlite", database+"?_pragma=busy_timeout(10000)")
	must(t, err)
	defer db.Close()
	count := func(query string) (n int) {
		t.Helper()
		must(t, db.QueryRow(query).Scan(&n))
		return n
	}
	const applied = `SELECT count(*) FROM purged_games WHERE applied`
	for _, typed := range []string{"you: /mod purge @max\nyou: /mod confirm\n", ""} {
		cmd, before := chat(), count(applied)
		in, err := cmd.StdinPipe()
		must(t, err)
		must(t, cmd.Start())
		_, err = in.Write([]byte(typed))
		must(t, err)
		for began := time.Now(); count(applied) == before && time.Since(began) < time.Minute; {
			time.Sleep(5 * time.Millisecond)
		}
		must(t, cmd.Process.Kill())
		_ = cmd.Wait()
		if n := count(applied); n == before || n == games {
			t.Fatalf("the kill came after %d games, and the one before after %d", n, before)
		}
	}
	if said := simulate("ann: /top\n"); !strings.Contains(said, "The purge of max is done") {
		t.Fatal("no summary:", said)
	}
	for _, query := range []string{
		`SELECT min(elo = 1200 AND rated_games = 0) FROM members`,
		`SELECT count(*) = 2 * sum(reason = 'game') AND sum(change) = 0 FROM ledger WHERE change != 0`,
	} {
		if count(query) != 1 {
			t.Error("not true:", query)
		}
	}
}
