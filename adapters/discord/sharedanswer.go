package discord

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/bwmarrin/discordgo"

	"xobot/adapters/internal/utf16text"
	"xobot/bot/chat"
)

// sharedAnswerer responds to a command or a press in a shared chat. Every answer is private, so none goes to the channel.
type sharedAnswerer struct {
	*answerer
	editor *editor
	// responded is set once the first response has been tried, and failure is what became of it.
	responded bool
	failure   error
}

// await is answerer.await for a shared chat.
func (a *sharedAnswerer) await(ctx context.Context, outcomes <-chan chat.Outcome, settle func(*chat.Answer)) error {
	defer a.editors.settle(a.editor, "")
	late := time.After(a.waits.outcome)
	var outcome chat.Outcome
	for waiting := true; waiting; {
		select {
		case outcome = <-outcomes:
			waiting = false
		case <-late:
			a.respond(a.acknowledge(ctx))
		case <-ctx.Done():
			return nil
		}
	}
	if a.failure != nil {
		return a.failure
	}
	answer := a.privately(outcome.Answer)
	settle(answer)
	switch {
	case a.pressedInPublic():
		return a.answerPress(ctx, answer)
	case outcome.Shows:
		return a.show(ctx, answer, late)
	}
	a.editors.settle(a.editor, "")
	return a.answerAlone(ctx, answer)
}

func (a *sharedAnswerer) privately(answer *chat.Answer) *chat.Answer {
	if answer == nil {
		return nil
	}
	own := *answer
	own.Message, own.Private, own.Replace = a.editor.fit(own.Message), true, own.Replace && a.pressedInPrivate()
	return &own
}

// respond records a first response that has made no public message. That leaves a press able to edit the pressed one.
func (a *sharedAnswerer) respond(failure error) {
	a.responded, a.failure = true, failure
	if failure != nil {
		a.editors.settle(a.editor, "")
	} else if a.pressedInPublic() {
		a.editors.settle(a.editor, a.original())
	}
}

// answerPress never makes the answer its first response, or the token would edit that instead of the pressed message.
func (a *sharedAnswerer) answerPress(ctx context.Context, answer *chat.Answer) error {
	switch {
	case a.responded:
		return a.answerAlone(ctx, answer)
	case a.clearsMenus(answer):
		a.respond(a.clear(ctx))
	default:
		a.respond(a.acknowledge(ctx))
	}
	if a.failure != nil {
		return a.failure
	}
	return a.answerLate(ctx, answer)
}

// answerAlone shows an answer, which may be nil, as it would be in any other chat.
func (a *sharedAnswerer) answerAlone(ctx context.Context, answer *chat.Answer) error {
	if a.responded {
		return errors.Join(a.clearLate(ctx, answer), a.answerLate(ctx, answer))
	}
	return a.answerInTime(ctx, answer)
}

// show makes a new chat's message out of its first Edit. It is the first response if that is free, or else a follow-up.
func (a *sharedAnswerer) show(ctx context.Context, answer *chat.Answer, late <-chan time.Time) error {
	// Only the first response can claim the pressed message.
	if !a.responded && (answer == nil || !answer.Replace && !a.clearsMenus(answer)) {
		select {
		case first := <-a.editor.first:
			return a.showAtOnce(ctx, first, answer)
		case <-late:
			if a.respond(a.acknowledge(ctx)); a.failure != nil {
				return a.failure
			}
		case <-ctx.Done():
			return nil
		}
	}
	var err error
	if answer != nil {
		if err = a.answerAlone(ctx, answer); err != nil && !a.responded {
			return err
		}
	}
	placeholder := answer == nil && !a.pressed()
	select {
	case first := <-a.editor.first:
		if placeholder {
			// A follow-up would take the place of the private placeholder, unless that has been given words.
			err = a.answerLate(ctx, &chat.Answer{Message: chat.Message{Text: chat.Text{{Value: utf16text.Ellipsis}}}, Private: true})
		}
		err = errors.Join(err, a.showLate(ctx, first))
	case <-time.After(a.waits.firstEdit):
	case <-ctx.Done():
		return nil
	}
	if placeholder {
		err = errors.Join(err, a.answerLate(ctx, nil))
	}
	return err
}

func (a *sharedAnswerer) showAtOnce(ctx context.Context, first firstEdit, answer *chat.Answer) error {
	var receipt struct {
		Resource struct {
			Message sentMessage `json:"message"`
		} `json:"resource"`
	}
	err := a.deliverWithFallback(a.ChannelID, first.message, func(message chat.Message) error {
		body := a.payload(message)
		call := a.callback(callback[payload]{discordgo.InteractionResponseChannelMessageWithSource, body}, body.upload)
		call.url, call.result = call.url+"?with_response=true", &receipt
		return a.doIdempotent(ctx, call)
	})
	a.report(first, receipt.Resource.Message, a.original(), err)
	if err != nil || answer == nil {
		return err
	}
	return a.deliverWithFallback(a.ChannelID, answer.Message, func(message chat.Message) error {
		return a.followUp(ctx, answer, a.payload(message))
	})
}

// showLate retries its follow-up although that has no nonce: a second copy is better than none, and belongs to the same chat.
func (a *sharedAnswerer) showLate(ctx context.Context, first firstEdit) error {
	var sent sentMessage
	err := a.deliverWithFallback(a.ChannelID, first.message, func(message chat.Message) error {
		body, url := a.payload(message), discordgo.EndpointFollowupMessage(a.ApplicationID, a.Token)
		return a.retry(ctx, func(int) error {
			return a.client.do(ctx, request{method: http.MethodPost, url: url, body: body, upload: body.upload, result: &sent})
		})
	})
	a.report(first, sent, discordgo.EndpointFollowupMessageActions(a.ApplicationID, a.Token, sent.ID), err)
	return err
}

// report ends the first Edit. After a failure there is no second chance to make the message.
func (a *sharedAnswerer) report(first firstEdit, sent sentMessage, url string, err error) {
	switch {
	case err != nil:
		url, err = "", unreachable(err)
	case sent.isPrivate():
		err = errOnlyForOne
	}
	a.editors.settle(a.editor, url)
	first.result <- err
}
