package discord

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"xobot/adapters/internal/wait"
	"xobot/adapters/internal/weblink"
	"xobot/bot/chat"
)

// errorCode is one of Discord's JSON error codes.
type errorCode int

const (
	unknownChannel      errorCode = 10003
	unknownGuild        errorCode = 10004
	unknownMember       errorCode = 10007
	unknownMessage      errorCode = 10008
	unknownWebhook      errorCode = 10015
	slowMode            errorCode = 20016
	channelWriteLimit   errorCode = 20028
	guildWriteLimit     errorCode = 20029
	tooManyOldEdits     errorCode = 30046
	alreadyAcknowledged errorCode = 40060
	cloudflareBlock     errorCode = 40333
	missingAccess       errorCode = 50001
	takesNoMessages     errorCode = 50007
	missingPermissions  errorCode = 50013
	expiredToken        errorCode = 50027
	threadArchived      errorCode = 50083
	entryPointRemoved   errorCode = 50240
	noSharedGuild       errorCode = 50278
	cannotReply         errorCode = 160002
	threadLocked        errorCode = 160005
	autoModerated       errorCode = 200000
	uploadsLimited      errorCode = 400001
)

// unstatedPause is the pause after a rate limit that names none.
const unstatedPause = 5 * time.Second

// apiError is an error response of the REST API. It wraps the error of package chat that fits it, if any does.
type apiError struct {
	status int
	// fromProxy marks a web page from a proxy in front of Discord, which says nothing about the chat.
	fromProxy  bool
	Code       errorCode       `json:"code"`
	Message    string          `json:"message"`
	Details    json.RawMessage `json:"errors"`
	RetryAfter float64         `json:"retry_after"`
	Global     bool            `json:"global"`
}

func newAPIError(status int, header http.Header, body []byte) *apiError {
	e := &apiError{status: status}
	if json.Unmarshal(body, e) != nil {
		e.fromProxy, e.Message = true, http.StatusText(status)
	}
	if seconds, err := strconv.ParseFloat(header.Get("Retry-After"), 64); err == nil && e.RetryAfter <= 0 {
		// Discord's own limits name their pause in the body. One that does not, and has no bucket, is a ban of the bot's address.
		e.RetryAfter, e.Global = seconds, e.Global || e.Code == 0 && header.Get("X-RateLimit-Bucket") == ""
	}
	e.Global = e.Global || header.Get("X-RateLimit-Global") == "true" || strings.Contains(e.Message, "blocked from accessing")
	return e
}

func (e *apiError) Error() string {
	text := fmt.Sprintf("Discord answered %d %s", e.status, weblink.Redact(e.Message))
	if e.Code != 0 {
		text += fmt.Sprintf(" (code %d)", e.Code)
	}
	switch {
	case e.Code == missingAccess:
		text += ": give the bot View Channel here"
	case e.Code == missingPermissions:
		text += ": give the bot Send Messages (in a thread, Send Messages in Threads) and Attach Files here"
	case len(e.Details) > 0:
		text += fmt.Sprintf(": %.500q", weblink.Redact(string(e.Details)))
	}
	return text
}

func (e *apiError) Unwrap() error {
	switch e.Code {
	case unknownMessage, tooManyOldEdits, threadArchived:
		return chat.ErrMessageGone
	case unknownChannel, unknownGuild, missingAccess, missingPermissions, takesNoMessages, noSharedGuild, threadLocked:
		return chat.ErrUnreachable
	case slowMode, channelWriteLimit, guildWriteLimit:
		return e.rateLimit()
	case autoModerated, uploadsLimited:
		return chat.ErrRejected
	case cloudflareBlock:
		return nil
	default:
	}
	switch {
	case e.status == http.StatusTooManyRequests:
		return e.rateLimit()
	case e.status == http.StatusForbidden && !e.fromProxy:
		return chat.ErrUnreachable
	case e.Code != 0 && e.status < http.StatusInternalServerError,
		e.status == http.StatusBadRequest, e.status == http.StatusRequestEntityTooLarge:
		return chat.ErrRejected
	}
	return nil
}

func (e *apiError) rateLimit() error {
	// A limit that the proxy sets is on the bot's address.
	limit := &chat.RateLimitError{RetryAfter: unstatedPause, Everywhere: e.Global || e.fromProxy}
	if e.RetryAfter > 0 {
		limit.RetryAfter = time.Duration(e.RetryAfter * float64(time.Second))
	}
	return limit
}

func hasCode(err error, code errorCode) bool {
	refused, ok := errors.AsType[*apiError](err)
	return ok && refused.Code == code
}

// retryable reports whether the same call may succeed later.
func retryable(err error) bool {
	return err != nil && !errors.Is(err, errWrongToken) && !errors.Is(err, chat.ErrRejected) &&
		!errors.Is(err, chat.ErrUnreachable) && !errors.Is(err, chat.ErrMessageGone)
}

// pauseAfter is the pause that Discord asked for with err, or least if that is longer.
func pauseAfter(err error, least time.Duration) time.Duration {
	if limit, ok := errors.AsType[*chat.RateLimitError](err); ok {
		return max(limit.RetryAfter, least)
	}
	return least
}

// longestWait bounds how long a call outside the bot's outbox is kept for another attempt.
const longestWait = time.Minute

// pauseForRetry reports whether a call that failed is worth another attempt, once it has paused for that.
func (p *platform) pauseForRetry(ctx context.Context, err error) bool {
	pause := pauseAfter(err, p.waits.retry)
	return retryable(err) && pause <= longestWait && wait.Sleep(ctx, pause)
}
