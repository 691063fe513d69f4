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
	// Everyday puts the command in the short menu that a platform shows to players. At most 15 have it.
	Everyday bool
	// Moderators keeps the command from everyone else, however it is given.
	Moderators bool
	// EvenBanned lets someone who is banned use the command.
	EvenBanned bool
	// ForGames marks a command outside the section Playing that games depend on. Like those of that section, it works
	// wherever a game is shown, and no flood by other people holds it up.
	ForGames bool
	// OnPage lets the live board give the command. A sign-in can be left on a shared device, so no command has it that gives a
	// secret, cannot be undone outside a game or a study, or is for Moderators.
	OnPage bool
	// OnlyOnPage keeps a command that is OnPage and has no Section from a chat's buttons too. Its call always has a Page.
	OnlyOnPage bool
	// Bare, on one command, lets a message do without its name if it gives one of these parameters, as "h8" does.
	Bare []string
	// Greeting marks the one command that the bot's name alone runs.
	Greeting bool
	// NamedByParams lets the name of any parameter stand for the command, so that "/theme dark" is "/settings theme dark".
	NamedByParams bool
	// Implied, on one subcommand, lets its name be left out before values that are plainly its own, as in "/tournament T1".
	// It is only for typing, and takes none of the room that a platform's menu has for subcommands.
	Implied bool
	// MeantBy recognises a message that is surely for the bot and names no command, and gives this command's arguments. It gets
	// the message's Words, of which there is at least one.
	MeantBy func(words []string) (arguments string, ok bool)
	// KindOf names a command of which this is a kind of game with Xobot, so that "/play xobot practice" is "/practice".
	KindOf string
	// Backs names a command whose words this one gets as its FreeText, if that one cannot read them. See Request.Unread.
	Backs string
	Run   Handler
}

// Section is a page of /help: the catalogue's "section.NAME".
type Section string

// The sections.
const (
	ButtonOnly  Section = ""
	Starting    Section = "starting"
	Playing     Section = "playing"
	AtTable     Section = "table"
	Club        Section = "club"
	Tournaments Section = "tournaments"
	Oneself     Section = "oneself"
	Moderating  Section = "moderating"
	Learning    Section = "learning"
)

// Sections lists the sections in order.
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
	// NumbersApart keeps two numbers from being run together, as in "5+3 2 games".
	NumbersApart bool
	// MostWords is how many words a value may be typed as, if that is more than three.
	MostWords int
	// Example, if set, stands for a value that cannot be read, in the command that is offered instead.
	Example string
	// Complete gives the value that a word falls short of, or "". It is only ever offered.
	Complete func(word string) string
	// Phrase takes, after "name=", the longest run of words that it accepts.
	Phrase func(words string) bool
	// EndsLikeText picks out the phrases whose last word could as well begin the FreeText. Such a one is not taken if the
	// FreeText is still empty, and a word without a name follows.
	EndsLikeText func(phrase string) bool
	// Leading values count only before the first word that a FreeText parameter takes.
	Leading bool
	// Second, on a Person, has it take the mention that follows the first Person's.
	Second bool
	// AfterText lets a Person come within or after the FreeText, where that is a name. In a reason a mention may be of anyone.
	AfterText bool
	// Spaced lets a number follow the parameter's name in lower case without an "=" beside a FreeText too, as in "Winter best 2".
	Spaced bool
	// Once leaves a second value without the parameter's name to the FreeText, as in "-1 5 minutes late".
	Once bool
	// Suggest completes a half-typed value. The Choices are then listed nowhere.
	Suggest func(call *Call, typed string) []chat.Choice
	// EndsPasted lets its name and value end a Pasted text without an "=", as in "h8i9 move 1".
	EndsPasted bool
	// Unlisted keeps a parameter that only buttons give out of /help and the platforms' menus.
	Unlisted bool
	// Invalid is the refusal for a value that Read rejects, if not "invalid_option".
	Invalid Code
	// Hints say what to type instead of some words that are taken for values.
	Hints map[string]text.ID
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
	// Pasted is Verbatim, but the other parameters may also take the message's last words.
	Pasted
	// File is an attachment, which the handler finds in the Call.
	File
)

func (p Param) isPerson() bool     { return p.Kind == Person }
func (p Param) isFreeText() bool   { return p.Kind == FreeText }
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

// ListedParams gives the parameters that people are told of.
func (c *Command) ListedParams() []Param {
	return list.Filter(c.Params, func(p Param) bool { return !p.Unlisted })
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
	if !ok || (p.Kind == PointList || p.NumbersApart) && splitDigits.MatchString(asTyped(words)) {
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

// mostWordsInValue allows for a value typed with spaces, such as "1 000 ms".
const mostWordsInValue = 3

// takesAlone reports whether a word would count for the parameter without its name.
func (p *Param) takesAlone(word string) bool { return p.Unnamed == nil || p.Unnamed(word) }

func (p *Param) mostWords() int { return max(p.MostWords, mostWordsInValue) }

// longestValue gives the value that some words begin with, and how many of them it takes, which is 0 if there is none.
func (p *Param) longestValue(words []word) (value string, length int) {
	for length = min(len(words), p.mostWords()); length > 0; length-- {
		if value, ok := p.value(words[:length]); ok {
			return value, length
		}
	}
	return "", 0
}

var splitDigits = regexp.MustCompile(`\d \d`)

// Registry is all the commands.
type Registry []*Command

// Find gives the command that a word names, or nil.
func (all Registry) Find(word string) *Command {
	return list.Find(all, func(c *Command) bool { return c.Name == word || slices.Contains(c.Aliases, word) })
}

// namedByParam gives the command that the name of one of its parameters stands for, or nil.
func (all Registry) namedByParam(word string) *Command {
	return list.Find(all, func(c *Command) bool { return c.NamedByParams && c.Param(word) != nil })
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
	return c.ForGames || c.Section == Playing || c.Section == ButtonOnly && !c.OnlyOnPage
}
