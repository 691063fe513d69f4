package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/features/help"
	"xobot/bot/internal/features/tournament"
	"xobot/bot/internal/ops/metrics"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/diagram"
)

// handling is one event on its way through the bot.
type handling struct {
	bot      *Bot
	platform chat.Platform
	event    chat.Event
	// language is the author's, once the database has been asked.
	language chat.Language
	// answer is the reply that goes back with the outcome, and not through the outbox.
	answer  *command.Reply
	outcome chan chat.Outcome
	result  metrics.Outcome
	// slow is the work that the handler has put off, and then resume is the handler that it led to.
	slow   command.Slowly
	resume func(*command.Call) error
}

func (h *handling) work(s command.Scope) error {
	network, event := h.platform.Network(), h.event
	switch {
	case event.Deleted:
		table.MessageDeleted(s, room.FindChat(s.Tx, network, event.Chat.ID), event.Message)
		return nil
	case event.Left:
		if person := room.FindPerson(s.Tx, network, event.From.ID); person != 0 && h.isNew(s) {
			table.QuitCommunity(s, person, network, event.Chat.Community)
			if in := room.Quit(s.Tx, person, network, event.Chat.Community); in != 0 {
				return tournament.Expel(s, person, in)
			}
		}
		return nil
	case event.Moved != nil:
		table.ChatMoved(s, room.Move(s.Tx, network, event.Chat, *event.Moved))
		return nil
	case event.Answering == chat.NoAnswer && event.Press == "" && event.Message != "":
		h.bot.dispatcher.Saw(network, event.Chat.ID, event.Message)
	}
	// A fault is answered and recorded like any refusal, so that a platform does not deliver it for ever.
	err := s.Tx.Try(func() error { return h.respond(s) })
	if slow, ok := errors.AsType[command.Slowly](err); ok {
		h.slow = slow
	} else if errors.Is(err, command.ErrNotForUs) {
		h.result = metrics.Ignored
	} else if err != nil {
		h.bot.report("an event failed", fmt.Errorf("%s %s: %w", network, event.ID, err))
		if h.isNew(s) {
			h.reply(s, room.EnsureChat(s.Tx, network, event.Chat).ID, h.inAuthorsLanguage(s).Refuse("internal_error").Reply())
		}
	}
	if event.Chat.Community != "" {
		room.BurnCodes(s.Tx, event.Text.String())
	}
	return nil
}

func (h *handling) respond(s command.Scope) error {
	network, event := h.platform.Network(), h.event
	request, refusal := h.bot.commands.Read(s.Printer, event)
	anonymous := event.From.ID == ""
	if request == nil && refusal == nil || anonymous && request != nil && request.Origin == command.Overheard || !h.isNew(s) {
		return command.ErrNotForUs
	}
	if s = h.inAuthorsLanguage(s); refusal != nil {
		_, refusal = h.bot.commands.Read(s.Printer, event)
	}
	if event.Added {
		h.reply(s, room.EnsureChat(s.Tx, network, event.Chat).ID, help.Greeting(s, room.OfCommunity(s.Tx, network, event.Chat.Community)))
		return nil
	}
	if !h.isWelcome(s, request) {
		if event.Answering == chat.NoAnswer {
			return command.ErrNotForUs
		}
		refusal = s.Refuse("wrong_channel")
	}
	if allowed, tooMany := h.charge(s, request); !allowed {
		if refusal = tooMany; refusal == nil {
			return nil
		}
	}
	if refusal != nil {
		room.NoteLocale(s.Tx, room.FindPerson(s.Tx, network, event.From.ID), event.Locale)
		h.reply(s, room.EnsureChat(s.Tx, network, event.Chat).ID, refusal.Reply())
		return nil
	}
	call := &command.Call{
		Scope: s, Speaker: room.Identify(s.Tx, s.Now, network, event.Chat, event.From), Request: *request,
		ReplyTo: event.ReplyTo, ReplyAuthor: event.ReplyAuthor, ReplyText: event.ReplyText, Attachment: event.Attachment,
		Answering: event.Answering, Admin: event.Admin && event.Chat.Community != "", Roles: event.Roles,
	}
	room.NoteLocale(s.Tx, call.Person, event.Locale)
	// Announcements must not follow the moderators into a channel of their own.
	room.NoteUse(s.Tx, call.Chat, request.Command.Moderators || !room.Answers(s.Tx, network, event.Chat))
	err := s.Tx.Try(func() error {
		if err := call.Admit(); err != nil {
			return err
		}
		if h.resume != nil {
			return h.resume(call)
		}
		return call.Command.Run(call)
	})
	if _, slow := errors.AsType[command.Slowly](err); slow && h.bot.background.slowCalls >= mostSlowCalls {
		err = s.Refuse("busy")
	}
	if refusal, ok := errors.AsType[*command.Refusal](err); ok {
		call.Reply, err = refusal.Reply(), nil
	}
	if err == nil && call.Reply != nil {
		preferences := room.LoadPreferences(s.Tx, call.Person)
		if call.Reply.Figure != nil && call.Reply.Manner == command.Replacing && preferences.Has(room.TextBoard) {
			// A picture cannot be edited into words, and a screen reader would not notice if it were.
			call.Reply.Manner = command.Private
		}
		diagram.ApplyTheme(&call.Reply.Outgoing, preferences)
		h.reply(s, call.Chat.ID, call.Reply)
	}
	return err
}

