package command

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/list"
	"xobot/bot/internal/room"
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

// NumberArg gives an argument as a whole number, which may have "#" before it. Anything else gives 0.
func NumberArg[N ~int | ~int64](c *Call, name string) N {
	number, _ := strconv.ParseInt(strings.TrimPrefix(c.Arg(name), "#"), 10, 64)
	return N(number)
}

var (
	durationPart  = regexp.MustCompile(`(\d{1,4}(?:\.\d{1,2})?)(mo(?:nths?)?|y(?:ears?)?|s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:rs?|ours?)?|d(?:ays?)?|w(?:eeks?)?)`)
	durationShape = regexp.MustCompile(`^\+?(?:` + durationPart.String() + `){1,3}$`)
	durationUnits = map[byte]time.Duration{'s': time.Second, 'm': time.Minute, 'h': time.Hour, 'd': 24 * time.Hour, 'w': 7 * 24 * time.Hour, 'y': 365 * 24 * time.Hour}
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

// ReadZone is a Param's Read for a time zone.
func ReadZone(word string) (string, bool) {
	if zone, ok := room.ParseZone(word); ok {
		return zone.String(), true
	}
	return "", false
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
