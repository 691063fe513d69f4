package bot

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"xobot/bot/internal/features/tournament"
)

func TestTeamsAreExportedAndOnlyWhereThereAreSome(t *testing.T) {
	t.Parallel()
	r := &reading{club: newClub(t, nil)}
	r.steps("boss: /tournament create Prague v Brno boards=3 game=classic",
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
