package simulation

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync"

	"github.com/gorilla/websocket"

	"xobot/bot"
	"xobot/bot/live"
)

// liveServer is the live board of one process.
type liveServer interface {
	signIn(context.Context, live.Credentials) (live.SignIn, error)
	// connect opens a connection with a page's token, and has the page receive its updates from then on.
	connect(context.Context, *page) (connection, error)
}

// connection is what a page has to a process. What is sent once either end has gone is lost.
type connection interface {
	send(live.Request)
	// flush has the page receive what is waiting, if that can be known. The error is why the bot has closed the page.
	flush() error
	// close returns once the page receives nothing more.
	close(lost bool)
}

// directServer calls the bot as package web does, since no socket can tell when the bot has settled.
type directServer struct{ *process }

func (d directServer) signIn(ctx context.Context, credentials live.Credentials) (live.SignIn, error) {
	return d.bot.SignIn(ctx, credentials, "en")
}

func (d directServer) connect(ctx context.Context, p *page) (connection, error) {
	opened, err := d.bot.OpenPage(ctx, p.token)
	if err != nil {
		return nil, err
	}
	c := &directConnection{opened: opened, page: p, crashTrigger: &d.crashTrigger, closed: make(chan struct{})}
	c.reading.Go(func() {
		for {
			select {
			case <-opened.Ready():
				// The test's goroutine gets the same error when it flushes.
				_ = c.flush()
			case <-c.closed:
				return
			}
		}
	})
	return c, nil
}

type directConnection struct {
	opened       *bot.Page
	page         *page
	crashTrigger *crashTrigger
	closed       chan struct{}
	reading      sync.WaitGroup

	// mu keeps the updates in order.
	mu sync.Mutex
}

func (c *directConnection) send(request live.Request) { c.opened.Handle(request) }

func (c *directConnection) flush() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.page.stalled.Load() {
		return nil
	}
	update, err := c.opened.Take()
	if update != nil && c.crashTrigger.survives() {
		c.page.receive(update)
		c.crashTrigger.survives()
	}
	return err
}

func (c *directConnection) close(lost bool) {
	c.opened.Close(lost)
	close(c.closed)
	c.reading.Wait()
}

// socketServer is the real binary's, at a URL that ends in a slash.
type socketServer struct{ url string }

func (w socketServer) signIn(ctx context.Context, credentials live.Credentials) (signedIn live.SignIn, _ error) {
	body, err := json.Marshal(credentials)
	if err != nil {
		return signedIn, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, w.url+"sign-in", bytes.NewReader(body))
	if err != nil {
		return signedIn, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return signedIn, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return signedIn, fmt.Errorf("the answer is %s", response.Status)
	}
	err = json.NewDecoder(response.Body).Decode(&signedIn)
	return signedIn, err
}

func (w socketServer) connect(ctx context.Context, p *page) (connection, error) {
	conn, response, err := new(websocket.Dialer).DialContext(ctx, "ws"+strings.TrimPrefix(w.url, "http")+"socket", nil)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if err = conn.WriteJSON(map[string]live.Token{"token": p.token}); err == nil {
		// A page that is let in is first sent the server's version.
		_, _, err = conn.ReadMessage()
	}
	if err != nil {
		conn.Close()
		return nil, err
	}
	c := &socketConnection{conn: conn}
	c.reading.Go(func() {
		for {
			_, update, err := conn.ReadMessage()
			if err != nil {
				return
			}
			p.receive(update)
		}
	})
	return c, nil
}

type socketConnection struct {
	conn    *websocket.Conn
	reading sync.WaitGroup
}

func (c *socketConnection) send(request live.Request) { _ = c.conn.WriteJSON(request) }
func (*socketConnection) flush() error                { return nil }

func (c *socketConnection) close(lost bool) {
	if !lost {
		_ = c.conn.WriteMessage(websocket.CloseMessage, websocket.FormatCloseMessage(websocket.CloseGoingAway, ""))
	}
	c.conn.Close()
	c.reading.Wait()
}
