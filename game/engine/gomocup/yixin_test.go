package gomocup

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"testing"
	"time"
)

const (
	// The engine is Black, and 9,7 would make two threes.
	doubleThree = "yxboard;7,7,1;0,0,2;8,7,1;0,2,2;9,5,1;0,4,2;9,6,1;0,6,2;done"
	// The engine must block at 4,9.
	fourStones = "0,9,2;7,7,1;1,9,2;9,3,1;2,9,2;12,12,1;3,9,2;done"
	// The engine has nothing that ends a search early.
	quietStones = "7,7,2;8,8,1;4,8,2;done"
	endless     = "info timeout_turn 2000000"
)

var thinkingAloud = regexp.MustCompile(`MESSAGE (REALTIME|depth) [^;]*;`)

func TestYixinConversations(t *testing.T) {
	for name, c := range map[string]struct{ commands, want string }{
		"sizes":                {"start 15 15;start 15 20;start 20 20;start 15 15 15", "OK;E;E;E"},
		"only setting":         {"start 15 15;yxboard;" + fourStones + ";yxhashclear;yxstop", "OK"},
		"best lines":           {"start 15 15;yxboard;" + fourStones + ";yxnbest 3", "OK;4,9"},
		"an empty board":       {"start 15 15;yxboard;done;yxnbest 2", "OK;7,7"},
		"too many lines":       {"start 15 15;yxnbest 20", "OK;MESSAGE Xobot shows at most 8 lines;7,7"},
		"no number":            {"start 15 15;yxnbest;yxnbest 0;yxnbest x", "OK;E;E;E"},
		"a bad board":          {"start 15 15;yxboard;7,7,1;7,7,2;done", "OK;E"},
		"a finished game":      {"start 15 15;yxboard;0,0,2;1,0,2;2,0,2;3,0,2;4,0,2;done;yxnbest 2", "OK;P"},
		"the next side's five": {"start 15 15;yxboard;5,5,2;6,5,2;7,5,2;8,5,2;done;yxnbest 1;yxnbest 1", "OK;(4,5;9,5|9,5;4,5)"},
		"forbidden":            {"start 15 15;INFO rule 2;" + doubleThree + ";yxshowforbid", `OK;FORBID 0907\.`},
		"forbidden after play": {"start 15;INFO rule 4;" + doubleThree + ";PLAY 0,14;yxshowforbid", `OK;0,14;FORBID 0907\.`},
		"after White's move": {
			"start 15 15;INFO rule 2;board;7,7,2;0,0,1;8,7,2;0,1,1;9,5,2;0,2,1;9,6,2;0,3,1;14,14,2;done;yxshowforbid",
			`OK;0,4;FORBID 0907\.`,
		},
		"no fouls":           {"start 15 15;INFO rule 1;" + doubleThree + ";yxshowforbid", `OK;FORBID \.`},
		"rule 2 elsewhere":   {"START 15;INFO rule 2;BEGIN", "OK;E"},
		"a level":            {"start 15 15;yxshowinfo;" + endless + ";INFO max_node 10000;board;" + quietStones, "OK;P"},
		"a depth":            {"start 15 15;" + endless + ";INFO max_depth 3;yxboard;" + quietStones + ";yxnbest 2", "OK;P"},
		"the clock is kept":  {endless + ";start 15 15;INFO time_left 150;start 15 15;board;" + quietStones, "OK;OK;P"},
		"stops in a script":  {endless + ";start 15;board;" + quietStones + ";yxstop;yxnbest 2;yxnbest 2;yxstop;yxstop", "OK;P;P;P"},
		"a stopped block":    {endless + ";start 15 15;yxboard;" + fourStones + ";yxnbest 2;yxstop;end", "OK;4,9"},
		"the database":       {"start 15 15;yxquerydatabaseall;7,7;8,8;done;yxquerydatabaseall;done;yxblockreset", "OK"},
		"what is not done":   {"start 15 15;yxblock;7,7;done;yxhashload;my file;yxbalanceone 0;begin;7,7", "OK;U;U;U;P;U"},
		"Swap2 of none":      {"start 15 15;yxswap2step1", `OK(;MESSAGE SWAP2 MOVE[123] \d+ \d+){3}`},
		"Swap2, Black ahead": {"start 15 15;yxboard;7,7,2;0,0,1;8,7,2;done;yxswap2step2", "OK;MESSAGE SWAP2 SWAP1 YES"},
		"Swap2, White ahead": {"start 15 15;yxboard;0,0,2;7,7,1;14,14,2;8,7,1;0,14,2;done;yxswap2step3", "OK;MESSAGE SWAP2 SWAP2 NO"},
	} {
		want := strings.NewReplacer(";P", `;\d+,\d+`, ";E", ";ERROR [^;]+", ";U", ";UNKNOWN [^;]+").Replace(c.want)
		if got := thinkingAloud.ReplaceAllString(converse(t, c.commands), ""); !regexp.MustCompile("^" + want + "$").MatchString(got) {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestWhatIsSaidWhileThinking(t *testing.T) {
	// 4,9 is the fifth row from the top and the tenth column on Yixin-Board's screen.
	const block = `^OK;(MESSAGE REALTIME BEST 4,9;MESSAGE depth \d+-\d+ ev -?\d+ n \d+k n/ms \d+ tm \d+ pv j11[^;]*;)+4,9$`
	for commands, want := range map[string]string{
		"board;" + fourStones:                      "^OK;4,9$",
		"yxshowinfo;board;" + fourStones:           block,
		"yxboard;" + quietStones + ";yxnbest 3":    `multipv 1 [^;]+;[^;]+multipv 2 [^;]+;[^;]+multipv 3 [^;]+;\d+,\d+$`,
		"yxboard;5,5,1;6,5,1;7,5,1;done;yxnbest 1": `ev \+M3 [^;]+;[48],5$`,
	} {
		if got := converse(t, "start 15 15;"+commands); !regexp.MustCompile(want).MatchString(got) {
			t.Errorf("%s: got %s", commands, got)
		}
	}
}

// The analyser always has the network, so it would play above any power that does not.
func TestAPowerBelowTheNetworksIsKeptToAfterShowInfo(t *testing.T) {
	for power, analyses := range map[time.Duration]bool{
		time.Millisecond: false, 8 * time.Millisecond: false, 63 * time.Millisecond: false, 64 * time.Millisecond: true,
	} {
		got := converseWith(t, Options{Power: power, Seed: 1}, "start 15 15;yxshowinfo;board;"+fourStones)
		if strings.Contains(got, "MESSAGE depth") != analyses || !strings.HasSuffix(got, ";4,9") {
			t.Errorf("at %v: got %s", power, got)
		}
	}
}

func TestAStopIsForTheLastSearchBeforeIt(t *testing.T) {
	first := "start 15 15;info timeout_turn 100;yxboard;" + quietStones + ";yxnbest 2"
	timings := regexp.MustCompile(`n/ms \d+ tm \d+|MESSAGE REALTIME REFRESH;`)
	alone := timings.ReplaceAllString(converse(t, first), "")
	got := timings.ReplaceAllString(converse(t, first+";"+endless+";yxnbest 2;yxstop"), "")
	if !strings.HasPrefix(got, alone+";MESSAGE") {
		t.Errorf("got %s, which should begin with %s", got, alone)
	}
}

func TestASearchThatIsUnderWay(t *testing.T) {
	begin := func() (keyboard *io.PipeWriter, screen *io.PipeReader, lines *bufio.Scanner, ended chan error) {
		in, keyboard := io.Pipe()
		screen, out := io.Pipe()
		t.Cleanup(func() { keyboard.Close(); screen.Close() })
		lines, ended = bufio.NewScanner(screen), make(chan error, 1)
		go func() { ended <- Serve(t.Context(), in, out, Options{}) }()
		fmt.Fprintln(keyboard, strings.ReplaceAll("yxshowinfo;"+endless+";board;"+quietStones, ";", "\n"))
		for lines.Scan() && !strings.HasPrefix(lines.Text(), "MESSAGE depth 6-") {
			continue
		}
		return keyboard, screen, lines, ended
	}
	t.Run("gives its best move at a stop", func(t *testing.T) {
		keyboard, _, lines, _ := begin()
		fmt.Fprintln(keyboard, "yxstop")
		best := ""
		for lines.Scan() && strings.HasPrefix(lines.Text(), "MESSAGE") {
			if point, ok := strings.CutPrefix(lines.Text(), "MESSAGE REALTIME BEST "); ok {
				best = point
			}
		}
		if best == "" || lines.Text() != best {
			t.Errorf("played %q, and the best was %q", lines.Text(), best)
		}
	})
	t.Run("ends when the manager has gone", func(t *testing.T) {
		_, screen, _, ended := begin()
		screen.Close()
		if err := <-ended; !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("got %v", err)
		}
	})
}
