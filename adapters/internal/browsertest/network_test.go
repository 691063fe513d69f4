package browsertest

import (
	"io"
	"net"
	"sync"
	"sync/atomic"
	"testing"
)

// network lies between the browser and the bot, and can fail. Its address is the live board's public one.
type network struct {
	listener net.Listener
	mu       sync.Mutex
	// bot is where connections lead. While it is "", they are closed at once.
	bot   string
	wires []*wire
}

// wire is one connection.
type wire struct {
	browser, bot                net.Conn
	losesAnswers, losesRequests atomic.Bool
}

func newNetwork(t *testing.T) *network {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	n := &network{listener: listener}
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			n.carry(conn)
		}
	}()
	t.Cleanup(func() {
		_ = listener.Close()
		n.cut()
	})
	return n
}

func (n *network) url() string { return "http://" + n.listener.Addr().String() + "/" }

func (n *network) carry(browser net.Conn) {
	n.mu.Lock()
	defer n.mu.Unlock()
	w := &wire{browser: browser}
	if n.bot != "" {
		w.bot, _ = net.Dial("tcp", n.bot)
	}
	if w.bot == nil {
		_ = browser.Close()
		return
	}
	n.wires = append(n.wires, w)
	go pass(w.bot, w.browser, &w.losesRequests)
	go pass(w.browser, w.bot, &w.losesAnswers)
}

// pass copies one direction, and its end, until that is lost.
func pass(to, from net.Conn, lost *atomic.Bool) {
	_, _ = io.Copy(lossyWriter{to, lost}, from)
	if !lost.Load() {
		_ = to.Close()
	}
}

type lossyWriter struct {
	to   io.Writer
	lost *atomic.Bool
}

func (w lossyWriter) Write(data []byte) (int, error) {
	if w.lost.Load() {
		return len(data), nil
	}
	return w.to.Write(data)
}

func (n *network) connect(bot string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.bot = bot
}

// cut closes every connection, and lets no new one through until connect.
func (n *network) cut() {
	n.mu.Lock()
	defer n.mu.Unlock()
	for _, w := range n.wires {
		_, _ = w.browser.Close(), w.bot.Close()
	}
	n.bot, n.wires = "", nil
}

// silence has the open connections lose what the bot sends, and perhaps what it is sent, without closing. New ones work.
func (n *network) silence(bothWays bool) {
	n.mu.Lock()
	defer n.mu.Unlock()
	for _, w := range n.wires {
		w.losesAnswers.Store(true)
		w.losesRequests.Store(bothWays)
	}
}
