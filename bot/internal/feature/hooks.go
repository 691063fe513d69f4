package feature

import (
	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/env"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/table"
)

// The hooks about people and rooms. A feature that stores the id of either listens to these. The model's packages
// have hooks of their own, such as table.Finished and schedule.Resumed.
const (
	// CheckingLink comes before /link merges two people.
	CheckingLink env.Hook[*LinkCheck] = "checking link"
	// Forgetting comes before /forget changes anything, for whatever has to be found by the person's name or games.
	// Expel follows, and then PeopleMerged into room.Former.
	Forgetting env.Hook[room.PersonID] = "forgetting"
	// PeopleMerged and RoomsMerged are followed by the erasure of From, to which nothing may refer afterwards.
	PeopleMerged env.Hook[PersonMerge] = "people merged"
	RoomsMerged  env.Hook[RoomMerge]   = "rooms merged"
	// Expelled is fired by Expel.
	Expelled env.Hook[Expulsion] = "expelled"
	// MemberLeft is fired when a person has quit a community.
	MemberLeft env.Hook[Departure] = "member left"
	// Blocked is fired when a call's speaker has blocked someone.
	Blocked env.Hook[Block] = "blocked"
	// Acted is fired for each command or button of a person's, even one that is then refused.
	Acted env.Hook[room.PersonID] = "acted"
	// Refused is fired when a person's command in a chat has been refused, whether or not it could be read.
	Refused env.Hook[room.PersonID] = "refused"
	// LookChanged and LanguageChanged are fired when a call's speaker has changed how they want to be shown things.
	LookChanged     env.Hook[*command.Call] = "look changed"
	LanguageChanged env.Hook[*command.Call] = "language changed"
)

// The hooks that the live board follows, besides table.Changed.
const (
	// PagesOutdated is fired when something has changed that only one person's pages show, such as a setting or a puzzle.
	PagesOutdated env.Hook[room.PersonID] = "pages outdated"
	// Said is fired for table talk.
	Said env.Hook[*Remark] = "said"
)

// The hooks about the bot and its chats.
const (
	// Started is fired once, before any event.
	Started env.Hook[struct{}] = "started"
	// MessageDeleted is fired when someone has deleted a view's message.
	MessageDeleted env.Hook[outbox.View] = "message deleted"
	// ChatMoved is fired when a platform has given a chat a new id, before its duplicate is erased, or has merged the
	// duplicate into it.
	ChatMoved env.Hook[ChatMove] = "chat moved"
	// ChatRestored is fired when a chat, with any threads, has lost messages or missed updates, and can be written to again.
	ChatRestored env.Hook[[]room.ChatID] = "chat restored"
)

// The hooks by which a feature adds to another's reply.
const (
	ShowingLobby   env.Hook[*Page] = "showing lobby"
	ShowingProfile env.Hook[*Page] = "showing profile"
	// Ruled is fired when a moderator's ruling has been made, or tried out for its preview.
	Ruled env.Hook[*Ruling] = "ruled"
	// LinkOpened is fired when someone has come to the private chat by a deep link.
	LinkOpened env.Hook[*DeepLink] = "link opened"
	// Greeted is fired when a call's reply is the greeting.
	Greeted env.Hook[*command.Call] = "greeted"
	// InlineAsked asks for the results of an inline query.
	InlineAsked env.Hook[*Inline] = "inline asked"
	// BotAdded asks for the greeting to a community that the bot has joined.
	BotAdded env.Hook[*Answer] = "bot added"
	// BoardBarred asks for the refusal of a call whose board cannot be shown, for want of its event's Missing permissions.
	BoardBarred env.Hook[*Answer] = "board barred"
	// AnsweringUnseen asks for a private reply to a call that has none, in a chat that is known not to take boards.
	AnsweringUnseen env.Hook[*Unseen] = "answering unseen"
	// AnsweringAdmin lets a feature add to an answer, perhaps still nil, that only an admin will see.
	AnsweringAdmin env.Hook[*Answer] = "answering admin"
)

// Remark has OnPages set by a listener if anyone else's live board shows its table.
type Remark struct {
	Table   table.ID
	By      room.Speaker
	Text    string
	OnPages bool
}

// PersonMerge is one person becoming another.
type PersonMerge struct{ From, Into room.PersonID }

// LinkCheck has Conflict set by a listener if the two people are taking part in something that one person could not.
type LinkCheck struct {
	PersonMerge
	Conflict bool
}

// RoomMerge is one room becoming part of another.
type RoomMerge struct{ From, Into room.ID }

// ChatMove has the chat that moved, and the one that was recorded under its new id in the meantime, or 0.
type ChatMove struct{ Chat, Duplicate room.ChatID }

// Expulsion shuts a person out of a room or, with 0, out of all.
type Expulsion struct {
	Person room.PersonID
	Room   room.ID
}

// Departure is a person's leaving one of a room's communities.
type Departure struct {
	Expulsion
	Network   chat.Network
	Community chat.CommunityID
}

// Block is a call that has blocked a person.
type Block struct {
	Call   *command.Call
	Person room.PersonID
}

// Ruling has Offer set by a listener if a tournament could be paired again because of it. With PairAgain, the listener does so.
type Ruling struct {
	Call      *command.Call
	Table     *table.Table
	PairAgain bool
	Offer     chat.Text
	// Note, if a listener sets it, says what else follows for the tournament.
	Note command.Wording
}

// Page is a reply to which listeners append.
type Page struct {
	Call    *command.Call
	About   room.PersonID
	Parts   []chat.Text
	Buttons [][]chat.Button
}

// DeepLink has the code that a link carried, in lower case. The listener that knows it answers, and sets Known.
type DeepLink struct {
	Call  *command.Call
	Code  string
	Known bool
}

// Inline is an inline query, whose Call has no command. A listener adds Results, or sets the call's Reply to say why it has none.
type Inline struct {
	Call    *command.Call
	Query   string
	Results []chat.InlineResult
}

// Answer is the reply to an event, which listeners may set or change.
type Answer struct {
	Network chat.Network
	Event   chat.Event
	Reply   *command.Reply
}

// Unseen is a call that has been carried out. View, unless zero, is what it would have shown in its chat but for the Missing
// permissions, which are none if the bot is not in the community.
type Unseen struct {
	Call    *command.Call
	View    outbox.View
	Missing chat.Permissions
}

// Expel follows a ban, and is part of /forget. The person's games are forfeited last, so that none leads to a next one.
func Expel(e env.Env, x Expulsion) {
	Expelled.Fire(e, x)
	table.Expel(e, x.Person, x.Room)
}
