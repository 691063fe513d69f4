package simulation

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
)

// proxy stands between one process and a platform's API, and makes the network's faults.
type proxy struct {
	*httptest.Server
	platform     http.Handler
	crashTrigger *crashTrigger
	// passed is called after each call that has reached the platform.
	passed func()

	mu sync.Mutex
	proxyState
}

type proxyState struct {
	// refusesCalls and refusesPolls put a proxy's error page in place of the platform.
	refusesCalls, refusesPolls bool
	// losses is how many more responses are lost after their calls have taken effect.
	losses int
	// endPoll makes the poll that is waiting return.
	endPoll context.CancelFunc
	// lastUpdates is the last response to a poll that had any.
	lastUpdates []byte
	repeat      repetition
	// spoiltPolls are given at once in place of the platform's answers. It is nil again once the bot has polled after them.
	spoiltPolls []string
	hang        *hang
}

// repetition is how far lastUpdates has got in being delivered again.
type repetition uint8

const (
	noRepeat repetition = iota
	repeatWanted
	repeatServed
)

func newProxy(platform http.Handler, crashTrigger *crashTrigger, passed func()) *proxy {
	p := &proxy{platform: platform, crashTrigger: crashTrigger, passed: passed, proxyState: proxyState{endPoll: func() {}}}
	p.Server = httptest.NewServer(p)
	return p
}

// with reads or changes the proxy's state.
func (p *proxy) with(use func(*proxyState)) {
	p.mu.Lock()
	defer p.mu.Unlock()
	use(&p.proxyState)
}

func (p *proxy) ServeHTTP(response http.ResponseWriter, request *http.Request) {
	switch {
	case !p.crashTrigger.survives():
		breakConnection(response)
	case strings.HasSuffix(request.URL.Path, "/getUpdates"):
		p.poll(response, request)
	default:
		p.call(response, request)
	}
}

func (p *proxy) call(response http.ResponseWriter, request *http.Request) {
	var refused, lost bool
	var hung *hang
	p.with(func(state *proxyState) {
		hung = state.hang
		refused, lost = state.refusesCalls, state.losses > 0
		state.losses = max(0, state.losses-1)
	})
	if refused {
		badGateway(response)
		return
	}
	if hung != nil && hung.holds(request) {
		breakConnection(response)
		return
	}
	if lost {
		defer breakConnection(response)
		response = httptest.NewRecorder()
	}
	p.platform.ServeHTTP(response, request)
	p.passed()
	p.crashTrigger.survives()
}

func (p *proxy) poll(response http.ResponseWriter, request *http.Request) {
	ctx, cancel := context.WithCancel(request.Context())
	defer cancel()
	var refused bool
	var updates []byte
	p.with(func(state *proxyState) {
		refused, state.endPoll = state.refusesPolls, cancel
		if state.repeat == repeatWanted {
			updates, state.repeat = state.lastUpdates, repeatServed
		} else {
			state.repeat = noRepeat
		}
		if len(state.spoiltPolls) > 0 {
			updates, state.spoiltPolls = []byte(state.spoiltPolls[0]), state.spoiltPolls[1:]
		} else {
			state.spoiltPolls = nil
		}
	})
	if refused {
		badGateway(response)
		return
	}
	if updates == nil {
		answer := httptest.NewRecorder()
		p.platform.ServeHTTP(answer, request.WithContext(ctx))
		response.WriteHeader(answer.Code)
		updates = answer.Body.Bytes()
		if bytes.Contains(updates, []byte("update_id")) {
			p.with(func(state *proxyState) { state.lastUpdates = updates })
		}
	}
	if p.crashTrigger.survives() {
		_, _ = response.Write(updates)
	}
}

// hang keeps the calls that name one chat from their platform: unanswered until timeOut, and then broken off.
type hang struct {
	chat    string
	over    context.Context
	timeOut context.CancelFunc
	// calls counts the messages that have hung, and abandoned is set once the bot has given one up.
	calls     atomic.Int32
	abandoned atomic.Bool
}

func newHang(chat string) *hang {
	h := &hang{chat: chat}
	h.over, h.timeOut = context.WithCancel(context.Background())
	return h
}

// holds reports whether a call names the chat, and returns only when such a call is over.
func (h *hang) holds(request *http.Request) bool {
	body, _ := io.ReadAll(request.Body)
	request.Body = io.NopCloser(bytes.NewReader(body))
	if !bytes.Contains(body, []byte(h.chat)) {
		return false
	}
	isMessage := !strings.Contains(request.URL.Path, "/get")
	if isMessage {
		h.calls.Add(1)
	}
	select {
	case <-h.over.Done():
	case <-request.Context().Done():
		h.abandoned.CompareAndSwap(false, isMessage)
	}
	return true
}

func badGateway(response http.ResponseWriter) {
	response.Header().Set("Content-Type", "text/html")
	response.WriteHeader(http.StatusBadGateway)
	_, _ = response.Write([]byte("<html><h1>502 Bad Gateway</h1></html>"))
}

// breakConnection leaves the caller as a time-out would, without the wait. Half a status line keeps Go's client
// from taking it for an idle connection and trying again.
func breakConnection(response http.ResponseWriter) {
	if conn, _, err := http.NewResponseController(response).Hijack(); err == nil {
		_, _ = conn.Write([]byte("HTTP/1."))
		conn.Close()
	}
}
