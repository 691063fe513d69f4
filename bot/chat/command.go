package chat

// Command describes a slash command for a platform's menu.
type Command struct {
	Name        string
	Description string
	// Translations are of the Description. Names are the same in every language.
	Translations Translations
	// Options has the required ones first.
	Options []Option
	// Subcommands exclude Options, and have none of their own. A platform without subcommands registers
	// the command alone, which then answers with buttons.
	Subcommands []Command
	// Moderators marks a command that only they can use. The bot checks that itself, since a room can name
	// moderators who have no special rights on the platform; so the command must stay open to everyone.
	Moderators bool
	// Everyday marks the few commands that a menu which cannot be searched shows to players. The others still work.
	Everyday bool
	// Anywhere marks a command that is of use in a SharedChat, and so is worth offering where the bot has not been added.
	Anywhere bool
}

// Option is a named argument of a Command.
type Option struct {
	Name         string
	Description  string
	Translations Translations
	Kind         OptionKind
	Required     bool
	// Choices, if any, are the only values.
	Choices []Choice
	// Suggested means that Inbox.Suggest completes the option. It excludes Choices.
	Suggested bool
}

// OptionKind is the type of an Option's value.
type OptionKind uint8

// The kinds of option.
const (
	TextOption OptionKind = iota
	UserOption
	// FileOption arrives as Event.Attachment, and not as an Argument.
	FileOption
	// RoleOption arrives as an Argument whose Value is a RoleID.
	RoleOption
)

// Choice is a value that a platform may offer for an Option.
type Choice struct {
	Label string
	Value string
}

// Invocation is a use of a Command.
type Invocation struct {
	// Name has any subcommand after a space: "mod set".
	Name      string
	Arguments []Argument
}

// Argument is the value given for an Option: User for a UserOption, otherwise Value.
type Argument struct {
	Name  string
	Value string
	User  User
}
