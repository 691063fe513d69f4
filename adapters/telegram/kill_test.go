package telegram_test

import (
	"bytes"
	"encoding/json"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	fake "xobot/adapters/internal/faketelegram"
)

// program is the xobot binary, with a database of its own and the fake server for Telegram.
type program struct {
	t      *testing.T
	dir    string
	server *fake.Server
}

func buildProgram(t *testing.T, server *fake.Server) program {
	p := program{t: t, dir: t.TempDir(), server: server}
	if output, err := exec.Command("go", "build", "-o", p.dir, "xobot/cmd/xobot").CombinedOutput(); err != nil {
		t.Fatalf("go build: %v\n%s", err, output)
	}
	return p
}

// command inherits no setting, so that a developer's own tokens stay out of it.
func (p program) command(arguments ...string) *exec.Cmd {
	cmd := exec.CommandContext(p.t.Context(), filepath.Join(p.dir, "xobot"), arguments...)
	cmd.Dir, cmd.Stderr = p.dir, p.t.Output()
	cmd.Env = []string{
		"XOBOT_TELEGRAM_TOKEN=" + fake.Token, "XOBOT_TELEGRAM_API=" + p.server.URL(),
		"XOBOT_DB=" + filepath.Join(p.dir, "xobot.db"),
	}
	return cmd
}

// runUntilKilled starts the program, and kills it once during has returned.
func (p program) runUntilKilled(during func()) {
	p.t.Helper()
	cmd := p.command()
	must(p.t, cmd.Start())
	defer func() {
		_ = cmd.Process.Signal(os.Kill)
		if err := cmd.Wait(); cmd.ProcessState.Exited() {
			p.t.Errorf("the program ended by itself: %v", err)
		}
	}()
	during()
}

func exported[Record any](p program, what string) []Record {
	p.t.Helper()
	output, err := p.command("export", what).Output()
	must(p.t, err)
	var records []Record
	for line := range bytes.Lines(output) {
		var record Record
		must(p.t, json.Unmarshal(line, &record))
		records = append(records, record)
	}
	return records
}

type gameRecord struct {
	Black, White, Moves, Result string
	Rated                       bool
}

type playerRecord struct {
	Name string
	Elo  int
}

type line struct {
	who  *fake.User
	text string
}

// match gives the messages of some rated games that Black wins, and what they must come to.
func match(random *rand.Rand, players [2]*fake.User, games int) (script []line, results []gameRecord, ratings []playerRecord) {
	elo := [2]int{1200, 1200}
	for game := range games {
		winner := min(game, random.IntN(2))
		black, white := players[winner], players[1-winner]
		script = append(script, line{black, "/play first @" + white.Handle}, line{white, "/join"})
		for i, point := range shortWin() {
			script = append(script, line{[]*fake.User{black, white}[i%2], point})
		}
		results = append(results, gameRecord{black.Name, white.Name, strings.Join(shortWin(), ""), "black", true})
		gain := int(math.Round(32 / (1 + math.Pow(10, float64(elo[winner]-elo[1-winner])/400))))
		elo[winner], elo[1-winner] = elo[winner]+gain, elo[1-winner]-gain
	}
	return script, results, []playerRecord{{players[0].Name, elo[0]}, {players[1].Name, elo[1]}}
}

func TestKilledProgramLosesAndRepeatsNothing(t *testing.T) {
	if testing.Short() {
		t.Skip("builds and runs the program")
	}
	t.Parallel()
	server := fake.Start(t, fake.Config{PrivacyOff: true, Unlimited: true})
	p, group, random := buildProgram(t, server), server.NewGroup("Club"), rand.New(rand.NewPCG(1, 2))
	players := [2]*fake.User{server.NewUser("Ann", "ann_plays"), server.NewUser("Bob", "bob_plays")}
	script, wantGames, wantPlayers := match(random, players, 3)
	sleepUpTo := func(most time.Duration) { time.Sleep(time.Duration(random.Int64N(int64(most)))) }

	kills, unconfirmed := 0, 0
	for ; len(script) > 0; kills++ {
		polls := server.Calls("getUpdates")
		p.runUntilKilled(func() {
			if kills%5 == 0 {
				sleepUpTo(40 * time.Millisecond) // Dies while starting, the first time with no database yet.
				return
			}
			must(t, server.Await(timeoutContext(t), func() bool { return server.Calls("getUpdates") > polls }))
			if kills%3 == 0 {
				server.HoldConfirmations()
			}
			for range min(1+random.IntN(2), len(script)) {
				script[0].who.Say(group, script[0].text)
				script = script[1:]
				sleepUpTo(12 * time.Millisecond)
			}
		})
		unconfirmed += min(server.Pending(), 1)
		server.Heal()
	}
	t.Logf("%d kills, %d of them with updates unconfirmed", kills, unconfirmed)

	p.runUntilKilled(func() {
		// Answers keep their order, and a message that was handled twice is refused the second time.
		question := players[0].Say(group, "/top")
		must(t, server.Await(timeoutContext(t), func() bool {
			_, answered := group.Newest(func(m fake.Message) bool { return m.ReplyTo != 0 })
			return answered
		}))
		if refusal, found := group.Newest(func(m fake.Message) bool { return m.ReplyTo != 0 && m.ReplyTo != question.ID }); found {
			t.Errorf("the bot refused a message:\n%s", refusal)
		}
		if diff := cmp.Diff(wantGames, exported[gameRecord](p, "games")); diff != "" {
			t.Errorf("games (-want +got):\n%s", diff)
		}
		if diff := cmp.Diff(wantPlayers, exported[playerRecord](p, "players")); diff != "" {
			t.Errorf("players (-want +got):\n%s", diff)
		}
	})
}
