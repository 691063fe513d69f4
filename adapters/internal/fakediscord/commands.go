package fakediscord

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	optionSubcommand = 1
	optionString     = 3
	optionUser       = 6
	optionRole       = 8
	optionFile       = 11

	maxOptionText = 6000
)

type command struct {
	ID          string   `json:"id"`
	Name        string   `json:"name"`
	Description string   `json:"description"`
	Translated  byLocale `json:"description_localizations,omitempty"`
	Options     []option `json:"options,omitempty"`
	Contexts    []int    `json:"contexts"`
	Installs    []int    `json:"integration_types,omitempty"`
	Type        int      `json:"type,omitempty"`
	Handler     int      `json:"handler,omitempty"`
}

type option struct {
	Type         int      `json:"type"`
	Name         string   `json:"name"`
	Description  string   `json:"description"`
	Translated   byLocale `json:"description_localizations,omitempty"`
	Required     bool     `json:"required"`
	Autocomplete bool     `json:"autocomplete"`
	Choices      []Choice `json:"choices,omitempty"`
	Options      []option `json:"options,omitempty"`
}

// byLocale has a description for each of some locales.
type byLocale map[string]string

var locales = strings.Fields(`ar bg cs da de el en-GB en-US es-419 es-ES fi fr he hi hr hu id it ja ko
	lt nl no pl pt-BR ro ru sv-SE th tr uk vi zh-CN zh-TW`)

// longest gives the length that counts towards a command's total.
func (l byLocale) longest(description string) int {
	longest := utf8.RuneCountInString(description)
	for _, translation := range l {
		longest = max(longest, utf8.RuneCountInString(translation))
	}
	return longest
}

// Choice is a value that the app offers for an option.
type Choice struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

var commandName = regexp.MustCompile(`^[-_'\p{Ll}\p{Lm}\p{Lo}\p{N}\p{Devanagari}\p{Thai}]{1,32}$`)

// Commands lists the names of the commands that can be used, such as "play" and "mod set".
func (s *Server) Commands() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	var names []string
	for _, c := range s.commands {
		names = slices.AppendSeq(names, maps.Keys(c.forms()))
	}
	slices.Sort(names)
	return names
}

// Descriptions gives what an app set to a locale says of each command, subcommand and option, by its path:
// "mod set zone".
func (s *Server) Descriptions(locale string) map[string]string {
	s.mu.Lock()
	defer s.mu.Unlock()
	shown := map[string]string{}
	var describe func(path string, options []option)
	describe = func(path string, options []option) {
		for _, o := range options {
			shown[path+" "+o.Name] = cmp.Or(o.Translated[locale], o.Description)
			describe(path+" "+o.Name, o.Options)
		}
	}
	for _, c := range s.commands {
		shown[c.Name] = cmp.Or(c.Translated[locale], c.Description)
		describe(c.Name, c.Options)
	}
	return shown
}

// forms has the options for each name under which a command can be used. With subcommands, its own
// name is not one.
func (c command) forms() map[string][]option {
	forms := map[string][]option{}
	for _, o := range c.Options {
		if o.Type == optionSubcommand {
			forms[c.Name+" "+o.Name] = o.Options
		}
	}
	if len(forms) == 0 {
		forms[c.Name] = c.Options
	}
	return forms
}

func (s *Server) usable(name string) (command, []option, bool) {
	for _, c := range s.commands {
		if options, ok := c.forms()[name]; ok {
			return c, options, true
		}
	}
	return command{}, nil, false
}

func (s *Server) putCommands(c *call) (any, *Failure) {
	commands, failure := decode[[]command](c.body)
	switch {
	case failure != nil:
		return nil, failure
	case c.PathValue("application_id") != s.bot.ID:
		return nil, malformed("the application is not the bot's")
	case len(commands) > 100:
		return nil, malformed("more than 100 commands")
	}
	commands, kept, failure := s.takeEntryPoint(commands)
	if failure != nil {
		return nil, failure
	}
	registered := []command{}
	for _, next := range commands {
		named := func(other command) bool { return other.Name == next.Name }
		if slices.ContainsFunc(registered, named) {
			return nil, malformed("two commands are called %s", next.Name)
		}
		if failure := cmp.Or(next.check(), next.checkInstalls(s.config.Installs)); failure != nil {
			return nil, failure
		}
		next.ID = s.newID()
		if old := slices.IndexFunc(s.commands, named); old >= 0 {
			next.ID = s.commands[old].ID
		}
		registered = append(registered, next)
	}
	s.commands = registered
	return slices.Concat(registered, kept), nil
}

func (c command) check() *Failure {
	if !commandName.MatchString(c.Name) || !within(c.Description, 1, 100) || len(c.Options) > 25 {
		return malformed("the command %q has a bad name or description, or too many options", c.Name)
	}
	if utf8.RuneCountInString(c.Name)+c.Translated.longest(c.Description)+size(c.Options) > 8000 {
		return malformed("/%s is over 8000 characters", c.Name)
	}
	for locale, description := range c.Translated {
		if !slices.Contains(locales, locale) || !within(description, 1, 100) {
			return malformed("%s has a bad description for the locale %q", c.Name, locale)
		}
	}
	for i, o := range c.Options {
		switch {
		case !commandName.MatchString(o.Name) || !within(o.Description, 1, 100):
			return malformed("/%s: the option %q has a bad name or description", c.Name, o.Name)
		case slices.ContainsFunc(c.Options[:i], func(other option) bool { return other.Name == o.Name }):
			return malformed("/%s: two options are called %s", c.Name, o.Name)
		case o.Required && i > 0 && !c.Options[i-1].Required:
			return malformed("/%s: required options go first", c.Name)
		case (o.Type == optionSubcommand) != (c.Options[0].Type == optionSubcommand):
			return malformed("/%s mixes subcommands and options", c.Name)
		case o.Type == optionSubcommand && o.Required,
			len(o.Options) > 0 && (o.Type != optionSubcommand || o.Options[0].Type == optionSubcommand):
			return malformed("/%s: %s is neither an option nor a subcommand", c.Name, o.Name)
		case o.Autocomplete && len(o.Choices) > 0, o.Type != optionString && (o.Autocomplete || len(o.Choices) > 0):
			return malformed("/%s: the option %s cannot have these choices", c.Name, o.Name)
		}
		inner := command{Name: o.Name, Description: o.Description, Translated: o.Translated, Options: o.Options}
		if failure := cmp.Or(checkChoices(o.Choices), inner.check()); failure != nil {
			return failure
		}
	}
	return nil
}

func size(options []option) int {
	total := 0
	for _, o := range options {
		total += utf8.RuneCountInString(o.Name) + o.Translated.longest(o.Description) + size(o.Options)
		for _, choice := range o.Choices {
			total += utf8.RuneCountInString(choice.Name + choice.Value)
		}
	}
	return total
}

func checkChoices(choices []Choice) *Failure {
	if len(choices) > 25 {
		return malformed("more than 25 choices")
	}
	for _, choice := range choices {
		if !within(choice.Name, 1, 100) || !within(choice.Value, 0, 100) {
			return malformed("the choice %q has a bad name or value", choice.Name)
		}
	}
	return nil
}
