package chat

import "context"

// MenuSetter is a Platform whose menu hides the commands for Moderators from all but its own admins, and from the people
// whom it is told of.
type MenuSetter interface {
	// SetModeratorMenu gives a user the moderators' menu in a community, made from all the bot's commands, or takes it away.
	// It needs no Run, and waits for a rate limit to end. Errors are as for Send.
	SetModeratorMenu(ctx context.Context, community CommunityID, user UserID, all []Command, on bool) error
}
