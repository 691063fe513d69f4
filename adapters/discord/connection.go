package discord

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"net/http"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
)

// The adapter keeps its own gateway socket, and uses only discordgo's types for the frames. discordgo's Session
// deadlocks in Open on op 7 and retries a wrong token. It also hides close codes, forfeits a session by closing
// with 1000, identifies at once on op 9 whatever the limits, and sends no heartbeat on demand.

const (
	opDispatch  = 0
	opHeartbeat = 1
	opIdentify  = 2
	opResume    = 6
	opReconnect = 7
	opInvalid   = 9
	opHello     = 10
	opAck       = 11

	maxFrame = 64 << 20
	// probeGap keeps the heartbeats of Probe within the 120 frames that a connection may send in a minute.
	probeGap = time.Second
	// closeTimeout is the time that a close frame gets to leave.
	closeTimeout = 50 * time.Millisecond
)

var (
	errSilent    = errors.New("the gateway has stopped answering")
	errReconnect = errors.New("the gateway asked for a new connection")
	errInvalid   = errors.New("the gateway refused the session")
)

// connection is one WebSocket of a shard. Its fields belong to the goroutine that runs serve; a second goroutine
// only reads frames from the socket.
type connection struct {
	*shard
	socket *websocket.Conn
	// onHeard is called at each sign that the gateway has read the handshake.
	onHeard     func()
	identified  bool
	onlineSince time.Time

	interval time.Duration
	lastBeat time.Time
	beat     *time.Timer
	// slow fires if the handshake takes so long that a heartbeat has to show whether the gateway is there.
	slow *time.Timer
	// awaiting is set while the gateway owes an answer. If lagging fires first, the shard counts as offline; if dead
	// does, the connection is closed.
	awaiting      bool
	lagging, dead *time.Timer
}

// runConnection connects to the gateway, and returns when the connection or ctx has ended.
func (s *shard) runConnection(ctx context.Context, address string, onHeard func()) disconnect {
	dialer := websocket.Dialer{Proxy: http.ProxyFromEnvironment, HandshakeTimeout: s.waits.gateway}
	url := strings.TrimSuffix(address, "/") + "/?v=" + discordgo.APIVersion + "&encoding=json"
	socket, response, err := dialer.DialContext(ctx, url, nil)
	if err != nil {
		return disconnect{cause: err}
	}
	defer response.Body.Close()
	// Hanging up without a close frame keeps the session, which an echo of 1000 or 1001 would forfeit.
	defer socket.Close()
	socket.SetCloseHandler(func(int, string) error { return nil })
	socket.SetReadLimit(maxFrame)

	c := &connection{
		shard: s, socket: socket, onHeard: onHeard,
		beat: stoppedTimer(), slow: stoppedTimer(), lagging: stoppedTimer(), dead: stoppedTimer(),
	}
	over := disconnect{cause: c.serve(ctx)}
	s.shardStatus.markDown(s.number)
	if ctx.Err() != nil {
		// Discord shows the bot as offline sooner for it, but nothing depends on that.
		_ = socket.WriteControl(websocket.CloseMessage,
			websocket.FormatCloseMessage(websocket.CloseNormalClosure, ""), time.Now().Add(closeTimeout))
	}
	over.identified = c.identified
	if !c.onlineSince.IsZero() {
		over.uptime = time.Since(c.onlineSince)
	}
	return over
}

func stoppedTimer() *time.Timer {
	timer := time.NewTimer(time.Hour)
	timer.Stop()
	return timer
}

func (c *connection) serve(ctx context.Context) error {
	frames, failure, done := make(chan *discordgo.Event), make(chan error, 1), make(chan struct{})
	defer close(done)
	go func() { failure <- c.read(frames, done) }()
	c.awaitAnswer()
	var err error
	for err == nil {
		select {
		case frame := <-frames:
			err = c.handleFrame(frame)
		case <-c.beat.C:
			err = c.heartbeat()
		case <-c.slow.C:
			err = c.heartbeat()
		case <-c.shardStatus.heartbeatRequests[c.number]:
			if !c.awaiting {
				c.beat.Reset(time.Until(c.lastBeat.Add(probeGap)))
			}
		case <-c.lagging.C:
			c.shardStatus.markDown(c.number)
		case <-c.dead.C:
			err = errSilent
		case err = <-failure:
		case <-ctx.Done():
			err = ctx.Err()
		}
	}
	return err
}

