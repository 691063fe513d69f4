package bot

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"xobot/bot/internal/features/tournament"
	"xobot/game/sharedtest"
)

// playDoubleRound settles the round being played at random. Player pN is seed N. With noShows, some pairings are left to the
// clock, by one player or by both.
func (c *club) playDoubleRound(rng *rand.Rand, noShows bool) {
	var pairs [][2]int
	c.must(json.Unmarshal([]byte(query[string](c,
		`SELECT json_group_array(json_array(first, second)) FROM matches WHERE NOT done`)), &pairs))
	for _, pair := range pairs {
		switch luck := rng.IntN(12); {
		case noShows && luck == 0:
		case noShows && luck < 3:
			c.say(fmt.Sprint("p", pair[0]), "h8")
		default:
			c.say(fmt.Sprint("p", pair[rng.IntN(2)]), "/resign")
		}
		if rng.IntN(2*len(pairs)) == 0 {
			c.restart(time.Second)
		}
	}
	for query[bool](c, `SELECT count(*) > 0 FROM matches WHERE NOT done`) {
		c.advance(30 * time.Second)
	}
}

func TestDoubleKnockoutsEndWithEveryoneButTheWinnerBeatenTwice(t *testing.T) {
	t.Parallel()
	sizes := []int{2, 3, 5, 8, 13, 22, 64}
	if sharedtest.UnderRace() {
		sizes = []int{5}
	}
	for _, players := range sizes {
		for _, noShows := range []bool{false, true} {
			t.Run(fmt.Sprintf("%d players, no-shows %t", players, noShows), func(t *testing.T) {
				t.Parallel()
				c, rng := newClub(t, nil), rand.New(rand.NewPCG(16, uint64(players)))
				c.say("boss", "/tournament create Cup format=doubleknockout game=classic")
				for i := range players {
					c.say(fmt.Sprint("p", i+1), "/join T1")
				}
				c.say("boss", "/tournament start")
				for round := 1; query[string](c, `SELECT state FROM tournaments`) == "running"; round++ {
					if round > 13 {
						t.Fatal("it does not end")
					}
					c.playDoubleRound(rng, noShows)
					c.advance(time.Minute)
				}
				var out bytes.Buffer
				var record tournament.Record
				c.must(ExportTournaments(t.Context(), c.database, &out))
				c.must(json.Unmarshal(out.Bytes(), &record))
				checkDoubleKnockout(t, record, noShows)
			})
		}
	}
}

func checkDoubleKnockout(t *testing.T, record tournament.Record, noShows bool) {
	t.Helper()
	lost, bothAway := map[string]int{}, map[string]bool{}
	for _, p := range slices.Concat(record.Rounds...) {
		switch {
		case *p.Score > *p.SecondScore:
			lost[p.Second]++
		case *p.Score < *p.SecondScore:
			lost[p.First]++
		default:
			bothAway[p.First], bothAway[p.Second] = true, true
		}
	}
	places := []int{1, 2, 3, 4, 5, 7, 9, 13, 17, 25, 33, 49}
	for i, row := range record.Standings {
		if lost[row.Name] > 2 || !bothAway[row.Name] && (lost[row.Name] == 2) == (row.Rank == 1) {
			t.Errorf("%+v has lost %d times", row, lost[row.Name])
		}
		if above, _ := slices.BinarySearch(places, i+2); !noShows && row.Rank != places[above-1] {
			t.Errorf("row %d is %+v", i+1, row)
		}
	}
	if !record.Finished || !noShows && len(bothAway) > 0 {
		t.Errorf("finished is %t, and %v never played", record.Finished, bothAway)
	}
}

func TestABigDoubleKnockoutShowsATableUntilItsBracketHasPlayers(t *testing.T) {
	t.Parallel()
	c := newClub(t, nil)
	c.say("boss", "/tournament create Cup format=doubleknockout game=classic")
	for i := range 32 {
		c.say(fmt.Sprint("p", i+1), "/join T1")
	}
	c.say("boss", "/tournament start")
	drawing := func() string { return c.answers(func() { c.say("boss", "/standings") })[0].Picture.Drawing }
	if got := drawing(); !strings.Contains(got, "p32") || strings.Contains(got, "Winners' bracket") {
		t.Errorf("want a table:\n%s", got)
	}
	c.playDoubleRound(rand.New(rand.NewPCG(1, 1)), false)
	if got := drawing(); !strings.Contains(got, "Winners' bracket") {
		t.Errorf("want the brackets:\n%s", got)
	}
}

func TestABigDoubleKnockoutCostsTheWriterLittle(t *testing.T) {
	sharedtest.SkipUnderRace(t)
	r := &reading{club: newClub(t, nil)}
	r.fillSwiss()
	r.steps("boss: /tournament set format=doubleknockout", "p512: /tournament join", "boss: /tournament start", "p1: /resign")
	r.say("p1", "/help")
	help, loss := allocationsOf(func() { r.say("p1", "/help") }), allocationsOf(func() { r.say("p2", "/resign") })
	if t.Logf("%.1f times /help", float64(loss)/float64(help)); loss > 30*help {
		t.Errorf("a loss makes %d allocations, and /help %d", loss, help)
	}
}

func TestALoserByRulingIsToldOnceThatTheyAreStillIn(t *testing.T) {
	t.Parallel()
	r := &reading{club: newClub(t, nil)}
	r.steps("boss: /tournament create Cup format=doubleknockout game=classic", "ann, bob, cat: [Join] | [Join] | [Join]",
		"boss: /tournament start | /tournament result winner=<@bob>")
	told := slices.DeleteFunc(r.answers(func() { r.say("boss", "/mod confirm") }),
		func(p post) bool { return !strings.Contains(p.Text.String(), "You are still in") })
	if len(told) != 1 {
		t.Errorf("cat is told %d times", len(told))
	}
}
