package tableui

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"xobot/bot/internal/command"
	"xobot/bot/internal/gametype"
	"xobot/game"
)

var tableNumber = regexp.MustCompile(`^#?(\d{1,15})$`)

// Param is the parameter by which a call names a table. Its value has its "#".
func Param() command.Param {
	return command.Param{Name: "table", Read: func(word string) (string, bool) {
		return "#" + strings.TrimPrefix(word, "#"), tableNumber.MatchString(word)
	}}
}

// MarkedParam is Param for a command in which a number without "#" means something else.
func MarkedParam() command.Param {
	param := Param()
	param.Unnamed = func(word string) bool { return strings.HasPrefix(word, "#") }
	return param
}

// GameParam takes a gametype.Type.
func GameParam() command.Param {
	return command.Param{
		Name: "game", Choices: command.Choices(gametype.All()...),
		Spellings: map[string]string{"gomoku": "classic", "standard": "classic"},
		// Alone, "swap2" is the opening, so that "renju swap2" and "swap2 renju" agree.
		Unnamed: func(word string) bool { return word != "swap2" && word != "swap-2" },
	}
}

// OpeningParam takes a game.Opening.
func OpeningParam() command.Param {
	return command.Param{Name: "opening", Choices: command.Choices(gametype.FreeOpenings()...), Spellings: map[string]string{
		"center": "centre", "soosorv8": "soosyrv8", "soosorv-8": "soosyrv8", "soosõrv8": "soosyrv8", "soosõrv-8": "soosyrv8",
		"soosyrv": "soosyrv8", "soosorv": "soosyrv8", "taraguchi": "taraguchi10",
	}}
}

// ClockParam takes what game.ParseClock reads, and a clock as people say it: "5 min", "5 minutes + 3 seconds", "blitz".
func ClockParam(aliases ...string) command.Param {
	read := func(word string) (string, bool) {
		clock, err := game.ParseClock(cmp.Or(namedClocks[word], spokenClock(word)))
		return clock.String(), err == nil
	}
	return command.Param{Name: "time", Aliases: aliases, Read: read, MostWords: 5, NumbersApart: true, Example: "5+3",
		Complete: asMinutes, Suggest: command.Suggesting(read, "3+2", "5+3", "10+10", "30+30", "1d", "3d", "untimed")}
}

// asMinutes gives the clock that has a number for its minutes, or "".
func asMinutes(number string) string {
	if clock, err := game.ParseClock(number + "+0"); err == nil {
		return clock.String()
	}
	return ""
}

var (
	namedClocks = map[string]string{
		"bullet": "1+1", "blitz": "3+2", "rapid": "10+10",
		"noclock": "untimed", "notime": "untimed", "notimer": "untimed", "notimelimit": "untimed", "unlimited": "untimed",
	}
	minutesShape = regexp.MustCompile(`^(\d{1,3}(?:[.,]\d{1,2})?)(?:m|mins?|minut[aeuy]?s?|мин(?:ут[аыу]?)?|분|分钟?)` +
		`(?:\+(\d{1,3})|\+?(\d{1,3})(?:s|secs?|seconds?))?$`)
	daysShape = regexp.MustCompile(`^(\d{1,2})(?:d|days?|den|dny|dní|день|дня|дней|일|日|天)(?:(?:a|per|/)move)?$`)
)

// spokenClock gives a time with units in the form that game.ParseClock reads, and any other word as it is. A number without
// a unit is no clock, since it could as well count games.
func spokenClock(word string) string {
	if word == "" || word[0] < '0' || word[0] > '9' {
		return word
	}
	if match := minutesShape.FindStringSubmatch(word); match != nil {
		return match[1] + "+" + cmp.Or(match[2], match[3], "0")
	}
	if match := daysShape.FindStringSubmatch(word); match != nil {
		return match[1] + "d"
	}
	const day = 24 * time.Hour
	switch length, ok := command.ParseDuration(word); {
	case !ok:
		return word
	case length%day == 0:
		return fmt.Sprintf("%dd", length/day)
	default:
		return fmt.Sprintf("%.4g+0", length.Minutes())
	}
}

// AutoPower is the power that adapts to the player.
const AutoPower = "auto"

var (
	powerShape = regexp.MustCompile(`^(\d{1,9}(?:[.,]\d{1,9})?|1/\d{1,2})(ms|msec|milliseconds?|s|secs?|seconds?)?$`)
	thousands  = regexp.MustCompile(`^([1-9]\d{0,2}),(\d{3})(m\w+)?$`)
)

// ReadPower is a Param's Read that gives AutoPower or a number of milliseconds.
func ReadPower(word string) (string, bool) {
	match := powerShape.FindStringSubmatch(thousands.ReplaceAllString(word, "$1$2"))
	if match == nil {
		return word, word == AutoPower
	}
	number, isFraction := strings.CutPrefix(match[1], "1/")
	ms, _ := strconv.ParseFloat(strings.Replace(number, ",", ".", 1), 64)
	if isFraction {
		ms = 1 / ms
	}
	if strings.HasPrefix(match[2], "s") {
		ms *= 1000
	}
	return strconv.FormatFloat(ms, 'f', -1, 64), true
}
