package discord

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/bidi"

	"xobot/adapters/internal/utf16text"
	"xobot/adapters/internal/weblink"
	"xobot/bot/chat"
)

const (
	maxContent = 2000

	zeroWidthSpace = "\u200b"
	isolateStart   = "\u2068"
	isolateEnd     = "\u2069"
)

// content is text in Discord's Markdown, with the accounts that it is to notify.
type content struct {
	markdown string
	pinged   []string
}

// markup gives text as Discord's Markdown, within the length limit. If it has to, it first gives up the links to
// commands, and then the end of the text.
func markup(text chat.Text, commands commandIDs) content {
	if whole := write(text, commands); utf16text.Len(whole.markdown) <= maxContent {
		return whole
	}
	for keep := utf16text.Len(text.String()); ; {
		cut := write(shorten(text, keep), nil)
		excess := utf16text.Len(cut.markdown) - maxContent
		if excess <= 0 {
			return cut
		}
		// Escaping at most doubles a character, so this seldom cuts more than it must.
		keep -= min((excess+1)/2, (keep+7)/8)
	}
}

// shorten returns text, or as much as fits in keep UTF-16 code units and an ellipsis. It leaves no part of a link.
func shorten(text chat.Text, keep int) chat.Text {
	for i, span := range text {
		if utf16text.Len(span.Value) > keep {
			span.Value = utf16text.Prefix(span.Value, keep)
			if span.Kind == chat.Link {
				span.Value = ""
			}
			return append(slices.Clone(text[:i]), span, chat.Span{Value: utf16text.Ellipsis})
		}
		keep -= utf16text.Len(span.Value)
	}
	return text
}

func write(text chat.Text, commands commandIDs) content {
	var w markdownWriter
	var pinged []string
	for _, span := range text {
		command := commands[strings.TrimPrefix(span.Value, "/")]
		switch {
		case span.Kind == chat.Ping && isSnowflake(string(span.User.ID)):
			w.raw("<@" + string(span.User.ID) + ">")
			pinged = append(pinged, string(span.User.ID))
		case span.Kind == chat.Role && isSnowflake(string(span.Role)):
			w.raw("<@&" + string(span.Role) + ">")
		case span.Kind == chat.Countdown && !span.Time.IsZero():
			w.raw(fmt.Sprintf("<t:%d:R>", span.Time.Unix()))
		case span.Kind == chat.CommandName && command != "":
			w.raw("</" + strings.TrimPrefix(span.Value, "/") + ":" + command + ">")
		case span.Kind == chat.Link && weblink.Is(span.Value):
			w.link(span.Value)
		case strings.TrimSpace(span.Value) == "":
			w.plain(span.Value)
		case span.Kind == chat.Bold:
			w.open("**")
			w.plain(span.Value)
			w.raw("**")
		case span.Kind == chat.Code:
			// Nothing can be escaped inside code, so a backtick gives way to its look-alike.
			w.open("`")
			w.raw(strings.ReplaceAll(span.Value, "`", "ˋ") + "`")
		case span.Kind == chat.Quoted, span.Kind == chat.Mention, span.Kind == chat.Ping, span.Kind == chat.Role:
			w.quote(span.Value)
		default:
			w.plain(span.Value)
		}
	}
	slices.Sort(pinged)
	return content{markdown: w.out.String(), pinged: slices.Compact(pinged)}
}

// codeBlock sets lines in a fixed-width font. Nothing can be escaped there, so a backtick gives way to its look-alike.
func codeBlock(lines string) string { return "\n```\n" + strings.ReplaceAll(lines, "`", "ˋ") + "```" }

// markdownWriter is the one place where text is escaped for Discord.
type markdownWriter struct {
	out strings.Builder
	// midLine is false while the line holds only spaces and digits, and so could still become a heading,
	// a quotation or an item of a list, which Discord would renumber.
	midLine bool
}

func (w *markdownWriter) raw(markup string) {
	w.out.WriteString(markup)
	w.midLine = true
}

// open writes a delimiter, apart from a like one that has just closed.
func (w *markdownWriter) open(delimiter string) {
	if strings.HasSuffix(w.out.String(), delimiter) {
		w.raw(zeroWidthSpace)
	}
	w.raw(delimiter)
}

// plain writes the bot's own words.
func (w *markdownWriter) plain(text string) {
	for _, r := range text {
		w.put(r, strings.ContainsRune("\\*_~`|[]<@", r) || !w.midLine && strings.ContainsRune("#->.", r))
	}
}

// link writes a web address in angle brackets, which keep it from unfolding. A backslash escapes nothing there, so
// whatever could end the brackets is percent-encoded.
func (w *markdownWriter) link(address string) {
	w.raw("<")
	for _, r := range address {
		if r == '<' || r == '>' || unicode.IsSpace(r) || unicode.IsControl(r) {
			w.raw(url.PathEscape(string(r)))
		} else {
			w.raw(string(r))
		}
	}
	w.raw(">")
}

// quote writes a user's words on one line. All punctuation is escaped, which also breaks up links and
// invitations, and right-to-left letters are kept from reordering the words around them.
func (w *markdownWriter) quote(text string) {
	if strings.ContainsFunc(text, rightToLeft) {
		w.raw(isolateStart)
		defer w.raw(isolateEnd)
	}
	for _, r := range text {
		switch {
		case unicode.Is(unicode.Bidi_Control, r):
		case unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp):
			w.put(' ', false)
		default:
			w.put(r, r <= unicode.MaxASCII && unicode.In(r, unicode.P, unicode.S))
		}
	}
}

func (w *markdownWriter) put(r rune, escaped bool) {
	if escaped {
		w.out.WriteByte('\\')
	}
	w.out.WriteRune(r)
	if r != ' ' && !unicode.IsDigit(r) {
		w.midLine = r != '\n'
	}
}

func rightToLeft(r rune) bool {
	properties, _ := bidi.LookupRune(r)
	return slices.Contains([]bidi.Class{bidi.R, bidi.AL, bidi.AN}, properties.Class())
}

func isSnowflake(id string) bool {
	return id != "" && strings.Trim(id, "0123456789") == ""
}
