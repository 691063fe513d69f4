package dispatch

import (
	"cmp"
	"errors"
	"fmt"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/env"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/job"
	"xobot/bot/internal/loop"
	"xobot/bot/internal/ops/metrics"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/quota"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
)

// request is one event on its way through the bot.
type request struct {
	*Inbox
	network chat.Network
	event   chat.Event
	// page is set if the event stands for a command from the live board.
	page *command.PagePress
	// language is the author's, once the database has been asked.
	language chat.Language
	// answer is the reply that goes back with the outcome, and not through the outbox.
	answer *command.Reply
	// results and shows go back with it too.
	results []chat.InlineResult
	shows   bool
	outcome chan chat.Outcome
	result  metrics.Outcome
	// deferred is the job that the handler has asked for. Once that has begun, resume is the handler to go on with.
	deferred *job.Deferred
	resume   command.Handler
	// isCounted is set while the request is among the deferredCalls, which only the loop's goroutine may look at.
	isCounted bool
	// kind names the event in the writer's metric.
	kind string
}

func (r *request) handle(e env.Env) {
	switch event := r.event; {
	case event.Deleted:
		feature.MessageDeleted.Fire(e, outbox.ViewAt(e.Tx, room.FindChat(e.Tx, r.network, event.Chat.ID), event.Message))
	case event.Left:
		r.memberLeft(e)
	case event.Moved != nil && event.Merged:
		r.chatMerged(e)
	case event.Moved != nil:
		r.chatMoved(e)
	case r.isFlood(event, e.Now):
		r.result, r.kind = metrics.Ignored, "flood"
	default:
		r.message(e)
	}
}

func (r *request) memberLeft(e env.Env) {
	left := feature.Departure{Network: r.network, Community: r.event.Chat.Community}
	left.Person = room.FindPerson(e.Tx, r.network, r.event.From.ID)
	if left.Person != 0 && loop.RecordEvent(e, r.network, r.event.ID) {
		left.Room = room.Quit(e.Tx, left.Person, r.network, left.Community)
	}
	if left.Room != 0 {
		feature.MemberLeft.Fire(e, left)
	}
}

func (r *request) chatMoved(e env.Env) {
	from, to := r.event.Chat, *r.event.Moved
	move := feature.ChatMove{Chat: room.FindChat(e.Tx, r.network, from.ID), Duplicate: room.FindChat(e.Tx, r.network, to.ID)}
	if move.Chat != 0 && move.Chat != move.Duplicate {
		outbox.MoveChat(e.Tx, move.Chat, move.Duplicate)
		feature.ChatMoved.Fire(e, move)
		room.Move(e.Tx, r.network, from, to)
		feature.ChatRestored.Fire(e, []room.ChatID{move.Chat})
	}
}

// message handles anything that may be a command: a typed message, a slash command or a button.
func (r *request) message(e env.Env) {
	if r.event.Answering == chat.NoAnswer && r.event.Press == "" && r.event.Message != "" {
		r.Bot.Loop.Deliverer.Saw(r.network, r.event.Chat.ID, r.event.Message)
	}
	s := r.Bot.Scope(e)
	switch err := e.Tx.Try(func() error { return r.respond(s) }); {
	case err == nil || errors.As(err, &r.deferred):
	case errors.Is(err, command.ErrNotForUs):
		r.result = metrics.Ignored
	default:
		// A fault is answered and recorded like any refusal, so that a platform does not deliver it for ever.
		r.Bot.Loop.Report("an event failed", fmt.Errorf("%s %s: %w", r.network, r.event.ID, err))
		if loop.RecordEvent(e, r.network, r.event.ID) {
			r.reply(e, r.inAuthorsLanguage(s).Refuse(internalError).Reply())
		}
	}
	if r.page == nil && r.deferred == nil && r.isInOneMessage() {
		r.catchUpOneMessage(e)
	}
	if !r.event.Chat.IsPrivate() && len(r.event.Text) > 0 {
		room.RevokeCodesIn(e.Tx, r.event.Text.String())
	}
}

// respond reads the event as a command, and runs that unless the chat or the quota forbids it.
func (r *request) respond(s command.Scope) error {
	if r.page != nil {
		return r.respondToPage(s)
	}
	if r.event.Inline != nil {
		return r.answerInline(s)
	}
	event := r.event
	gate := func(named *command.Command) command.Code { return r.checkBeforeReading(s, named) }
	read, refusal := r.Bot.Commands.Read(s.Printer, event, gate)
	r.kind = kindOf(read, refusal)
	anonymousTalk := event.From.ID == "" && read != nil && read.Origin == command.Overheard
	if read == nil && refusal == nil || anonymousTalk || !loop.RecordEvent(s.Env, r.network, event.ID) {
		return command.ErrNotForUs
	}
	s = r.inAuthorsLanguage(s)
	if refusal != nil && r.language != text.Default {
		_, refusal = r.Bot.Commands.Read(s.Printer, event, gate)
	}
	if event.Added {
		greeting := &feature.Answer{Network: r.network, Event: event}
		feature.BotAdded.Fire(s.Env, greeting)
		r.reply(s.Env, greeting.Reply)
		return nil
	}
	if !r.isAllowedHere(s.Tx, read) {
		if event.Answering == chat.NoAnswer {
			return command.ErrNotForUs
		}
		refusal = s.Refuse("wrong_channel")
	}
	var named *command.Command
	if read != nil {
		named = read.Command
	}
	if payer, metered := r.payer(s, named); metered && r.Bot.Quotas.Spend(s.Now, quota.Commands, payer, 1) > 0 {
		// Saying so every time would fill the chat.
		if event.Answering == chat.NoAnswer && !r.Bot.Quotas.MayTell(s.Now, quota.Commands, payer) {
			return nil
		}
		refusal = s.Refuse("commands_budget")
	}
	if refusal == nil {
		return r.run(s, *read)
	}
	person := room.FindPerson(s.Tx, r.network, event.From.ID)
	room.NoteLocale(s.Tx, person, event.Locale)
	feature.Acted.Fire(s.Env, person)
	feature.Refused.Fire(s.Env, person)
	r.reply(s.Env, refusal.Reply())
	return nil
}

