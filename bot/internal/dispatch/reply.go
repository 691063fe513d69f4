package dispatch

import (
	"cmp"
	"errors"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/env"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/loop"
	"xobot/bot/internal/ops/metrics"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/bot/internal/text"
)

const internalError command.Code = "internal_error"

// reply sends a reply, unless it is nil, by the most direct way that the event allows.
func (r *request) reply(e env.Env, reply *command.Reply) {
	if reply == nil {
		return
	}
	if reply.Code == string(internalError) {
		r.result = metrics.Failed
	} else if reply.Code != "" {
		r.result = metrics.Refused
	}
	if r.page != nil {
		r.answer = reply
		return
	}
	in, pressed := room.EnsureChat(e.Tx, r.network, r.event.Chat), r.event.Press != ""
	if words, has := r.wordsWithoutCommands(reply); has && pressed && !reply.ClearsMenus && r.isInOneMessage() {
		reply.Text = text.In(r.language).Text(words)
	}
	switch {
	case r.event.Answering == chat.FullAnswer:
		r.answer = reply
	case in.IsShared():
		r.replyInSharedChat(e, reply)
	case pressed && reply.Mode == command.Replacing:
		outbox.Replace(e, in.ID, r.event.Message, reply.Outgoing)
	case r.event.Answering == chat.Toast && isPrivate(reply.Mode) && fitsToast(reply):
		if reply.Mode == command.Dismissing {
			outbox.Delete(e, in.ID, r.event.Message)
		}
		r.toast(reply)
	case reply.Mode == command.Secret && !in.Private:
	case reply.Mode != command.Acknowledgement:
		if !pressed {
			reply.ReplyTo = r.event.Message
		}
		outbox.Send(e, in.ID, reply.Outgoing)
	}
}

func fitsToast(reply *command.Reply) bool {
	needsButtons := len(reply.Buttons)+len(reply.Menus) > 0 && (reply.Code == "" || reply.Question)
	return !needsButtons && reply.Figure == nil && reply.File == nil && text.Length(reply.Text.String()) <= chat.MaxToast
}

// toast answers with a reply's words alone.
func (r *request) toast(reply *command.Reply) {
	r.answer = command.NewReply(command.Private, reply.Text)
	r.answer.Code = reply.Code
}

func isPrivate(mode command.Mode) bool {
	return mode != command.Public && mode != command.Replacing
}

// addNoticesForAdmin uses the one way to reach a community that takes no permission: the private answer to an admin.
func (r *request) addNoticesForAdmin(e env.Env) {
	if r.event.Admin && r.event.Answering == chat.FullAnswer && r.deferred == nil &&
		(r.answer == nil || r.answer.Mode == command.Private) {
		answer := &feature.Answer{Network: r.network, Event: r.event, Reply: r.answer}
		feature.AnsweringAdmin.Fire(e, answer)
		r.answer = answer.Reply
	}
}

// done gives the platform the event's outcome, once its transaction has committed or failed.
func (r *request) done(err error) {
	if r.isCounted && (err != nil || r.deferred == nil) {
		r.isCounted = false
		delete(r.deferredCalls, r)
	}
	switch {
	case err == nil && r.deferred != nil:
		r.startDeferred()
		return
	case r.page != nil:
		r.answerPage(err)
		return
	case errors.Is(err, loop.ErrCannotSave) && r.refuseUnsaved():
		return
	case errors.Is(err, loop.ErrCannotSave) || errors.Is(err, loop.ErrOverloaded) || errors.Is(err, loop.ErrStopped):
		r.result = metrics.Unsaved
	case err != nil:
		r.result = metrics.Failed
	}
	r.Bot.Metrics.Event(r.network, cmp.Or(r.result, metrics.OK))
	apology := func() *command.Refusal {
		return command.Refuse(text.In(cmp.Or(r.language, text.LanguageOf(r.event.Locale))), internalError)
	}
	if err != nil && r.event.Answering != chat.NoAnswer {
		r.answer = apology().Reply()
	}
	outcome := chat.Outcome{Err: err, Shows: r.shows && err == nil}
	if r.answer == nil {
		r.outcome <- outcome
		return
	}
	go func() {
		mode, pressed := r.answer.Mode, r.event.Press != ""
		answer := &chat.Answer{
			Private:  isPrivate(mode) || r.isInSharedChat(),
			Fleeting: mode == command.Acknowledgement || mode == command.Dismissing || pressed && r.answer.Code != "",
			Replace:  pressed && (mode == command.Replacing || mode == command.Dismissing),
		}
		answer.KeepsChoice, answer.ClearsMenus = mode == command.Acknowledgement, r.answer.ClearsMenus
		if err := store.Recover(func() { answer.Message = r.answer.Draw(r.Platform.Abilities(r.event.Chat.ID).Pictures) }); err != nil {
			r.Bot.Loop.Report("cannot draw an answer", err)
			answer.Message = apology().Message
		}
		if outcome.Answer = answer; err == nil {
			answer.Results = r.results
		}
		r.outcome <- outcome
	}()
}
