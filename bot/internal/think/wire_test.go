package think

import (
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"xobot/game"
	"xobot/game/engine"
	"xobot/game/sharedtest"
)

const goodOffer = `{"version":1,"rule":"renju","opening":"none","plays":["place h8","place a1"],` +
	`"power_ns":1000000000,"clock_ns":0,"seed":1}`

func TestTheFormatOfAJob(t *testing.T) {
	job := jobOf(game.Renju, "h8a1", time.Second)
	job.Repeatable = false
	want := strings.Replace(goodOffer, `"plays"`, `"play_out":true,"plays"`, 1)
	if got := string(encodeJob(job)); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestEveryTurnOfTheEngineSurvivesTheWireAndTheCheck(t *testing.T) {
	sharedtest.SkipUnderRace(t)
	t.Parallel()
	e, seed := engine.New(), uint64(1<<63)
	for _, rule := range game.Rules() {
		for _, opening := range game.Openings() {
			g, _ := game.New(game.Settings{Rule: rule, Opening: opening, RefuseFouls: seed%2 == 0})
			for !g.Over() {
				seed++
				sent := engine.Job{Game: g, Power: 100 * time.Microsecond, Clock: time.Hour, Seed: seed, Repeatable: true}
				job, err := decodeJob(encodeJob(sent))
				if err != nil || job.Game.Settings() != g.Settings() || !slices.Equal(job.Game.Plays(), g.Plays()) {
					t.Fatalf("%s arrived changed: %v", encodeJob(sent), err)
				}
				sent.Game = job.Game
				if !reflect.DeepEqual(job, sent) {
					t.Fatalf("sent %+v, got %+v", sent, job)
				}
				want, _ := e.Play(t.Context(), job)
				got, err := checkTurn(job.Game, playsOf(want))
				if err != nil || !reflect.DeepEqual(got, want) {
					t.Fatalf("%v after %s: %v", playsOf(want), encodeJob(sent), err)
				}
				for _, action := range got {
					if err := g.Apply(action); err != nil {
						t.Fatal(err)
					}
				}
			}
		}
	}
}

func TestAbsurdJobs(t *testing.T) {
	const five = `"place h8","place a1","place i8","place b1","place j8","place c1","place k8","place d1","place l8"`
	for _, c := range []struct{ old, changed, want string }{
		{goodOffer, "", "unreadable"},
		{goodOffer, "{}", "of version 0"},
		{goodOffer, `{"plays":7,"version":2}`, "of version 2"},
		{`"seed":1`, `"seed":-1`, "unreadable"},
		{`"seed":1`, `"seed":1` + strings.Repeat(" ", maxMessageBytes), "too long"},
		{"1000000000", "0", "a power of 0s"},
		{"1000000000", "60000000001", "a power of 1m0.000000001s"},
		{`"clock_ns":0`, `"clock_ns":-1`, "a clock cannot"},
		{"renju", "chess", "unknown win rule"},
		{"none", "gambit", "unknown opening"},
		{"place a1", "place h8", `play 2: "place h8" is illegal`},
		{"place a1", "place p1", "not a play"},
		{"place a1", "colour red", "not a play"},
		{"place a1", "declare many", "not a play"},
		{"place a1", "addtime", "not a play"},
		{"place a1", "resign", "the game is over"},
		{`"place h8","place a1"`, five, "the game is over"},
	} {
		_, err := decodeJob([]byte(strings.Replace(goodOffer, c.old, c.changed, 1)))
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.40s: got %v, want %s", c.changed, err, c.want)
		}
	}
}

func FuzzDecodeJob(f *testing.F) {
	f.Add([]byte(goodOffer))
	f.Add([]byte(`{"version":1,"rule":"renju","opening":"yamaguchi",` +
		`"plays":["place h8","place h9","place i9","declare 2","colour white"],"power_ns":1}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		if job, err := decodeJob(data); err == nil {
			if again, err := decodeJob(encodeJob(job)); err != nil || again.Game.Board() != job.Game.Board() {
				t.Errorf("it does not survive being encoded again: %v", err)
			}
		}
	})
}
