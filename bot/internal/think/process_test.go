//go:build unix

package think

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/nats-io/nats.go"

	"xobot/game"
	"xobot/game/sharedtest"
)

// program is the real binary, set up to use a testServer.
type program struct {
	*testServer
	folder string
}

func buildProgram(t testing.TB) program {
	folder := t.TempDir()
	// Linking is quicker without debugging information.
	if output, err := exec.Command("go", "build", "-ldflags=-s -w", "-o", folder, "xobot/cmd/xobot").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return program{newTestServer(t), folder}
}

func (p program) command(arguments ...string) *exec.Cmd {
	cmd := exec.Command(filepath.Join(p.folder, "xobot"), arguments...)
	cmd.Dir, cmd.Env, cmd.Stderr = p.folder, []string{"XOBOT_NATS=" + p.access.URL}, new(logBuffer)
	return cmd
}

func (p program) launch(cmd *exec.Cmd) {
	if err := cmd.Start(); err != nil {
		p.t.Fatal(err)
	}
	p.t.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})
}

// oneCoreWorker holds the Go runtime to one core as well.
func (p program) oneCoreWorker() *exec.Cmd {
	cmd := p.command("worker", "--cores", "1")
	cmd.Env = append(cmd.Env, "GOMAXPROCS=1")
	p.launch(cmd)
	return cmd
}

type gameState struct {
	Moves, Result, Reason string
}

func TestAGameOutlivesItsWorkers(t *testing.T) {
	if sharedtest.UnderRace() {
		t.Skip("the bot and its workers are other processes, which the race detector does not see")
	}
	t.Parallel()
	p := buildProgram(t)
	workers := map[string]*exec.Cmd{}
	for range 3 {
		cmd := p.oneCoreWorker()
		workers[fmt.Sprintf("%s/%d", must(os.Hostname()), cmd.Process.Pid)] = cmd
	}
	p.awaitFree(3)

	if report := string(must(p.command("doctor").Output())); !strings.Contains(report, "workers: 3, cores: 3") {
		t.Errorf("the doctor says:\n%s", report)
	}

	// The first worker to begin is killed, the second is told to stop, and the third is left running.
	var mu sync.Mutex
	var begun []*exec.Cmd
	answers := map[*exec.Cmd]int{}
	observer := p.client()
	must(observer.Subscribe(nats.InboxPrefix+">", func(message *nats.Msg) {
		r, err := decode[report](message.Data)
		if err != nil {
			return
		}
		mu.Lock()
		defer mu.Unlock()
		cmd := workers[r.Worker]
		if _, seen := answers[cmd]; !seen {
			answers[cmd], begun = 0, append(begun, cmd)
			if len(begun) < 3 {
				_ = cmd.Process.Signal([]os.Signal{syscall.SIGKILL, syscall.SIGTERM}[len(begun)-1])
			}
		}
		if r.State == done {
			answers[cmd]++
		}
	}))
	must(observer.RTT())

	chat := p.command("chat", "--json")
	in, out := must(chat.StdinPipe()), json.NewDecoder(must(chat.StdoutPipe()))
	p.launch(chat)
	say := func(line string) gameState {
		must(fmt.Fprintln(in, line))
		var reply struct{ Game gameState }
		if err := out.Decode(&reply); err != nil {
			t.Fatalf("%v\n%s", err, chat.Stderr)
		}
		return reply.Game
	}
	say("/power 600")
	state := say("/play xobot first 5+0")
	for point := range strings.FieldsSeq("h8 a1 o1 a15 o15 c1 m1 c15 m15 e1 k1 e15 k15") {
		if state.Result == "" {
			state = say(point)
		}
	}
	if state.Result != "white" || state.Reason != "five" || chat.Stderr.(*logBuffer).count("dropped the job") != 1 {
		t.Errorf("the game is %+v, and the bot logged:\n%s", state, chat.Stderr)
	}

	must(observer.RTT())
	mu.Lock()
	defer mu.Unlock()
	if len(begun) != 3 || answers[begun[0]] != 0 || answers[begun[1]] != 1 || answers[begun[2]] == 0 {
		t.Fatalf("%d workers began, and their answers are %v", len(begun), answers)
	}
	if err := begun[1].Wait(); err != nil {
		t.Errorf("the drained worker ended with %v:\n%s", err, begun[1].Stderr)
	}
}

// BenchmarkWorkers keeps one worker process busy and then two, each with one core, in turns so that any drift
// of the machine falls on both. It needs two idle cores. The time is the bot's, so all overhead counts.
func BenchmarkWorkers(b *testing.B) {
	const (
		games = 8
		power = 250 * time.Millisecond
		// Each worker gets so many jobs in a round, from a few early positions. At a round's end one worker stands idle
		// for part of a job, which a short round would count against two.
		jobsEach = 64
	)
	positions := []string{quietPosition, "h8h9j10", "h8i9i7g9", "h8g9h10"}
	p := buildProgram(b)
	remote, log := p.botWithoutSlots()
	var nodes [3]atomic.Int64
	var spent, thought [3]time.Duration
	round := func(workers int) {
		p.awaitFree(workers)
		jobs := make(chan int)
		var playing sync.WaitGroup
		began := time.Now()
		for range games {
			playing.Go(func() {
				for i := range jobs {
					job := jobOf(game.Classic, positions[i%len(positions)], power)
					job.Repeatable = false
					nodes[workers].Add(int64(must(remote.Think(b.Context(), job)).Nodes))
				}
			})
		}
		for i := range jobsEach * workers {
			jobs <- i
		}
		close(jobs)
		playing.Wait()
		spent[workers] += time.Since(began)
		thought[workers] += time.Duration(jobsEach*workers) * power
	}
	p.oneCoreWorker()
	for b.Loop() {
		round(1)
		second := p.oneCoreWorker()
		round(2)
		_ = second.Process.Signal(syscall.SIGTERM)
		_ = second.Wait()
	}
	if log.count("WARN") > 0 {
		b.Fatalf("logged:\n%s", log)
	}
	one, two := float64(nodes[1].Load())/spent[1].Seconds(), float64(nodes[2].Load())/spent[2].Seconds()
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(one, "nodes/s-one")
	b.ReportMetric(two, "nodes/s-two")
	b.ReportMetric(two/one, "ratio")
	// A low ratio with these near 1 and 2 is the machine's doing, and not the dispatching's.
	b.ReportMetric(thought[1].Seconds()/spent[1].Seconds(), "busy-one")
	b.ReportMetric(thought[2].Seconds()/spent[2].Seconds(), "busy-two")
}
