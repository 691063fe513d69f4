package web

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"xobot/adapters/discord"
	"xobot/adapters/internal/fakediscord"
	"xobot/adapters/internal/faketelegram"
	"xobot/adapters/telegram"
	"xobot/bot"
	"xobot/bot/chat"
	"xobot/bot/live"
)

// patience is far longer than anything takes, on however loaded a machine.
const patience = 2 * time.Minute

// site is the real bot, on simulated time, with a listener on loopback and the real adapters on fake platforms.
type site struct {
	t      *testing.T
	server *Server
	bot    *bot.Bot
	// root is where the listener serves the page, whatever the public URL says.
	root   string
	client *http.Client

	telegram *faketelegram.Server
	group    *faketelegram.Chat
	ann, bob *faketelegram.User
	discord  *fakediscord.Server

	mu  sync.Mutex
	log bytes.Buffer
}

type setUp struct {
	url              string
	mainApp, discord bool
	// tamper changes the server before it serves.
	tamper func(*Server)
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newSite(t *testing.T, with setUp) *site {
	t.Helper()
	t.Parallel()
	s := &site{t: t, client: &http.Client{Transport: &http.Transport{}, Timeout: patience}}
	log := slog.New(slog.NewTextHandler(s, &slog.HandlerOptions{Level: slog.LevelDebug}))
	var err error
	s.server, err = Listen(Config{Address: "127.0.0.1:0", URL: with.url, Log: log})
	must(t, err)
	s.root = "http://" + s.server.listener.Addr().String() + s.server.public.Path
	if s.server.waits = (waits{hello: time.Hour, write: time.Hour, quiet: time.Hour}); with.tamper != nil {
		with.tamper(s.server)
	}
	s.bot, err = bot.Open(t.Context(), bot.Config{
		Database: filepath.Join(t.TempDir(), "xobot.db"), Start: time.Date(2027, 1, 10, 12, 0, 0, 0, time.UTC), Seed: 1, Log: log,
		LiveBoard: live.Address(s.server.URL()),
	})
	must(t, err)
	s.telegram = faketelegram.Start(t, faketelegram.Config{Now: s.bot.Now, MainApp: with.mainApp, PrivacyOff: true})
	s.group = s.telegram.NewGroup("Club")
	s.ann, s.bob = s.telegram.NewUser("Ann", "ann_plays"), s.telegram.NewUser("Bob", "bob_plays")
	platform, err := telegram.New(telegram.Config{Token: faketelegram.Token, API: s.telegram.URL(), Log: log})
	must(t, err)
	platforms := []chat.Platform{platform}
	if with.discord {
		s.discord = fakediscord.Start(t, fakediscord.Config{Now: s.bot.Now})
		platform, err = discord.New(discord.Config{Token: fakediscord.Token, API: s.discord.URL(), Log: log})
		must(t, err)
		platforms = append(platforms, platform)
	}
	s.server.Serve(s.bot)
	ended := make(chan error, 1)
	go func() { ended <- s.bot.Run(t.Context(), platforms...) }()
	t.Cleanup(func() {
		s.client.CloseIdleConnections()
		if err := errors.Join(<-ended, s.server.Close(), s.bot.Close()); err != nil || strings.Contains(s.logged(), "level=ERROR") {
			t.Errorf("%v, after the log:\n%s", err, s.logged())
		}
		// Close does not wait for a handler whose upgrade has failed, which takes its socket off the count by itself.
		s.awaitCount(count{})
	})
	if with.discord {
		s.discord.AwaitBot()
	}
	s.pass(0)
	return s
}

func (s *site) Write(line []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.log.Write(line)
}

func (s *site) logged() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.log.String()
}

// pass lets the bot take in all that was said on Telegram, and then lets time pass.
func (s *site) pass(d time.Duration) {
	s.t.Helper()
	ctx, cancel := context.WithTimeout(s.t.Context(), patience)
	defer cancel()
	must(s.t, s.telegram.Idle(ctx))
	must(s.t, s.bot.Settle(ctx))
	must(s.t, s.bot.Advance(ctx, d))
}

// say gives the bot's newest message in the chat.
func (s *site) say(who *faketelegram.User, in *faketelegram.Chat, text string) faketelegram.Message {
	s.t.Helper()
	who.Say(in, text)
	s.pass(10 * time.Second)
	newest, _ := in.Newest(faketelegram.Message.FromBot)
	return newest
}

// await polls, for what nothing announces.
func (s *site) await(what string, done func() bool) {
	s.t.Helper()
	for limit := time.Now().Add(patience); !done(); time.Sleep(time.Millisecond) {
		if time.Now().After(limit) {
			s.t.Fatal("gave up waiting for " + what)
		}
	}
}

func (s *site) awaitCount(want count) {
	s.t.Helper()
	s.await("sockets to be counted", func() bool {
		s.server.limits.mu.Lock()
		defer s.server.limits.mu.Unlock()
		return s.server.limits.all == want
	})
}

