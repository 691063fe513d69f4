// Package faketelegram is a strict Telegram Bot API server on loopback, with people to chat with the
// bot. It refuses what Telegram refuses. A request that a correct bot would never make is also a
// violation, which fails the test.
//
// Its rules come from Telegram's documentation, its server's source and reports of its behaviour, not from the live service.
package faketelegram

import (
	"context"
	"fmt"
	"net/http/httptest"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"xobot/game/sharedtest"
)

// The bot that the server knows.
const (
	BotID   = 7000000001
	BotName = "ClubXoBot"
	Token   = "7000000001:made-up_token"
)

// Config is how a Server behaves.
type Config struct {
	// Now is the clock for limits, expiry and dates. Nil means the real one. Long polls wait in real time.
	Now func() time.Time
	// PrivacyOff lets the bot see every message in groups.
	PrivacyOff bool
	// NoGroups is the switch in BotFather that keeps the bot from being added to groups. It is only reported.
	NoGroups bool
	// MainApp says that a main Mini App has been set up in BotFather.
	MainApp bool
	// Inline says that inline mode has been switched on in BotFather.
	Inline bool
	// Unlimited lifts the flood limits.
	Unlimited bool
	// HTTP2 has the server speak HTTP/2 over TLS, as Telegram's own host does.
	HTTP2 bool
	// SelfHosted makes it a server that an operator runs, which serves no files.
	SelfHosted bool
	// Schema, if set, is what every request and response is checked against.
	Schema *Schema
}

// Server is one bot's view of Telegram. It and all that it gives out are safe for concurrent use.
type Server struct {
	config Config
	http   *httptest.Server
	closed chan struct{}
	// silences counts the calls of SilenceConnections.
	silences atomic.Int64

	mu sync.Mutex
	// changed is closed and replaced whenever anything here may have changed.
	changed    chan struct{}
	violations []string
	calls      map[string]int
	faults     map[string][]Fault
	stalls     map[stall]bool
	bot        *User
	users      map[int64]*User
	rooms      map[int64]*apiChat
	documents  map[string]*Document
	lastID     int64
	menus      map[menuKey][]Command
	presses    map[string]*Press
	queries    map[string]*Query
	offers     map[cacheKey]cachedOffer
	inlines    map[string]*Message
	fetched    map[string]fetched
	queue      queue
	flood      flood
}

// New starts a server, which the caller must Close.
func New(config Config) *Server {
	if config.Now == nil {
		config.Now = time.Now
	}
	s := &Server{
		config:    config,
		closed:    make(chan struct{}),
		changed:   make(chan struct{}),
		calls:     map[string]int{},
		faults:    map[string][]Fault{},
		stalls:    map[stall]bool{},
		users:     map[int64]*User{},
		rooms:     map[int64]*apiChat{},
		documents: map[string]*Document{},
		lastID:    1 << 40, // Ids outgrow 32 bits.
		presses:   map[string]*Press{},
		menus:     map[menuKey][]Command{},
		queries:   map[string]*Query{},
		offers:    map[cacheKey]cachedOffer{},
		inlines:   map[string]*Message{},
		fetched:   map[string]fetched{},
		queue:     queue{nextID: 900_000},
	}
	s.bot = &User{server: s, ID: BotID, Name: "Xobot", Handle: BotName, isBot: true}
	s.listen()
	return s
}

// Start starts a server that lasts as long as the test and fails it on any violation.
func Start(t *testing.T, config Config) *Server {
	t.Helper()
	if config.Schema == nil {
		// In a subtest, so that without the outside test data only the schema checks are skipped.
		t.Run("schema", func(t *testing.T) { config.Schema = LoadSchema(t) })
	}
	s := New(config)
	t.Cleanup(func() {
		s.Close()
		for _, violation := range s.Violations() {
			t.Errorf("Telegram violation: %s", violation)
		}
	})
	return s
}

// LoadSchema reads the Bot API's description from the outside test data.
func LoadSchema(t testing.TB) *Schema {
	t.Helper()
	schema, err := ParseSchema(sharedtest.Read(t, "api/telegram-bot-api.json"))
	if err != nil {
		t.Fatal(err)
	}
	return schema
}

// Close ends all polls and hanging calls, and stops the server.
func (s *Server) Close() {
	close(s.closed)
	s.http.Close()
}

// URL is the server's scheme and host.
func (s *Server) URL() string { return s.http.URL }

// Violations lists the requests that a correct bot would not have made.
func (s *Server) Violations() []string {
	defer s.read()()
	return slices.Clone(s.violations)
}

// Calls counts the requests for a method so far, failed ones included.
func (s *Server) Calls(method string) int {
	defer s.read()()
	return s.calls[method]
}

// Await returns once done, which may use the server, reports true. It asks again after every change.
func (s *Server) Await(ctx context.Context, done func() bool) error {
	for {
		s.mu.Lock()
		changed := s.changed
		s.mu.Unlock()
		if done() {
			return nil
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// Idle returns once the bot has confirmed every update, answered every press, and is waiting for more.
func (s *Server) Idle(ctx context.Context) error {
	var state string
	err := s.Await(ctx, func() bool {
		defer s.read()()
		state = fmt.Sprintf("%d updates unconfirmed, %d presses unanswered, polling: %t",
			len(s.queue.pending), len(s.presses), s.queue.waiting)
		return len(s.queue.pending) == 0 && len(s.presses) == 0 && s.queue.waiting
	})
	if err != nil {
		return fmt.Errorf("%s: %w", state, err)
	}
	return nil
}

// read locks the server until the result is called.
func (s *Server) read() (unlock func()) {
	s.mu.Lock()
	return s.mu.Unlock
}

// write is like read, and on unlocking wakes all who wait for a change.
func (s *Server) write() (unlock func()) {
	s.mu.Lock()
	return func() {
		close(s.changed)
		s.changed = make(chan struct{})
		s.mu.Unlock()
	}
}

func (s *Server) newID() int64 {
	s.lastID++
	return s.lastID
}
