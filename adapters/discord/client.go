package discord

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"

	"xobot/bot/chat"
)

const requestTimeout = 20 * time.Second

var errWrongToken = errors.New("the Discord token was refused: reset it on the Bot page at " + developerPortal +
	" and put the new one in XOBOT_DISCORD_TOKEN")

// client calls Discord's REST API through discordgo. It makes one attempt at each call.
type client struct {
	token string
	// proxy is nil unless the operator set one.
	proxy       *url.URL
	connections *http.Transport
	transport   http.RoundTripper
	session     *discordgo.Session
	limiter     *limiter
	timeout     time.Duration
	// revoked is cancelled when Discord first refuses the token. No call goes out after that, since Discord bans an
	// address that keeps trying.
	revoked context.Context
	revoke  context.CancelFunc
}

func newClient(token string, proxy *url.URL) (*client, error) {
	c := &client{token: token, proxy: proxy, limiter: newLimiter(), timeout: requestTimeout, connections: &http.Transport{
		Proxy:               http.ProxyFromEnvironment,
		ForceAttemptHTTP2:   true,
		HTTP2:               &http.HTTP2Config{SendPingTimeout: 30 * time.Second},
		MaxIdleConnsPerHost: 50,
		IdleConnTimeout:     90 * time.Second,
	}}
	c.revoked, c.revoke = context.WithCancel(context.Background())
	// discordgo's endpoints are package variables, so a proxy is put in place request by request.
	c.transport = roundTripper(func(request *http.Request) (*http.Response, error) {
		if proxy != nil {
			request = request.Clone(request.Context())
			request.URL.Scheme, request.URL.Host, request.Host = proxy.Scheme, proxy.Host, proxy.Host
		}
		return c.connections.RoundTrip(request)
	})
	var err error
	c.session, err = newSession(token)
	return c, err
}

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(request *http.Request) (*http.Response, error) { return f(request) }

// newSession returns a session that never retries, sleeps or logs by itself.
func newSession(token string) (*discordgo.Session, error) {
	session, err := discordgo.New("Bot " + token)
	if err != nil {
		return nil, fmt.Errorf("preparing a Discord session: %w", err)
	}
	session.LogLevel = discordgo.LogError - 1
	session.MaxRestRetries = 0
	session.ShouldRetryOnRateLimit = false
	return session, nil
}

// request is one REST call. Body and result are JSON values, and either may be nil.
type request struct {
	method, url  string
	body, result any
	// upload, if set, is the body's attachment 0.
	upload *upload
	// vital marks a call of signing in, which the limiter counts and never refuses: its caller has pauses of its own.
	vital bool
}

type upload struct {
	name, contentType string
	content           []byte
}

func (r request) encode() (contentType string, body []byte, err error) {
	switch {
	case r.upload != nil:
		file := &discordgo.File{Name: r.upload.name, ContentType: r.upload.contentType, Reader: bytes.NewReader(r.upload.content)}
		return discordgo.MultipartBodyWithJSON(r.body, []*discordgo.File{file})
	case r.body != nil:
		body, err = json.Marshal(r.body)
	}
	return "application/json", body, err
}

// do makes the call. Its errors never hold the URL, in which an interaction's token may stand.
func (c *client) do(ctx context.Context, r request) error {
	if c.revoked.Err() != nil {
		return errWrongToken
	}
	if err := c.limiter.admit(r); err != nil {
		return err
	}
	contentType, body, err := r.encode()
	if err != nil {
		return fmt.Errorf("%w: %w", chat.ErrRejected, err)
	}
	// discordgo drops the status and headers of a 502, and of a 429 whose body is not JSON.
	var status int
	var header http.Header
	client := &http.Client{Timeout: c.timeout, Transport: roundTripper(func(request *http.Request) (*http.Response, error) {
		response, err := c.transport.RoundTrip(request)
		if err == nil {
			status, header = response.StatusCode, response.Header
		}
		return response, err
	})}
	// The session's own limiter sleeps, makes unrelated calls queue and never frees a bucket. So each call
	// gets a bucket to throw away.
	bucket := discordgo.NewRatelimiter().LockBucket("")
	response, err := c.session.RequestWithLockedBucket(r.method, r.url, contentType, body, bucket, 0,
		discordgo.WithContext(ctx), discordgo.WithClient(client))
	if status >= http.StatusBadRequest {
		refused := newAPIError(status, header, response)
		c.limiter.learn(r, header, refused)
		if status == http.StatusUnauthorized && refused.Code == 0 && !refused.fromProxy {
			c.revoke()
			return errWrongToken
		}
		return refused
	}
	c.limiter.learn(r, header, nil)
	switch {
	case err != nil:
		return c.redact(err)
	case strings.HasPrefix(header.Get("Content-Type"), "text/html"):
		return errors.New("a web page came in place of Discord's response")
	case r.result != nil:
		if err := json.Unmarshal(response, r.result); err != nil {
			return fmt.Errorf("reading Discord's response: %w", err)
		}
	}
	return nil
}

func get[Result any](ctx context.Context, c *client, url string) (Result, error) {
	var result Result
	err := c.do(ctx, request{method: http.MethodGet, url: url, result: &result})
	return result, err
}

// redact strips the URL from a transport error, and the bot's token from any.
func (c *client) redact(err error) error {
	if transport, ok := errors.AsType[*url.Error](err); ok {
		err = transport.Err
	}
	if strings.Contains(err.Error(), c.token) {
		return errors.New(strings.ReplaceAll(err.Error(), c.token, "[token]"))
	}
	return err
}