type response struct {
	status int
	header http.Header
	body   string
}

func (s *site) request(method, path, body string, header http.Header) response {
	s.t.Helper()
	request, err := http.NewRequestWithContext(s.t.Context(), method, s.root+path, strings.NewReader(body))
	must(s.t, err)
	if header != nil {
		request.Header = header
	}
	got, err := s.client.Do(request)
	must(s.t, err)
	defer got.Body.Close()
	content, err := io.ReadAll(got.Body)
	must(s.t, err)
	return response{got.StatusCode, got.Header, string(content)}
}

func encode(value any) string {
	encoded, _ := json.Marshal(value)
	return string(encoded)
}

func (s *site) signIn(with live.Credentials) (signedIn live.SignIn) {
	s.t.Helper()
	got := s.request(http.MethodPost, "sign-in", encode(with), nil)
	if json.Unmarshal([]byte(got.body), &signedIn) != nil || got.status != http.StatusOK || signedIn.Token == "" {
		s.t.Fatalf("signing in gave %d %s", got.status, got.body)
	}
	return signedIn
}

func (s *site) wantRefused(with live.Credentials, code string) {
	s.t.Helper()
	got := s.request(http.MethodPost, "sign-in", encode(with), nil)
	if got.status != http.StatusForbidden || !strings.HasPrefix(got.body, `{"code":"`+code+`","text":"`) {
		s.t.Errorf("got %d %s, want the refusal %s", got.status, got.body, code)
	}
}

func launch(who *faketelegram.User, start string) live.Credentials {
	return live.Credentials{Launch: who.InitData(faketelegram.Launch{Start: start})}
}

// link takes the links of a message, of which there has to be one.
func (s *site) link(links []string) live.Credentials {
	s.t.Helper()
	token, ok := strings.CutPrefix(strings.Join(links, " "), s.server.URL()+"#link=")
	if !ok || len(links) != 1 {
		s.t.Fatalf("got the links %q", links)
	}
	return live.Credentials{Link: live.Token(token)}
}

// from is the header with which a proxy names its client.
func from(address string) http.Header { return http.Header{"X-Forwarded-For": {address}} }

// peer is a page's end of a socket.
type peer struct {
	*websocket.Conn
	t *testing.T
}

// tryDial gives the HTTP status, and no peer unless that is 101.
func (s *site) tryDial(header http.Header) (*peer, int) {
	s.t.Helper()
	conn, got, err := new(websocket.Dialer).DialContext(s.t.Context(), "ws"+strings.TrimPrefix(s.root, "http")+"socket", header)
	if got == nil {
		s.t.Fatal(err)
	}
	_ = got.Body.Close()
	if err != nil {
		return nil, got.StatusCode
	}
	s.t.Cleanup(func() { _ = conn.Close() })
	must(s.t, conn.SetReadDeadline(time.Now().Add(patience)))
	return &peer{conn, s.t}, got.StatusCode
}

func (s *site) dial(header http.Header) *peer {
	s.t.Helper()
	p, status := s.tryDial(header)
	if p == nil {
		s.t.Fatalf("a socket got the status %d", status)
	}
	return p
}

func (s *site) wantNoSocket(header http.Header, want int) {
	s.t.Helper()
	if _, status := s.tryDial(header); status != want {
		s.t.Errorf("a socket with %v got the status %d, want %d", header, status, want)
	}
}

// open gives a socket that has signed in.
func (s *site) open(token live.Token, header http.Header) *peer {
	s.t.Helper()
	p := s.dial(header).send(encode(frame{Token: token}))
	p.await(`"version"`)
	return p
}

func (p *peer) send(frame string) *peer {
	p.t.Helper()
	must(p.t, p.WriteMessage(websocket.TextMessage, []byte(frame)))
	return p
}

// await gives the next message that has some text.
func (p *peer) await(text string) string {
	p.t.Helper()
	for {
		_, message, err := p.ReadMessage()
		if err != nil {
			p.t.Fatalf("waiting for %s: %v", text, err)
		}
		if strings.Contains(string(message), text) {
			return string(message)
		}
	}
}

const showFirstTable, showLobby = `{"show":{"screen":"table","table":1}}`, `{"show":{"screen":"lobby"}}`

// wantScreen asks for a place, and checks that the screen has each of some texts.
func (p *peer) wantScreen(show string, texts ...string) {
	p.t.Helper()
	got := p.send(show).await(`"screen"`)
	for _, text := range texts {
		if !strings.Contains(got, text) {
			p.t.Errorf("want %s in %s", text, got)
		}
	}
}

func (p *peer) wantClosed(code int) {
	p.t.Helper()
	// Answering would fail if the server has hung up already, and hide its code.
	p.SetCloseHandler(func(int, string) error { return nil })
	var err error
	for err == nil {
		_, _, err = p.ReadMessage()
	}
	if !websocket.IsCloseError(err, code) {
		p.t.Errorf("got %v, want the close code %d", err, code)
	}
}
