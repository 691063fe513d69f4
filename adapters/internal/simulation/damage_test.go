package simulation

import (
	"slices"
	"strings"
	"testing"
	"time"
)

// quietClub is a linked club to which nothing happens but what a test does.
func quietClub(t *testing.T, changes ...func(*plan)) *simulation {
	t.Parallel()
	s := newSimulation(t, 1, new(counters), false)
	s.plan = plan{
		linked: true, host: s.discord, format: "swiss", options: "rounds=2 game=classic",
		entrants: []string{"Ann", "Bob", "Tom", "Una"},
	}
	for _, change := range changes {
		change(&s.plan)
	}
	s.open()
	return s
}

// script has people type commands, each given as "Name: command".
func (s *simulation) script(lines ...string) {
	s.t.Helper()
	for _, line := range lines {
		name, command, _ := strings.Cut(line, ": ")
		s.do(s.command(name, command))
		s.wait(lookInterval)
	}
}

func (s *simulation) beginTournament() {
	for actions := s.tournamentActions(); len(actions) > 0; actions = s.tournamentActions() {
		s.do(actions[0])
		s.wait(lookInterval)
	}
}

func wantViolation(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got %v, want a violation with %q", err, words)
	}
}

func TestDamageToTheDatabaseIsFound(t *testing.T) {
	s := quietClub(t)
	s.script("Cat: play first classic", "Vic: join #1", "Cat: move h8", "Vic: move h9", "Vic: resign")
	s.wait(220 * day)
	s.script("Cat: play first classic 1d", "Vic: join #2", "Cat: move h8", "Vic: move h9")
	s.script("Dan: play xobot first classic", "Dan: move h8")
	s.beginTournament()
	s.stop()
	intact := s.state

	const lastPlayOf = `DELETE FROM actions WHERE kind != 'credit' AND (table_id, number) =
		(SELECT table_id, max(number) FROM actions WHERE kind != 'credit' AND table_id = `
	type damage struct{ violation, statement string }
	damages := []damage{
		{"a stored move is lost", lastPlayOf + `2)`},
		{"a shown move is lost", lastPlayOf + `2)`},
		{"a shown move is lost", `UPDATE actions SET value = 0 WHERE table_id = 2 AND kind = 'place' AND seat = 1`},
		{"a shown move is lost", `UPDATE actions SET seat = 0 WHERE kind = 'resign'`},
		{"game #1 is lost", `DELETE FROM tables WHERE id = 1`},
		{"cannot be replayed", `UPDATE actions SET seat = 0 WHERE table_id = 2`},
		{"a rating strays from its ledger", `UPDATE members SET elo = elo + 1 WHERE name = 'Cat'`},
		{"a game is not rated exactly once", `DELETE FROM ledger WHERE table_id = 1`},
		{"a game is not rated exactly once", `INSERT INTO ledger (room_id, person_id, change, reason, table_id, at)
			SELECT room_id, person_id, change, reason, table_id, at FROM ledger WHERE table_id = 1`},
		{"a month was skipped", `DELETE FROM months WHERE month = (SELECT min(month) + 1 FROM months)`},
		{"a month was turned early", `INSERT INTO months SELECT room_id, max(month) + 1, max(ends_at) + 1 FROM months`},
		{"a month was not turned", `DELETE FROM months WHERE month = (SELECT max(month) FROM months)`},
		{"a month was not turned", `DELETE FROM deadlines WHERE kind = 'month.turn'`},
		{"a turn did not take effect exactly once", `DELETE FROM ledger WHERE reason = 'decay'`},
		{"a turn did not take effect exactly once", `INSERT INTO ledger (room_id, person_id, change, reason, at)
			SELECT room_id, person_id, change, reason, at FROM ledger WHERE reason = 'decay'`},
		{"a turn did not take effect exactly once", `DELETE FROM scores WHERE ranking = 'elo'`},
		{"a pairing has not exactly one game: match 1 has 2", `UPDATE tables SET match_id = 1 WHERE match_id = 2`},
		{"a pairing has not exactly one game: match 2 has 0", `UPDATE tables SET match_id = 0 WHERE match_id = 2`},
		{"a player is paired twice in a round", `UPDATE matches SET first = 1`},
		{"a table has no deadline", `DELETE FROM deadlines WHERE kind = 'table' AND subject = 2`},
		{"a deadline has not fired", `UPDATE deadlines SET due = 1, network = '' WHERE kind = 'table' AND subject = 2`},
		{"a seat is taken at a table that is over", `UPDATE players SET active = 1 WHERE table_id = 1`},
		{"a tournament waits for nothing", `UPDATE tables SET state = 'over' WHERE match_id != 0`},
		{"no move comes from Xobot", lastPlayOf + `3)`},
	}
	for _, d := range damages {
		s.db.exec(`BEGIN`)
		s.db.exec(d.statement)
		wantViolation(t, s.inspect(idle), d.violation)
		s.db.exec(`ROLLBACK`)
		s.state = intact
		s.must(s.inspect(idle))
	}
	for _, r := range invariants {
		if !slices.ContainsFunc(damages, func(d damage) bool {
			return strings.HasPrefix(r.violation, d.violation) || strings.HasPrefix(d.violation, r.violation)
		}) {
			t.Errorf("no damage shows that %q can be found", r.violation)
		}
	}
}

func TestWhatKeepsPeopleFromPlayingIsFound(t *testing.T) {
	s := quietClub(t)
	s.script("Vic: play first classic 1d", "Cat: join #1")
	s.must(s.stopFaults())

	before := s.state
	s.wait(time.Minute)
	wantViolation(t, s.checkClocks(s.telegram, before), "Vic was charged for downtime")

	wantViolation(t, s.checkNothingComesOf(func() { s.do(s.command("Vic", "move h8")) }), "took effect again")
	s.wait(time.Minute)

	shown, _ := s.presentBoard(s.state.games[1], "Vic")
	shown.delete()
	wantViolation(t, s.stopFaults(), "Vic is never shown the board #1")

	s.db.exec(`DELETE FROM accounts WHERE network = 'discord'`)
	wantViolation(t, s.playRound(), "Cat cannot act")
}

func TestAWaitThatIsPaidForIsFound(t *testing.T) {
	s := quietClub(t)
	s.script("Vic: play first classic 5+3", "Cat: join #1")
	before := s.state
	wantViolation(t, s.checkTurnWasTaken(before.games[1]), "Vic cannot act")
	s.wait(time.Minute)
	wantViolation(t, s.checkWaitIsFree(1, before, func() {}), "Vic was charged for a board")
}

func TestAnEndThatIsNotShownIsFound(t *testing.T) {
	s := quietClub(t)
	s.script("Vic: play first classic", "Cat: join #1")
	s.db.exec(`DELETE FROM views`)
	s.script("Cat: resign #1")
	wantViolation(t, s.stopFaults(), "is never shown the end of #1")
}

func TestATournamentThatNeverEndsIsFound(t *testing.T) {
	s := quietClub(t)
	s.script("Ann: tournament create Cup players=2")
	wantViolation(t, s.playOut(), "the tournament is not over")
}
