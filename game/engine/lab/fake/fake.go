// Package fake turns a test binary into small Gomocup engines that misbehave on request. It is for Xobot's
// own tests, and promises nothing.
package fake

import (
	"bufio"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

const marker = "fake-engine"

// Behaviour is what an engine does when it is asked for a turn.
type Behaviour string

// The behaviours. An engine that plays takes the first empty point from the top left.
const (
	Play    Behaviour = "play"
	Chatter Behaviour = "chatter"
	Hang    Behaviour = "hang"
	Crash   Behaviour = "crash"
	// CrashOnce plays, but for the first time that any of its processes is asked.
	CrashOnce Behaviour = "crash-once"
	// OneGame plays, but refuses a second START.
	OneGame Behaviour = "one-game"
)

// Say answers with a fixed line. It is escaped, because spaces and commas divide the lists that engines are in.
func Say(line string) Behaviour { return Behaviour("say:" + url.QueryEscape(line)) }

// Engine is a fake that can be started any number of times.
type Engine struct {
	CommandLine string
	folder      string
}

// New gives an engine. The test's package must have [Main] as its TestMain.
func New(t *testing.T, behaviour Behaviour) Engine {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	folder := t.TempDir()
	return Engine{strings.Join([]string{self, marker, string(behaviour), folder}, " "), folder}
}

// Heard counts the lines with a prefix that the engine has been sent. Each process adds the line "launched",
// and one like "XOBOT_DB=…" for each such variable that it was given.
func (e Engine) Heard(prefix string) int {
	transcript, _ := os.ReadFile(filepath.Join(e.folder, "heard"))
	return strings.Count("\n"+string(transcript), "\n"+prefix)
}

// Main runs the tests, or the engine if the binary was started as one.
func Main(m *testing.M) {
	if len(os.Args) != 4 || os.Args[1] != marker {
		m.Run()
		return
	}
	if err := (Engine{folder: os.Args[3]}).run(Behaviour(os.Args[2])); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func (e Engine) run(behaviour Behaviour) error {
	transcript, err := os.OpenFile(filepath.Join(e.folder, "heard"), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	defer transcript.Close()
	fmt.Fprintln(transcript, "launched")
	for _, variable := range os.Environ() {
		if strings.HasPrefix(variable, "XOBOT_") {
			fmt.Fprintln(transcript, variable)
		}
	}
	var taken map[string]bool
	for in := bufio.NewScanner(os.Stdin); in.Scan(); {
		fmt.Fprintln(transcript, in.Text())
		switch word, rest, _ := strings.Cut(in.Text(), " "); {
		case word == "END":
			return nil
		case word == "START" && behaviour == OneGame && taken != nil:
			fmt.Println("ERROR already started")
		case word == "START":
			taken = map[string]bool{}
			fmt.Println("OK")
		case strings.Count(word, ",") == 2:
			taken[word[:len(word)-2]] = true
		case word == "TURN" || word == "BEGIN" || word == "DONE":
			taken[rest] = true
			e.answer(behaviour, taken)
		}
	}
	return nil
}

func (e Engine) answer(behaviour Behaviour, taken map[string]bool) {
	if line, fixed := strings.CutPrefix(string(behaviour), "say:"); fixed {
		line, _ = url.QueryUnescape(line)
		fmt.Println(line)
		return
	}
	switch {
	case behaviour == Crash || behaviour == CrashOnce && e.Heard("launched") == 1:
		os.Exit(3)
	case behaviour == Hang:
		time.Sleep(time.Minute)
	case behaviour == Chatter:
		fmt.Print("MESSAGE 7,7\r\nDEBUG best=(9,9)\r\r\n深度 3,4\n3,4 looks good\n1,2,3\nUNKNOWN key\n",
			strings.Repeat("x", 200_000), "\n")
	}
	for i := 0; ; i++ {
		if point := fmt.Sprintf("%d,%d", i%15, i/15); !taken[point] {
			taken[point] = true
			fmt.Print(point, "\r")
			return
		}
	}
}
