package discord

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/bwmarrin/discordgo"

	"xobot/bot/chat"
)

// callback is the first response to an interaction.
type callback[Data any] struct {
	Type discordgo.InteractionResponseType `json:"type"`
	Data Data                              `json:"data,omitzero"`
}

type deferredResponse struct {
	Flags discordgo.MessageFlags `json:"flags"`
}

type suggestions struct {
	Choices []choice `json:"choices"`
}

// interact submits an interaction to the bot, and leaves the response to a goroutine of its own.
func (r *receiver) interact(ctx context.Context, i interaction) {
	event, focused := r.cache.interaction(i)
	r.channelNames.note(i.Channel)
	a := &answerer{platform: r.platform, interaction: i}
	switch i.Type {
	case discordgo.InteractionApplicationCommandAutocomplete:
		r.spawn(func() {
			soon, cancel := context.WithTimeout(ctx, r.waits.outcome)
			defer cancel()
			a.suggest(ctx, r.inbox.Suggest(soon, event, focused))
		})
	case discordgo.InteractionApplicationCommand, discordgo.InteractionMessageComponent:
		event.MenusDiffer = event.Edition != "" && r.untaken.take(event)
		await := a.await
		if isShared(event.Chat.ID) {
			await = (&sharedAnswerer{answerer: a, editor: r.editors.add(event.Chat.ID, i, r.client.limiter.time())}).await
		}
		outcome := r.inbox.Submit(event)
		settle := func(answer *chat.Answer) { r.untaken.settle(event, answer) }
		replaced := make(chan bool, 1)
		done := nextAction{replaced: replaced}
		if a.pressedInPrivate() {
			done.press = event.Press
		}
		acted, end := r.fleetingTracker.begin(event.From.ID, done)
		r.spawn(func() {
			defer end()
			defer close(replaced)
			if err := await(ctx, outcome, settle); err != nil && ctx.Err() == nil {
				r.log.Warn("cannot answer an interaction", "chat", event.Chat.ID, "error", err)
			}
			replaced <- a.replaced
			a.deleteFleeting(ctx, acted)
		})
	default:
	}
}

// answerer responds to one interaction: a slash command, a button or a request for suggestions.
type answerer struct {
	*platform
	interaction
	// replaced is set once an answer has taken the place of the pressed message.
	replaced bool
	// fleetingURL and fleetingButtons are set once a fleeting answer is shown.
	fleetingURL     string
	fleetingButtons []chat.Button
}

var errAnsweredElsewhere = errors.New("it has been answered already: is a second copy of the bot running?")

func (a *answerer) suggest(ctx context.Context, offered []chat.Choice) {
	body := callback[suggestions]{discordgo.InteractionApplicationCommandAutocompleteResult, suggestions{choices(offered)}}
	// The next keystroke asks again, so a failure is worth neither a retry nor a warning.
	if err := a.client.do(ctx, a.callback(body, nil)); err != nil {
		a.log.Debug("cannot offer suggestions", "error", err)
	}
}

// await shows the bot's answer. If that is slow to come, it first defers the response, to get more time.
// settle is given the answer before it is shown.
func (a *answerer) await(ctx context.Context, outcomes <-chan chat.Outcome, settle func(*chat.Answer)) error {
	select {
	case outcome := <-outcomes:
		settle(outcome.Answer)
		return a.answerInTime(ctx, outcome.Answer)
	case <-time.After(a.waits.outcome):
	case <-ctx.Done():
		return nil
	}
	err := a.acknowledge(ctx)
	select {
	case outcome := <-outcomes:
		if err != nil {
			return a.orInChannel(ctx, outcome.Answer, err)
		}
		settle(outcome.Answer)
		return errors.Join(a.clearLate(ctx, outcome.Answer), a.answerLate(ctx, outcome.Answer))
	case <-ctx.Done():
		return nil
	}
}

// answerInTime shows an answer, which may be nil, while the first response is still to be made.
func (a *answerer) answerInTime(ctx context.Context, answer *chat.Answer) error {
	if a.clearsMenus(answer) {
		return a.clearAndAnswer(ctx, answer)
	}
	if answer != nil {
		return a.orInChannel(ctx, answer, a.answerAtOnce(ctx, answer))
	}
	if err := a.acknowledge(ctx); err != nil {
		return err
	}
	return a.answerLate(ctx, nil)
}

func (a *answerer) answerAtOnce(ctx context.Context, answer *chat.Answer) error {
	kind := discordgo.InteractionResponseChannelMessageWithSource
	if answer.Replace && a.pressed() {
		kind = discordgo.InteractionResponseUpdateMessage
	}
	return a.deliverWithFallback(a.ChannelID, answer.Message, func(message chat.Message) error {
		body := a.payload(message)
		if answer.Private && kind != discordgo.InteractionResponseUpdateMessage {
			body.Flags = discordgo.MessageFlagsEphemeral
		}
		return a.showAsOriginal(ctx, answer, a.callback(callback[payload]{kind, body}, body.upload))
	})
}

