package command

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/list"
	"xobot/bot/internal/room"
	"xobot/bot/internal/text"
)

// Never is a Param's Unnamed if its values always need their name.
func Never(string) bool { return false }

// Switch gives a parameter that is on or off.
func Switch(name, key string) Param {
	return Param{
		Name: name, Key: key, Choices: []string{room.On, room.Off}, Unnamed: Never,
		Spellings: map[string]string{"yes": room.On, "true": room.On, "no": room.Off, "false": room.Off},
	}
}

// After gives the value that follows one in a cycle, for a button that steps through them.
func After[T ~string](value T, cycle ...T) string {
	return string(cycle[(slices.Index(cycle, value)+1)%len(cycle)])
}

// Choices gives some names as a Param's Choices.
func Choices[T ~string](names ...T) []string {
	return list.Map(names, func(name T) string { return string(name) })
}

// AddSpellings lets each of some names be typed for a value, in any case, and with or without its accents.
func AddSpellings(spellings map[string]string, value string, names ...string) {
	for _, name := range names {
		name = strings.ReplaceAll(strings.ToLower(name), " ", "")
		spellings[name], spellings[text.Fold(name)] = value, value
	}
}

// Translations gives a label in every language.
func Translations(id text.ID) []string {
	return list.Map(text.Languages(), func(language chat.Language) string { return text.In(language).Label(id) })
}

// NumberArg gives an argument as a whole number, which may have "#" before it. Anything else gives 0.
func NumberArg[N ~int | ~int64](c *Call, name string) N {
	number, _ := strconv.ParseInt(strings.TrimPrefix(c.Arg(name), "#"), 10, 64)
	return N(number)
}

var (
	durationPart = regexp.MustCompile(`(\d{1,4}(?:\.\d{1,2})?)(mo(?:nths?)?|y(?:ears?)?|s(?:ec(?:ond)?s?)?|` +
		`m(?:in(?:ute)?s?)?|h(?:rs?|ours?)?|d(?:ays?)?|w(?:eeks?)?)`)
	durationShape = regexp.MustCompile(`^\+?(?:` + durationPart.String() + `){1,3}$`)
	durationUnits = map[byte]time.Duration{'s': time.Second, 'm': time.Minute, 'h': time.Hour, 'd': 24 * time.Hour,
		'w': 7 * 24 * time.Hour, 'y': 365 * 24 * time.Hour}
)

// longestDuration keeps a sum of three parts from overflowing.
const longestDuration = 50 * 365 * 24 * time.Hour

// ParseDuration reads a time in lower case without spaces, such as "90s", "2minutes", "1h30m" or "7d".
func ParseDuration(word string) (time.Duration, bool) {
	var total time.Duration
	for _, part := range durationPart.FindAllStringSubmatch(word, -1) {
		count, _ := strconv.ParseFloat(part[1], 64)
		unit := durationUnits[part[2][0]]
		if strings.HasPrefix(part[2], "mo") {
			unit = 30 * 24 * time.Hour
		}
		total += time.Duration(min(count*float64(unit), float64(longestDuration)))
	}
	return total, durationShape.MatchString(word)
}

// ReadDuration is a Param's Read for what DurationArg gives.
func ReadDuration(word string) (string, bool) {
	_, ok := ParseDuration(word)
	return word, ok
}

// DurationArg gives an argument that ReadDuration took, or 0.
func (r *Request) DurationArg(name string) time.Duration {
	d, _ := ParseDuration(r.Arg(name))
	return d
}

// Suggesting gives a Param's Suggest that offers what has been typed, if that is a value, and the usual values that
// begin with it.
func Suggesting(read func(string) (string, bool), usual ...string) func(*Call, string) []chat.Choice {
	return func(_ *Call, typed string) (choices []chat.Choice) {
		typed = strings.ToLower(strings.Join(strings.Fields(typed), ""))
		_, whole := read(typed)
		if whole {
			choices = append(choices, chat.Choice{Label: typed, Value: typed})
		}
		for _, value := range usual {
			if strings.HasPrefix(value, typed) && (value != typed || !whole) {
				choices = append(choices, chat.Choice{Label: value, Value: value})
			}
		}
		return choices
	}
}

// CodeParam gives the parameter for a one-time code.
func CodeParam() Param {
	return Param{Name: "code", Key: "link_code", Read: room.ReadCode, Invalid: "invalid_code"}
}

// Who is the person that an argument names.
type Who struct {
	// Person is 0 if nobody was named, or nobody that the room knows.
	Person room.PersonID
	// Handle is what was typed after "@", if anything.
	Handle string
	// OtherBot is set for a bot that is not Xobot.
	OtherBot bool
}

// Who looks up the person that an argument names.
func (c *Call) Who(name string) Who {
	arg := c.args[name]
	handle := strings.TrimPrefix(arg.value, "@")
	switch {
	case arg.isSpeaker:
		return Who{Person: c.Person}
	case arg.user != chat.User{}:
		return c.WhoIs(arg.user)
	case strings.EqualFold(handle, botName):
		return Who{Person: room.Xobot}
	default:
		return Who{Person: cmp.Or(room.ByHandle(c.Tx, c.Speaker, handle), c.onOtherPlatform(handle)), Handle: handle}
	}
}

// onOtherPlatform gives the one member of a name who cannot be mentioned here, or 0.
func (c *Call) onOtherPlatform(name string) room.PersonID {
	if name == "" {
		return 0
	}
	if namesakes := room.ByName(c.Tx, c.Room, name); len(namesakes) == 1 && room.AccountOn(c.Tx, c.Chat.Network, namesakes[0]).
		ID == "" {
		return namesakes[0]
	}
	return 0
}

// WhoIs gives the person behind an account.
func (c *Call) WhoIs(user chat.User) Who {
	switch {
	case user.Self:
		return Who{Person: room.Xobot}
	case user.Bot:
		return Who{OtherBot: true}
	default:
		return Who{Person: room.Introduce(c.Tx, c.Speaker, user)}
	}
}

// Anyone gives the person that an argument names, or else the author of the message replied to. It
// refuses the call if that is nobody, or a bot.
func (c *Call) Anyone(name string) (room.PersonID, error) {
	who := c.Who(name)
	if c.Arg(name) == "" && c.ReplyAuthor.ID != "" {
		who = c.WhoIs(c.ReplyAuthor)
	}
	if who.Person == 0 && who.Handle != "" {
		if namesakes := room.ByName(c.Tx, c.Room, who.Handle); len(namesakes) == 1 {
			return namesakes[0], nil
		}
		return 0, c.Refuse("unknown_handle", text.Name("name", c.Arg(name)))
	}
	if c.Arg(name) == "" && who.Person == 0 && c.args["reason"].hasMention {
		return 0, RefuseWith("name_someone", c.Text("usage.person_first"))
	}
	if !who.Person.IsReal() {
		return 0, c.Refuse("name_someone", text.Part("command", Name(c.Command.Name)))
	}
	return who.Person, nil
}

// Someone is Anyone but the speaker.
func (c *Call) Someone(name string) (room.PersonID, error) {
	person, err := c.Anyone(name)
	if err == nil && person == c.Person {
		return 0, c.Refuse("not_yourself")
	}
	return person, err
}

// AnyoneOrSelf is Anyone, or the speaker if the argument is not given.
func (c *Call) AnyoneOrSelf(name string) (room.PersonID, error) {
	if c.Arg(name) == "" {
		return c.Person, nil
	}
	return c.Anyone(name)
}
