package web

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"xobot/bot/chat"
)

// ended keeps Examine from connecting to anything.
func ended() context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	return ctx
}

func TestBadSettingsAreNamedByTheStartAndByDoctor(t *testing.T) {
	const good, notPlain = "127.0.0.1:0", "XOBOT_WEB_URL is not a plain web address"
	bad := map[Config]string{
		{URL: "https://xobot.example"}: "XOBOT_WEB_URL is set, but XOBOT_WEB is not",
		{Address: ":8080"}:             "XOBOT_WEB is set, but XOBOT_WEB_URL is not",
	}
	for _, address := range []string{"8080", "localhost", "http://localhost:8080", "localhost:", ":80800", "localhost:8080/"} {
		bad[Config{Address: address}] = "XOBOT_WEB is not a host and port"
	}
	for _, url := range []string{
		"xobot.example", "wss://xobot.example", "https://", "https://me:secret@xobot.example", "https://xobot.example/?a",
		"https://hrá.example",
		"https://xobot.example/#", "https://xobot.example/a b", "https://xobot.example/{a}", "https://xobot.example/../a",
		"https://xobot.example;script-src", "https://xobot.example/a%2Fb/", "https://xobot.example:80800", "https://xobot.example:0443",
	} {
		bad[Config{Address: good, URL: url}] = notPlain
	}
	for config, want := range bad {
		server, err := Listen(config)
		if err == nil {
			t.Errorf("%+v is taken", config)
			must(t, server.Close())
			continue
		}
		if said := err.Error(); !strings.HasPrefix(said, want) || !strings.Contains(said, ": set ") ||
			strings.Contains(said, "secret") {
			t.Errorf("%+v: got %q, want %q", config, said, want)
		}
		if got := Examine(ended(), config); len(got) != 1 || got[0] != (chat.Finding{Level: chat.Problem, Text: err.Error()}) {
			t.Errorf("%+v is examined as %v", config, got)
		}
	}
}

func TestAnAddressThatIsTakenIsNamed(t *testing.T) {
	first, err := Listen(Config{Address: "127.0.0.1:0"})
	must(t, err)
	defer first.Close()
	address := first.listener.Addr().String()
	if _, err := Listen(Config{Address: address}); err == nil || !strings.Contains(err.Error(), "set XOBOT_WEB to a free address") {
		t.Errorf("got %v", err)
	}
	if first.URL() != "http://"+address+"/" {
		t.Errorf("without a public URL, that of %s is %s", address, first.URL())
	}
}

func TestExamining(t *testing.T) {
	s := newSite(t, setUp{})
	noUpgrade := httptest.NewServer(http.NotFoundHandler())
	defer noUpgrade.Close()
	hangingUp := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
	defer hangingUp.Close()
	want := func(ctx context.Context, url string, level chat.Level, text string) {
		t.Helper()
		got := Examine(ctx, Config{Address: "127.0.0.1:0", URL: url})
		if got[0].Level != level || !strings.Contains(got[0].Text, text) {
			t.Errorf("%q: got %v, want %q", url, got, text)
		}
	}
	want(t.Context(), s.root, chat.OK, "takes a WebSocket")
	want(t.Context(), s.root+"elsewhere", chat.Warning, "answers a WebSocket with 404")
	want(t.Context(), noUpgrade.URL, chat.Warning, "pass the whole path and the Upgrade header")
	want(t.Context(), hangingUp.URL, chat.Warning, fmt.Sprintf("cannot reach %s/", hangingUp.URL))
	want(ended(), "", chat.Warning, "work only on this machine")
	want(ended(), "http://xobot.example", chat.Warning, "is not https")
}
