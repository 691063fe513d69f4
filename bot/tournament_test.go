package bot

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"xobot/bot/internal/features/tournament"
)

// Three starts that are all in the queue before any pairing has come back.
func TestStartsThatArriveTogetherMakeOneRound(t *testing.T) {
	t.Parallel()
	c := newClub(t, nil)
	c.say("boss", "/tournament create Cup rounds=2 game=classic")
	for _, person := range []string{"ann", "bob", "cat", "dan"} {
		c.say(person, "/tournament join")
	}
	s, in := c.place("", "")
	for range 3 {
		s.inbox.Submit(c.typed(s, in, "boss", "/tournament start"))
	}
	c.settle()
	matches, games := query[int](c, `SELECT count(*) FROM matches`), query[int](c, `SELECT count(*) FROM tables`)
	if matches != 2 || games != 2 {
		t.Errorf("%d pairings and %d games, want 2 of each", matches, games)
	}
}

func TestTournamentsAreExported(t *testing.T) {
	t.Parallel()
	c := newClub(t, nil)
	c.say("boss", "/tournament create Cup rounds=1 game=classic tiebreaks=wins")
	for _, person := range []string{"ann", "bob", "cat"} {
		c.say(person, "/tournament join")
	}
	c.say("boss", "/tournament start")
	c.say("ann", "/resign")
	c.advance(time.Minute)

	var out bytes.Buffer
	c.must(ExportTournaments(t.Context(), c.database, &out))
	var got tournament.Record
	c.must(json.Unmarshal(out.Bytes(), &got))
	wantRounds := [][]tournament.PairingRecord{{
		{First: "ann", Second: "bob", Score: new(0.0), SecondScore: new(1.0)},
		{First: "cat", Score: new(1.0), SecondScore: new(0.0)},
	}}
	wantStandings := []tournament.StandingRecord{
		{Rank: 1, Name: "bob", Points: 1, TieBreaks: []float64{1}},
		{Rank: 2, Name: "cat", Points: 1, TieBreaks: []float64{0}},
		{Rank: 3, Name: "ann", Points: 0, TieBreaks: []float64{0}},
	}
	diff := cmp.Diff(wantRounds, got.Rounds) + cmp.Diff(wantStandings, got.Standings)
	if diff != "" || !got.Finished || got.Name != "Cup" {
		t.Errorf("%s\n%s", diff, &out)
	}
}

func TestSomeoneWhoIsErasedLeavesATournamentBeforeTheirGames(t *testing.T) {
	t.Parallel()
	r := &reading{club: newClub(t, nil)}
	r.steps("boss: /tournament create Cup", "ann: /tournament join | /play <@bob> first", "bob: /join")
	r.steps("ann: /forget | /forget confirm")
	at := func(words string) int {
		return slices.IndexFunc(r.fresh, func(p post) bool { return strings.Contains(p.Text.String(), words) })
	}
	if card, board := at("Players: 0"), at("Winner: bob"); card < 0 || board < card {
		t.Errorf("the card is message %d, and the board %d", card, board)
	}
}
