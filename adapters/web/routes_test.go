package web

import (
	"net/http"
	"strings"
	"testing"

	"xobot/bot/live"
)

func TestOtherSitesPagesAreKeptOut(t *testing.T) {
	s := newSite(t, setUp{url: "HTTPS://Xobot.Example:443"})
	link := s.link(s.say(s.ann, s.ann.Private(), "/live").Links())
	for _, origin := range []string{
		"null", "http://xobot.example", "https://xobot.example:8443", "https://xobot.example.other.example",
		strings.TrimSuffix(s.root, "/"),
	} {
		header := http.Header{"Origin": {origin}}
		s.wantNoSocket(header, http.StatusForbidden)
		if got := s.request(http.MethodPost, "sign-in", encode(link), header); got.status != http.StatusForbidden {
			t.Errorf("a sign-in from %s gave %d", origin, got.status)
		}
	}
	own := http.Header{"Origin": {"https://xobot.example"}}
	s.dial(own)
	if got := s.request(http.MethodPost, "sign-in", encode(link), own); got.status != http.StatusOK {
		t.Errorf("the page's own sign-in gave %d", got.status)
	}
}

func TestAllButScriptsAndStylesHasAStrictPolicy(t *testing.T) {
	s := newSite(t, setUp{url: "https://xobot.example"})
	for _, path := range []string{"main.js", "board.css"} {
		header := s.request(http.MethodGet, path, "", nil).header
		if header.Get("Content-Security-Policy") != "" || header.Get("X-Content-Type-Options") != "nosniff" {
			t.Errorf("/%s has the headers %v", path, header)
		}
	}
	for _, path := range []string{"", "analysis", "icon.svg", "words", "sign-in", "socket", "absent.js", "club/any.js"} {
		header := s.request(http.MethodGet, path, "", nil).header
		policy := header.Get("Content-Security-Policy")
		for _, want := range []string{
			"default-src 'none';", "script-src 'self';", "connect-src 'self' wss://xobot.example;", "base-uri 'none';",
			"frame-ancestors https://web.telegram.org;",
		} {
			if !strings.Contains(policy, want) || strings.Contains(policy, "unsafe") || strings.Contains(policy, "*") {
				t.Errorf("/%s has the policy %q, want %q in it", path, policy, want)
			}
		}
		if header.Get("X-Content-Type-Options") != "nosniff" {
			t.Errorf("/%s may be sniffed", path)
		}
	}
}

func TestAURLWithAPathServesOnlyUnderIt(t *testing.T) {
	s := newSite(t, setUp{url: "https://club.example/games/go5"})
	if s.server.URL() != "https://club.example/games/go5/" {
		t.Errorf("the URL is %s", s.server.URL())
	}
	s.open(s.signIn(s.link(s.say(s.ann, s.ann.Private(), "/live").Links())).Token, nil).wantScreen(showLobby, `"name":"Ann"`)
	s.root = strings.TrimSuffix(s.root, "games/go5/")
	for path, want := range map[string]int{
		"games/go5/": 200, "games/go5": 200, "games/go5/main.js": 200, "games/go5/words": 200, "": 404, "main.js": 404, "metrics": 404,
		"games/go5/metrics": 404,
	} {
		if got := s.request(http.MethodGet, path, "", nil); got.status != want {
			t.Errorf("/%s gave %d, want %d", path, got.status, want)
		}
	}
}

func TestWordsComeInTheLanguageAskedFor(t *testing.T) {
	s := newSite(t, setUp{})
	for path, want := range map[string]string{"words": "cs", "words?language=ru": "ru", "words?language=%00": "en"} {
		got := s.request(http.MethodGet, path, "", http.Header{"Accept-Language": {"en;q=0.5, cs-CZ"}})
		if !strings.HasPrefix(got.body, `{"language":"`+want+`"`) {
			t.Errorf("/%s gave %.40s", path, got.body)
		}
	}
}

func TestAClientHasOnlySoManyAttempts(t *testing.T) {
	s := newSite(t, setUp{})
	attempt := func(address string) response {
		return s.request(http.MethodPost, "sign-in", encode(live.Credentials{Link: "MADEUP"}), from(address))
	}
	made := 0
	s.await("a refusal", func() bool {
		made++
		got := attempt("203.0.113.1")
		return got.status == http.StatusTooManyRequests && got.header.Get("Retry-After") != ""
	})
	if other := attempt("203.0.113.2"); made <= attemptsAtOnce || other.status != http.StatusForbidden {
		t.Errorf("attempt %d was refused, and another client got %d", made, other.status)
	}
}
