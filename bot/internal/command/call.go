package command

import (
	"encoding/json"
	"errors"
	"strings"

	"xobot/bot/chat"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/quota"
	"xobot/bot/internal/room"
	"xobot/bot/internal/text"
)

// Origin is how a command was given.
type Origin uint8

// The origins.
const (
	// Addressed is a slash command, or a message that is clearly for the bot.
	Addressed Origin = iota
	// Overheard is a message that reads as a command, such as a bare point, but may be ordinary talk.
	Overheard
	// Pressed is a button.
	Pressed
)

// ErrNotForUs is returned for an Overheard call that turns out to be ordinary talk. It gets no answer.
var ErrNotForUs = errors.New("ordinary talk")

// Call is one use of a command.
type Call struct {
	Scope
	room.Speaker
	Request
	// ReplyTo is the message that a typed command replied to, with its author and text.
	ReplyTo     chat.MessageID
	ReplyAuthor chat.User
	ReplyText   string
	Attachment  *chat.Attachment
	Answering   chat.Answering
	// Edition and MenusDiffer are those of the chat.Event, if the call was chosen in a menu.
	Edition     string
	MenusDiffer bool
	// Admin and Roles are the speaker's on the platform, in a command that is for Moderators.
	Admin bool
	Roles []chat.RoleID
	// Page is set if the call comes from the live board.
	Page *Page

	// Reply is what the handler has answered, if anything.
	Reply *Reply
}

// Reply is a call's direct answer.
type Reply struct {
	outbox.Outgoing
	Mode Mode
	// Question is set on a refusal whose buttons are the only way on. Any other refusal can do without its buttons.
	Question bool
	// ClearsMenus is that of the chat.Answer.
	ClearsMenus bool
	// Data is for a page's script.
	Data json.RawMessage
}

// Mode is how a Reply is shown.
type Mode uint8

// The modes.
const (
	// Public is for everyone in the chat.
	Public Mode = iota
	// Private is for the speaker alone, where the platform can do that.
	Private
	// Acknowledgement is Private, and dropped where it would take a message in the chat.
	Acknowledgement
	// Replacing takes the place of the message whose button was pressed, and is otherwise Public.
	Replacing
	// Dismissing does away with the message whose button was pressed.
	Dismissing
	// Secret is Private, and dropped rather than shown to anyone else.
	Secret
)

// NewReply gives a reply of a text with rows of buttons.
func NewReply(mode Mode, body chat.Text, buttons ...[]chat.Button) *Reply {
	return &Reply{Outgoing: outbox.Outgoing{Message: chat.Message{Text: body, Buttons: buttons}}, Mode: mode}
}

// Answer sets the call's reply. It returns nil, for the handler to return.
func (c *Call) Answer(mode Mode, body chat.Text, buttons ...[]chat.Button) error {
	c.Reply = NewReply(mode, body, buttons...)
	return nil
}

// AnswersPrivately reports whether a Private answer would reach the speaker alone. In a Telegram group everyone sees it.
func (c *Call) AnswersPrivately() bool { return c.IsUnseen() || c.Answering == chat.FullAnswer }

// IsUnseen reports whether every answer reaches the speaker alone, whatever its mode.
func (c *Call) IsUnseen() bool { return c.Chat.Private || c.Chat.IsShared() }

// Arg gives an argument's value, or "".
func (r *Request) Arg(name string) string { return strings.TrimSuffix(r.args[name].value, ",") }

// Message gives a message of a text with some buttons, three to a row.
func Message(body chat.Text, buttons ...chat.Button) outbox.Outgoing {
	return NewReply(Public, body, Rows(buttons, 3)...).Outgoing
}

// Handler answers a call. It returns a *Refusal to turn the call down, and whatever it has written is then undone.
type Handler func(*Call) error

// Run is the one way from a handler to its reply. It leaves the answer or the refusal in Reply, drawn as the speaker
// likes. Any other error is returned, with the handler's writes undone.
func (c *Call) Run(handler Handler) error {
	if err := c.RefuseAfterAll(c.Tx.Try(func() error { return handler(c) })); err != nil || c.Reply == nil {
		return err
	}
	preferences := room.LoadPreferences(c.Tx, c.Person)
	if c.Reply.Figure != nil && c.Reply.Mode == Replacing && preferences.Has(room.TextBoard) {
		// A picture cannot be edited into words, and a screen reader would not notice if it were.
		c.Reply.Mode = Private
	}
	c.Reply.ApplyTheme(preferences)
	return nil
}

