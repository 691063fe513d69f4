// Package command is what a feature needs to declare a command once, as data, and what the bot needs to
// read one from a slash command, a message or a button.
package command

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"xobot/bot/chat"
	"xobot/bot/internal/list"
	"xobot/bot/internal/text"
)

// Command is declared once, as a row of the Registry. Its description is the catalogue's "command.NAME".
// A subcommand is a row of its own, with a Name such as "mod set".
type Command struct {
	Name    string
	Aliases []string
	// Section is where /help lists the command. One without a section exists only as a button.
	Section Section
	Params  []Param
	// Moderators keeps the command from everyone else, however it is given.
	Moderators bool
	// EvenBanned lets someone who is banned use the command.
	EvenBanned bool
	// ForGames marks a command outside the section Playing that games depend on. Like those of that section, it works
	// wherever a game is shown, and no flood by other people holds it up.
	ForGames bool
	// OnPage lets the live board give the command. A sign-in can be left on a shared device, so no command has it that gives a
	// secret, cannot be undone outside a game, or is for Moderators.
	OnPage bool
	// Bare, on one command, lets a message do without its name if it gives one of these parameters, as "h8" does.
	Bare []string
	// Greeting marks the one command that the bot's name alone runs.
	Greeting bool
	Run      Handler
}

// Section is a heading in /help: the catalogue's "section.NAME".
type Section string

// The sections.
const (
	ButtonOnly  Section = ""
	Starting    Section = "starting"
	Playing     Section = "playing"
	AtTable     Section = "table"
	Club        Section = "club"
	Tournaments Section = "events"
	Oneself     Section = "oneself"
	Moderating  Section = "moderating"
	Learning    Section = "learning"
)

// Sections lists the headings in order.
func Sections() []Section {
	return []Section{Starting, Playing, AtTable, Club, Tournaments, Learning, Oneself, Moderating}
}

// Param is an argument. None is required: a command without its arguments answers with buttons. Its
// description, which says what it takes, is the catalogue's "param.KEY", where Key defaults to Name.
type Param struct {
	Name    string
	Kind    Kind
	Key     string
	Aliases []string
	// Choices are the values, if there is a list of them, and Spellings are other ways to type some.
	Choices   []string
	Spellings map[string]string
	// Labels are what a platform's menu calls some of the Choices.
	Labels map[string]string
	// Alone, if set, is the value of the parameter's name with nothing after it.
	Alone string
	// Unnamed, if set, says which words count without "name=". The others mean something else alone.
	Unnamed func(word string) bool
	// Read recognises a value that is not from a list. It gets lower case without spaces, and gives the value as Call.Arg should.
	Read func(word string) (string, bool)
	// Phrase takes, after "name=", the longest run of words that it accepts.
	Phrase func(words string) bool
	// EndsLikeText picks out the phrases whose last word could as well begin the FreeText. Such a one is not taken if the
	// FreeText is still empty, and a word without a name follows.
	EndsLikeText func(phrase string) bool
	// Leading values count only before the first word that a FreeText parameter takes.
	Leading bool
	// Suggest completes a half-typed value.
	Suggest func(call *Call, typed string) []chat.Choice
	// Invalid is the refusal for a value that Read rejects, if not "invalid_option".
	Invalid Code
}

// Kind is what a parameter takes.
type Kind uint8

// The kinds of parameter.
const (
	// Word is one value, from Choices or by Read.
	Word Kind = iota
	// List is several such values, which Arg gives with spaces between them.
	List
	// PointList is a List in which "h1 2" is never read as "h12".
	PointList
	// Person is a mention, an @handle or "xobot".
	Person
	// Role is a role's mention.
	Role
	// FreeText is the words that no other parameter takes, as typed.
	FreeText
	// Verbatim is the message untouched, line breaks and all, from the first word that no other parameter takes.
	Verbatim
	// Pasted is Verbatim, but the other parameters may also take the message's last word.
	Pasted
	// File is an attachment, which the handler finds in the Call.
	File
)

func (p Param) isList() bool       { return p.Kind == List || p.Kind == PointList }
func (p Param) isVerbatim() bool   { return p.Kind == Verbatim || p.Kind == Pasted }
func (p Param) takesAnyText() bool { return p.Kind == FreeText || p.isVerbatim() }

// Description gives the id of the command's one-line description.
func (c *Command) Description() text.ID {
	return text.ID("command." + strings.ReplaceAll(c.Name, " ", "_"))
}

// Description gives the id of the phrase that says what the parameter takes.
func (p *Param) Description() text.ID { return text.ID("param." + cmp.Or(p.Key, p.Name)) }

// Param gives the parameter of a name, or nil.
func (c *Command) Param(name string) *Param {
	return c.first(func(p Param) bool { return p.Name == name || slices.Contains(p.Aliases, name) })
}

func (c *Command) first(match func(Param) bool) *Param {
	if i := slices.IndexFunc(c.Params, match); i >= 0 {
		return &c.Params[i]
	}
	return nil
}

// value recognises some words, run together, as one of the parameter's values.
func (p *Param) value(words []word) (string, bool) {
	if p.Kind == Role && len(words) == 1 && words[0].role != "" {
		return string(words[0].role), true
	}
	word, ok := joined(words)
	if !ok || p.Kind == PointList && splitDigits.MatchString(asTyped(words)) {
		return "", false
	}
	if choice, ok := p.Spellings[word]; ok {
		return choice, true
	}
	for _, choice := range p.Choices {
		if strings.ReplaceAll(word, "-", "") == strings.ReplaceAll(choice, "-", "") {
			return choice, true
		}
	}
	if p.Read != nil {
		return p.Read(word)
	}
	return "", false
}

var splitDigits = regexp.MustCompile(`\d \d`)

// Registry is all the commands.
type Registry []*Command

// Find gives the command that a word names, or nil.
func (all Registry) Find(word string) *Command {
	return list.Find(all, func(c *Command) bool { return c.Name == word || slices.Contains(c.Aliases, word) })
}

func (all Registry) names() []string {
	return list.Map(all.Under(""), func(c *Command) string { return c.Name })
}

// Under gives a command's subcommands, or with "" the commands that are not subcommands.
func (all Registry) Under(parent string) Registry {
	return slices.DeleteFunc(slices.Clone(all), func(c *Command) bool {
		first, _, isSubcommand := strings.Cut(c.Name, " ")
		return isSubcommand != (parent != "") || isSubcommand && first != parent
	})
}

// Typable gives the registry without the commands that exist only as buttons.
func (all Registry) Typable() Registry {
	return slices.DeleteFunc(slices.Clone(all), func(c *Command) bool { return c.Section == ButtonOnly })
}

// IsForGames reports whether games depend on the command.
func (c *Command) IsForGames() bool {
	return c.ForGames || c.Section == Playing || c.Section == ButtonOnly
}
