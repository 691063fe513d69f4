package web

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"
	"golang.org/x/time/rate"

	"xobot/bot"
	"xobot/bot/live"
)

// The close codes after which a page does not connect again by itself.
const (
	closeSignedOut = 4001
	closeReplaced  = 4002
)

var errTooFast = errors.New("too many frames")

// upgrader has small buffers, since thousands of sockets are idle at any moment.
var upgrader = websocket.Upgrader{
	ReadBufferSize: 512, WriteBufferSize: 4 << 10, WriteBufferPool: new(sync.Pool),
	// Server.guarded has checked it against the public URL, which the Host header need not match behind a proxy.
	CheckOrigin: func(*http.Request) bool { return true },
}

func (s *Server) upgrade(w http.ResponseWriter, r *http.Request) {
	by := clientOf(r)
	if !s.limits.open(by) {
		http.Error(w, "Too many live boards are open.", http.StatusServiceUnavailable)
		return
	}
	conn, err := upgrader.Upgrade(w, r, nil)
	// The socket gets a goroutine of its own, so that the request and its buffers can be freed.
	if err == nil && s.spawn(func() { (&socket{Server: s, conn: conn, pongs: make(chan int64, 1)}).serve(by) }) {
		return
	}
	if err == nil {
		_ = conn.Close()
	}
	s.limits.add(by, count{sockets: -1, strangers: -1})
}

// socket is one page's connection.
type socket struct {
	*Server
	conn *websocket.Conn
	page *bot.Page
	// heardAt is when a frame or a pong last came, in Unix nanoseconds.
	heardAt atomic.Int64
	pongs   chan int64
}

func (s *socket) serve(by client) {
	defer s.limits.add(by, count{sockets: -1})
	defer s.conn.Close()
	ctx, cancel := context.WithCancel(s.ctx)
	defer cancel()
	err := s.greet(ctx)
	s.limits.add(by, count{strangers: -1})
	if err != nil {
		s.sayGoodbye(err)
		return
	}
	var writing sync.WaitGroup
	writing.Go(func() {
		s.sayGoodbye(s.write(ctx))
		// That ends the reading too.
		_ = s.conn.Close()
	})
	err = s.read()
	// A page that closes its socket itself has shown all that it was sent.
	s.page.Close(!websocket.IsCloseError(err,
		websocket.CloseNormalClosure, websocket.CloseGoingAway, websocket.CloseNoStatusReceived))
	cancel()
	writing.Wait()
}

// greet takes the sign-in, which comes in the first frame so that no address has it.
func (s *socket) greet(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, s.waits.hello)
	defer cancel()
	defer context.AfterFunc(ctx, func() { _ = s.conn.NetConn().SetReadDeadline(time.Now()) })()
	s.conn.SetReadLimit(mostFrameBytes)
	pace := rate.NewLimiter(framesASecond, framesAtOnce)
	s.onControlFrames(func(string) error {
		if !pace.Allow() {
			return errTooFast
		}
		return nil
	})
	hello, err := s.next()
	if err != nil {
		return err
	}
	s.page, err = s.bot.OpenPage(ctx, hello.Token)
	return err
}

// onControlFrames has heard called for each ping and pong, which reading does not return. Pings are still answered.
func (s *socket) onControlFrames(heard func(string) error) {
	s.conn.SetPingHandler(nil)
	answerPing := s.conn.PingHandler()
	s.conn.SetPongHandler(heard)
	s.conn.SetPingHandler(func(data string) error { return errors.Join(heard(data), answerPing(data)) })
}

func (s *socket) next() (frame, error) {
	_, data, err := s.conn.ReadMessage()
	if err != nil {
		return frame{}, err
	}
	return decodeFrame(data)
}

func (s *socket) read() error {
	pace := rate.NewLimiter(framesASecond, framesAtOnce)
	heard := func(string) error {
		now := time.Now()
		s.heardAt.Store(now.UnixNano())
		if !pace.AllowN(now, 1) {
			return errTooFast
		}
		return s.conn.SetReadDeadline(now.Add(2 * s.waits.quiet))
	}
	s.onControlFrames(heard)
	for {
		if err := heard(""); err != nil {
			return s.refuse(err)
		}
		switch f, err := s.next(); {
		case err != nil:
			return s.refuse(err)
		case f.Token != "":
			return s.refuse(errBadFrame)
		case f.Ping == 0:
			s.page.Handle(f.Request)
		default:
			select {
			case s.pongs <- f.Ping:
			default:
			}
		}
	}
}

// refuse tells a page that has broken the rules so, and gives the error back.
func (s *socket) refuse(err error) error {
	if errors.Is(err, errBadFrame) || errors.Is(err, errTooFast) {
		s.sayGoodbye(err)
	}
	return err
}

func (s *socket) write(ctx context.Context) error {
	err := s.send(fmt.Appendf(nil, `{"version":%q}`, version()))
	quiet := time.NewTimer(s.waits.quiet)
	defer quiet.Stop()
	for err == nil {
		select {
		case <-s.page.Ready():
			var update []byte
			if update, err = s.page.Take(); update != nil {
				err = s.send(update)
			}
		case ping := <-s.pongs:
			err = s.send(fmt.Appendf(nil, `{"pong":%d}`, ping))
		case <-quiet.C:
			wait := s.waits.quiet - time.Since(time.Unix(0, s.heardAt.Load()))
			if wait <= 0 {
				wait, err = s.waits.quiet, s.conn.WriteControl(websocket.PingMessage, nil, time.Now().Add(s.waits.write))
			}
			quiet.Reset(wait)
		case <-ctx.Done():
			err = live.ErrStopped
		}
	}
	return err
}

func (s *socket) send(message []byte) error {
	return errors.Join(s.conn.SetWriteDeadline(time.Now().Add(s.waits.write)), s.conn.WriteMessage(websocket.TextMessage, message))
}

// sayGoodbye sends the close frame for an error, if the connection still takes one.
func (s *socket) sayGoodbye(err error) {
	code := websocket.CloseTryAgainLater
	switch {
	case errors.Is(err, live.ErrSignedOut):
		code = closeSignedOut
	case errors.Is(err, live.ErrReplaced):
		code = closeReplaced
	case errors.Is(err, errBadFrame), errors.Is(err, errTooFast):
		code = websocket.ClosePolicyViolation
	}
	_ = s.conn.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(code, ""), time.Now().Add(time.Second))
}