func (c *connection) read(frames chan<- *discordgo.Event, done <-chan struct{}) error {
	for {
		frame := new(discordgo.Event)
		if err := c.socket.ReadJSON(frame); err != nil {
			return err
		}
		select {
		case frames <- frame:
		case <-done:
			return nil
		}
	}
}

// awaitAnswer starts the timers for the gateway's next frame, unless they are running.
func (c *connection) awaitAnswer() {
	if !c.awaiting {
		c.awaiting = true
		c.lagging.Reset(c.waits.lag)
		c.dead.Reset(c.waits.gateway)
	}
}

func (c *connection) handleFrame(frame *discordgo.Event) error {
	switch frame.Operation {
	case opHello:
		return c.handleHello(frame)
	case opReconnect:
		return errReconnect
	case opInvalid:
		if resumable := string(frame.RawData) == "true"; !resumable {
			c.session = session{}
		}
		return errInvalid
	}
	// A resumed session replays what it missed before it says RESUMED, so any event means online.
	if frame.Operation == opDispatch && c.onlineSince.IsZero() {
		c.onlineSince, c.session.failures = time.Now(), 0
		c.seesTalk.Store(c.intents&discordgo.IntentMessageContent != 0)
	}
	// In an outage the gateway acknowledges heartbeats, and issues the session once it can.
	if !c.onlineSince.IsZero() || frame.Operation == opAck {
		c.awaiting = false
		c.slow.Stop()
		c.lagging.Stop()
		c.dead.Stop()
		c.onHeard()
	}
	if !c.onlineSince.IsZero() {
		c.shardStatus.markUp(c.number)
	}
	switch frame.Operation {
	case opHeartbeat:
		return c.heartbeat()
	case opDispatch:
		c.dispatch(frame)
	}
	return nil
}

func (c *connection) dispatch(event *discordgo.Event) {
	if event.Type == "READY" {
		_ = decode(event, func(ready readyEvent) { // The receiver reports an unreadable event.
			c.session = session{id: ready.SessionID, address: cmp.Or(ready.ResumeURL, c.address)}
		})
	}
	c.receive(event)
	c.session.sequence = event.Sequence
}

type resumePayload struct {
	Token     string `json:"token"`
	SessionID string `json:"session_id"`
	Sequence  int64  `json:"seq"`
}

func heartbeatInterval(hello *discordgo.Event) (time.Duration, bool) {
	var data struct {
		Interval float64 `json:"heartbeat_interval"`
	}
	err := json.Unmarshal(hello.RawData, &data)
	sensible := err == nil && data.Interval >= 1 && data.Interval <= math.MaxInt32
	return time.Duration(data.Interval * float64(time.Millisecond)), sensible
}

func (c *connection) handleHello(hello *discordgo.Event) error {
	interval, ok := heartbeatInterval(hello)
	if !ok || c.interval != 0 {
		return fmt.Errorf("the gateway's greeting makes no sense: %.100q", hello.RawData)
	}
	c.interval = interval
	c.beat.Reset(rand.N(c.interval))
	c.slow.Reset(c.waits.gateway / 3)
	identify := c.client.session.Identify
	if c.session.id != "" {
		return send(c, opResume, resumePayload{Token: identify.Token, SessionID: c.session.id, Sequence: c.session.sequence})
	}
	identify.Intents, identify.Compress = c.intents, false
	if c.count > 1 {
		identify.Shard = &[2]int{c.number, c.count}
	}
	c.identified = true
	return send(c, opIdentify, identify)
}

func (c *connection) heartbeat() error {
	c.lastBeat = time.Now()
	c.beat.Reset(c.interval)
	c.awaitAnswer()
	var latest *int64
	if c.session.sequence != 0 {
		latest = &c.session.sequence
	}
	return send(c, opHeartbeat, latest)
}

func send[Data discordgo.Identify | resumePayload | *int64](c *connection, op int, data Data) error {
	if err := c.socket.SetWriteDeadline(time.Now().Add(c.waits.gateway)); err != nil {
		return err
	}
	return c.socket.WriteJSON(struct {
		Op   int  `json:"op"`
		Data Data `json:"d"`
	}{op, data})
}
