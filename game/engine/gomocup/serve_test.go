package gomocup

import (
	"context"
	"fmt"
	"io"
	"regexp"
	"strings"
	"testing"
	"time"

	"xobot/game"
	"xobot/game/engine/internal/skill"
)

// converse takes commands and gives answers, both joined by semicolons.
func converse(t *testing.T, commands string) string {
	t.Helper()
	return converseWith(t, Options{Seed: 1}, commands)
}

func converseWith(t *testing.T, options Options, commands string) string {
	t.Helper()
	var out strings.Builder
	in := strings.NewReader("INFO timeout_turn 10\r\n" + strings.ReplaceAll(commands, ";", "\r\n"))
	if err := Serve(t.Context(), in, &out, options); err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(strings.TrimSpace(out.String()), "\n", ";")
}

func TestConversations(t *testing.T) {
	const (
		// The engine is Black. 3,0 would make six; the opponent's four is blocked at 4,9.
		overline = "BOARD;0,0,1;1,0,1;2,0,1;4,0,1;5,0,1;0,9,2;1,9,2;2,9,2;3,9,2;14,14,2;DONE"
		// The same, but the engine is White.
		ownSix = "BOARD;0,0,1;1,0,1;2,0,1;4,0,1;5,0,1;0,9,2;1,9,2;2,9,2;3,9,2;14,14,2;14,12,2;DONE"
		// Black's only block, 3,0, is an overline.
		lost = "BOARD;0,0,1;3,1,2;1,0,1;3,2,2;2,0,1;3,3,2;4,0,1;3,4,2;5,0,1;14,14,2;3,5,1;14,12,2;DONE"
	)
	for name, c := range map[string]struct{ commands, want string }{
		"about":              {"ABOUT", `name="Xobot", version="[^"]+"`},
		"a game":             {"START 15;BEGIN;TURN 0,0;TURN 14,14", "OK;P;P;P"},
		"loose writing":      {"start  15\n\n\rturn\t0 , 0\n", "OK;P"},
		"end":                {"START 15;END;BEGIN", "OK"},
		"end inside a board": {"START 15;BOARD;7,7,2", "OK"},
		"unknown":            {"START 15;INFO folder x;INFO;INFO timeout_turn soon;HELLO", "OK;UNKNOWN .*"},
		"sizes":              {"START 20;BEGIN;RESTART;START;RECTSTART 15,16;RECTSTART 15,15;BEGIN", "E;E;E;E;E;OK;P"},
		"unsupported rules":  {"START 15;INFO rule 8;BEGIN;INFO rule 3;TURN 7,7;INFO rule 5;TURN 7,7", "OK;E;E;P"},
		"bad points":         {"START 15;TURN 15,0;TURN h8;TURN;TURN 7,7;TURN 7,7", "OK;E;E;E;P;E"},
		"bad boards":         {"START 15;BOARD;7,7,2;7,7,1;1,1,2;DONE;BOARD;1,1,3;DONE;BOARD;1;DONE;BOARD;DONE", "OK;E;E;E;P"},
		"restart":            {"START 15;TURN 7,7;RESTART;TURN 7,7", "OK;P;OK;P"},
		"take back":          {"START 15;PLAY 7,7;TURN 7,7;TAKEBACK 7,7;TAKEBACK 7,7;TURN 7,7", "OK;7,7;E;OK;E;P"},
		"freestyle six":      {"START 15;INFO rule 0;" + overline, "OK;3,0"},
		"classic six":        {"INFO rule 1;START 15;" + overline, "OK;4,9"},
		"Black's renju six":  {"START 15;INFO rule 4;" + overline, "OK;4,9"},
		"White's renju six":  {"START 15;INFO rule 4;" + ownSix, "OK;3,0"},
		"no resigning":       {"START 15;INFO rule 4;" + lost, "OK;P"},
		"a finished game":    {"START 15;BOARD;0,0,2;1,0,2;2,0,2;3,0,2;4,0,2;DONE", "OK;P"},
		"uneven numbers":     {"START 15;BOARD;0,9,2;1,9,2;2,9,2;3,9,2;DONE", "OK;4,9"},
		"no time":            {"START 15;INFO timeout_turn 0;INFO time_left -5;INFO rule 1;" + overline, "OK;4,9"},
		"Swap2 of none":      {"START 15;SWAP2BOARD;DONE;TURN 0,0", "OK;P P P;P"},
		"Swap2, Black ahead": {"START 15;SWAP2BOARD;7,7;0,0;8,7;DONE;TURN 0,14", "OK;SWAP;P"},
		"Swap2, White ahead": {"START 15;SWAP2BOARD;0,0;7,7;14,14;8,7;0,14;DONE;TURN 14,0", "OK;P;P"},
		"Swap2 of two":       {"START 15;SWAP2BOARD;7,7;0,0;DONE", "OK;E"},
	} {
		want := strings.NewReplacer("SWAP", "SWAP", "P", `\d+,\d+`, "E", "ERROR [^;]+").Replace(c.want)
		if got := converse(t, c.commands); !regexp.MustCompile("^" + want + "$").MatchString(got) {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestColoursAfterSwap2(t *testing.T) {
	// Black has 7,7, 8,7 and 9,7. Having swapped, the engine is Black, and finishes that row.
	got := converse(t, "START 15;SWAP2BOARD;7,7;0,0;8,7;0,14;9,7;DONE;TURN 14,0;TURN 14,14")
	if !regexp.MustCompile(`^OK;SWAP;(6|10),7;(5|6|10|11),7$`).MatchString(got) {
		t.Errorf("got %s", got)
	}
}

func TestLastPointsOfTheBoard(t *testing.T) {
	board := []byte("START 15;BOARD;")
	for i := range game.Points - 1 {
		x, y := i%game.Size, i/game.Size
		board = fmt.Appendf(board, "%d,%d,%d;", x, y, 1+(x/2+y)%2)
	}
	if got := converse(t, fmt.Sprintf("%sDONE;%[1]s14,14,2;DONE", board)); got != "OK;14,14;OK;ERROR the board is full" {
		t.Errorf("got %s", got)
	}
}

func TestTimeForAMove(t *testing.T) {
	const ms = time.Millisecond
	for info, want := range map[string]time.Duration{
		"":                                      4900 * ms,
		"timeout_turn 100":                      95 * ms,
		"timeout_turn 0":                        minTime,
		"timeout_turn 99999999999999999999":     unlimited/matchParts - maxMargin,
		"timeout_match 1500":                    95 * ms,
		"time_left 1500":                        95 * ms,
		"time_left -20":                         minTime,
		"timeout_match 0;time_left 0":           4900 * ms,
		"timeout_match 0;timeout_match 1500":    95 * ms,
		"time_left 1500;timeout_match 9000":     95 * ms,
		"timeout_match 9000;time_left 1500":     95 * ms,
		"timeout_match 10;timeout_match 1500":   95 * ms,
		"timeout_turn 100;time_left 2147483647": 95 * ms,
	} {
		s := server{limits: defaultLimits()}
		for line := range strings.SplitSeq(info, ";") {
			s.note(line)
		}
		if got := s.limits.thinkingTime(); got != want {
			t.Errorf("%q: got %v, want %v", info, got, want)
		}
	}
}

func TestLittleTimeDoesNotLowerTheSkill(t *testing.T) {
	hurried := limits{turn: 2 * time.Millisecond}
	if job := hurried.job(0); job.Power < skill.AlwaysNetwork || job.Clock == 0 {
		t.Errorf("got %+v", job)
	}
	if job := hurried.job(skill.Floor); job.Power != skill.Floor {
		t.Errorf("asked for the lowest power, got %+v", job)
	}
}

func TestStopsWhenCancelled(t *testing.T) {
	for _, commands := range []string{"", "INFO timeout_turn 3600000\nBOARD\n7,7,2\n8,8,1\n4,8,2\nDONE\n"} {
		silence, keyboard := io.Pipe()
		ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
		var out strings.Builder
		if err := Serve(ctx, io.MultiReader(strings.NewReader(commands), silence), &out, Options{}); err != nil || out.Len() > 0 {
			t.Errorf("after %q: wrote %q, error %v", commands, &out, err)
		}
		cancel()
		keyboard.Close()
	}
}

func TestEveryRuleHasAProtocolNumber(t *testing.T) {
	for _, rule := range game.Rules() {
		if len(ruleNumbers[rule]) == 0 {
			t.Errorf("%s is missing from ruleNumbers", rule)
		}
		for _, number := range ruleNumbers[rule] {
			if settings, err := (&server{rule: number}).settings(game.NoOpening); err != nil || settings.Rule != rule {
				t.Errorf("INFO rule %d gives %q, want %s: %v", number, settings.Rule, rule, err)
			}
		}
	}
}
