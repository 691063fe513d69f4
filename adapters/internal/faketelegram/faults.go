package faketelegram

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
)

// Fault is a way for a call to fail.
type Fault struct {
	// Code is the HTTP status and error code. Zero drops the connection without a response.
	Code int
	// Description is the Bot API's. Without one, the response is a proxy's HTML page.
	Description string
	// RetryAfter is in seconds.
	RetryAfter int
	// Hang leaves the call unanswered until the bot gives up, or the server is closed.
	Hang bool
	// Result, if set, is the JSON that a faulty proxy gives at once as the result of a call that succeeded.
	Result string

	movedTo   int64
	violation bool
}

// Fail makes the next count calls of a method fail, and have no effect.
func (s *Server) Fail(method string, count int, fault Fault) {
	defer s.write()()
	s.faults[method] = append(s.faults[method], slices.Repeat([]Fault{fault}, count)...)
}

// Stall leaves the calls of a method, or of any for "", about the chat unanswered until Heal, when they go on. So the
// server sleeps out a short flood wait.
func (c *Chat) Stall(method string) {
	defer c.server.write()()
	c.server.stalls[stall{c.ID(), method}] = true
}

type stall struct {
	chat   int64
	method string
}

func (s *Server) sleepOut(r *request) *Fault {
	in := r.number("chat_id")
	for {
		unlock := s.read()
		stalled, changed := s.stalls[stall{in, r.method}] || s.stalls[stall{in, ""}], s.changed
		unlock()
		if !stalled {
			return nil
		}
		select {
		case <-changed:
		case <-r.ctx.Done():
			return &Fault{}
		case <-s.closed:
			return &Fault{}
		}
	}
}

// Heal cancels all that is left of Fail, Stall and HoldConfirmations.
func (s *Server) Heal() {
	defer s.write()()
	clear(s.faults)
	clear(s.stalls)
	s.queue.held = false
}

// nextFault counts a call, and gives the failure that is in store for it, if any.
func (s *Server) nextFault(method string) *Fault {
	defer s.write()()
	s.calls[method]++
	faults := s.faults[method]
	if len(faults) == 0 {
		return nil
	}
	s.faults[method] = faults[1:]
	return &faults[0]
}

// refuse is an error that even a correct bot can meet.
func refuse(code int, detail string) *Fault {
	return &Fault{Code: code, Description: strings.TrimSuffix(http.StatusText(code)+": "+detail, ": ")}
}

// violation is an error that only a faulty bot meets.
func violation(format string, args ...any) *Fault {
	fault := refuse(http.StatusBadRequest, fmt.Sprintf(format, args...))
	fault.violation = true
	return fault
}

// answerWith fails a call in any way, hanging included.
func (s *Server) answerWith(fault *Fault, w http.ResponseWriter, r *http.Request) {
	if fault.Hang {
		select {
		case <-r.Context().Done():
		case <-s.closed:
		}
		panic(http.ErrAbortHandler)
	}
	fault.write(w)
}

func (f *Fault) write(w http.ResponseWriter) {
	if f.Result != "" {
		_, _ = fmt.Fprintf(w, `{"ok":true,"result":%s}`, f.Result)
		return
	}
	if f.Code == 0 {
		panic(http.ErrAbortHandler)
	}
	w.WriteHeader(f.Code)
	if f.Description == "" {
		_, _ = fmt.Fprintf(w, "<html><body><h1>%d %s</h1></body></html>", f.Code, http.StatusText(f.Code))
		return
	}
	body := object{"ok": false, "error_code": f.Code, "description": f.Description}
	if f.RetryAfter != 0 {
		body["parameters"] = object{"retry_after": f.RetryAfter}
	}
	if f.movedTo != 0 {
		body["parameters"] = object{"migrate_to_chat_id": f.movedTo}
	}
	_ = json.NewEncoder(w).Encode(body)
}
