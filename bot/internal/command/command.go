// Package command is what a feature needs to declare a command once, as data, and what the bot needs to
// read one from a slash command, a message or a button.
package command

import (
	"regexp"
	"slices"
	"strings"

	"xobot/bot/chat"
	"xobot/bot/internal/text"
)

// Command is one row of the command table. Its description is the catalogue's "command.NAME".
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
	// Run returns a *Refusal to turn the call down. Whatever it has written is then undone.
	Run func(*Call) error
}

// Section is a heading in /help: the catalogue's "section.NAME".
type Section string

// The sections.
const (
	ButtonOnly Section = ""
	Starting   Section = "starting"
	Playing    Section = "playing"
	AtTable    Section = "table"
	Club       Section = "club"
	Events     Section = "events"
	Oneself    Section = "oneself"
	Moderating Section = "moderating"
	Learning   Section = "learning"
)

// Sections lists the headings in order.
func Sections() []Section {
	return []Section{Starting, Playing, AtTable, Club, Events, Learning, Oneself, Moderating}
}

// Param is an argument. None is required: a command without its arguments answers with buttons. Its
// description, which says what it takes, is the catalogue's "param.KEY", where Key defaults to Name.
type Param struct {
	Name    string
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
	// Read recognises a value that is not from a list. It gets lower case without spaces, and gives
	// the value as Call.Arg should.
	Read func(word string) (string, bool)
	// KeepsDigitsApart stops "h1 2" from being read as "h12".
	KeepsDigitsApart bool
	// Repeats collects several values, separated by spaces.
	Repeats bool
	// Person takes a mention, an @handle or "xobot".
	Person bool
	// Role takes a role's mention.
	Role bool
	// Phrase takes, after "name=", the longest run of words that it accepts.
	Phrase func(words string) bool
	// Leading values count only before the first word that a Rest parameter takes.
	Leading bool
	// Rest takes, as typed, the words that nothing else does.
	Rest bool
	// Verbatim takes the message untouched, line breaks and all, from the first word that nothing else takes.
	Verbatim bool
	// Trailed lets the other parameters take the last word after a Verbatim one, too.
	Trailed bool
	// File takes an attachment, which the handler finds in the Call.
	File bool
	// Suggest completes a half-typed value.
	Suggest func(call *Call, typed string) []chat.Choice
	// Invalid is the refusal for a value that Read rejects, if not "invalid_option".
	Invalid Code
}

// Description gives the id of the command's one-line description.
func (c *Command) Description() text.ID {
	return text.ID("command." + strings.ReplaceAll(c.Name, " ", "_"))
}

// Description gives the id of the phrase that says what the parameter takes.
func (p *Param) Description() text.ID {
	if p.Key != "" {
		return text.ID("param." + p.Key)
	}
	return text.ID("param." + p.Name)
}

// Param gives the parameter of a name, or nil.
func (c *Command) Param(name string) *Param {
	for i := range c.Params {
		if c.Params[i].Name == name || slices.Contains(c.Params[i].Aliases, name) {
			return &c.Params[i]
		}
	}
	return nil
}

// value recognises some words, run together, as one of the parameter's values.
func (p *Param) value(words []word) (string, bool) {
	if p.Role && len(words) == 1 && words[0].role != "" {
		return string(words[0].role), true
	}
	word, ok := joined(words)
	if !ok || p.KeepsDigitsApart && splitDigits.MatchString(asTyped(words)) {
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
func (t Registry) Find(word string) *Command {
	for _, c := range t {
		if c.Name == word || slices.Contains(c.Aliases, word) {
			return c
		}
	}
	return nil
}

func (t Registry) names() []string {
	var names []string
	for _, c := range t.Under("") {
		names = append(names, c.Name)
	}
	return names
}

// Under gives a command's subcommands, or with "" the commands that are not subcommands.
func (t Registry) Under(parent string) Registry {
	return slices.DeleteFunc(slices.Clone(t), func(c *Command) bool {
		first, _, isSubcommand := strings.Cut(c.Name, " ")
		return isSubcommand != (parent != "") || isSubcommand && first != parent
	})
}

// Typable gives the table without the commands that exist only as buttons.
func (t Registry) Typable() Registry {
	return slices.DeleteFunc(slices.Clone(t), func(c *Command) bool { return c.Section == ButtonOnly })
}
