package think

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"

	"xobot/game"
	"xobot/game/engine/lab/fake"
)

// remotePower is the least power that goes to a worker.
const remotePower = quickPower + 1

// logBuffer is a log that can be read while it is written.
type logBuffer struct {
	mu   sync.Mutex
	text strings.Builder
}

func (b *logBuffer) Write(line []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(line)
}

func (b *logBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}

func (b *logBuffer) count(text string) int { return strings.Count(b.String(), text) }

func (b *logBuffer) logger() *slog.Logger { return slog.New(slog.NewTextHandler(b, nil)) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for began := time.Now(); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Since(began) > 30*time.Second {
			t.Fatalf("timed out waiting until %s", what)
		}
	}
}

// testServer is a real NATS server on loopback.
type testServer struct {
	t      testing.TB
	server *server.Server
	access Access
}

func newTestServer(t testing.TB) *testServer { return newTestServerWith(t, &server.Options{}) }

func newTestServerWith(t testing.TB, options *server.Options) *testServer {
	ts := &testServer{t: t}
	ts.start(options)
	return ts
}

func (ts *testServer) start(options *server.Options) {
	options.Host, options.NoLog, options.NoSigs = "127.0.0.1", true, true
	if options.Port == 0 {
		options.Port = server.RANDOM_PORT
	}
	ts.server = must(server.NewServer(options))
	ts.server.Start()
	ts.t.Cleanup(ts.server.Shutdown)
	if !ts.server.ReadyForConnections(30 * time.Second) {
		ts.t.Fatal("the server did not start")
	}
	ts.access.URL = "nats://" + ts.server.Addr().String()
}

// listenAndHangUp listens on a loopback address, and closes every connection at once.
func listenAndHangUp(t testing.TB, address string) net.Listener {
	listener := must(net.Listen("tcp", address))
	t.Cleanup(func() { _ = listener.Close() })
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			_ = conn.Close()
		}
	}()
	return listener
}

// awaitFree waits until just so many workers have a free core.
func (ts *testServer) awaitFree(workers int) {
	ts.t.Helper()
	ts.awaitMembers(jobsSubject, workers)
}

func (ts *testServer) awaitMembers(subject string, workers int) {
	ts.t.Helper()
	eventually(ts.t, "the queue group has the right size", func() bool {
		return len(must(ts.server.Subsz(&server.SubszOptions{Subscriptions: true, Test: subject})).Subs) == workers
	})
}

// worker runs a worker in this process. drain stops it, and waits until it has stopped.
func (ts *testServer) worker(cores int, engines string) (drain func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	access := ts.access
	running.Go(func() {
		if err := Work(ctx, access, cores, engines, slog.New(slog.DiscardHandler)); err != nil {
			ts.t.Error(err)
		}
	})
	drain = func() { cancel(); running.Wait() }
	ts.t.Cleanup(drain)
	return drain
}

// client is a plain connection, with which a test can act as a bot or a worker.
func (ts *testServer) client() *nats.Conn {
	conn := must(nats.Connect(ts.access.URL, nats.NoReconnect()))
	ts.t.Cleanup(conn.Close)
	return conn
}

// bot gives a Remote with one slot of its own.
func (ts *testServer) bot() (*Remote, *logBuffer) {
	log := new(logBuffer)
	remote := must(NewRemote(ts.access, oneSlotPool(ts.t), log.logger()))
	ts.t.Cleanup(remote.Close)
	return remote, log
}

// botWithoutSlots gives a Remote with no slot, so that only a worker can answer.
func (ts *testServer) botWithoutSlots() (*Remote, *logBuffer) {
	remote, log := ts.bot()
	takeSlots(remote.pool)
	return remote, log
}

// hangingEngine is an outside engine for renju that keeps a worker's core without using it.
type hangingEngine struct {
	fake.Engine
	t *testing.T
}

func newHangingEngine(t *testing.T) hangingEngine { return hangingEngine{fake.New(t, fake.Hang), t} }

func (s hangingEngine) setting() string { return "renju=" + s.CommandLine }

// occupy returns when a worker has begun a job that lasts until it is cancelled.
func (s hangingEngine) occupy(remote *Remote) (cancel func()) {
	s.t.Helper()
	before := s.Heard("BOARD")
	ctx, stop := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() {
		if _, err := remote.Think(ctx, jobOf(game.Renju, mustBlock, maxPower)); !errors.Is(err, context.Canceled) {
			s.t.Errorf("the cancelled job ended with %v", err)
		}
	})
	cancel = func() { stop(); running.Wait() }
	s.t.Cleanup(cancel)
	eventually(s.t, "a worker begins", func() bool { return s.Heard("BOARD") > before })
	return cancel
}

// wantBlock asks for a forced block, which takes no time to find, and checks the answer.
func wantBlock(t *testing.T, remote *Remote) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	defer cancel()
	thought, err := remote.Think(ctx, jobOf(game.Classic, mustBlock, remotePower))
	if err != nil || playOf(thought.Actions[0]) != "place e1" {
		t.Errorf("got %+v, %v", thought, err)
	}
}
