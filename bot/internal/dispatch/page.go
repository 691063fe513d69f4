package dispatch

import (
	"cmp"
	"errors"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/loop"
	"xobot/bot/internal/ops/metrics"
	"xobot/bot/internal/quota"
	"xobot/bot/internal/room"
	"xobot/bot/internal/signin"
	"xobot/bot/internal/text"
)

// Press takes a command from the live board the way of a button: through its author's share of the queue, their budgets and the
// command's own checks. It does not block.
func (d *Dispatcher) Press(press command.PagePress) {
	v := press.Visitor
	r := &request{
		Inbox: d.inboxes[v.Chat.Network], network: v.Chat.Network, page: &press, language: press.Language,
		event:   chat.Event{Chat: v.Chat.Place(), From: chat.User{ID: v.Account}, Press: press.Line, Answering: chat.FullAnswer},
		outcome: make(chan chat.Outcome, 1), kind: "page",
	}
	r.authors.submit(r)
}

// Submit takes an event that the bot has found out for itself, as if a platform had reported it.
func (d *Dispatcher) Submit(network chat.Network, event chat.Event) { d.inboxes[network].Submit(event) }

// respondToPage is respond for the live board.
func (r *request) respondToPage(s command.Scope) error {
	s = s.Speaking(r.language)
	read, refusal := r.Bot.Commands.ReadFromPage(s.Printer, r.page.Press,
		func(named *command.Command) command.Code { return r.checkPage(s, named) })
	r.kind = "page " + kindOf(read, refusal)
	if refusal != nil {
		r.reply(s.Env, refusal.Reply())
		return nil
	}
	return r.run(s, *read)
}

// checkPage is the command.Gate of a page. The page may be behind the times, so its sign-in is looked up again, unless the
// command is one of a game's and nothing but moves has happened since the last look.
func (r *request) checkPage(s command.Scope, named *command.Command) command.Code {
	v := &r.page.Visitor
	if !named.IsForGames() || !r.page.IsCurrent() {
		*v = signin.Resolve(s.Env, r.page.SignIn, r.page.Shown)
		if v.Belongs {
			room.NoteVisit(s.Tx, s.Now, v.Speaker)
		}
	}
	payer := quota.Payer{Person: v.Person}
	if !named.IsForGames() {
		payer.Room = v.Room
	}
	switch {
	// Whoever has left the room can still sign out.
	case v.Person == 0, !v.Belongs && !named.EvenBanned:
		return "not_in_room"
	case r.resume == nil && !s.Abilities(v.Chat).Unmetered && r.Bot.Quotas.Spend(s.Now, quota.Commands, payer, 1) > 0:
		return "commands_budget"
	case named.Section == command.Starting && !isAllowedIn(s.Tx, v.Chat.Network, v.Chat.Place(), named):
		return "wrong_channel"
	}
	return ""
}

// answerPage is the end of a page's request, whether it was committed, failed, or was dropped as part of a flood.
func (r *request) answerPage(err error) {
	var code command.Code
	switch {
	case errors.Is(err, loop.ErrCannotSave):
		r.result, code = metrics.Unsaved, "cannot_save"
	case errors.Is(err, loop.ErrOverloaded) || errors.Is(err, loop.ErrStopped):
		r.result, code = metrics.Unsaved, internalError
	case err != nil:
		r.result, code = metrics.Failed, internalError
	case r.result == metrics.Ignored:
		code = "commands_budget"
	}
	if code != "" {
		r.answer = command.Refuse(text.In(r.language), code).Reply()
	}
	r.Bot.Metrics.PagePress(cmp.Or(r.result, metrics.OK))
	r.page.Answer(r.answer)
}