func (h *handling) inAuthorsLanguage(s command.Scope) command.Scope {
	h.language = room.AuthorLanguage(s.Tx, h.platform.Network(), h.event)
	return s.Speaking(h.language)
}

// isWelcome reports whether the bot may answer in the event's chat. Where the moderators would rather it
// did not, they can still give their commands, and games that are there can be finished.
func (h *handling) isWelcome(s command.Scope, request *command.Request) bool {
	network := h.platform.Network()
	return room.Answers(s.Tx, network, h.event.Chat) || request != nil && (request.Command.Moderators ||
		isForAGame(request) && table.IsShownIn(s.Tx, room.FindChat(s.Tx, network, h.event.Chat.ID)))
}

// reply takes the most direct way that the event allows.
func (h *handling) reply(s command.Scope, in room.ChatID, r *command.Reply) {
	h.noteReply(r.Code)
	pressed := h.event.Press != ""
	onlyText := r.Figure == nil && r.File == nil && text.Length(r.Text.String()) <= chat.MaxToast
	// A refusal's buttons are a convenience, unless it is a question.
	needsButtons := len(r.Buttons)+len(r.Menus) > 0 && (r.Code == "" || strings.HasPrefix(r.Code, "which_") || strings.HasPrefix(r.Code, "ambiguous_"))
	switch {
	case h.event.Answering == chat.FullAnswer:
		h.answer = r
	case pressed && r.Manner == command.Replacing:
		outbox.Replace(s.Tx, s.Now, in, h.event.Message, r.Outgoing)
	case h.event.Answering == chat.Toast && r.Manner != command.Public && r.Manner != command.Replacing && onlyText && !needsButtons:
		if r.Manner == command.Dismissing {
			outbox.Delete(s.Tx, s.Now, in, h.event.Message)
		}
		h.answer = &command.Reply{Outgoing: outbox.Outgoing{Message: chat.Message{Text: r.Text, Code: r.Code}}, Manner: command.Private}
	case r.Manner == command.Secret && h.event.Chat.Community != "":
	case r.Manner != command.Acknowledgement:
		if !pressed {
			r.ReplyTo = h.event.Message
		}
		outbox.Send(s.Tx, s.Now, in, r.Outgoing)
	}
}

const (
	mostSlowCalls = 16
	slowCallLimit = 30 * time.Second
)

// goOnSlowly does the work that the handler put off, and then handles the event again.
func (h *handling) goOnSlowly(slow command.Slowly) {
	if h.event.Answering != chat.FullAnswer {
		// The reply can go through the outbox, and an adapter that confirms events in order must not be held up.
		h.outcome <- chat.Outcome{}
		h.outcome, h.event.Answering = make(chan chat.Outcome, 1), chat.NoAnswer
	}
	h.bot.background.slowCalls++
	h.bot.inBackground(func(ctx context.Context) {
		defer func() {
			if value := recover(); value != nil {
				h.resume = func(*command.Call) error { return fmt.Errorf("panic: %v", value) }
			}
		}()
		ctx, cancel := context.WithTimeout(ctx, slowCallLimit)
		defer cancel()
		h.resume = slow(ctx)
	}, h.work, func(err error) {
		h.bot.background.slowCalls--
		h.done(err)
	})
}

func (h *handling) done(err error) {
	if slow := h.slow; slow != nil && err == nil {
		h.slow = nil
		h.goOnSlowly(slow)
		return
	}
	if errors.Is(err, errCannotSave) && h.refuseUnsaved() {
		return
	}
	if h.count(err); err != nil && h.event.Answering != chat.NoAnswer {
		h.answer = command.Refuse(text.In(cmp.Or(h.language, text.LanguageOf(h.event.Locale))), "internal_error").Reply()
	}
	if h.answer == nil {
		h.outcome <- chat.Outcome{Err: err}
		return
	}
	go func() {
		manner := h.answer.Manner
		h.outcome <- chat.Outcome{Err: err, Answer: &chat.Answer{
			Message:  h.drawAnswer(),
			Private:  manner != command.Public && manner != command.Replacing,
			Fleeting: manner == command.Acknowledgement || manner == command.Dismissing || h.event.Press != "" && h.answer.Code != "",
			Replace:  h.event.Press != "" && (manner == command.Replacing || manner == command.Dismissing),
		}}
	}()
}

// drawAnswer gives an apology if the drawing fails.
func (h *handling) drawAnswer() (message chat.Message) {
	defer func() {
		if value := recover(); value != nil {
			h.bot.report("cannot draw an answer", fmt.Errorf("panic: %v", value))
			message = command.Refuse(text.In(h.language), "internal_error").Message
		}
	}()
	return h.answer.Draw(h.platform.Abilities(h.event.Chat.ID).Pictures)
}
