package telegram

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	tgbotapi "github.com/go-telegram-bot-api/telegram-bot-api/v5"

	"xobot/adapters/internal/weblink"
)

const (
	callTimeout = 20 * time.Second
	// idleConnections lets a second's worth of sends reuse their connections.
	idleConnections = 32
	// Over HTTP/2 all calls share a connection, and one that times out does not close it. So a connection that has been silent
	// for longer than a poll lasts is pinged, and closed if no answer comes.
	pingAfter   = longPoll + 2*time.Second
	pingTimeout = 7 * time.Second
)

// client makes Bot API calls through the library, and adds what that lacks: contexts, deadlines, the
// HTTP status, and errors without the token or a message's links.
type client struct {
	http *http.Client
	// endpoint is a format with verbs for the token and the method.
	endpoint string
	// files is what a file's path is added to. It holds the token.
	files string
	token string
}

func newClient(api *url.URL, token string) *client {
	base := strings.TrimRight(api.String(), "/")
	return &client{
		http: &http.Client{
			Transport: &http.Transport{
				Proxy:               http.ProxyFromEnvironment,
				ForceAttemptHTTP2:   true,
				HTTP2:               &http.HTTP2Config{SendPingTimeout: pingAfter, PingTimeout: pingTimeout},
				MaxIdleConnsPerHost: idleConnections,
				IdleConnTimeout:     time.Minute,
			},
			// A redirect would hand the token to another host in the Referer header.
			CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		},
		endpoint: strings.ReplaceAll(base, "%", "%%") + "/bot%s/%s",
		files:    base + "/file/bot" + token + "/",
		token:    token,
	}
}

type request struct {
	method string
	params tgbotapi.Params
	files  []tgbotapi.RequestFile
	// timeout is callTimeout if zero.
	timeout time.Duration
}

// call makes one attempt at a request. If Telegram itself said no, the error is an *apiError.
func call[Result any](ctx context.Context, c *client, r request) (Result, error) {
	var result Result
	raw, err := c.do(ctx, r)
	if err != nil {
		return result, fmt.Errorf("telegram %s: %w", r.method, err)
	}
	if err := json.Unmarshal(raw, &result); err != nil {
		return result, fmt.Errorf("telegram %s: unreadable result: %w", r.method, err)
	}
	return result, nil
}

func (c *client) do(ctx context.Context, r request) (json.RawMessage, error) {
	ctx, cancel := context.WithTimeout(ctx, cmp.Or(r.timeout, callTimeout))
	defer cancel()

	// The library's constructors call getMe, and its client has no place for a context, so each call
	// gets a value of its own.
	trip := &roundTrip{ctx: ctx, http: c.http}
	api := tgbotapi.BotAPI{Token: c.token, Client: trip}
	api.SetAPIEndpoint(c.endpoint)

	var response *tgbotapi.APIResponse
	var err error
	if len(r.files) == 0 {
		response, err = api.MakeRequest(r.method, r.params)
	} else {
		response, err = api.UploadFiles(r.method, r.params, r.files)
	}

	refused, isAPIError := errors.AsType[*tgbotapi.Error](err)
	switch {
	case err == nil:
		return response.Result, nil
	case isAPIError && response.ErrorCode != 0:
		return nil, &apiError{
			code:        response.ErrorCode, // The library's own error lacks it after an upload.
			description: weblink.Redact(c.redact(refused.Message)),
			retryAfter:  time.Duration(refused.RetryAfter) * time.Second,
			movedTo:     refused.MigrateToChatID,
		}
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case trip.status != 0:
		return nil, fmt.Errorf("HTTP %d without a Bot API response", trip.status)
	default:
		// Not wrapped: the original holds the URL, and so the token.
		return nil, errors.New(c.redact(err.Error()))
	}
}

func (c *client) redact(text string) string {
	return strings.ReplaceAll(text, c.token, "<token>")
}

// roundTrip is the library's HTTP client for one call.
type roundTrip struct {
	ctx    context.Context
	http   *http.Client
	status int
}

func (t *roundTrip) Do(r *http.Request) (*http.Response, error) {
	response, err := t.http.Do(r.WithContext(t.ctx))
	if err == nil {
		t.status = response.StatusCode
	}
	return response, err
}
