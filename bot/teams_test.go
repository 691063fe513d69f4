package bot

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/features/tournament"
	"xobot/game/sharedtest"
)

func TestTeamsAreExportedAndOnlyWhereThereAreSome(t *testing.T) {
	t.Parallel()
	r := &reading{club: newClub(t, nil)}
	r.steps("boss: /tournament create Prague vs Brno boards=3 game=classic",
		"ann, bob: /team join Prague | /team join Prague", "cat, dan, eve: /team join Brno | /team join Brno | /team join Brno",
		"boss: /tournament start", "cat, dan: /resign | /resign", "boss: /tournament create Plain")
	var out bytes.Buffer
	r.must(ExportTournaments(t.Context(), r.database, &out))
	withTeams, plain, _ := strings.Cut(out.String(), "\n")
	var got tournament.Record
	r.must(json.Unmarshal([]byte(withTeams), &got))
	pairing := func(first, second string, score, secondScore float64) tournament.PairingRecord {
		return tournament.PairingRecord{First: first, Second: second, Score: &score, SecondScore: &secondScore}
	}
	wantRounds := [][]tournament.TeamMatchRecord{{{PairingRecord: pairing("Brno", "Prague", 1, 2),
		Boards: []tournament.PairingRecord{pairing("cat", "ann", 0, 1), pairing("dan", "bob", 0, 1), pairing("eve", "", 1, 0)}}}}
	wantTeams := []tournament.TeamRecord{
		{Rank: 1, Name: "Prague", Points: 2, BoardPoints: new(2.0), TieBreaks: []float64{0, 0}, Players: []string{"ann", "bob"}},
		{Rank: 2, Name: "Brno", BoardPoints: new(1.0), TieBreaks: []float64{0, 0}, Players: []string{"cat", "dan", "eve"}},
	}
	if diff := cmp.Diff(wantRounds, got.TeamRounds) + cmp.Diff(wantTeams, got.Teams); diff != "" || got.Format != "roundrobin" {
		t.Errorf("%s\n%s", diff, withTeams)
	}
	if !strings.Contains(plain, "Plain") || strings.Contains(plain, "team") || strings.Contains(plain, "boards") {
		t.Errorf("a tournament without teams is exported as %s", plain)
	}
}

// The names are as long as they can be, in letters that the picture lacks. The platform fails the test if a message is too large.
func TestTheMostTeamsFitEveryMessage(t *testing.T) {
	t.Parallel()
	r := &reading{club: newClub(t, withLiveBoard)}
	var names []string
	for i := range 16 {
		names = append(names, strings.Repeat("棋", 22)+fmt.Sprintf("%02d", i))
	}
	steps := []string{"boss: /mod set pages=on", "boss: /tournament create " + strings.Repeat("杯", 60) + " boards=2 format=knockout",
		"boss: /team create " + strings.Join(names[:6], ", "), "boss: /team create " + strings.Join(names[6:], "，")}
	player := func(i int) string { return fmt.Sprintf("%s%02d", strings.Repeat("p", 30), i) }
	for i := range 32 {
		steps = append(steps, player(i)+": /tournament join", player(i)+": /team join "+names[i/2])
	}
	steps = append(steps, "boss: /tournament start", "  = /team list T1")
	for i := range 16 {
		steps = append(steps, player(16+i)+": /resign")
	}
	r.steps(append(steps, "boss: /teams | /team list 15 | /standings", "  = [16]")...)
}

func TestAnEventsPageShowsItsTeams(t *testing.T) {
	t.Parallel()
	c := newPublicClub(t)
	c.steps("boss: /tournament create <b>Prague vs Brno boards=3 double=on game=classic",
		"ann, bob, cat: /team join Prague | /team join Prague | /team join Prague", "dan, eve: /team join Brno | /team join Brno")
	c.expectOn("events/1", "ann <b>Prague", "eve Brno")
	c.steps("boss: /tournament start", "ann, eve: /resign | /resign", "+1m")
	c.expectOn("events/1", "1 <b>Prague 2 3 0 0 2 1", "2 Brno 0 1 0 0 1 0")
	c.expectOn("events/1/games?round=1", "<b>Prague – Brno 2:1", "bob 1 eve 0 Board 2", "cat 1 (nobody) 0 Board 3 · by forfeit")
	c.expectOn("events/1/standings", "dan Brno 1")

	c.steps("boss: /tournament cancel", "boss: /tournament create Battle rounds=1 game=classic", "boss: /team create Cats, Dogs",
		"fay, gil: /team join Cats | /team join Dogs", "boss: /tournament start", "fay: /resign")
	c.expectOn("events/2/teams", "🥇 Dogs gil 1", "🥈 Cats fay 0")
}

// Work is counted in allocations, so this is not parallel.
func TestTheMostTeamMatchesCostTheWriterLittle(t *testing.T) {
	sharedtest.SkipUnderRace(t)
	var inHandler uint64
	meter := feature.Feature{Intercepts: map[string]feature.Intercept{}}
	for _, c := range allCommands() {
		if strings.HasPrefix(c.Name, "t") || strings.HasPrefix(c.Name, "director") {
			meter.Intercepts[c.Name] = func(c *command.Call, next command.Handler) (err error) {
				inHandler = allocationsOf(func() { err = next(c) })
				return err
			}
		}
	}
	r := &reading{club: newClub(t, nil, meter)}
	r.fillSwiss()
	r.exec(`DELETE FROM entrants WHERE id > 255`)
	r.steps("boss: /team create a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p boards=15", "p1: /help")
	r.exec(`UPDATE entrants SET team_id = 1 + id % 16`)
	help := allocationsOf(func() { r.say("p1", "/help") })
	for _, step := range []string{
		"p256: /team join a", "boss: /team order <@p1> 2", "p1: /team list", "boss: /tournament start", "p1: /team list a",
		"p1: /team standings", "boss: /director swap <@p2> <@p18>", "boss: /tournament result winner=<@p1>",
	} {
		r.steps(step)
		if t.Logf("%5.1f times /help: %s", float64(inHandler)/float64(help), step); inHandler > 10*help {
			t.Errorf("%q makes %d allocations in the writer, and /help %d in all", step, inHandler, help)
		}
	}
	if games := query[int](r.club, `SELECT count(*) FROM tables WHERE state = 'live'`); games != 8*15 {
		t.Errorf("%d games have begun", games)
	}
}
