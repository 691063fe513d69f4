package help

import (
	"cmp"
	"slices"
	"strings"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/list"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/tableui"
)

// subject is what some words after /help or /rules are about. One name may stand for several things, as "swap" does.
type subject struct {
	command *command.Command
	topic   *topic
	section command.Section
	// isUnknown is set if the words ask about something, but nothing has that name.
	isUnknown bool
	// nearest is the name that an unknown one may be a slip for.
	nearest string
}

// nearestButton asks the call's command again, about the nearest name.
func (s subject) nearestButton(c *command.Call) chat.Button {
	line := c.Command.Name + " " + s.nearest
	return command.Styled(chat.Primary, command.Press{Line: line}.Button("/"+line))
}

const (
	// mostAskedWords is how much of a question is read.
	mostAskedWords = 10
	// mostWordsInName allows for "how do I play".
	mostWordsInName = 4
)

// lookUp finds the longest name in a question, such as "what is a double three?". Failing that, it finds the name
// that is nearest to the last word.
func lookUp(c *command.Call, question string) subject {
	words := list.UpTo(command.Words(question), mostAskedWords)
	if len(words) == 0 {
		return subject{}
	}
	names := newIndex(c)
	for length := min(len(words), mostWordsInName); length > 0; length-- {
		for i := range len(words) - length + 1 {
			// "The table" may be the subject, but in "a game of renju" it is not the game.
			if length == 1 && i < len(words)-1 && command.IsFiller(words[i]) {
				continue
			}
			if found := names.find(strings.Join(words[i:i+length], " ")); found != (subject{}) {
				return found
			}
		}
	}
	if words = slices.DeleteFunc(words, command.IsFiller); len(words) == 0 {
		return subject{}
	}
	known := slices.Concat(topicNames(), list.Map(names.commands, func(one *command.Command) string { return one.Name }))
	nearest, _ := command.Nearest(words[len(words)-1], known)
	return subject{isUnknown: true, nearest: nearest}
}

// index has the names that can be asked about. Topics and sections also go by their titles in the speaker's language.
type index struct {
	commands command.Registry
	topics   map[string]*topic
	sections map[string]command.Section
}

func newIndex(c *command.Call) index {
	names := index{commands: c.Bot.Commands.Typable(), topics: map[string]*topic{}, sections: map[string]command.Section{}}
	for i, t := range topics {
		names.topics[t.name], names.topics[squeezed(t.title(c.Printer))] = &topics[i], &topics[i]
	}
	for _, section := range command.Sections() {
		names.sections[string(section)], names.sections[squeezed(c.Label(text.ID("section."+section)))] = section, section
	}
	return names
}

func (names index) find(name string) subject {
	whole := squeezed(name)
	found := subject{
		command: names.commands.Named(name), section: names.sections[whole],
		topic: names.topics[cmp.Or(topicSpellings[name], topicSpellings[whole], whole)],
	}
	if _, isClock := tableui.ClockParam().Read(whole); isClock {
		found.topic = names.topics["clocks"]
	}
	if found == (subject{}) {
		found.command = list.Find(names.commands, func(one *command.Command) bool {
			return one.Moderators && strings.HasSuffix(one.Name, " "+cmp.Or(deedSpellings[whole], whole))
		})
	}
	return found
}

// deedSpellings has what a moderator may call a subcommand, which also goes by its last word.
var deedSpellings = map[string]string{
	"penalty": "points", "penalties": "points", "cheat": "purge", "cheater": "purge", "cheating": "evidence", "csv": "import",
}

var spacing = strings.NewReplacer(" ", "", "-", "")

// squeezed gives a name as it is compared: in lower case, without spaces and hyphens.
func squeezed(name string) string { return spacing.Replace(strings.ToLower(name)) }