// RefuseAfterAll makes a refusal the call's reply and returns nil, so that what the handler has written is kept.
// Any other error is returned as it is.
func (c *Call) RefuseAfterAll(err error) error {
	if refusal, ok := errors.AsType[*Refusal](c.Bot.Explain(c, err)); ok {
		c.Reply, err = refusal.Reply(), nil
	}
	return err
}

// Spend charges the speaker and their room, or gives the budget's refusal: the code "NAME_budget".
func (c *Call) Spend(budget quota.Budget, cost int) error {
	if c.Abilities(c.Chat).Unmetered {
		return nil
	}
	if wait := c.Bot.Quotas.Spend(c.Now, budget, quota.Payer{Person: c.Person, Room: c.Room}, cost); wait > 0 {
		return c.Refuse(Code(budget.Name+"_budget"), text.Part("time", c.Duration(wait)))
	}
	return nil
}

// On gives the handler that first finds what a call is about, and then handles that.
func On[T any](find func(*Call) (T, error), handle func(*Call, T) error) Handler {
	return func(c *Call) error {
		subject, err := find(c)
		if err != nil {
			return err
		}
		return handle(c, subject)
	}
}

// Authorise checks that the speaker may make the call, however it was given.
func (c *Call) Authorise() error {
	switch {
	case c.Person == 0 && !c.Command.Moderators:
		return c.Refuse("anonymous")
	case c.Owner != 0 && c.Owner != c.Person:
		return c.Refuse("not_your_button")
	case c.Command.OnlyOnPage && c.Page == nil:
		return c.Refuse("stale_button")
	case c.Command.Moderators && !c.IsModerator():
		return c.Refuse("not_moderator")
	case c.Command.EvenBanned || c.Command.Moderators && c.Admin || !room.IsBanned(c.Tx, c.Now, c.Room, c.Person):
		return nil
	case c.Origin == Overheard:
		return ErrNotForUs
	default:
		return c.Refuse("banned")
	}
}

// IsModerator is reliable only in a command that is for Moderators.
func (c *Call) IsModerator() bool { return c.Admin || room.IsModerator(c.Tx, c.Speaker, c.Roles) }

// AnswerWithCode answers with a new one-time code for a person or room, in the words of an entry. Where the whole chat would see
// that, it offers a button instead, which repeats the call and can be answered privately.
func (c *Call) AnswerWithCode(kind room.CodeKind, subject int64, words text.ID) error {
	if !c.Chat.Private && c.Answering == chat.NoAnswer {
		again := Press{Line: c.Line(), Owner: c.Person}.Button(c.Label("button.secret"))
		return c.Answer(Public, c.Text("secret.ask"), []chat.Button{again})
	}
	code := room.IssueCode(c.Tx, c.Now, kind, subject)
	return c.Answer(Secret, c.Text(words, text.Word("code", code), text.Part("life", c.Duration(room.CodeLife))))
}

// Code names the cause of a refusal. Programs rely on the names, so they never change. Its words are
// the catalogue's "refusal.CODE".
type Code string

// Refusal is the error with which a handler turns a call down. It names the cause and what to do instead.
type Refusal Reply

// Refuse makes the refusal of a code.
func Refuse(printer *text.Printer, code Code, args ...text.Arg) *Refusal {
	return RefuseWith(code, printer.Text(text.ID("refusal."+code), args...))
}

// RefuseWith makes a refusal in other words than its code's usual ones.
func RefuseWith(code Code, body chat.Text) *Refusal {
	return &Refusal{Outgoing: outbox.Outgoing{Message: chat.Message{Code: string(code), Text: body}}, Mode: Private}
}

// Refuse makes the refusal of a code.
func (s Scope) Refuse(code Code, args ...text.Arg) *Refusal { return Refuse(s.Printer, code, args...) }

// Offering adds buttons to the refusal.
func (r *Refusal) Offering(buttons ...chat.Button) *Refusal {
	r.Buttons = Rows(buttons, 3)
	return r
}

// Asking makes the refusal a question, which one of the buttons answers.
func (r *Refusal) Asking(buttons []chat.Button, perRow int) *Refusal {
	r.Buttons, r.Question = Rows(buttons, perRow), true
	return r
}

// Reply gives the refusal as a call's answer.
func (r *Refusal) Reply() *Reply { return (*Reply)(r) }

func (r *Refusal) Error() string { return "refused: " + r.Code }

// IsRefusal reports whether an error is the refusal of a code.
func IsRefusal(err error, code Code) bool {
	refusal, ok := errors.AsType[*Refusal](err)
	return ok && refusal.Code == string(code)
}
