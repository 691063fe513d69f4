package chat

// InlineQuery is what someone has typed after the bot's name, so far.
type InlineQuery struct {
	Text string
}

// InlineResult is a message that the author of an InlineQuery can choose to post. It is for them alone and for one use, so it
// must not be cached. Once posted it is a chat of its own, with Abilities.OneMessage.
type InlineResult struct {
	// Title and Description are plain text, which the list of results shows.
	Title, Description string
	// Message has text and buttons, and no picture.
	Message Message
}
