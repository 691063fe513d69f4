package terminal

import (
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode"

	"xobot/bot/chat"
)

// moderator speaks the lines that have no name.
var moderator = userNamed("you")

const namePattern = `[\pL\pN_][\pL\pN\pM_-]*`

var (
	speakerPrefix = regexp.MustCompile(`^(` + namePattern + `)\s*[:：](.*)$`)
	mention       = regexp.MustCompile(`\B@` + namePattern)
	timeStep      = regexp.MustCompile(`^\+(?:(\d{1,4})d)?((?:[\d.]+(?:ms|s|m|h))*)$`)
)

func userNamed(name string) chat.User {
	id := strings.ToLower(name)
	isBot := id == "xobot"
	return chat.User{ID: chat.UserID(id), Name: name, Handle: id, Bot: isBot, Self: isBot}
}

// trimmed drops the space around a line, and the byte order mark that may begin a file.
func trimmed(line string) string { return strings.TrimSpace(strings.TrimPrefix(line, "\ufeff")) }

// splitSpeaker reads "ann: h8". In "xobot: help" the name is whom the line is for.
func splitSpeaker(line string) (chat.User, string) {
	line = trimmed(line)
	if match := speakerPrefix.FindStringSubmatch(line); match != nil && !userNamed(match[1]).Self {
		return userNamed(match[1]), strings.TrimSpace(match[2])
	}
	return moderator, line
}

func withMentions(said string) chat.Text {
	var text chat.Text
	done := 0
	for _, at := range mention.FindAllStringIndex(said, -1) {
		text = append(text, chat.Span{Value: said[done:at[0]]},
			chat.Span{Kind: chat.Mention, Value: said[at[0]:at[1]], User: userNamed(said[at[0]+1 : at[1]])})
		done = at[1]
	}
	return append(text, chat.Span{Value: said[done:]})
}

// parseTimeStep reads "+90s", "+2m59s" or "+31d".
func parseTimeStep(line string) (time.Duration, bool) {
	match := timeStep.FindStringSubmatch(strings.ToLower(strings.Join(strings.Fields(trimmed(line)), "")))
	if match == nil || match[1]+match[2] == "" {
		return 0, false
	}
	days, _ := strconv.Atoi(match[1])
	rest, err := time.ParseDuration("0s" + match[2])
	step := time.Duration(days)*24*time.Hour + rest
	return step, err == nil && step >= 0
}

// namesLabel reports whether a line is a label in brackets. Symbols in the label need not be typed.
func namesLabel(said, label string) bool {
	wording := func(s string) string {
		return strings.TrimFunc(s, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	}
	bracketed := strings.HasPrefix(said, "[") && strings.HasSuffix(said, "]")
	return said == "["+label+"]" || bracketed && wording(said) != "" && strings.EqualFold(wording(said), wording(label))
}
