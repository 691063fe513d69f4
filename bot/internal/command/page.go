package command

import (
	"context"
	"encoding/json"

	"xobot/bot/chat"
	"xobot/bot/internal/signin"
	"xobot/bot/internal/table"
	"xobot/bot/live"
)

// PagePress is a command from the live board, on its way to the dispatcher.
type PagePress struct {
	Press
	Page
	SignIn signin.ID
	// Shown is the table that the page shows, or 0.
	Shown table.ID
	// Visitor and Language are as the page was last shown them. The visitor's platform is being served.
	Visitor  signin.Visitor
	Language chat.Language
	// IsCurrent reports whether nothing has happened since that could have changed the Visitor. The writer may call it.
	IsCurrent func() bool
	// Answer is called once, with nil if the command was taken without a reply. It must not block.
	Answer func(*Reply)
}

// Page is what a handler has of the page that gave its call.
type Page struct {
	// Place is what the page showed. It is zero for a command with an Upload.
	Place live.Place
	// Upload is the file that came with the command, if any.
	Upload []byte
	// WhileShown ends when the page has been closed or hidden, or has gone to another position.
	WhileShown context.Context
	// TakeLines gives the function that shows the engine's newest lines on the page, until WhileShown ends or it is called again.
	// Neither blocks.
	TakeLines func() (show func(json.RawMessage))
}

// AnswerWith answers a call from a page with a value for its script. The type is one of package screen's.
func AnswerWith[T any](c *Call, value T) (err error) {
	c.Reply = NewReply(Private, nil)
	c.Reply.Data, err = json.Marshal(value)
	return err
}
