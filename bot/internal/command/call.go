package command

import (
	"context"
	"errors"
	"math/rand/v2"
	"strings"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/quota"
	"xobot/bot/internal/room"
	"xobot/bot/internal/schedule"
	"xobot/bot/internal/store"
	"xobot/bot/internal/text"
	"xobot/bot/internal/think"
	"xobot/game/engine"
)

// Scope is what any piece of work has, whether a command or a deadline set it off.
type Scope struct {
	Tx *store.Tx
	// Now is when the event was received.
	Now time.Time
	*text.Printer
	Host Host
}

// Later is Host.Background, once the transaction has committed.
func (s Scope) Later(slow func(context.Context) func(Scope) error) {
	s.Tx.AfterCommit(func() { s.Host.Background(slow) })
}

// Announce sends a letter to each community of a room, unless its moderators have switched that off.
// The letter is to be composed InRoom.
func (s Scope) Announce(in room.ID, letter outbox.Outgoing) {
	if room.LoadSettings(s.Tx, in).Announcements {
		for _, to := range room.NoticeBoards(s.Tx, in) {
			outbox.Send(s.Tx, s.Now, to, letter)
		}
	}
}

// Deadlines has a handler for each kind of deadline, which gets the deadline's subject.
type Deadlines map[schedule.Kind]func(s Scope, subject int64) error

// Host is what the features need of the running bot.
type Host interface {
	// Abilities says what a chat can do.
	Abilities(in room.Chat) chat.Abilities
	// HasHeard reports whether a platform is known to have been alive at a time or later. If not, that is
	// being found out: it will have been heard soon, or else go offline.
	HasHeard(s Scope, network chat.Network, since time.Time) bool
	// Rand is for lots and seeds.
	Rand() *rand.Rand
	// Think has Xobot find its turn at a table, in place of any that it is finding there now.
	Think(table int64, job engine.Job)
	// Background runs slow on a goroutine of its own, and then what that gives as a job. Neither is stored.
	Background(slow func(context.Context) func(Scope) error)
	// StopThinking ends any search for a table.
	StopThinking(table int64)
	// Limits is what each person and room has spent.
	Quotas() *quota.Limiter
	// Study is think.Pool.Study. It is for the goroutines of slow work, as Post is.
	Study(ctx context.Context, lane think.Lane, work func(*think.Tools)) error
	// Post queues a job, whose error is logged.
	Post(work func(Scope) error)
}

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
	// Admin and Roles are the speaker's on the platform, in a command that is for Moderators.
	Admin bool
	Roles []chat.RoleID

	// Reply is what the handler has answered, if anything.
	Reply *Reply
}

// Reply is a call's direct answer.
type Reply struct {
	outbox.Outgoing
	Manner Manner
}

// Manner is how a Reply is shown.
type Manner uint8

// The manners.
const (
	// Public is for everyone in the chat.
	Public Manner = iota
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
func NewReply(manner Manner, body chat.Text, buttons ...[]chat.Button) *Reply {
	return &Reply{Outgoing: outbox.Outgoing{Message: chat.Message{Text: body, Buttons: buttons}}, Manner: manner}
}

// Answer sets the call's reply. It returns nil, for the handler to return.
func (c *Call) Answer(manner Manner, body chat.Text, buttons ...[]chat.Button) error {
	c.Reply = NewReply(manner, body, buttons...)
	return nil
}

// Slowly is returned by a handler whose work is too slow for a transaction. What the handler has written
// is undone, the function runs on a goroutine of its own, and the handler that it gives takes the call.
type Slowly func(context.Context) func(*Call) error

func (Slowly) Error() string { return "to be continued" }

// Arg gives an argument's value, or "".
func (r *Request) Arg(name string) string { return strings.TrimSuffix(r.args[name].value, ",") }

// Zone gives a room's time zone.
func (s Scope) Zone(in room.ID) *time.Location { return room.LoadSettings(s.Tx, in).Zone() }