// acknowledge sends a deferred response, which says nothing. For a command that is a placeholder message, which
// can never change between public and private, so it is private.
func (a *answerer) acknowledge(ctx context.Context) error {
	body := callback[deferredResponse]{Type: discordgo.InteractionResponseDeferredMessageUpdate}
	if !a.pressed() {
		body.Type, body.Data.Flags = discordgo.InteractionResponseDeferredChannelMessageWithSource, discordgo.MessageFlagsEphemeral
	}
	return a.doIdempotent(ctx, a.callback(body, nil))
}

// answerLate follows acknowledge with an answer, which may be nil.
func (a *answerer) answerLate(ctx context.Context, answer *chat.Answer) error {
	if !a.pressed() && (answer == nil || !answer.Private) {
		var err error
		if answer != nil {
			err = a.inChannel(ctx, answer)
		}
		return errors.Join(err, a.doIdempotent(ctx, request{method: http.MethodDelete, url: a.original()}))
	}
	if answer == nil {
		return nil
	}
	return a.orInChannel(ctx, answer, a.deliverWithFallback(a.ChannelID, answer.Message, func(message chat.Message) error {
		body := a.payload(message)
		if !a.pressed() || answer.Replace {
			return a.showAsOriginal(ctx, answer, request{method: http.MethodPatch, url: a.original(), body: body, upload: body.upload})
		}
		return a.followUp(ctx, answer, body)
	}))
}

// original is the address of the first response, which after a silent one is the pressed message.
func (a *answerer) original() string {
	return discordgo.EndpointInteractionResponseActions(a.ApplicationID, a.Token)
}

func (a *answerer) showAsOriginal(ctx context.Context, answer *chat.Answer, call request) error {
	err := a.doIdempotent(ctx, call)
	if err == nil {
		a.noteShown(answer, a.original())
	}
	return err
}

// followUp makes one attempt: it has no nonce, so a second could show twice.
func (a *answerer) followUp(ctx context.Context, answer *chat.Answer, body payload) error {
	if answer.Private {
		body.Flags = discordgo.MessageFlagsEphemeral
	}
	var sent sentMessage
	url := discordgo.EndpointFollowupMessage(a.ApplicationID, a.Token)
	err := a.client.do(ctx, request{method: http.MethodPost, url: url, body: body, upload: body.upload, result: &sent})
	if err == nil {
		a.noteShown(answer, discordgo.EndpointFollowupMessageActions(a.ApplicationID, a.Token, sent.ID))
	}
	return err
}

// private reports whether only one person will see an answer. A replaced message stays what it was.
func (a *answerer) private(answer *chat.Answer) bool {
	if answer.Replace && a.pressed() {
		return a.pressedInPrivate()
	}
	return answer.Private
}

// orInChannel makes up for a failure to respond, as when the interaction has expired, unless the answer
// is for one person's eyes.
func (a *answerer) orInChannel(ctx context.Context, answer *chat.Answer, failure error) error {
	if failure == nil || answer == nil || errors.Is(failure, errAnsweredElsewhere) || a.private(answer) {
		return failure
	}
	return a.inChannel(ctx, answer)
}

// inChannel shows an answer with the bot's own credentials.
func (a *answerer) inChannel(ctx context.Context, answer *chat.Answer) error {
	id, message := chatID(a.GuildID, a.ChannelID), answer.Message
	message.Nonce = a.ID
	return a.retry(ctx, func(int) error {
		if answer.Replace && a.pressed() {
			return a.Edit(ctx, id, a.Message.ID, message)
		}
		_, err := a.Send(ctx, id, message)
		return err
	})
}

func (a *answerer) callback(body any, file *upload) request {
	return request{method: http.MethodPost, url: discordgo.EndpointInteractionResponse(a.ID, a.Token), body: body, upload: file}
}

// doIdempotent makes a call that cannot take effect twice, and so may be retried.
func (a *answerer) doIdempotent(ctx context.Context, call request) error {
	return a.retry(ctx, func(attempt int) error {
		err := a.client.do(ctx, call)
		switch {
		case !hasCode(err, alreadyAcknowledged):
			return err
		case attempt == 1:
			return errAnsweredElsewhere
		}
		return nil // An earlier attempt arrived, and only its response was lost.
	})
}

// retry calls try up to maxAttempts times. Answers do not pass through the bot's outbox, which retries all else.
func (a *answerer) retry(ctx context.Context, try func(attempt int) error) error {
	for attempt := 1; ; attempt++ {
		err := try(attempt)
		if errors.Is(err, errAnsweredElsewhere) || attempt == maxAttempts || !a.pauseForRetry(ctx, err) {
			return err
		}
	}
}
