package bot

import (
	"cmp"
	"fmt"
	"strings"
	"testing"
	"time"
)

// cheatAtTables has max win some games of 13 moves. A purge changes their tables, and the explorer, as well as the ladder.
func (c *club) cheatAtTables(games int) {
	for i := range games {
		victim := fmt.Sprint("v", i%7)
		c.say("max", "/play <@"+victim+"> first classic")
		c.say(victim, "/join")
		for move, point := range strings.Fields("h8 a1 i8 a3 j8 a5 k8 a7 m10 c1 m12 c3 l8") {
			c.say([]string{"max", victim}[move%2], point)
		}
	}
}

// cheatInSwiss has max, as the first seed, finish a Swiss of 512 players and 20 rounds, of which only the last is played.
func (r *reading) cheatInSwiss() {
	r.fillSwiss()
	r.steps("max: /tournament join", "boss: /tournament start", "UPDATE matches SET round = 20")
	r.exec(`INSERT INTO matches (tournament_id, round, first, second, kind, first_points, second_points, done, short, long,
		walkover, games_over, playing) SELECT 1, r.seed, n.seed, 257 + (n.seed + r.seed) % 256, 'played', 2, 0, 1, 0, 0, 0, 1, 0
		FROM entrants r, entrants n WHERE r.seed < 20 AND n.seed <= 256`)
	for _, name := range r.list(`SELECT name FROM entrants JOIN members USING (person_id) WHERE seed > 256`) {
		r.say(name, "/resign")
	}
	r.steps("+1m", "  SELECT state || (SELECT count(*) FROM event_points) FROM tournaments -> finished512")
}

// BenchmarkPurge gives the dearest part of a purge of 1,000 games and a full Swiss, and of its reversal, as a multiple of /help.
// A part is the tasks of one kind that a message or a step brings. Its cost is its least in any run, so use -benchtime 3x.
func BenchmarkPurge(b *testing.B) {
	const games, atTables = 1000, 30
	c := newClub(b, nil)
	c.cheatAtTables(atTables)
	(&reading{club: c}).cheatInSwiss()
	(&league{club: c}).cheat(games-atTables, 97)
	costs := map[string]time.Duration{}
	var helps []time.Duration
	before := c.writerTimeByKind()
	note := func(name string) {
		after := c.writerTimeByKind()
		for kind, total := range after {
			if spent, part := total-before[kind], name+": "+kind; spent > 0 {
				costs[part] = min(cmp.Or(costs[part], spent), spent)
			}
		}
		before = after
	}
	for b.Loop() {
		for _, ruling := range []string{"/mod purge <@max>", "/mod unpurge <@max>"} {
			c.say("boss", ruling)
			note(ruling)
			c.say("boss", "/mod confirm")
			note(ruling + ", confirmed")
			step := 0
			for ; query[bool](c, `SELECT 1 FROM purges WHERE stage != 'in force'`); step++ {
				if step%50 == 0 {
					help, _ := c.costOf("p1", "/help")
					helps = append(helps, help.inWriter)
				}
				before = c.writerTimeByKind()
				c.advance(20 * time.Millisecond)
				note(fmt.Sprint(ruling, ", step ", step))
			}
			ranked := query[int](c, `SELECT count(*) FROM event_points`)
			if step < games || (ranked == 512) != strings.Contains(ruling, "un") {
				b.Fatalf("%s took %d steps, and left %d players ranked", ruling, step, ranked)
			}
		}
	}
	b.ReportMetric(0, "ns/op")
	reportDearest(b, "helps/writer", costs, helps)
}
