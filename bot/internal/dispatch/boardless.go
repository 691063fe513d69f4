package dispatch

import (
	"errors"
	"slices"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/table"
)

// runIfBoardsShow runs a handler, and refuses the call if it begins something whose board the chat is known not to take.
// It judges by what the handler did, so that no command has to ask. Games that are under way can be finished, by
// private answers.
func (r *request) runIfBoardsShow(c *command.Call, handler command.Handler) error {
	event := r.event
	if event.Missing&chat.AttachFiles != 0 && room.LoadPreferences(c.Tx, c.Person).Has(room.TextBoard) {
		event.Missing &^= chat.AttachFiles
	}
	if event.Missing == 0 && !event.Outsider {
		return handler(c)
	}
	mark := outbox.LastRequest(c.Tx)
	err := c.Tx.Try(func() error { return runWithoutNewBoards(c, handler) })
	switch {
	case err == nil && c.Reply == nil:
		shown := outbox.RequestedSince(c.Tx, c.Chat.ID, mark)
		feature.AnsweringUnseen.Fire(c.Env, &feature.Unseen{Call: c, View: shown, Missing: event.Missing})
		return nil
	case !errors.Is(err, errNewBoard):
		return err
	case event.Outsider:
		return c.Refuse("bot_not_in_server")
	}
	answer := &feature.Answer{Network: r.network, Event: event}
	feature.BoardBarred.Fire(c.Env, answer)
	c.Reply = answer.Reply
	return nil
}

var errNewBoard = errors.New("the call needs a new board in its chat")

// runWithoutNewBoards gives errNewBoard if a handler adds a view to the chat, or begins a game in one. A view that is to
// move to a thread does not count.
func runWithoutNewBoards(c *command.Call, handler command.Handler) error {
	last, games := outbox.NewestView(c.Tx, c.Chat.ID).ID, table.Of(c.Env, c.Person, table.Live)
	if err := handler(c); err != nil {
		return err
	}
	if v := outbox.NewestView(c.Tx, c.Chat.ID); v.ID > last && !v.WantsThread {
		return errNewBoard
	}
	for _, t := range table.Of(c.Env, c.Person, table.Live) {
		begun := !slices.ContainsFunc(games, func(old *table.Table) bool { return old.ID == t.ID })
		if v := t.ViewIn(c.Chat.ID); begun && v.ID != 0 && !v.WantsThread {
			return errNewBoard
		}
	}
	return nil
}
