// Package chat holds the few types that the bot and its adapters share. An adapter translates a
// platform's traffic into Events and the bot's Messages into the platform's calls, and decides nothing.
package chat

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// Network names a platform in the database, such as "discord". It never changes.
type Network string

// Ids are opaque to the bot: only the adapter that made one may parse it.
type (
	// ID is one place where messages appear: a channel, thread, group, forum topic or private chat.
	ID string
	// CommunityID is a server or group, which all of its chats share.
	CommunityID string
	// UserID is an account.
	UserID string
	// RoleID is a role in a community.
	RoleID string
	// MessageID is a message within its chat.
	MessageID string
	// EventID is the same each time that a platform delivers one event.
	EventID string
)

// Platform is what an adapter does for the bot. All methods may be called from several goroutines,
// though never for one chat at once. No error may contain a token.
//
// Send, Edit and Delete make one attempt and never wait for a rate limit to end: the bot's outbox retries. They
// wrap the errors declared in this package where one fits; any other error counts as temporary.
type Platform interface {
	// Network names the platform.
	Network() Network
	// Run connects, registers inbox.Commands and submits events until ctx ends, when it returns nil.
	// It retries after every temporary failure, and returns an error only for one that the operator must
	// fix, such as a wrong token; the error is one line that says what to do.
	Run(ctx context.Context, inbox Inbox) error
	// Abilities says what a chat can do. It does no I/O.
	Abilities(chat ID) Abilities
	// Send posts a message.
	Send(ctx context.Context, chat ID, message Message) (MessageID, error)
	// Edit replaces a message's text, picture and controls. The new content has a picture if the old
	// one had. An edit that changes nothing succeeds.
	Edit(ctx context.Context, chat ID, id MessageID, message Message) error
	// Delete removes one of the bot's own messages.
	Delete(ctx context.Context, chat ID, id MessageID) error
}

// Threader is a Platform that can give a game a chat of its own.
type Threader interface {
	// OpenThread makes a public thread in a chat whose Abilities have Threads, and adds some people to
	// it as far as it can. The name is plain text of at most 100 characters. Errors are as for Send.
	OpenThread(ctx context.Context, parent ID, name string, members []UserID) (ID, error)
}

// Inbox is what the bot does for an adapter. All methods may be called from several goroutines.
type Inbox interface {
	// Commands lists the commands to register with the platform.
	Commands() []Command
	// Online reports that the adapter can receive events. A platform starts offline, and its players'
	// clocks stand still while it is. Call it before submitting a backlog.
	Online()
	// Offline reports that the adapter cannot receive events, and for how long it has heard nothing.
	Offline(silence time.Duration)
	// Submit stamps an event with the time and queues it without blocking; events take effect in the
	// order submitted, except that one author's flood falls behind the rest, and may be dropped. The channel is
	// buffered, and yields one Outcome once the event is committed.
	Submit(event Event) <-chan Outcome
	// NeedsRights reports whether an event is a moderator's command, so that an adapter which has to ask
	// its platform who is an admin need do so for no other. It does no I/O.
	NeedsRights(event Event) bool
	// Suggest completes the option called focused in a half-typed event.Command. It changes nothing.
	Suggest(ctx context.Context, event Event, focused string) []Choice
}

// Clock is an Inbox that tells the bot's time, in which the wait of a RateLimitError passes. It may be simulated.
type Clock interface {
	Now() time.Time
}

// Outcome is what became of an event.
type Outcome struct {
	// Answer is for the adapter to show at once, in the way that Event.Answering promised. It is nil
	// if the event needs only a silent acknowledgement.
	Answer *Answer
	// Shows is set if the event has left a chat with Abilities.OneMessage something to show. An Edit of that message follows,
	// and may come first. Where the message is the response to this event, the adapter has to make one that all can see.
	Shows bool
	// Err means that nothing was stored, so the event must not be confirmed to the platform and may be
	// submitted again. Answer then holds an apology, where the event can take one.
	Err error
}

// Answer is the direct response to a slash command or a button.
type Answer struct {
	Message
	// Private shows the message only to the person who acted.
	Private bool
	// Fleeting marks a private answer that is of no use once the person has acted again, or after a
	// minute, and should not be left to push the board up their screen.
	Fleeting bool
	// Replace puts the message in place of the one whose button was pressed.
	Replace bool
	// KeepsChoice reports that the bot holds the option that was chosen in a menu.
	KeepsChoice bool
	// ClearsMenus asks for the menus to be cleared, since the bot no longer holds anyone's choice from them.
	ClearsMenus bool
	// Results answer an InlineQuery. If there are none, the Text says why in a few words.
	Results []InlineResult
}

