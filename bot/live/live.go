// Package live holds the few types that the bot shares with the server of its live board. That server passes a page's Requests
// in and the bot's updates out, and decides nothing.
package live

import "errors"

// Site is what serves a bot's pages.
type Site interface {
	// PublicURL gives their address, ending in a slash. One goroutine calls it, for each personal link. It may start the server
	// the first time, but must be quick.
	PublicURL() (string, error)
}

// Address is a Site that is served already, at a URL that ends in a slash.
type Address string

// PublicURL implements Site.
func (a Address) PublicURL() (string, error) { return string(a), nil }

// Token is the secret of a personal link or of a sign-in.
type Token string

// Credentials are what a page signs in with. Either Link or Launch is set.
type Credentials struct {
	// Link is the token of a personal link, which signing in uses up.
	Link Token `json:"link"`
	// Launch is the data that a platform's app has handed to the page, such as Telegram's initData.
	Launch string `json:"launch"`
}

// SignIn is what Credentials are traded for.
type SignIn struct {
	Token Token `json:"token"`
	// Table is the one that the link or the launch named, or 0.
	Table int64 `json:"table"`
}

// Refusal is the error that says why a page is not let in.
type Refusal struct {
	// Code is the stable name of the cause, and Text tells the person what to do.
	Code string `json:"code"`
	Text string `json:"text"`
}

func (r *Refusal) Error() string { return "refused: " + r.Code }

// Request is something that a page asks for. Exactly one field is set.
type Request struct {
	Show  *Place `json:"show,omitempty"`
	Press *Press `json:"press,omitempty"`
	// Hidden says whether the page is out of its person's sight. While it is, the chat shows their game as if it were closed.
	Hidden *bool `json:"hidden,omitempty"`
}

// Place is what a page wants to be shown, from now on.
type Place struct {
	Screen Screen `json:"screen"`
	// Table is for the TableScreen.
	Table int64 `json:"table,omitempty"`
	// Analysis is for the AnalysisScreen.
	Analysis Analysis `json:"analysis,omitzero"`
}

// Screen is a kind of Place.
type Screen string

// The screens.
const (
	LobbyScreen    Screen = "lobby"
	TableScreen    Screen = "table"
	PuzzleScreen   Screen = "puzzle"
	LessonScreen   Screen = "lesson"
	AnalysisScreen Screen = "analysis"
)

// Press is a command, which has no more rights than if it were typed in the chat. It is answered under its ID.
type Press struct {
	ID   int    `json:"id"`
	Line string `json:"line"`
	// Revision, unless 0, is that of the position which the page showed. The command is refused in any other.
	Revision int `json:"revision,omitempty"`
}

// The reasons for which the bot closes a page.
var (
	// ErrSignedOut means that the sign-in is unknown, has expired or has been ended.
	ErrSignedOut = errors.New("signed out")
	// ErrReplaced means that the person has opened too many newer pages.
	ErrReplaced = errors.New("replaced by a newer page")
	// ErrTooSlow means that the page has not been taking its updates.
	ErrTooSlow = errors.New("too slow")
	// ErrStopped means that the bot has stopped.
	ErrStopped = errors.New("the bot has stopped")
)
