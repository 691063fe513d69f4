package web

import (
	"fmt"
	"net"
	"net/http"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"xobot/adapters/internal/faketelegram"
	"xobot/bot/live"
)

func TestASocketIsClosedForABadFrame(t *testing.T) {
	s := newSite(t, setUp{})
	token := s.signIn(launch(s.ann, "")).Token
	padded := func(size int) string { return `{"ping":1}` + strings.Repeat(" ", size-len(`{"ping":1}`)) }
	s.open(token, nil).send(padded(mostFrameBytes)).await(`{"pong":1}`)
	for bad, code := range map[string]int{
		padded(mostFrameBytes + 1): websocket.CloseMessageTooBig,
		"nonsense":                 websocket.ClosePolicyViolation,
		`{"ping":1,"hidden":true}`: websocket.ClosePolicyViolation,
	} {
		s.open(token, nil).send(bad).wantClosed(code)
		s.dial(nil).send(bad).wantClosed(code)
	}
	s.open(token, nil).send(encode(frame{Token: token})).wantClosed(websocket.ClosePolicyViolation)
	for _, first := range []string{showLobby, `{"press":{"id":1,"line":"play"}}`, `{"token":"MADEUP"}`} {
		s.dial(nil).send(first).wantClosed(closeSignedOut)
	}
	s.awaitCount(count{sockets: 1})
}

func TestASocketIsClosedForTooManyFrames(t *testing.T) {
	s := newSite(t, setUp{})
	token := s.signIn(launch(s.ann, "")).Token
	brisk := s.open(token, nil)
	for range framesAtOnce - 2 {
		brisk.send(`{"hidden":true}`)
	}
	brisk.send(`{"ping":1}`).await(`{"pong":1}`)
	for name, c := range map[string]struct {
		signedIn bool
		kind     int
	}{
		"messages": {true, websocket.TextMessage}, "pings": {true, websocket.PingMessage}, "pongs": {true, websocket.PongMessage},
		"a stranger's pings": {false, websocket.PingMessage}, "a stranger's pongs": {false, websocket.PongMessage},
	} {
		var flooding *peer
		if c.signedIn {
			flooding = s.open(token, nil)
		} else {
			flooding = s.dial(nil)
		}
		s.await("a flood of "+name+" to be cut off", func() bool {
			return flooding.WriteMessage(c.kind, []byte(`{"hidden":true}`)) != nil
		})
	}
	s.awaitCount(count{sockets: 1})
}

func TestStrangersOfOneClientCrowdOutNobodyElse(t *testing.T) {
	s := newSite(t, setUp{})
	token := s.signIn(launch(s.ann, "")).Token
	var strangers []*peer
	for i := range mostStrangersOfClient {
		// Only the last entry is the proxy's own, and all of these are in one /64.
		strangers = append(strangers, s.dial(from(fmt.Sprintf("198.51.100.%d, 2001:db8::%x", i, i))))
	}
	s.wantNoSocket(from("2001:db8::ffff"), http.StatusServiceUnavailable)
	s.open(token, from("2001:db8:0:1::1"))
	s.open(token, nil)
	strangers[0].send(encode(frame{Token: token})).await(`"version"`)
	s.dial(from("2001:db8::ffff"))
	// A request that is no handshake leaves nothing counted.
	s.request(http.MethodGet, "socket", "", nil)
	s.awaitCount(count{sockets: mostStrangersOfClient + 3, strangers: mostStrangersOfClient})
}

func TestAPersonsOldestSocketGivesWay(t *testing.T) {
	s := newSite(t, setUp{})
	token := s.signIn(launch(s.ann, "")).Token
	var sockets []*peer
	for i := range 9 {
		sockets = append(sockets, s.open(token, from(fmt.Sprint("203.0.113.", i))))
	}
	sockets[0].wantClosed(closeReplaced)
	sockets[1].wantScreen(showLobby, `"name":"Ann"`)
	s.awaitCount(count{sockets: 8})
}

func TestASocketThatNeverSignsInIsClosed(t *testing.T) {
	s := newSite(t, setUp{tamper: func(s *Server) { s.waits.hello = time.Millisecond }})
	s.dial(nil).wantClosed(websocket.CloseTryAgainLater)
	s.awaitCount(count{})
}

