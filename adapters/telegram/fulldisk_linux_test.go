package telegram_test

import (
	"bufio"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	fake "xobot/adapters/internal/faketelegram"
)

// A limit on the size of its files makes the system refuse the program's writes, as a full disk does.
func TestTheProgramRidesOutAFullDiskAndStopsCleanly(t *testing.T) {
	if testing.Short() {
		t.Skip("builds and runs the program")
	}
	t.Parallel()
	server := fake.Start(t, fake.Config{PrivacyOff: true, Unlimited: true})
	p, group := buildProgram(t, server), server.NewGroup("Club")
	ann, bob := server.NewUser("Ann", "ann_plays"), server.NewUser("Bob", "bob_plays")
	say := func(who *fake.User, said, answer string) {
		t.Helper()
		if said != "" {
			who.Say(group, said)
		}
		if err := server.Await(timeoutContext(t), func() bool {
			_, found := group.Newest(func(m fake.Message) bool { return strings.Contains(visible(m.Text), answer) })
			return found
		}); err != nil {
			t.Fatalf("no %q in:\n%s", answer, group)
		}
	}

	cmd := p.command("--http=127.0.0.1:0", "--log-format=json")
	cmd.Stderr = nil
	stderr, err := cmd.StderrPipe()
	must(t, err)
	must(t, cmd.Start())
	log := bufio.NewReader(stderr)
	var serving struct{ Address string }
	for serving.Address == "" {
		line, err := log.ReadBytes('\n')
		must(t, err)
		must(t, json.Unmarshal(line, &serving))
	}
	wantHealth := func(want int) {
		t.Helper()
		response, err := http.Get("http://" + serving.Address + "/healthz")
		must(t, err)
		response.Body.Close()
		if response.StatusCode != want {
			t.Errorf("/healthz gave %d, want %d", response.StatusCode, want)
		}
	}
	say(ann, "/play first @bob_plays", "Ann")
	bob.Say(group, "/join")
	say(ann, "h8", "played h8")
	must(t, p.command("backup").Run())
	if output, err := p.command("doctor").Output(); err != nil || !strings.Contains(string(output), "a Xobot is running") {
		t.Errorf("doctor: %v\n%s", err, output)
	}
	second := p.command()
	second.Stderr = nil
	if output, _ := second.CombinedOutput(); !strings.Contains(string(output), "another Xobot") {
		t.Errorf("a second bot said: %s", output)
	}

	var unlimited unix.Rlimit
	must(t, unix.Getrlimit(unix.RLIMIT_FSIZE, &unlimited))
	wal := filepath.Join(p.dir, "xobot.db-wal")
	info, err := os.Stat(wal)
	must(t, err)
	must(t, unix.Prlimit(cmd.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: uint64(info.Size()), Max: unlimited.Max}, nil))
	say(bob, "a1", "that did not count")
	wantHealth(http.StatusServiceUnavailable)

	must(t, unix.Prlimit(cmd.Process.Pid, unix.RLIMIT_FSIZE, &unlimited, nil))
	say(bob, "", "I can save again")
	say(bob, "i9", "played i9")

	must(t, cmd.Process.Signal(syscall.SIGTERM))
	rest, _ := io.ReadAll(log)
	err = cmd.Wait()
	if err != nil || !strings.Contains(string(rest), `"msg":"stopped"`) || strings.Contains(string(rest), fake.Token) {
		t.Errorf("it ended with %v, and logged:\n%s", err, rest)
	}
	if _, err := os.Stat(wal); err == nil {
		t.Error("the write-ahead log is left")
	}
	if games := exported[gameRecord](p, "games"); len(games) != 1 || games[0].Moves != "h8i9" {
		t.Errorf("games %+v, want h8i9", games)
	}
	if output, err := p.command("doctor").Output(); err != nil || !strings.Contains(string(output), "is sound") {
		t.Errorf("doctor: %v\n%s", err, output)
	}
}
