package lab

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/netip"
	"strings"
	"sync"
	"time"

	"github.com/gorilla/websocket"

	"xobot/bot/live"
)

// pageQuietFor is the silence after which a real page pings the bot.
const pageQuietFor = 6 * time.Second

// page is one person's live board: a WebSocket that behaves as the real page's does.
type page struct {
	club    *club
	socket  *websocket.Conn
	changed chan struct{}

	mu    sync.Mutex
	state pageState
}

// pageState is as much of what a page has been sent as a game needs.
type pageState struct {
	Screen struct {
		Place    live.Place
		Revision int
		Ending   string
	}
	Games   []struct{ Table int }
	Answers []struct{ Refusal string }
	// at is when the screen's revision came.
	at time.Time
}

// openPage signs a person in, from an address of their own behind a proxy.
func (c *club) openPage(who person, credentials live.Credentials) (*page, error) {
	address := netip.AddrFrom4([4]byte{10, byte(who.id >> 16), byte(who.id >> 8), byte(who.id)})
	header := http.Header{"X-Forwarded-For": {address.String()}}
	body, err := json.Marshal(credentials)
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(c.ctx, http.MethodPost, c.web+"sign-in", bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header, request.Close = header, true
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	var signedIn live.SignIn
	if err := json.NewDecoder(response.Body).Decode(&signedIn); err != nil || signedIn.Token == "" {
		return nil, fmt.Errorf("%s cannot sign in: %s", who.name, response.Status)
	}
	socket, upgraded, err := websocket.DefaultDialer.DialContext(c.ctx, "ws"+strings.TrimPrefix(c.web, "http")+"socket", header)
	if err != nil {
		return nil, err
	}
	defer upgraded.Body.Close()
	p := &page{club: c, socket: socket, changed: make(chan struct{}, 1)}
	context.AfterFunc(c.ctx, func() { _ = socket.Close() })
	p.send(`{"token":%q}`, signedIn.Token)
	c.playing.Go(func() { c.fail(p.read()) })
	return p, nil
}

func (p *page) send(format string, args ...any) {
	p.mu.Lock()
	defer p.mu.Unlock()
	// A frame that cannot be written shows as a failure to read.
	_ = p.socket.WriteMessage(websocket.TextMessage, fmt.Appendf(nil, format, args...))
}

func (p *page) show(number int) { p.send(`{"show":{"screen":"table","table":%d}}`, number) }

func (p *page) press(revision int, line string) {
	p.send(`{"press":{"id":1,"revision":%d,"line":%q}}`, revision, line)
}

func (p *page) read() error {
	quiet := time.AfterFunc(pageQuietFor, func() { p.send(`{"ping":1}`) })
	defer quiet.Stop()
	for {
		_, data, err := p.socket.ReadMessage()
		if err != nil {
			return fmt.Errorf("a page has lost its socket: %w", err)
		}
		at := time.Now()
		quiet.Reset(pageQuietFor)
		var update pageState
		if err := json.Unmarshal(data, &update); err != nil {
			return err
		}
		if len(update.Answers) > 0 && update.Answers[0].Refusal != "" {
			return fmt.Errorf("a page's command was refused: %s", update.Answers[0].Refusal)
		}
		p.mu.Lock()
		if update.Screen.Revision != 0 && update.Screen != p.state.Screen {
			p.state.Screen, p.state.at = update.Screen, at
		}
		if update.Games != nil {
			p.state.Games = update.Games
		}
		p.mu.Unlock()
		select {
		case p.changed <- struct{}{}:
		default:
		}
	}
}

// await waits until the page shows what is wanted.
func (p *page) await(what string, wanted func(pageState) bool) (pageState, error) {
	timeout := time.After(boardTimeout)
	for {
		p.mu.Lock()
		state := p.state
		p.mu.Unlock()
		if wanted(state) {
			return state, nil
		}
		select {
		case <-p.changed:
		case <-timeout:
			return state, fmt.Errorf("a page waited %s in vain for %s", boardTimeout, what)
		case <-p.club.ctx.Done():
			return state, p.club.failure()
		}
	}
}

// awaitMoves waits for a game's position after so many moves, and gives the time at which it came.
func (p *page) awaitMoves(number, moves int) (time.Time, error) {
	state, err := p.await(fmt.Sprintf("move %d of game #%d", moves, number), func(s pageState) bool {
		return s.Screen.Place.Table == int64(number) && s.Screen.Revision == moves+1
	})
	return state.at, err
}
