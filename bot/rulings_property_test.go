package bot

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"xobot/game/sharedtest"
)

var rulingSeeds = flag.Int("ruling-seeds", 2, "how many tournaments of each format TestRulingsMixedWithPlay plays")

// trialFormats has the options of each kind of tournament that is tried, and then those of its teams.
var trialFormats = []string{
	"format=swiss rounds=3",
	"format=swiss rounds=3 round=1h",
	"format=roundrobin",
	"format=knockout",
	"format=doubleknockout",
	"format=arena duration=10m",
	"format=roundrobin teams: boards=2",
	"format=swiss rounds=2 teams: boards=3",
	"format=knockout teams: boards=2",
	"format=swiss rounds=3 teams: best=2",
}

// trialRulings has each thing that a moderator does. It gives the command, and may give what to note once that is confirmed.
var trialRulings = []func(*trial) (said string, note func()){
	func(x *trial) (string, func()) { return x.ruleOnPairing("winner") },
	func(x *trial) (string, func()) { return x.ruleOnPairing("winner") },
	func(x *trial) (string, func()) { return x.ruleOnPairing("draw") },
	func(x *trial) (string, func()) { return x.ruleOnPairing("forfeit") },
	func(x *trial) (string, func()) { return x.ruleOnPairing("replay") },
	func(x *trial) (string, func()) { return x.ruleOnGame("result", x.pick("black", "white", "draw")) },
	func(x *trial) (string, func()) { return x.ruleOnGame("void", "") },
	(*trial).purge,
	(*trial).unpurge,
	func(x *trial) (string, func()) {
		name, elo := x.pick(x.people...), 100+x.rng.IntN(3901)
		return fmt.Sprintf("/mod elo <@%s> %d why", name, elo), func() {
			x.steps(fmt.Sprintf("  SELECT elo FROM members WHERE name = '%s' -> %d", name, elo))
		}
	},
	func(x *trial) (string, func()) { return "/director add " + x.someone(), nil },
	func(x *trial) (string, func()) { return "/director swap " + x.someone() + " " + x.someone(), nil },
	func(x *trial) (string, func()) {
		return "/director bye " + x.someone() + x.pick(" ", " 1 ", " 2 ", " 3 ") + x.pick("half", "full", "zero", "cancel"), nil
	},
	func(x *trial) (string, func()) {
		name, by := x.pick(x.people...), []float64{-1, -0.5, 0.5, 2}[x.rng.IntN(4)]
		return fmt.Sprintf("/director points <@%s> %+g why", name, by), func() { x.adjustments[name] += by }
	},
	func(x *trial) (string, func()) {
		return x.pick("/tournament remove ", "/mod ban ", "/mod unban ") + x.someone(), nil
	},
	func(x *trial) (string, func()) {
		return x.pick("/tournament pause", "/tournament resume", "/tournament resume"), nil
	},
	func(x *trial) (string, func()) {
		// The recount knows nothing of purges, so it holds only if the reversal puts everything back.
		cheat := x.someone()
		if x.do("boss: /mod purge " + cheat) {
			x.do("boss: /mod confirm")
			x.do("+5s")
		}
		return "/mod unpurge " + cheat, func() { x.do("+5s") }
	},
}

// trial is one tournament of random play and rulings, with the test's own record of what was ruled.
type trial struct {
	*reading
	t      *testing.T
	rng    *rand.Rand
	people []string
	games  int
	// ruled has the half points that rulings gave, and replayed the last game that a replay replaced, by the match's id.
	ruled       map[int64][2]int
	replayed    map[int64]int64
	adjustments map[string]float64
	// purges are those in force, the oldest first.
	purges []trialPurge
	log    []string
}

// TestRulingsMixedWithPlay checks, after every step, what must hold whatever moderators do. See rulings_recount_test.go.
func TestRulingsMixedWithPlay(t *testing.T) {
	t.Parallel()
	seeds := *rulingSeeds
	if sharedtest.UnderRace() {
		seeds = 1
	}
	for f, format := range trialFormats {
		for seed := range seeds {
			t.Run(fmt.Sprint(format, "/", seed), func(t *testing.T) {
				t.Parallel()
				x := &trial{reading: &reading{club: newClub(t, nil)}, t: t, rng: rand.New(rand.NewPCG(uint64(seed), uint64(f))),
					ruled: map[int64][2]int{}, replayed: map[int64]int64{}, adjustments: map[string]float64{}, games: 1}
				x.run(format)
			})
		}
	}
}

func (x *trial) run(format string) {
	defer func() {
		if x.t.Failed() {
			x.t.Log("\n" + strings.Join(x.log, "\n"))
		}
	}()
	x.people = []string{"ann", "bob", "cat", "dan", "eve", "fay", "gil", "hal"}[:4+x.rng.IntN(5)]
	if !strings.Contains(format, "arena") && x.rng.IntN(4) == 0 {
		x.games = 2
	}
	format, teams, hasTeams := strings.Cut(format, " teams: ")
	x.do(fmt.Sprintf("boss: /tournament create Cup game=classic games=%d %s", x.games, format))
	// The last one is left for a moderator to add.
	for _, name := range x.people[:len(x.people)-1] {
		x.do(name + ": /tournament join")
	}
	if hasTeams {
		x.formTeams(teams)
	}
	x.rule()
	x.rule()
	x.do("boss: /tournament start")
	for i := range 50 {
		if hasTeams && i%5 == 0 {
			x.changeTeams()
		}
		if x.rng.IntN(2) == 0 {
			x.rule()
		} else {
			x.play()
		}
	}
	x.playToEnd()
	for range 6 {
		x.rule()
	}
	x.playToEnd()
	x.purgeAndReverse()
}

