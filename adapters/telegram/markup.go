package telegram

import (
	"fmt"
	"html"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/bidi"

	"xobot/adapters/internal/utf16text"
	"xobot/adapters/internal/weblink"
	"xobot/bot/chat"
)

// The longest texts that Telegram takes, in UTF-16 code units once the markup is parsed.
const (
	maxText    = 4096
	maxCaption = 1024
)

// Characters that take no space on the screen.
const (
	wordJoiner   = '\u2060'
	isolateStart = "\u2068"
	isolateEnd   = "\u2069"
)

// markup gives text as Telegram's HTML, cut short if it would show more than limit code units.
// Each command gets commandSuffix, which in a group is the "@bot" that carries it past privacy mode.
func markup(text chat.Text, commandSuffix string, limit int) string {
	var out strings.Builder
	for i, span := range text {
		opening, shown, closing := formatSpan(span, commandSuffix)
		if i > 0 && runsIntoCommand(text[i-1], span) {
			shown = string(wordJoiner) + shown
		}
		fitted := utf16text.Truncate(shown, limit)
		if span.Kind == chat.Link && fitted != shown && fitted != "" {
			// Part of a link would lead somewhere else.
			opening, fitted, closing = "", utf16text.Ellipsis, ""
		}
		if fitted != "" {
			out.WriteString(opening + html.EscapeString(fitted) + closing)
		}
		if fitted != shown {
			break
		}
		limit -= utf16text.Len(shown)
	}
	return out.String()
}

// runsIntoCommand reports whether a command touches a letter, as it may in a language without spaces.
// Telegram would take the two for one word, and not make the command tappable.
func runsIntoCommand(before, after chat.Span) bool {
	last, _ := utf8.DecodeLastRuneInString(before.Value)
	first, _ := utf8.DecodeRuneInString(after.Value)
	return before.Kind == chat.CommandName && unicode.IsLetter(first) || after.Kind == chat.CommandName && unicode.IsLetter(last)
}

// formatSpan gives what a span shows, not yet escaped, and the tags around that.
func formatSpan(span chat.Span, commandSuffix string) (opening, shown, closing string) {
	value := strings.ToValidUTF8(span.Value, string(unicode.ReplacementChar))
	switch span.Kind {
	case chat.Plain:
		return "", withoutMentions(value), ""
	case chat.Bold:
		return "<b>", withoutMentions(value), "</b>"
	case chat.Code:
		return "<code>", value, "</code>"
	case chat.CommandName:
		command, arguments, hasArguments := strings.Cut(value, " ")
		if hasArguments {
			arguments = " " + withoutMentions(arguments)
		}
		return "", command + commandSuffix + arguments, ""
	case chat.Countdown:
		return fmt.Sprintf(`<tg-time unix="%d" format="r">`, max(span.Time.Unix(), 0)), withoutMentions(value), "</tg-time>"
	case chat.Link:
		if !weblink.Is(value) {
			return "", disableAutoLinks(value), ""
		}
		// Left to find the link by itself, Telegram would guess where it ends.
		return `<a href="` + html.EscapeString(value) + `">`, value, "</a>"
	case chat.Ping:
		if id, ok := pinged(span); ok {
			return fmt.Sprintf(`<a href="tg://user?id=%d">`, id), disableAutoLinks(value), "</a>"
		}
		fallthrough
	default:
		return "", disableAutoLinks(value), ""
	}
}

func pinged(span chat.Span) (id int64, ok bool) {
	id, err := strconv.ParseInt(string(span.User.ID), 10, 64)
	return id, span.Kind == chat.Ping && err == nil && id > 0
}

func hasPing(text chat.Text) bool {
	return slices.ContainsFunc(text, func(span chat.Span) bool {
		_, ok := pinged(span)
		return ok
	})
}

// withoutMentions keeps an example such as "@someone" from notifying the owner of that name.
func withoutMentions(text string) string {
	return strings.ReplaceAll(text, "@", "@"+string(wordJoiner))
}

// disableAutoLinks makes a user's text look the same and do nothing. Whatever the markup says, Telegram finds
// mentions, commands, tags, links and phone numbers by itself, so an invisible character goes into each.
// Right-to-left text is isolated, or it would reorder the ratings and clocks beside it.
func disableAutoLinks(text string) string {
	const longestHarmlessNumber = 4
	var out strings.Builder
	var previous rune
	digits, rightToLeft := 0, false
	for _, r := range text {
		if unicode.Is(unicode.Bidi_Control, r) {
			continue
		}
		if unicode.IsControl(r) && r != '\n' {
			r = ' '
		}
		if unicode.IsDigit(r) {
			digits++
		} else if unicode.IsLetter(r) {
			digits = 0
		}
		if digits > longestHarmlessNumber {
			out.WriteRune(wordJoiner)
			digits = 1
		} else if isTrigger(previous) && r != ' ' {
			out.WriteRune(wordJoiner)
		}
		out.WriteRune(r)
		previous = r
		properties, _ := bidi.LookupRune(r)
		rightToLeft = rightToLeft || properties.Class() == bidi.R || properties.Class() == bidi.AL
	}
	if isTrigger(previous) {
		out.WriteRune(wordJoiner)
	}
	if rightToLeft {
		return isolateStart + out.String() + isolateEnd
	}
	return out.String()
}

func isTrigger(r rune) bool { return strings.ContainsRune("@/#$.:", r) }
