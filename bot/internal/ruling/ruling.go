// Package ruling is the one way in which a moderator changes a result or a rating: it is previewed, made by /mod confirm,
// announced and logged. A feature declares a Kind, proposes it from a command, and listens to Confirming with Kind.Confirm.
package ruling

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"strconv"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/env"
	"xobot/bot/internal/modlog"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
)

// Kind is one sort of ruling, whose own terms are a T.
type Kind[T any] struct {
	// Name is stored, so it never changes.
	Name string
	// Make makes the ruling, or refuses. Anything may have changed since the preview, so it checks everything itself.
	Make func(*command.Call, Proposal[T]) (Made, error)
}

// Proposal is a ruling that waits to be confirmed.
type Proposal[T any] struct {
	// About follows a person through /link. Table, if set, has this proposal replace any other for the same game.
	About room.PersonID
	Table table.ID
	// Reason is the moderator's own text.
	Reason string
	// Terms are stored as JSON, where /link and /forget cannot reach, so they hold no person's id or name.
	Terms T
	// PairAgain is set by a confirmation that takes up Made.Offer.
	PairAgain bool
}

// Made is what a ruling has done.
type Made struct {
	// Entry is logged and announced. It gets the proposal's Reason, unless it has a Detail of its own.
	Entry modlog.Entry
	// Effects, if set, says what has changed, in the preview and in the announcement.
	Effects command.Wording
	// Offer, if set, says in the preview why a knockout could be paired again.
	Offer chat.Text
	// Chats hear of the ruling, besides the one in which it is confirmed.
	Chats []room.ChatID
}

var errPreviewed = errors.New("previewed")

// Propose answers with a preview. It makes the ruling and undoes it, so the preview cannot differ from the deed.
func (k Kind[T]) Propose(c *command.Call, p Proposal[T]) error {
	var effects, offer chat.Text
	if err := c.Tx.Try(func() error {
		made, err := k.Make(c, p)
		if err == nil && made.Effects != nil {
			effects, offer = made.Effects(c.Scope), made.Offer
		}
		return cmp.Or(err, errPreviewed)
	}); !errors.Is(err, errPreviewed) {
		return err
	}
	return k.ask(c, p, effects, offer)
}

// ProposeUntried is Propose for a ruling that is too large to try out in the writer, and whose effects a job has worked out.
func (k Kind[T]) ProposeUntried(c *command.Call, p Proposal[T], effects chat.Text) error {
	return k.ask(c, p, effects, nil)
}

func (k Kind[T]) ask(c *command.Call, p Proposal[T], effects, offer chat.Text) error {
	terms, err := json.Marshal(p.Terms)
	if err != nil {
		return err
	}
	id := stored{kind: k.Name, about: p.About, table: p.Table, reason: p.Reason, terms: string(terms)}.save(c)
	line := "mod confirm " + strconv.FormatInt(id, 10)
	buttons := []chat.Button{command.Styled(chat.Dangerous, c.Button("button.confirm", line))}
	if offer != nil {
		buttons = append(buttons, command.Styled(chat.Dangerous, c.Button("button.pair_again", line+" again")))
	}
	cancel := []chat.Button{c.Button("button.cancel", "mod cancel "+strconv.FormatInt(id, 10))}
	if p.Reason != "" {
		effects = text.Lines(effects, c.Detailed(c.Text("ruling.reason"), text.QuoteUpTo(p.Reason, modlog.DetailLength)))
	}
	preview := text.Paragraphs(c.Text("ruling.preview"), effects, offer, c.Text("ruling.how"))
	return c.Answer(command.Private, preview, buttons, cancel)
}

// Confirming is fired for a proposal that a moderator has confirmed.
const Confirming env.Hook[*Confirmation] = "confirming"

// Confirmation is for Kind.Confirm alone.
type Confirmation struct {
	stored
	call      *command.Call
	pairAgain bool
	err       error
}

// Confirm makes the proposal of a number or, with 0, the speaker's last.
func Confirm(c *command.Call, number int64, pairAgain bool) error {
	confirmation := &Confirmation{stored: take(c, number), call: c, pairAgain: pairAgain, err: c.Refuse("nothing_to_confirm")}
	if number == 0 && confirmation.byButtonOnly {
		return c.Refuse("confirm_which")
	}
	Confirming.Fire(c.Env, confirmation)
	return confirmation.err
}

// Cancel drops the proposal that Confirm would make.
func Cancel(c *command.Call, number int64) error {
	if take(c, number).kind == "" {
		return c.Refuse("nothing_to_confirm")
	}
	if c.Origin == command.Pressed {
		return c.Answer(command.Replacing, c.Text("ruling.cancelled"))
	}
	return c.Answer(command.Private, c.Text("ruling.cancelled"))
}

// Confirm is the kind's listener to Confirming.
func (k Kind[T]) Confirm(_ command.Scope, asked *Confirmation) {
	if asked.kind == k.Name {
		asked.err = k.carryOut(asked)
	}
}

func (k Kind[T]) carryOut(asked *Confirmation) error {
	p := Proposal[T]{About: asked.about, Table: asked.table, Reason: asked.reason, PairAgain: asked.pairAgain}
	if err := json.Unmarshal([]byte(asked.terms), &p.Terms); err != nil {
		return err
	}
	made, err := k.Make(asked.call, p)
	if err != nil {
		return err
	}
	made.Entry.Detail = cmp.Or(made.Entry.Detail, p.Reason)
	news := made.Entry.Write(asked.call)
	if deed := news; made.Effects != nil {
		news = func(s command.Scope) chat.Text { return text.Lines(deed(s), made.Effects(s)) }
	}
	Publish(asked.call, news, made.Chats)
	return nil
}

// Publish answers in public, and says the same in other chats. The news is for everyone there, so it is in
// each chat's language and not the moderator's.
func Publish(c *command.Call, news command.Wording, elsewhere []room.ChatID) {
	c.Reply = command.NewReply(command.Public, news(c.In(c.Chat.ID)))
	for _, to := range slices.DeleteFunc(elsewhere, func(id room.ChatID) bool { return id == c.Chat.ID }) {
		outbox.Send(c.Env, to, command.Message(news(c.In(to))))
	}
}

// RoomChats gives the chats in which a room hears of a deed that is about no game or tournament: none besides the call's own,
// unless that is private.
func RoomChats(c *command.Call) []room.ChatID {
	if c.Chat.Private {
		return room.AnnouncementChats(c.Tx, c.Room)
	}
	return nil
}

// EloChange is the line of a ruling's effects for one rating, and nil if that has not changed.
func EloChange(s command.Scope, name string, before, after int) chat.Text {
	if before == after {
		return nil
	}
	return s.Text("ruling.elo", text.Name("name", name), text.Int("before", before), text.Int("after", after))
}