func (x *trial) playToEnd() {
	x.do("boss: /tournament resume")
	for steps := 0; query[string](x.club, `SELECT state FROM tournaments`) == "running"; steps++ {
		if steps == 500 {
			x.t.Fatal("the tournament does not end")
		}
		x.play()
	}
}

// do takes a transcript's step, which may be refused, and reports whether it was not.
func (x *trial) do(step string) bool {
	x.t.Helper()
	x.refusals = nil
	x.must(x.follow(step))
	x.log = append(x.log, fmt.Sprint(step, " ", x.refusals))
	if faults := x.takeFaults(); len(faults) > 0 {
		x.t.Fatal(faults)
	}
	return len(x.refusals) == 0
}

func (x *trial) pick(among ...string) string { return among[x.rng.IntN(len(among))] }

func (x *trial) someone() string { return "<@" + x.pick(x.people...) + ">" }

// play has a player act, or lets time pass.
func (x *trial) play() {
	defer x.recount()
	live := slices.DeleteFunc(x.loadGames(), func(g trialGame) bool { return !g.live })
	switch luck := x.rng.IntN(12); {
	case luck == 0:
		x.do(x.pick(x.people...) + ": /tournament " + x.pick("join", "join", "leave"))
	case luck == 1:
		x.do("+3m")
	case len(live) == 0:
		for _, name := range x.people {
			x.do(name + ": /checkin")
		}
		x.do("+" + []time.Duration{time.Minute, time.Minute, 4 * time.Minute}[luck%3].String())
	default:
		g, side := live[x.rng.IntN(len(live))], x.rng.IntN(2)
		switch {
		case luck < 5:
			x.do(fmt.Sprintf("%s: /move #%d %c%d", g.mover, g.id, 'a'+x.rng.IntN(15), 1+x.rng.IntN(15)))
		case luck < 6:
			x.do(fmt.Sprintf("%s, %s: /draw #%d | /draw #%[3]d", g.names[0], g.names[1], g.id))
		default:
			x.do(fmt.Sprintf("%s: /resign #%d", g.names[side], g.id))
		}
	}
}

// rule has a moderator do something. A preview must change nothing, and must then be accepted.
func (x *trial) rule() {
	defer x.recount()
	said, note := trialRulings[x.rng.IntN(len(trialRulings))](x)
	before, proposed := x.snapshot(), query[int64](x.club, `SELECT coalesce(max(id), 0) FROM proposals`)
	if !x.do("boss: "+said) || query[int64](x.club, `SELECT coalesce(max(id), 0) FROM proposals`) <= proposed {
		return
	}
	if after := x.snapshot(); after != before {
		x.t.Fatalf("a preview changed\n%s\ninto\n%s", before, after)
	}
	logged := query[int](x.club, `SELECT count(*) FROM mod_log`)
	if !x.do("boss: /mod confirm"+x.pick("", " again")) || query[int](x.club, `SELECT count(*) FROM mod_log`) != logged+1 {
		x.t.Fatal("what was previewed was not made and logged")
	}
	if note != nil {
		note()
	}
}

func (x *trial) ruleOnPairing(result string) (said string, note func()) {
	matches := slices.DeleteFunc(x.loadMatches(), func(m trialMatch) bool { return m.names[1] == "" })
	if len(matches) == 0 || x.rng.IntN(10) == 0 {
		// This is refused, but in a round robin, where the test learns the result when the round is paired.
		round := query[int](x.club, `SELECT coalesce(max(round), 0) + 1 FROM matches`)
		return fmt.Sprintf("/tournament result %s draw round=%d", x.someone(), round), nil
	}
	// The latest are the likeliest.
	m, side := matches[max(x.rng.IntN(len(matches)), x.rng.IntN(len(matches)))], x.rng.IntN(2)
	round := m.round
	if x.format() == "arena" {
		round = len(slices.DeleteFunc(matches,
			func(o trialMatch) bool { return o.id > m.id || !slices.Contains(o.names[:], m.names[side]) }))
	}
	last := query[int64](x.club, `SELECT coalesce(max(id), 0) FROM tables`)
	said = fmt.Sprintf("/tournament result T1 round=%d <@%s> %s", round, m.names[side],
		strings.NewReplacer("winner", "wins", "forfeit", "0-0").Replace(result))
	return said, func() {
		var points [2]int
		switch result {
		case "replay":
			delete(x.ruled, m.id)
			x.replayed[m.id] = last
			return
		case "winner":
			points[side] = 2 * x.games
		case "draw":
			points = [2]int{x.games, x.games}
		}
		x.ruled[m.id] = points
	}
}

func (x *trial) ruleOnGame(command, result string) (said string, note func()) {
	games := append(x.loadGames(), trialGame{id: 999})
	g := games[x.rng.IntN(len(games))]
	return fmt.Sprintf("/mod %s #%d %s", command, g.id, result), func() {
		if g.id > x.replayed[g.match] {
			delete(x.ruled, g.match)
		}
	}
}
