package fakediscord

import (
	"fmt"
	"math"
	"net/http"
	"strconv"
	"time"
)

// Failure is an error response.
type Failure struct {
	// Status is the HTTP status. Without one, the response breaks off as on a failed network.
	Status int
	// Code is Discord's JSON error code.
	Code       int
	RetryAfter time.Duration
	// HTML makes it a web page from the proxy in front of Discord.
	HTML bool
	// TakesEffect carries the call out all the same, so that only its response is lost.
	TakesEffect bool
	// Global makes a rate limit one on all of the bot's calls.
	Global bool
	// Ban makes a rate limit one on the bot's address, whose body says neither that it is global nor how long it lasts.
	Ban bool
	// Hang leaves the call unanswered until the bot gives up, or the server is closed.
	Hang bool

	// fault is set if a correct bot never earns this failure.
	fault string
}

func (f *Failure) write(w http.ResponseWriter) {
	if f.Status == 0 {
		// Half a status line keeps Go's client from taking it for an idle connection and trying again.
		if conn, _, err := http.NewResponseController(w).Hijack(); err == nil {
			fmt.Fprint(conn, "HTTP/1.")
			conn.Close()
		}
		return
	}
	body := object{"code": f.Code, "message": http.StatusText(f.Status)}
	if f.RetryAfter > 0 {
		body["retry_after"], body["global"] = f.RetryAfter.Seconds(), f.Global
		w.Header().Set("Retry-After", strconv.Itoa(int(math.Ceil(f.RetryAfter.Seconds()))))
	}
	if f.Ban {
		body = object{"code": 0, "message": "You are being blocked from accessing our API temporarily."}
	}
	if f.HTML {
		w.Header().Set("Content-Type", "text/html")
		w.WriteHeader(f.Status)
		fmt.Fprintf(w, "<html>\n<h1>%s</h1>\n</html>", http.StatusText(f.Status))
		return
	}
	writeJSON(w, f.Status, body)
}

// Handshake is a way for the gateway to answer an identify or a resume wrongly.
type Handshake struct {
	// CloseCode closes the connection.
	CloseCode int
	// Reconnect sends op 7, and Invalid op 9. With no field set, the gateway says nothing more.
	Reconnect, Invalid bool
	// Stall acknowledges heartbeats, and leaves the handshake for EndStall.
	Stall bool
}

type faults struct {
	down, revoked bool
	calls         map[Route][]Failure
	handshakes    []Handshake
}

func (f *faults) next(route Route) *Failure {
	planned := f.calls[route]
	if len(planned) == 0 {
		return nil
	}
	f.calls[route] = planned[1:]
	return &planned[0]
}

// FailNext makes the next n calls to a route fail, after any that are already planned to.
func (s *Server) FailNext(route Route, n int, failure Failure) {
	s.update(func() {
		if s.faults.calls == nil {
			s.faults.calls = map[Route][]Failure{}
		}
		for range n {
			s.faults.calls[route] = append(s.faults.calls[route], failure)
		}
	})
}

// FailHandshakes fails the next connections to the gateway, one for each Handshake.
func (s *Server) FailHandshakes(handshakes ...Handshake) {
	s.update(func() { s.faults.handshakes = append(s.faults.handshakes, handshakes...) })
}

// EndStall answers the handshakes that have stalled.
func (s *Server) EndStall() {
	s.update(func() {
		for c := range s.gateway.connections {
			if answer := c.stalled; answer != nil {
				c.stalled = nil
				answer()
			}
		}
	})
}

// SetDown starts or ends an outage, in which no call and no connection succeeds.
func (s *Server) SetDown(down bool) {
	s.update(func() {
		s.faults.down = down
		if down {
			s.hangUp(0)
		}
	})
}

// RevokeToken is the owner resetting the bot's token.
func (s *Server) RevokeToken() {
	s.update(func() {
		s.faults.revoked = true
		s.hangUp(closeWrongToken)
	})
}

// Disconnect closes the bot's connection with a close code, or with 0 as a failing network does.
func (s *Server) Disconnect(code int) {
	s.update(func() { s.hangUp(code) })
}

// ForgetSession makes the bot's next resume fail.
func (s *Server) ForgetSession() {
	s.update(func() { clear(s.gateway.sessions) })
}

// AskToReconnect sends op 7, as Discord does every few hours.
func (s *Server) AskToReconnect() { s.update(func() { s.abandon(object{"op": opReconnect}) }) }

// Invalidate sends op 9, and forgets the session unless it may be resumed.
func (s *Server) Invalidate(resumable bool) {
	s.update(func() {
		s.abandon(object{"op": opInvalid, "d": resumable})
		if !resumable {
			clear(s.gateway.sessions)
		}
	})
}

// FallSilent asks for one more heartbeat, and then leaves the connection open but dead.
func (s *Server) FallSilent() { s.update(func() { s.abandon(object{"op": opHeartbeat}) }) }

// Freeze leaves the connection open but dead, without a sign.
func (s *Server) Freeze() { s.update(func() { s.abandon(nil) }) }

// abandon ends all traffic on the live connections, after a last frame if there is one.
func (s *Server) abandon(last object) {
	for _, c := range s.live() {
		if last != nil {
			c.send(last)
		}
		c.silent, c.session.connection = true, nil
	}
}

// SpendIdentifies uses up some of the day's 1000, as earlier runs of the bot might have.
func (s *Server) SpendIdentifies(n int) {
	s.update(func() { s.gateway.spent += n })
}
