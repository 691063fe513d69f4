package think

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"golang.org/x/time/rate"
)

const (
	reconnectInterval = 500 * time.Millisecond
	// pingInterval is how often the server is pinged. Two unanswered pings end the connection.
	pingInterval = 5 * time.Second
	// outageLogInterval is how often an outage that goes on is logged.
	outageLogInterval = time.Minute
	// inboxSize is how many messages an inbox holds.
	inboxSize = 1024
)

// natsConn is a connection to NATS that reconnects by itself. What is sent while it is down is lost.
type natsConn struct {
	*nats.Conn
	// up can be read while the client is dialling, which its own methods wait for.
	up atomic.Bool
	// firstFailure is why the first try to connect failed, if it did.
	firstFailure error
}

// dial returns after the first try to connect. It fails only for settings that can never work.
func dial(access Access, name string, log *slog.Logger) (*natsConn, error) {
	options, err := access.options()
	if err != nil {
		return nil, err
	}
	options.Name, options.SubChanLen, options.NoCallbacksAfterClientClose = name, inboxSize, true
	options.RetryOnFailedConnect, options.IgnoreAuthErrorAbort, options.MaxReconnect = true, true, -1
	options.ReconnectWait, options.ReconnectBufSize = reconnectInterval, -1
	options.PingInterval, options.FlusherTimeout = pingInterval, silenceTimeout

	// The client calls the callbacks one at a time. Only the first value that they send on first is read.
	c, first := new(natsConn), make(chan error, 1)
	outageLog := rate.Sometimes{Interval: outageLogInterval}
	options.ConnectedCB = func(*nats.Conn) {
		c.up.Store(true)
		outageLog = rate.Sometimes{Interval: outageLogInterval}
		log.Info("connected to NATS")
		trySend(first, nil)
	}
	options.ReconnectedCB = options.ConnectedCB
	options.DisconnectedErrCB = func(_ *nats.Conn, err error) {
		c.up.Store(false)
		log.Warn("lost the connection to NATS", "error", err)
	}
	options.ReconnectErrCB = func(_ *nats.Conn, err error) {
		outageLog.Do(func() { log.Warn("cannot connect to NATS, and will keep trying", "error", err) })
		trySend(first, err)
	}
	options.AsyncErrorCB = func(_ *nats.Conn, _ *nats.Subscription, err error) {
		if c.up.Load() {
			log.Warn("NATS reports an error", "error", err)
		}
	}
	options.ClosedCB = func(conn *nats.Conn) {
		c.up.Store(false)
		log.Error("NATS has closed the connection for good: restart to use it again", "error", conn.LastError())
		trySend(first, nats.ErrConnectionClosed)
	}
	c.Conn, err = options.Connect()
	if err != nil {
		return nil, fmt.Errorf("cannot use XOBOT_NATS: %w", err)
	}
	c.firstFailure = <-first
	return c, nil
}

// refusal gives an error if the server refused the credentials at the first try.
func (c *natsConn) refusal() error {
	if errors.Is(c.firstFailure, nats.ErrAuthorization) {
		return cannotConnect(c.firstFailure)
	}
	return nil
}

// denial gives an error if the server's last complaint was of a subject that the user may not use.
func (c *natsConn) denial() error {
	if denied := c.LastError(); errors.Is(denied, nats.ErrPermissionViolation) {
		return fmt.Errorf("%w: allow xobot.> and _INBOX.>", denied)
	}
	return nil
}

// publishRequest publishes a message, and gives the inbox for its replies, which the caller must unsubscribe.
func (c *natsConn) publishRequest(subject string, data []byte) (*nats.Subscription, error) {
	inbox, err := c.SubscribeSync(c.NewInbox())
	if err != nil {
		return nil, err
	}
	if err := c.PublishRequest(subject, inbox.Subject, data); err != nil {
		_ = inbox.Unsubscribe()
		return nil, err
	}
	return inbox, nil
}

// rollCallTime is how long a roll call waits for answers.
const rollCallTime = time.Second

// CountWorkers connects once, and counts the workers that answer and their cores.
func CountWorkers(ctx context.Context, access Access) (workers, cores int, err error) {
	c, err := dial(access, "xobot doctor", slog.New(slog.DiscardHandler))
	if err != nil {
		return 0, 0, err
	}
	defer c.Close()
	if c.firstFailure != nil {
		return 0, 0, cannotConnect(c.firstFailure)
	}
	inbox, err := c.publishRequest(rollSubject, nil)
	if err != nil {
		return 0, 0, cannotConnect(err)
	}
	waiting, cancel := context.WithTimeout(ctx, rollCallTime)
	defer cancel()
	var mismatch error
	for {
		message, err := inbox.NextMsgWithContext(waiting)
		if err != nil {
			if denied := c.denial(); denied != nil {
				return workers, cores, denied
			}
			return workers, cores, errors.Join(ctx.Err(), mismatch)
		}
		if p, err := decode[workerInfo](message.Data); err != nil || p.Version != version {
			mismatch = errors.New("a worker cannot read this bot's jobs: " + versionRemedy)
		} else {
			workers, cores = workers+1, cores+p.Cores
		}
	}
}

func cannotConnect(err error) error {
	return fmt.Errorf("cannot connect to NATS (%w): check XOBOT_NATS, its credentials and the server", err)
}
