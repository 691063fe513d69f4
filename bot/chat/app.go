package chat

import (
	"context"
	"errors"
	"time"
)

// AppHost is a Platform that can open the live board inside its own app, and vouches for who has opened it.
type AppHost interface {
	// ReadLaunch checks the data that the platform's app has handed to the page. It does no I/O. The error is ErrForgedLaunch
	// unless the platform has signed the data for this bot.
	ReadLaunch(data string) (Launch, error)
}

// Launch is one opening of the live board in a platform's app.
type Launch struct {
	User User
	// Locale is the user's BCP 47 language tag, if the platform gives one.
	Locale string
	// Private is the user's private chat with the bot, in which they need never have written.
	Private Chat
	// Start is the parameter that was added to Abilities.AppLink. Anyone can choose any.
	Start string
	// At is when the platform signed the data.
	At time.Time
}

// ErrForgedLaunch is the failure of AppHost.ReadLaunch.
var ErrForgedLaunch = errors.New("the launch data is not signed for this bot")

// MemberChecker is a Platform that can say who is in a community.
type MemberChecker interface {
	// IsMember asks whether a user is in a community now. An error means that the platform did not say.
	IsMember(ctx context.Context, community CommunityID, user UserID) (bool, error)
}

// AdminChecker is a Platform that can say who manages a community.
type AdminChecker interface {
	// IsAdmin asks whether a user's events in a community would have Admin set now. An error means that the platform did not say,
	// and is as for Send.
	IsAdmin(ctx context.Context, community CommunityID, user UserID) (bool, error)
}