// A peer answers pings only while it reads, which this one never does.
func TestASilentSocketIsDroppedAndTheChatTakesOver(t *testing.T) {
	s := newSite(t, setUp{tamper: func(s *Server) { s.waits.quiet = 2 * time.Second }})
	s.say(s.ann, s.group, "/play @bob_plays second")
	board := s.say(s.bob, s.group, "/join")
	anns, bobs := s.signIn(launch(s.ann, "1-1")).Token, s.signIn(launch(s.bob, "1-1")).Token
	bob, err := s.bot.OpenPage(t.Context(), bobs)
	must(t, err)
	bob.Handle(live.Request{Show: &live.Place{Screen: live.TableScreen, Table: 1}})
	s.pass(0)
	ann := s.open(anns, nil)
	ann.wantScreen(showFirstTable, "Waiting for Bob")
	bob.Handle(live.Request{Press: &live.Press{Line: "put #1 h8"}})
	ann.await("Your move")
	// Nobody reads her socket now, so no ping is answered.
	s.awaitCount(count{})
	s.pass(10 * time.Second)
	if newest, _ := s.group.Newest(faketelegram.Message.FromBot); newest.ID == board.ID || len(newest.Pinged) != 1 {
		t.Errorf("Ann was not called back to the chat: %s", newest)
	}
}

func TestAQuietSocketIsPinged(t *testing.T) {
	s := newSite(t, setUp{tamper: func(s *Server) { s.waits.quiet = 300 * time.Millisecond }})
	token, pinged := s.signIn(launch(s.ann, "")).Token, false
	// On a loaded machine a socket can be dropped before its ping has gone out.
	s.await("a ping", func() bool {
		p := s.dial(nil).send(encode(frame{Token: token}))
		p.SetPingHandler(func(string) error { pinged = true; return net.ErrClosed })
		for err := error(nil); err == nil; {
			_, _, err = p.ReadMessage()
		}
		return pinged
	})
}

// clogger gives connections that can be clogged, as by a peer who has stopped reading. A write to such a one ends only with its
// deadline, which passes when expire is closed.
type clogger struct {
	net.Listener
	latest        atomic.Pointer[cloggable]
	stuck, expire chan struct{}
}

type cloggable struct {
	net.Conn
	of                   *clogger
	clogged, hasDeadline atomic.Bool
}

func (l *clogger) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	c := &cloggable{Conn: conn, of: l}
	l.latest.Store(c)
	return c, nil
}

func (c *cloggable) SetWriteDeadline(at time.Time) error {
	c.hasDeadline.Store(!at.IsZero())
	return c.Conn.SetWriteDeadline(at)
}

func (c *cloggable) Write(data []byte) (int, error) {
	if !c.clogged.Load() || !c.hasDeadline.Load() {
		return c.Conn.Write(data)
	}
	select {
	case c.of.stuck <- struct{}{}:
	default:
	}
	<-c.of.expire
	return 0, os.ErrDeadlineExceeded
}

func TestASlowReaderHoldsNobodyUpAndIsDropped(t *testing.T) {
	l := &clogger{stuck: make(chan struct{}, 1), expire: make(chan struct{})}
	s := newSite(t, setUp{tamper: func(s *Server) { l.Listener, s.listener = s.listener, l }})
	expire := sync.OnceFunc(func() { close(l.expire) })
	defer expire()
	s.say(s.ann, s.group, "/play @bob_plays first")
	s.say(s.bob, s.group, "/join")
	ann, bob := s.signIn(launch(s.ann, "1-1")).Token, s.signIn(launch(s.bob, "1-1")).Token
	players := []*peer{s.open(ann, nil), s.open(bob, nil)}
	slow := s.open(bob, nil)
	for _, p := range append(players, slow) {
		p.wantScreen(showFirstTable, `"board"`)
	}
	l.latest.Load().clogged.Store(true)
	slow.send(showFirstTable)
	s.await("a write with a deadline to stick", func() bool { return len(l.stuck) > 0 })
	for i, point := range strings.Fields("h8 a1 i8 a2 j8 a3") {
		players[i%2].send(`{"press":{"id":1,"line":"put #1 ` + point + `"}}`)
		players[1-i%2].await(point + `"]`)
	}
	s.awaitCount(count{sockets: 3})
	expire()
	s.awaitCount(count{sockets: 2})
}

func TestClosingTheServerClosesEverySocket(t *testing.T) {
	s := newSite(t, setUp{})
	sockets := []*peer{s.open(s.signIn(launch(s.ann, "")).Token, nil), s.dial(nil)}
	// An answer shows that the stranger's socket is being served.
	sockets[1].SetPongHandler(func(string) error { return s.server.Close() })
	must(t, sockets[1].WriteMessage(websocket.PingMessage, nil))
	sockets[1].wantClosed(websocket.CloseTryAgainLater)
	sockets[0].wantClosed(websocket.CloseTryAgainLater)
}
