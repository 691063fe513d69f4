package chat

import "context"

// Steward is a Platform on which moderators can take permissions from the bot. It can say which are missing, and
// whom to ask for them.
type Steward interface {
	// Lacks asks what the bot may not do in a community's chat that is no thread. The error is
	// ErrUnreachable if the chat is gone, or the bot is no longer in the community.
	Lacks(ctx context.Context, in Chat) (Lack, error)
	// Managers gives chats in which those who can grant permissions may be reached, the best first.
	// Any of them may turn out to be unreachable.
	Managers(ctx context.Context, community CommunityID) ([]Contact, error)
}

// Lack is what the bot may not do in a place.
type Lack struct {
	Missing Permissions
	// Scope is the chat on which the permissions are set, such as a topic's group.
	Scope ID
	// Place names that chat to a moderator, in the community's own words.
	Place string
}

// Contact is a chat with the moderators.
type Contact struct {
	Chat ID
	// User is set if the chat is their private one.
	User UserID
}

// Permissions is a set of things that the bot needs to be allowed. The numbers are stored, so they never change.
type Permissions uint8

// The permissions. A platform has AttachFiles, or else SendPictures and SendDocuments.
const (
	SeeChat Permissions = 1 << iota
	SendMessages
	AttachFiles
	SendPictures
	OpenThreads
	SendInThreads
	SendDocuments
)
