// Package fakediscord is a strict stand-in for Discord's REST API and gateway, on loopback.
//
// The bot's side refuses what Discord would refuse. A refusal that a correct bot never earns, such as a
// malformed body or a second response to an interaction, is also reported as a violation. The users'
// side acts as people in Discord's app do, and each of its methods returns once the bot has read the
// event. All methods may be called from several goroutines.
package fakediscord

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync"
	"time"
)

// Token is the only bot token that the server takes.
const Token = "fake.bot-token.0123456789"

// BotName is the bot's user name.
const BotName = "Xobot"

// waitLimit is the real time after which a wait for the bot counts as a violation.
const waitLimit = 30 * time.Second

// Config sets up a Server.
type Config struct {
	// Now is the clock for rate limits, nonces and interaction tokens. It defaults to time.Now.
	Now func() time.Time
	// ContentIntent is the portal's switch for the message-content intent.
	ContentIntent bool
	// MaxConcurrency is how many shards may identify in each IdentifyGap, of real time. It defaults to 1.
	MaxConcurrency int
	IdentifyGap    time.Duration
	// InteractionsEndpoint is the portal's setting of that name. It is reported, and has no effect.
	InteractionsEndpoint string
	// Installs is the portal's Installation page.
	Installs Installs
	// EntryPoint gives the application the command that launches its Activity.
	EntryPoint bool
	// HeartbeatInterval defaults to an hour, so that nearly every heartbeat is one that a test asked for.
	HeartbeatInterval time.Duration
	// Schema, if set, checks each request against Discord's OpenAPI description.
	Schema *Schema
	// Violation is told of each fault of the bot, and of each action that no user could take. It must
	// not call the server.
	Violation func(fault string)
}

// Server is one Discord with one bot application.
type Server struct {
	config Config
	// front serves the API and new sessions, and resumes is where sessions are resumed.
	front, resumes *httptest.Server
	bot            *User
	// lifetime ends with Close, which calls end.
	lifetime context.Context
	end      context.CancelFunc

	mu sync.Mutex
	// changed is closed, and replaced, each time that mu is released.
	changed      chan struct{}
	lastID       uint64
	users        map[string]*User
	guilds       []*Guild
	channels     map[string]*Channel
	files        map[string]File
	commands     []command
	interactions map[string]*interaction
	gateway      gatewayState
	limits       limits
	faults       faults
	stats        Stats

	everyUpdateIsAnEdit bool
}

// Stats counts what the bot has done.
type Stats struct {
	// Calls counts requests, whatever became of them, and Throttled those that broke a rate limit.
	Calls     map[Route]int
	Throttled int
	// Identifies counts attempts at new sessions, and Resumes the sessions that were resumed.
	Identifies, Resumes int
	// Dials counts attempts to connect to the gateway.
	Dials int
	// EarlyHeartbeats counts those acknowledged during a stalled handshake.
	EarlyHeartbeats int
}

// New starts a server, which the caller must Close. Tests use Start.
func New(config Config) *Server {
	if config.Now == nil {
		config.Now = time.Now
	}
	config.HeartbeatInterval = cmp.Or(config.HeartbeatInterval, time.Hour)
	config.MaxConcurrency = max(1, config.MaxConcurrency)
	s := &Server{
		config:       config,
		changed:      make(chan struct{}),
		lastID:       1_300_000_000_000_000_000,
		users:        map[string]*User{},
		channels:     map[string]*Channel{},
		files:        map[string]File{},
		interactions: map[string]*interaction{},
		gateway: gatewayState{
			connections: map[*connection]bool{}, sessions: make([]*session, 1), shards: 1, identified: map[int]time.Time{},
		},
		limits: limits{},
		stats:  Stats{Calls: map[Route]int{}},
	}
	s.lifetime, s.end = context.WithCancel(context.Background())
	s.bot = s.User(BotName)
	s.bot.isBot = true
	mux := s.restHandler()
	mux.HandleFunc(string(Download), s.serveFile)
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) { s.serveGateway(w, r, false) })
	s.resumes = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { s.serveGateway(w, r, true) }))
	s.front = httptest.NewServer(mux)
	return s
}

// URL is the scheme and host of the API.
func (s *Server) URL() string { return s.front.URL }

// Bot is the bot's account, to mention or to choose.
func (s *Server) Bot() *User { return s.bot }

// Close ends hanging calls, and stops the server.
func (s *Server) Close() {
	s.update(func() {
		s.end()
		for c := range s.gateway.connections {
			c.socket.Close()
		}
	})
	s.front.Close()
	s.resumes.Close()
}

func (s *Server) isClosed() bool { return s.lifetime.Err() != nil }

// Stats gives the counts so far.
func (s *Server) Stats() Stats {
	s.mu.Lock()
	defer s.mu.Unlock()
	stats := s.stats
	stats.Calls = maps.Clone(stats.Calls)
	return stats
}

// AwaitBot waits until the bot is connected and has registered its commands.
func (s *Server) AwaitBot() {
	s.await("the bot to connect and register commands", func() bool {
		return s.commands != nil && len(s.live()) == len(s.gateway.sessions)
	})
	s.sync()
}

// Await waits until done, which may use the server's methods, reports true. It looks again each time
// that the server changes.
func (s *Server) Await(what string, done func() bool) {
	deadline := time.After(waitLimit)
	for {
		s.mu.Lock()
		changed, closed := s.changed, s.isClosed()
		s.mu.Unlock()
		if closed || done() {
			return
		}
		select {
		case <-changed:
		case <-deadline:
			s.violate("waited in vain for %s", what)
			return
		}
	}
}

// await is Await with the lock held while done runs.
func (s *Server) await(what string, done func() bool) {
	s.Await(what, func() bool {
		s.mu.Lock()
		defer s.mu.Unlock()
		return done()
	})
}

// update changes the server's state and wakes those who wait.
func (s *Server) update(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change()
	close(s.changed)
	s.changed = make(chan struct{})
}

func (s *Server) violate(format string, arguments ...any) {
	s.config.Violation(fmt.Sprintf(format, arguments...))
}

func (s *Server) newID() string {
	s.lastID++
	return strconv.FormatUint(s.lastID, 10)
}

func socketURL(server *httptest.Server) string {
	return "ws" + strings.TrimPrefix(server.URL, "http")
}

// object is a JSON object for the bot.
type object map[string]any