// Abilities is what a chat can do.
type Abilities struct {
	// Pictures is the form in which the chat shows a board.
	Pictures PictureForm
	// Edits is false if every change needs a new message.
	Edits bool
	// OneMessage is set for a SharedChat that is a single message, in a place that the bot is not in. The bot never calls Send or
	// Delete there, and it calls Edit with no MessageID, to or from a picture. ErrUnreachable says that the message cannot be
	// changed for now: the bot tries again at the next press in it.
	OneMessage bool
	// Threads is true if the platform is a Threader and the chat may be able to hold threads.
	Threads bool
	// PrivateLink is set for a chat whose limits are too tight for many games at once. With a code of up to 64 letters, digits
	// and hyphens added, it is a URL that opens the user's private chat with the bot, where they then say "/start CODE".
	PrivateLink string
	// StartLink is such a URL too. It is set for every chat, and for the ID "", if the platform has one.
	StartLink string
	// ShareLink, with the query "url=URL&text=WORDS" added, is a URL that lets the user choose a chat and send those to it.
	ShareLink string
	// AppLink is set if the platform is an AppHost on which the bot's app has been set up. With a start parameter of up to 64
	// letters, digits and hyphens added, it is a URL that opens the live board over the chat.
	AppLink string
	// LinkButtons is true if a Button can have a URL. It is implied by PrivateLink and AppLink.
	LinkButtons bool
	// SeesTalk is true if plain messages, such as "h8", reach the bot.
	SeesTalk bool
	// Unmuting, where SeesTalk is false, says what an administrator can do about it.
	Unmuting Unmuting
	// MostPings, unless 0, is how many people one message can notify.
	MostPings int
	// Limits all have to hold before the bot sends or edits a message here.
	Limits []Limit
	// HidesDepartures is set if no Event says that a member has Left. The bot then asks the platform, if it is a MemberChecker,
	// about those who are on the live board.
	HidesDepartures bool
	// Unmetered lifts the budgets of people and rooms, for a chat that only the operator can reach.
	Unmetered bool
}

// PictureForm is a way to show a board.
type PictureForm uint8

// The forms of picture.
const (
	PNG PictureForm = iota
	PlainDrawing
	ColourDrawing
	// LinkedPNG is for a chat that takes no upload. A Picture then has a plain Drawing, and a URL too if the bot has a web address.
	LinkedPNG
)

// Unmuting is a way to let the bot see plain messages.
type Unmuting uint8

// The ways to let the bot see plain messages.
const (
	// GrantIntent is the operator switching on the message-content intent.
	GrantIntent Unmuting = iota + 1
	// LiftPrivacy is making the bot a group admin, or switching off its privacy mode.
	LiftPrivacy
)

// Limit allows Count sends and edits in any stretch of time of length Per.
type Limit struct {
	// Budget names who shares the limit: the chats of one platform that give an equal Limit do.
	Budget string
	Count  int
	Per    time.Duration
	// EveryCall counts deletions too, and one call for each member of a new thread.
	EveryCall bool
}

// The failures of Send, Edit and Delete that the bot reacts to.
var (
	// ErrMessageGone means that the message can no longer be edited, so a new one is needed.
	ErrMessageGone = errors.New("message is gone")
	// ErrUnreachable means that the chat is gone or the bot may not write there. It is not retried.
	ErrUnreachable = errors.New("chat is unreachable")
	// ErrRejected means that the platform will never take this message. It is not retried.
	ErrRejected = errors.New("message was rejected")
)

// RateLimitError is the platform asking the bot to leave a chat alone for a while.
type RateLimitError struct {
	RetryAfter time.Duration
	// Everywhere is set if all of the platform's chats are to be left alone.
	Everywhere bool
}

func (e *RateLimitError) Error() string {
	return fmt.Sprintf("rate limited for %s", e.RetryAfter)
}

// Prober is a Platform whose connection can be dead for a while before it notices. The bot probes it before anyone loses on time.
type Prober interface {
	// Probe returns nil once the connection that carries events has delivered anything since the call began.
	// Any events before that have been submitted by then, and any outage has been reported to the Inbox.
	Probe(ctx context.Context) error
}

// Sharded is a Prober whose events come by several connections, each for some communities. Its Inbox is also a ShardInbox.
type Sharded interface {
	// ShardOf gives the shard of a community or, with "", of private chats. It does no I/O.
	ShardOf(community CommunityID) int
	// ProbeShard is Probe for one shard.
	ProbeShard(ctx context.Context, shard int) error
}

// ShardInbox hears of an outage of one shard, which stops the clocks in that shard's chats alone. Inbox.Online counts
// every shard as online, so it is followed by ShardOffline for any that is not.
type ShardInbox interface {
	ShardOnline(shard int)
	ShardOffline(shard int, silence time.Duration)
}

// PrivateOpener is a Platform on which the bot can write to someone who has never written to it.
type PrivateOpener interface {
	// OpenPrivate gives a user's private chat with the bot. Errors are as for Send.
	OpenPrivate(ctx context.Context, user UserID) (ID, error)
}
