package bot

import (
	"strings"
	"testing"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/list"
	"xobot/bot/internal/text"
)

func TestCommandsAreReadAsPeopleTypeThem(t *testing.T) {
	for said, want := range map[string]string{
		"/play with @bob":                      "play @bob",
		"/play vs. @bob, please":               "play @bob",
		"/play me vs @bob":                     "play @bob",
		"/play a game of renju against xobot":  "play xobot game=renju",
		"/play game renju with the computer":   "play xobot game=renju",
		"/play me":                             "play xobot",
		"/play me for real":                    "play xobot",
		"/play opponent=you":                   "play you",
		"/play @me":                            "play @me",
		"/play @bob 5 min":                     "play @bob time=5+0",
		"/play 10 minutes each":                "play time=10+0",
		"/play 5 min + 3 sec friendly":         "play time=5+3 mode=friendly",
		"/play 5m+3":                           "play time=5+3",
		"/play 90 seconds":                     "play time=1.5+0",
		"/play 1 hour":                         "play time=60+0",
		"/play 3 days per move":                "play time=3d",
		"/play a blitz game":                   "play time=3+2",
		"/play with no clock":                  "play time=untimed",
		"/play с @bob 5 минут":                 "play @bob time=5+0",
		"/play 10分":                            "play time=10+0",
		"play with @bob":                       "play @bob",
		"/watch game 12":                       "watch table=#12",
		"/move to h8":                          "move point=h8",
		"/review my game":                      "review",
		"/language cs":                         "settings language=cs",
		"/theme=dark":                          "settings theme=dark",
		"/settings dark theme":                 "settings theme=dark",
		"/settings set the theme to dark":      "settings theme=dark",
		"/mod ban @bob rude to me":             "mod ban reason=rude to me",
		"/mod result #1 draw me and bob agree": "mod result table=#1 result=draw reason=me and bob agree",
		"/say me too":                          "say remark=me too",
	} {
		request, err := readTyped(said)
		if err != nil {
			t.Error(err)
			continue
		}
		got := strings.Fields(request.Command.Name + " " + request.Arg("opponent") + " " + request.Options())
		if strings.Join(got, " ") != want {
			t.Errorf("%q is read as %q, want %q", said, got, want)
		}
	}
}

// refusalOf gives the lines of the buttons under a refusal, which must be short, and whose buttons must work.
func refusalOf(t *testing.T, language chat.Language, event chat.Event) (lines []string, refused bool) {
	t.Helper()
	_, refusal := typableCommands().Read(text.In(language), event, command.OpenGate)
	if refusal == nil {
		return nil, false
	}
	if words := refusal.Text.String(); strings.Contains(words, "\n") || text.Length(words) > chat.MaxToast {
		t.Errorf("%s is refused at length: %s", event.Text, words)
	}
	if err := checkMessage(refusal.Message); err != nil {
		t.Errorf("%s: %v", event.Text, err)
	}
	lines = list.Map(controlsOf(refusal.Message), func(b chat.Button) string { return b.Data })
	for _, line := range lines {
		if request, _ := typableCommands().Read(text.In(language), chat.Event{Press: line}, command.OpenGate); request == nil {
			t.Errorf("%s offers %q, which does not work", event.Text, line)
		}
	}
	return lines, true
}

func TestAMistakeGetsACorrectedExample(t *testing.T) {
	for said, want := range map[string]string{
		"/play @bob rneju quickly 5 min":         "play @bob renju 5+0",
		"/play with bob":                         "play @bob",
		"/play quickly":                          "play",
		"/play 5":                                "play 5+0",
		"/play 30 seconds per move":              "play 0.5+0",
		"/play renju time=forever":               "play renju 5+3",
		"/play renju classic friendly":           "play renju friendly",
		"/play one two three four renju":         "play",
		"/plya xobot renju":                      "play xobot renju",
		"/renju":                                 "play renju",
		"/tiebreaks":                             "tournament tiebreaks",
		"/history bob":                           "history @bob",
		"/settings sound maybe":                  "settings sound=on",
		"/tournament craete Cup":                 "tournament create Cup",
		"/tournament create Cup fromat=swiss":    "tournament create Cup format=swiss",
		"/forget confirm everything":             "forget",
		"/link ABCD-EFGH-JKLM oops":              "link",
		"/mod ban @bob for=ages":                 "",
		"/tournament create Cup format=ladder":   "",
		"/tournament create A|1|1 fromat=swiss":  "",
		"/play oops @" + strings.Repeat("b", 64): "",
	} {
		lines, _ := refusalOf(t, text.Default, chat.Event{Text: text.Plain(said)})
		if len(lines) == 0 || strings.Join(lines[:len(lines)-1], " | ") != want {
			t.Errorf("%q offers %q, want %q and the usage", said, lines, want)
		}
	}
}

func TestACorrectionNeverDropsAPerson(t *testing.T) {
	for handle, want := range map[string]string{"bob": "play @bob renju", "": "help command=play"} {
		lines, _ := refusalOf(t, text.Default, chat.Event{Command: &chat.Invocation{Name: "play", Arguments: []chat.Argument{
			{Name: "opponent", User: chat.User{ID: "1", Name: "Bob", Handle: handle}}, {Name: "game", Value: "renj"},
		}}})
		if len(lines) == 0 || lines[0] != want {
			t.Errorf("with the handle %q it offers %q, want %q first", handle, lines, want)
		}
	}
}

func TestASlipGetsNoWordsReadThatTheGateWouldRefuse(t *testing.T) {
	shut := func(*command.Command) command.Code { return "commands_budget" }
	_, refusal := typableCommands().Read(text.In(text.Default), chat.Event{Text: text.Plain("/plya renju")}, shut)
	if offered := refusal.Buttons[0][0].Data; offered != "play" {
		t.Errorf("it offers %q", offered)
	}
}

func TestEveryCommandAnswersAMistakeInOneLine(t *testing.T) {
	t.Parallel()
	refusals := 0
	for _, c := range typableCommands() {
		mistakes := []string{"xyzzy", "xyzzy=plugh"}
		for _, param := range c.Params {
			mistakes = append(mistakes, param.Name+"=xyzzy", param.Name+"=")
		}
		for _, mistake := range mistakes {
			for _, language := range text.Languages() {
				lines, refused := refusalOf(t, language, chat.Event{Text: text.Plain("/" + c.Name + " " + mistake)})
				if !refused {
					continue
				}
				refusals++
				if len(lines) == 0 || lines[len(lines)-1] != "help command="+c.Name || len(lines) != 2 && !c.Moderators {
					t.Errorf("/%s %s offers %q, want an example and the usage", c.Name, mistake, lines)
				}
			}
		}
	}
	if refusals < len(typableCommands())*len(text.Languages()) {
		t.Errorf("only %d mistakes were refused", refusals)
	}
}
