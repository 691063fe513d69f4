package telegram

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"xobot/bot/chat"
)

// apiError is an error response of the Bot API.
type apiError struct {
	code        int
	description string
	retryAfter  time.Duration
	// movedTo is the id of the supergroup that the addressed group has become.
	movedTo int64
}

func (e *apiError) Error() string { return fmt.Sprintf("%d %s", e.code, e.description) }

// asAPIError gives the zero apiError, which matches nothing, if err is of another kind.
func asAPIError(err error) apiError {
	if refused, ok := errors.AsType[*apiError](err); ok {
		return *refused
	}
	return apiError{}
}

// contains reports whether the description holds one of the lower-case phrases. Telegram has no finer codes.
func (e apiError) contains(phrases ...string) bool {
	description := strings.ToLower(e.description)
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(description, phrase) })
}

// permanent reports whether the same request would be refused again.
func (e apiError) permanent() bool {
	return e.code == http.StatusBadRequest || e.code == http.StatusForbidden || e.code == http.StatusRequestEntityTooLarge
}

// isOverload reports whether a call hung or met a flood limit.
func isOverload(err error) bool {
	return errors.Is(err, context.DeadlineExceeded) || asAPIError(err).code == http.StatusTooManyRequests
}

// classify turns the failure of a send, edit or deletion into the error that the bot reacts to. A revoked token
// counts as temporary here, so that the message is still waiting once the token is replaced.
func classify(err error) error {
	refused := asAPIError(err)
	var kind error
	switch {
	case refused.code == http.StatusTooManyRequests:
		kind = &chat.RateLimitError{RetryAfter: max(refused.retryAfter, time.Second)}
	case !refused.permanent(), refused.movedTo != 0:
		return err
	case refused.contains("message is not modified"):
		return nil
	case refused.contains("message to edit not found", "message to delete not found", "message can't be", "message_id_invalid"):
		kind = chat.ErrMessageGone
	case refused.code == http.StatusForbidden,
		refused.contains("chat not found", "not enough rights", "have no rights",
			"chat_write_forbidden", "chat_send_", "chat_restricted", "topic_closed"):
		kind = chat.ErrUnreachable
	default:
		kind = chat.ErrRejected
	}
	return fmt.Errorf("%w: %w", kind, err)
}

const webhookAdvice = "a webhook takes this Telegram bot's updates: remove it by opening " + officialAPI +
	"/bot<token>/deleteWebhook, or set XOBOT_TELEGRAM_TOKEN to another bot's token"

// operatorAdvice says what the operator must do about a failure to receive. It is nil if the failure may be
// temporary.
func operatorAdvice(err error) error {
	switch refused := asAPIError(err); {
	case refused.code == http.StatusUnauthorized:
		return errors.New("the Telegram token was refused: set XOBOT_TELEGRAM_TOKEN to the token that @BotFather shows under /mybots")
	case refused.code == http.StatusNotFound:
		return errors.New("the Telegram server knows no such bot: set XOBOT_TELEGRAM_TOKEN to the whole token from @BotFather, " +
			"and check XOBOT_TELEGRAM_API if it is set")
	case refused.code == http.StatusConflict && refused.contains("webhook"):
		return errors.New(webhookAdvice)
	default:
		return nil
	}
}
