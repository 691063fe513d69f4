package chat

import (
	"strings"
	"time"
)

// Text is formatted text. No span holds markup: an adapter escapes each one's Value, whatever its kind.
type Text []Span

// Span is a run of text of one kind.
type Span struct {
	Kind SpanKind `json:",omitempty"`
	// Value is what to show, and for a Ping or a Countdown what to show where those cannot be.
	Value string
	// User is set on a Mention and a Ping.
	User User `json:",omitzero"`
	// Role is set on a Role.
	Role RoleID `json:",omitempty"`
	// Time is set on a Countdown, and Relative is how far off it was when the text was composed: "in 5 minutes".
	Time     time.Time `json:",omitzero"`
	Relative string    `json:",omitempty"`
}

// SpanKind is how a Span is shown. The numbers are stored, so they never change.
type SpanKind uint8

// The kinds of span.
const (
	// Plain is the bot's own words.
	Plain SpanKind = iota
	// Bold is the bot's own words, stressed.
	Bold
	// Code is the bot's own example of something to type.
	Code
	// Quoted is a user's text, such as a name. It must not become a mention, link or command.
	Quoted
	// Mention is a reference to an account in an incoming message.
	Mention
	// Ping names an account and notifies it. Nothing else may notify anyone.
	Ping
	// Countdown is a moment, shown relative to now where the platform can.
	Countdown
	// CommandName is a slash command, such as "/play" or "/mod set", made tappable where the platform can.
	CommandName
	// Role is a reference to a role, in an incoming message or an outgoing one. It notifies nobody.
	Role
	// Link is a URL of the bot's own, to be shown whole, tappable and without a preview. It may be a secret.
	Link
)

// String gives the text without formatting.
func (t Text) String() string {
	var plain strings.Builder
	for _, span := range t {
		plain.WriteString(span.Value)
	}
	return plain.String()
}
