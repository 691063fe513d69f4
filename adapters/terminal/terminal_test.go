package terminal

import (
	"io"
	"os"
	"strings"
	"testing"
	"time"

	"xobot/bot"
	"xobot/bot/chat"
)

func TestSplitSpeaker(t *testing.T) {
	for line, want := range map[string][2]string{
		"h8\r\n":          {"you", "h8"},
		"\ufeffann: h8":   {"ann", "h8"},
		"  Žofie :/join ": {"Žofie", "/join"},
		"xobot: help":     {"you", "xobot: help"},
		"/play time:5+3":  {"you", "/play time:5+3"},
		"bob: /play a:b":  {"bob", "/play a:b"},
		"two words: h8":   {"you", "two words: h8"},
		"ann:":            {"ann", ""},
	} {
		if speaker, said := splitSpeaker(line); [2]string{speaker.Name, said} != want {
			t.Errorf("%q: %s says %q, want %q", line, speaker.Name, said, want)
		}
	}
}

func TestParseTimeStep(t *testing.T) {
	for line, want := range map[string]time.Duration{
		"+90s": 90 * time.Second, "+2m59s\r\n": 179 * time.Second, "+31d": 31 * 24 * time.Hour, "+ 1D 1.5h": 1530 * time.Minute,
		"\ufeff+3m": 3 * time.Minute,
		"+":         0, "+90": 0, "90s": 0, "-90s": 0, "+1..5s": 0, "+9999999h": 0, "+9999d2562047h": 0,
	} {
		if got, ok := parseTimeStep(line); ok != (want != 0) || ok && got != want {
			t.Errorf("%q: %v, %t; want %v", line, got, ok, want)
		}
	}
}

func TestPageFitsTheWindow(t *testing.T) {
	p := page{
		drawing: "\x1b[1mX\x1b[0m . O\n. . .\n. .\n",
		text:    "⚫⚫ ann is to move, with a whole minute left",
		buttons: []string{"[1] Offer a draw to bob", "[2] Resign"},
	}
	for columns, want := range map[int]string{
		0:  "X . O\n. . .\n. .\n⚫⚫ ann is to move, with a whole minute left\n[1] Offer a draw to bob  [2] Resign\n",
		20: "X . O\n. . .\n. .\n⚫⚫ ann is to\nmove, with a whole\nminute left\n[1] Offer a draw to bob\n[2] Resign\n",
		40: "       ⚫⚫ ann is to move, with a\nX . O  whole minute left\n. . .  [1] Offer a draw to bob\n. .    [2] Resign\n",
		80: "X . O\n. . .  ⚫⚫ ann is to move, with a whole minute left\n. .    [1] Offer a draw to bob  [2] Resign\n",
	} {
		if got := colourCode.ReplaceAllString(p.fit(columns), ""); got != want {
			t.Errorf("in %d columns:\n%swant:\n%s", columns, got, want)
		}
	}
}

func TestTextCannotSteerTheTerminal(t *testing.T) {
	var out strings.Builder
	message := chat.Message{Text: chat.Text{{Kind: chat.Bold, Value: "a\x1b[2J\u009b\rb\a"}}}
	newConsole(strings.NewReader(""), &out, bot.Hints{}).show(message)
	if got, want := out.String(), "a[2Jb\n\n"; got != want {
		t.Errorf("printed %q, want %q", got, want)
	}
}

func TestCtrlCIsNoticedBehindUnreadKeys(t *testing.T) {
	keys, typist, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer keys.Close()
	if _, err := typist.WriteString("h8\r\x03h9"); err != nil {
		t.Fatal(err)
	}
	typist.Close()
	k, quit := newKeyboard(keys), false
	k.listen(func() { quit = true })
	if typed, err := io.ReadAll(k); !quit || string(typed) != "h8\r" || err != nil {
		t.Errorf("quit: %t, having read %q (%v)", quit, typed, err)
	}
}

func TestTextWithoutSpacesIsWrapped(t *testing.T) {
	c := console{colour: true}
	p := page{text: "盤の下の" + c.styled(bold, "ボタン") + "を押す、または h8 と入力。"}
	const want = "盤の下のボ\nタンを押\nす、または\nh8 と入\n力。\n"
	got := p.fit(11)
	if plain := colourCode.ReplaceAllString(got, ""); plain != want {
		t.Errorf("got:\n%swant:\n%s", plain, want)
	}
	for line := range strings.Lines(got) {
		if strings.Count(line, "\x1b[1m") != strings.Count(line, "\x1b[0m") {
			t.Errorf("a style runs on from %q", line)
		}
	}
}

func TestALinkComesOutWhole(t *testing.T) {
	const link = "https://club.example/五目並べ/?a&b#link=ABC234ABC234ABC234"
	message := chat.Message{
		Text:    chat.Text{{Kind: chat.Bold, Value: "Your board:"}, {Value: "\n"}, {Kind: chat.Link, Value: link}, {Value: "\nOnce."}},
		Picture: &chat.Picture{Drawing: "X . O\n. . .\n. . .\n"},
	}
	p := (&console{colour: true}).pageOf(message)
	for columns, before := range map[int]string{0: "\n", 20: "\n", 60: "\n", 80: ". . .  "} {
		if got := p.fit(columns); !strings.Contains(got, before+link+"\n") {
			t.Errorf("in %d columns:\n%s", columns, got)
		}
	}
	var out strings.Builder
	screen := newJSONScreen(nil, &out)
	screen.show(message)
	if err := screen.endLine(false, func() ([]byte, error) { return nil, nil }); err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(out.String(), `\n`+link+`\n`) {
		t.Errorf("as JSON: %s", &out)
	}
}

func TestLocale(t *testing.T) {
	for values, want := range map[[3]string]string{
		{"", "", ""}:                     "",
		{"", "", "cs_CZ.UTF-8"}:          "cs-CZ",
		{"", "ja_JP", "cs_CZ.UTF-8"}:     "ja-JP",
		{"ru_RU@euro", "ja_JP", "cs_CZ"}: "ru-RU",
		{"C.UTF-8", "ja_JP.UTF-8", "cs"}: "",
	} {
		variables := map[string]string{"LC_ALL": values[0], "LC_MESSAGES": values[1], "LANG": values[2]}
		if got := Locale(func(name string) string { return variables[name] }); got != want {
			t.Errorf("%v: %q, want %q", variables, got, want)
		}
	}
}
