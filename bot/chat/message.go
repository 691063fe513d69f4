package chat

// Message is something that the bot says.
type Message struct {
	// Text is at most MaxText long as Text.String gives it, or MaxCaption with a Picture or File.
	Text Text
	// Code is the stable name of a refusal, and empty on any other message.
	Code    string   `json:",omitempty"`
	Picture *Picture `json:",omitempty"`
	// File excludes Picture, and a message that has one is never edited.
	File *File `json:",omitempty"`
	// Menus stand above Buttons. Together they make at most five rows, with at most five buttons to a
	// row and 25 options to a menu.
	Menus   []Menu     `json:",omitempty"`
	Buttons [][]Button `json:",omitempty"`
	// ReplyTo is the message that this one answers. If that is gone, this one is sent all the same.
	ReplyTo MessageID `json:",omitempty"`
	// Nonce, of at most 25 characters, is the same in each attempt to Send one message.
	Nonce string `json:",omitempty"`
}

// The longest texts, in UTF-16 code units. They leave room for an adapter's markup.
const (
	MaxText    = 1700
	MaxCaption = 900
)

// Picture is an image in the form that the chat's Abilities ask for: PNG or Drawing is set.
type Picture struct {
	PNG []byte `json:",omitempty"`
	// Drawing is lines of text for a fixed-width font.
	Drawing string `json:",omitempty"`
	// URL serves the picture as a PNG to whoever has it, until some hundreds of newer ones have been made.
	// It must not be logged.
	URL string `json:",omitempty"`
	// Alt describes the image to someone who cannot see it. An adapter may shorten it.
	Alt string
}

// File is a document for people to keep.
type File struct {
	// Name is made of ASCII letters, digits, hyphens and one dot.
	Name    string
	Content []byte
	// Animation marks a GIF, to be played in the chat. It is sent only where Abilities.Pictures is PNG.
	Animation bool `json:",omitempty"`
}

// Button is a control that submits Data, of 1 to 64 bytes and unique in its message, as Event.Press.
type Button struct {
	// Label is plain text of at most 80 characters.
	Label string
	Data  string
	// URL, instead of Data, makes the button a link. It is used only with Abilities.LinkButtons, PrivateLink or AppLink.
	URL   string      `json:",omitempty"`
	Style ButtonStyle `json:",omitempty"`
}

// ButtonStyle is a hint at how a Button should look.
type ButtonStyle uint8

// The styles of button.
const (
	Ordinary ButtonStyle = iota
	Primary
	Dangerous
)

// Menu is a choice among many short options, shown as a drop-down list or as a block of small buttons.
type Menu struct {
	// Prompt is plain text of at most 150 characters.
	Prompt  string
	Options []Button
}

// Language is a two-letter ISO 639-1 code in lower case, such as "cs".
type Language string

// Translations has a text in each language but English.
type Translations map[Language]string
