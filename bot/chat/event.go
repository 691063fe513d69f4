package chat

import "context"

// Event is one thing that happened on a platform. At most one of Text, Command, Press, Inline, Deleted, Added, Left and Moved is
// set. A message that the bot may not read has none, and is still worth submitting: it pushes a board up the screen.
type Event struct {
	// ID makes a second delivery do nothing. It is empty only if there can be no second delivery.
	ID   EventID
	Chat Chat
	// From has no ID if the author is hidden behind a group or channel.
	From User
	// Admin is set if the author manages the community, anonymously or not, and Roles are the roles that
	// they hold in it. Both need be right only for an event that Inbox.NeedsRights picks out.
	Admin bool
	Roles []RoleID
	// Locale is the author's BCP 47 language tag, if the platform gives one. With Added it may be the community's.
	Locale string
	// Message is the message that was typed, or the one whose button was pressed.
	Message MessageID
	// Answering is how the adapter can respond to this event.
	Answering Answering
	// Missing is those of the permissions for a board that the bot is known to lack in Chat, and Outsider is set if it is
	// not in the community at all. Both are only for a FullAnswer, which takes no permission.
	Missing  Permissions
	Outsider bool

	// Text is a typed message, in Plain and Mention spans. A mention of the bot, wherever it stands,
	// is a Mention whose User.Self is set; a command's "@thisbot" suffix is removed.
	Text Text
	// Unaddressed is set if Text is a slash command that names no bot, in a chat where it may be another's.
	Unaddressed bool
	// ReplyTo is the message that Text replies to, and ReplyAuthor is who wrote that one.
	ReplyTo     MessageID
	ReplyAuthor User

	// Attachment is the file sent with Text or given to Command, or else with the message replied to.
	Attachment *Attachment
	// ReplyText is the text of the message replied to, if the bot may read it.
	ReplyText string

	// Command is a slash command whose options the platform has already told apart.
	Command *Invocation
	// Press is the Data of a pressed button or of a menu's chosen option.
	Press string
	// Edition, with a menu's option, changes whenever the menus of Message stop showing what was chosen in them. It has no
	// spaces, and is empty where menus never show that.
	Edition string
	// MenusDiffer reports that the menus may show an earlier choice of this person's that the bot did not take.
	MenusDiffer bool
	// Inline asks for the messages that From could post as their own, in a chat that the bot is not in. Chat is then a
	// SharedChat that is the same for all such events, and Answering is FullAnswer.
	Inline *InlineQuery
	// Deleted reports that Message was deleted.
	Deleted bool
	// Added reports that the bot has just been added to the community, and may greet it in Chat.
	Added bool
	// Left reports that From has quit the community, or been put out of it.
	Left bool
	// Moved reports that Chat, and its community, now go by other ids.
	Moved *Chat
	// Merged, with Moved, reports instead that Chat alone is gone, and that what is sent to it lands in Moved.
	// A message keeps its id there.
	Merged bool
}

// Attachment is a file that a user sent. It is fetched only if a command wants it.
type Attachment struct {
	// Size is what the platform says, in bytes.
	Size int64
	// Fetch downloads the file, but no more than limit+1 bytes of it.
	Fetch func(ctx context.Context, limit int64) ([]byte, error)
}

// Chat is where an event happened.
type Chat struct {
	ID ID
	// Community is set for a CommunityChat, and empty for any other.
	Community CommunityID
	// Parent is the channel that a thread belongs to, and empty for any other chat.
	Parent ID
	// Title is the community's name, if known.
	Title string
	// Kind says who can read the chat. If it is unset, a chat is private unless it has a Community.
	Kind Kind
}

// Kind is who can read a Chat.
type Kind uint8

// The kinds of chat. Zero is for an adapter that does not say.
const (
	// PrivateChat is between one person and the bot.
	PrivateChat Kind = iota + 1
	// CommunityChat belongs to a server or group.
	CommunityChat
	// SharedChat has several people in it, but belongs to no community. The bot shows nothing in it but challenges and
	// boards: every Answer there is Private, and may Replace only a message that is private too.
	SharedChat
)

// IsPrivate reports whether only one person and the bot can read the chat, so that it may be told a secret.
func (c Chat) IsPrivate() bool {
	return c.Kind == PrivateChat || c.Kind == 0 && c.Community == ""
}

// User is an account. Name and Handle are its owner's own text.
type User struct {
	ID UserID
	// Name is what the platform shows.
	Name string
	// Handle is what others type after "@", if the account has one.
	Handle string
	// Bot is set for any bot, and Self for this one.
	Bot, Self bool
}

// Answering is a way to respond to an event directly. What does not fit goes through Platform.Send.
type Answering uint8

// The ways to respond.
const (
	// NoAnswer is for typed messages: Outcome.Answer stays nil.
	NoAnswer Answering = iota
	// Toast is a private text of at most MaxToast characters, without controls or picture.
	Toast
	// FullAnswer is any message, private or not.
	FullAnswer
)

// MaxToast is the length of the longest Toast, in UTF-16 code units.
const MaxToast = 200
