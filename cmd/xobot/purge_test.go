package main

import (
	"bufio"
	"database/sql"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// killWhileAnswering runs the program's chat from an hour of one day, and kills it as soon as the last line has been typed.
func killWhileAnswering(t *testing.T, database string, hour int, lines ...string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "xobot", "chat", "--json", "--start", fmt.Sprintf("2027-01-10T%02d:00:00Z", hour))
	cmd.Dir, cmd.Env = filepath.Dir(database), []string{"XOBOT_DB=" + database}
	in, err := cmd.StdinPipe()
	must(t, err)
	out, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	answers := bufio.NewReader(out)
	for i, line := range lines {
		if i > 0 {
			_, err = answers.ReadString('\n')
			must(t, err)
		}
		_, err = fmt.Fprintln(in, line)
		must(t, err)
	}
	must(t, cmd.Process.Kill())
	if err := cmd.Wait(); err == nil {
		t.Fatal("the program ended by itself")
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Time is simulated, so each kill comes after some of the purge's steps and before its last, however slow the machine.
func TestAPurgeFinishesAfterKills(t *testing.T) {
	t.Parallel()
	const games = 30
	database := filepath.Join(t.TempDir(), "club.db")
	expect := func(query string) {
		t.Helper()
		db, err := sql.Open("sqlite", database)
		must(t, err)
		defer db.Close()
		var holds bool
		if must(t, db.QueryRow(query).Scan(&holds)); !holds {
			t.Fatal("not true:", query)
		}
	}
	script := "ann: /help\n" + strings.Repeat("max: /play @ann first\nann: /join\nmax: h8\nann: /resign\n", games) +
		"you: /mod purge @max\nyou: /mod confirm\n+150ms\n+100ms"
	for hour, lines := range []string{script, "+50ms\n+100ms"} {
		killWhileAnswering(t, database, hour, strings.Split(lines, "\n")...)
		expect(`SELECT min(applied) < max(applied) FROM purged_games`)
	}
	killWhileAnswering(t, database, 2, "+1m", "+1s")
	expect(`SELECT stage = 'in force' FROM purges`)
	expect(`SELECT min(elo = 1200 AND rated_games = 0) FROM members`)
	expect(`SELECT count(*) = 2 * (SELECT count(*) FROM ledger WHERE reason = 'game') AND sum(change) = 0 FROM ledger`)
}
