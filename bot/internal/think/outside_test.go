package think

import (
	"flag"
	"log/slog"
	"maps"
	"strings"
	"sync"
	"testing"
	"time"

	"xobot/game"
	"xobot/game/engine"
	"xobot/game/engine/lab/fake"
	"xobot/game/record"
)

func TestMain(m *testing.M) {
	// The parallel tests mostly wait for time-outs, so more of them can run at once than there are cores.
	if err := flag.Set("test.parallel", "16"); err != nil {
		panic(err)
	}
	fake.Main(m)
}

// In these White has a four. The built-in engine blocks it at e1, where a fake would play a15.
const (
	mustBlock = "h8a1j12b1m5c1c9d1"
	// Black's h8 would be an overline.
	mayFoul = "e8a1f8b1g8o15i8c1j8d1"
	// Black's only block, h8, is an overline.
	onlyFoul = "e8h9f8h10g8h11i8h12j8a1h13c1"
)

func poolOf(t *testing.T, engines string) (*Pool, *strings.Builder) {
	t.Helper()
	log := new(strings.Builder)
	pool, err := NewPool(engines, slog.New(slog.NewTextHandler(log, nil)))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(pool.Close)
	return pool, log
}

func jobOf(rule game.Rule, moves string, power time.Duration) engine.Job {
	job := engine.Job{Power: power, Seed: 1, Repeatable: true}
	for judged := range record.Judge(strings.NewReader(moves), rule) {
		job.Game = judged.Game
	}
	return job
}

func answerTo(t *testing.T, thinker Thinker, job engine.Job) string {
	thought, err := thinker.Think(t.Context(), job)
	switch {
	case err != nil:
		return err.Error()
	case thought.Actions[0].Kind == game.Place:
		return thought.Actions[0].Point.String()
	default:
		return string(thought.Actions[0].Kind)
	}
}

func TestWhoAnswers(t *testing.T) {
	const full = minOutsidePower
	for name, c := range map[string]struct {
		behaviour    fake.Behaviour
		job          engine.Job
		want, logged string
	}{
		"outside":      {fake.Chatter, jobOf(game.Renju, mustBlock, full), "a15", ""},
		"low power":    {fake.Play, jobOf(game.Renju, mustBlock, full-1), "e1", ""},
		"other rule":   {fake.Play, jobOf(game.Classic, mustBlock, full), "e1", ""},
		"after a pass": {fake.Play, jobOf(game.Renju, mustBlock[:len(mustBlock)-2]+"o15--d1", full), "e1", ""},
		"resigning":    {fake.Play, jobOf(game.Renju, onlyFoul, full), "resign", ""},
		"hang":         {fake.Hang, jobOf(game.Renju, mustBlock, full), "e1", "it hung"},
		"crash":        {fake.Crash, jobOf(game.Renju, mustBlock, full), "e1", "it crashed"},
		"taken point":  {fake.Say("7,7"), jobOf(game.Renju, mustBlock, full), "e1", "illegal move"},
		"foul":         {fake.Say("7,7"), jobOf(game.Renju, mayFoul, full), "e1", "a foul (overline)"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			pool, log := poolOf(t, "renju="+fake.New(t, c.behaviour).CommandLine)
			if got := answerTo(t, pool, c.job); got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
			if !strings.Contains(log.String(), c.logged) || c.logged == "" && log.Len() > 0 {
				t.Errorf("logged %q, want %q", log, c.logged)
			}
		})
	}
}

func TestFaultsCostXobotNoTime(t *testing.T) {
	t.Parallel()
	hanging := fake.New(t, fake.Hang)
	pool, _ := poolOf(t, hanging.CommandLine)
	job := jobOf(game.Classic, mustBlock, time.Minute)
	job.Clock = time.Second
	if thought, err := pool.Think(t.Context(), job); err != nil || thought.Waited < job.Clock {
		t.Errorf("only %v is credited, error %v", thought.Waited, err)
	}
	if hanging.Heard("INFO timeout_turn 50\n") != 1 {
		t.Error("the engine was not held to its share of the clock")
	}
}

func TestAFailingEngineOpensTheBreaker(t *testing.T) {
	t.Parallel()
	crashing := fake.New(t, fake.Crash)
	pool, log := poolOf(t, crashing.CommandLine)
	for range 2 * maxFaultsInARow {
		answerTo(t, pool, jobOf(game.Classic, mustBlock, minOutsidePower))
	}
	if launches := crashing.Heard("launched"); launches != maxFaultsInARow || !strings.Contains(log.String(), "check XOBOT_ENGINE") {
		t.Errorf("launched %d times, and logged:\n%s", launches, log)
	}
}

func TestProcessesAreBoundedBySlots(t *testing.T) {
	t.Parallel()
	steady := fake.New(t, fake.Play)
	pool, _ := poolOf(t, steady.CommandLine)
	var games sync.WaitGroup
	for range 8 * cap(pool.idle) {
		games.Go(func() {
			if got := answerTo(t, pool, jobOf(game.Freestyle, mustBlock, minOutsidePower)); got != "a15" {
				t.Errorf("got %s", got)
			}
		})
	}
	games.Wait()
	if launches := steady.Heard("launched"); launches > cap(pool.idle)+cap(pool.quick) {
		t.Errorf("%d processes for %d slots and the quick slot", launches, cap(pool.idle))
	}
}

func TestEngineSetting(t *testing.T) {
	for setting, want := range map[string]map[game.Rule]string{
		" ":                          {},
		"/a=b,c":                     {game.Classic: "/a=b,c", game.Renju: "/a=b,c", game.Freestyle: "/a=b,c"},
		"Classic = /a b, renju=./c ": {game.Classic: "/a b", game.Renju: "./c"},
		"caro=/a":                    nil,
		"renju=":                     nil,
		"renju=/a,/b":                nil,
		"renju=/a,renju=/b":          nil,
	} {
		if got, err := parseEngines(setting); !maps.Equal(got, want) || (err != nil) != (want == nil) {
			t.Errorf("%q: got %v, error %v", setting, got, err)
		}
	}
}