func kindOf(read *command.Request, refusal *command.Refusal) string {
	switch {
	case read != nil:
		return "/" + read.Command.Name
	case refusal != nil:
		return "unreadable"
	default:
		return "talk"
	}
}

// checkBeforeReading is the command.Gate that spares the writer the arguments of a command that would be refused anyway.
func (r *request) checkBeforeReading(s command.Scope, named *command.Command) command.Code {
	if payer, metered := r.payer(s, named); metered && r.Bot.Quotas.Wait(s.Now, quota.Commands, payer, 1) > 0 {
		return "commands_budget"
	}
	if named.Moderators && !r.newCall(s, command.Request{}).IsModerator() {
		return "not_moderator"
	}
	return ""
}

func (r *request) newCall(s command.Scope, read command.Request) *command.Call {
	event := r.event
	if r.page != nil {
		return &command.Call{Scope: s, Speaker: r.page.Visitor.Speaker, Request: read, Answering: event.Answering, Page: &r.page.Page}
	}
	return &command.Call{
		Scope: s, Speaker: room.Identify(s.Tx, s.Now, r.network, event.Chat, event.From), Request: read,
		ReplyTo: event.ReplyTo, ReplyAuthor: event.ReplyAuthor, ReplyText: event.ReplyText, Attachment: event.Attachment,
		Answering: event.Answering, Admin: event.Admin && event.Chat.Community != "", Roles: event.Roles,
		Edition: event.Edition, MenusDiffer: event.MenusDiffer,
	}
}

func (r *request) run(s command.Scope, read command.Request) error {
	event, call := r.event, r.newCall(s, read)
	room.NoteLocale(s.Tx, call.Person, event.Locale)
	feature.Acted.Fire(s.Env, call.Person)
	if r.page == nil {
		// Announcements must not follow the moderators into a channel of their own.
		room.NoteUse(s.Tx, call.Chat, read.Command.Moderators || !room.IsAllowedChat(s.Tx, r.network, event.Chat))
	}
	handler := read.Command.Run
	if r.resume != nil {
		handler = r.resume
	}
	err := call.Run(func(c *command.Call) error {
		if err := c.Authorise(); err != nil {
			return err
		}
		if c.Chat.IsShared() {
			return r.runInSharedChat(c, handler)
		}
		return r.runIfBoardsShow(c, handler)
	})
	if _, deferred := errors.AsType[*job.Deferred](err); deferred && !r.deferredCalls.hasRoomFor(r) {
		err = call.RefuseAfterAll(s.Refuse("busy"))
	} else if deferred {
		r.deferredCalls[r], r.isCounted = true, true
	}
	if err != nil {
		return err
	}
	if r.page == nil && call.Reply != nil && call.Reply.Code != "" {
		feature.Refused.Fire(s.Env, call.Person)
	}
	r.reply(s.Env, call.Reply)
	return nil
}

func (r *request) inAuthorsLanguage(s command.Scope) command.Scope {
	r.language = room.AuthorLanguage(s.Tx, r.network, r.event)
	return s.Speaking(r.language)
}

func (r *request) isAllowedHere(tx *store.Tx, read *command.Request) bool {
	return isAllowedIn(tx, r.network, r.event.Chat, cmp.Or(read, new(command.Request)).Command)
}

// isAllowedIn reports whether the bot may answer in a chat. Where the moderators would rather it did not, they can still give
// their commands, and games that are there can be finished. named is nil if no command could be read.
func isAllowedIn(tx *store.Tx, network chat.Network, in chat.Chat, named *command.Command) bool {
	return room.IsAllowedChat(tx, network, in) ||
		named != nil && (named.Moderators || named.IsForGames() && table.IsShownIn(tx, room.FindChat(tx, network, in.ID)))
}

// payer gives whose budget for commands the event counts against, if anyone's. named is nil if it could not be read.
func (r *request) payer(s command.Scope, named *command.Command) (payer quota.Payer, metered bool) {
	if r.resume != nil || r.Platform.Abilities(r.event.Chat.ID).Unmetered {
		return payer, false
	}
	payer.Person = room.FindPerson(s.Tx, r.network, r.event.From.ID)
	if payer.Person == 0 {
		payer.Account = authorOf(r.event)
	}
	// Other people's flood must stop neither a game nor the moderator who would end it.
	if named == nil || !named.Moderators && !named.IsForGames() {
		payer.Room = room.OfCommunity(s.Tx, r.network, r.event.Chat.Community)
	}
	return payer, true
}

// startDeferred does the job that the handler asked for, and then handles the event again.
func (r *request) startDeferred() {
	if r.event.Answering != chat.FullAnswer {
		// The reply can go through the outbox, and an adapter that confirms events in order must not be held up.
		r.confirmEarly()
	}
	work := r.deferred.Work
	r.resume, r.deferred = r.deferred.Then, nil
	again := func(e env.Env) error { r.message(e); return nil }
	r.Bot.Loop.Go("", work, loop.Task{Kind: loop.Named(r.kind), Work: again, Done: r.done})
}

// confirmEarly tells the platform that the event is done with, before it is. A crash then leaves it unanswered, with nothing
// changed.
func (r *request) confirmEarly() {
	r.outcome <- chat.Outcome{}
	r.outcome, r.event.Answering = make(chan chat.Outcome, 1), chat.NoAnswer
}
