package command

import (
	"xobot/bot/chat"
	"xobot/bot/internal/signin"
	"xobot/bot/internal/table"
)

// PagePress is a command from the live board, on its way to the dispatcher.
type PagePress struct {
	Press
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
