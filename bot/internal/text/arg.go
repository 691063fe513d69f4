package text

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"xobot/bot/chat"
)

// Arg fills a placeholder.
type Arg struct {
	name   string
	text   chat.Text
	count  int
	counts bool
}

// Part fills a placeholder with formatted text.
func Part(name string, text chat.Text) Arg { return Arg{name: name, text: text} }

// Word fills a placeholder with the bot's own words.
func Word(name, value string) Arg { return Part(name, Plain(value)) }

// Int fills a placeholder with a number.
func Int[N ~int | ~int64](name string, n N) Arg { return Word(name, strconv.FormatInt(int64(n), 10)) }

// Count fills {count}, and chooses the entry's plural form.
func Count(n int) Arg {
	arg := Int("count", n)
	arg.count, arg.counts = n, true
	return arg
}

// Name fills a placeholder with a user's text, cut to the length of a name.
func Name(name, value string) Arg { return Part(name, Quote(value)) }

// Plain gives the bot's own words as text.
func Plain(value string) chat.Text { return chat.Text{{Value: value}} }

// Quote gives a user's text, cut to the length of a name.
func Quote(value string) chat.Text { return QuoteUpTo(value, NameLength) }

// QuoteUpTo gives a user's text as one line of at most limit UTF-16 code units.
func QuoteUpTo(value string, limit int) chat.Text {
	if value = Tidy(value, limit); value == "" {
		return nil
	}
	return chat.Text{{Kind: chat.Quoted, Value: value}}
}

// Code gives something of the bot's own making for people to copy.
func Code(value string) chat.Text { return chat.Text{{Kind: chat.Code, Value: value}} }

// NameLength is the most of a name that is shown, in UTF-16 code units.
const NameLength = 32

// Tidy makes a user's text one line of at most limit UTF-16 code units, without the control characters
// that could reorder or restyle what stands around it.
func Tidy(value string, limit int) string {
	kept := slices.DeleteFunc([]rune(strings.Join(strings.Fields(value), " ")), func(r rune) bool {
		return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)
	})
	if Length(string(kept)) <= limit {
		return string(kept)
	}
	length := 0
	for i, r := range kept {
		if length += utf16.RuneLen(r); length >= limit {
			kept = kept[:i]
			break
		}
	}
	return string(kept) + "…"
}

// Length counts UTF-16 code units, as the platforms do.
func Length(value string) int { return len(utf16.Encode([]rune(value))) }

// Join puts a separator between those parts that are not empty.
func Join(separator string, parts ...chat.Text) (joined chat.Text) {
	for _, part := range parts {
		if len(part) > 0 && len(joined) > 0 {
			joined = appendMerged(joined, chat.Span{Value: separator})
		}
		for _, span := range part {
			joined = appendMerged(joined, span)
		}
	}
	return joined
}

// Lines puts each part that is not empty on its own line.
func Lines(parts ...chat.Text) chat.Text { return Join("\n", parts...) }

// Paragraphs puts a blank line between those parts that are not empty.
func Paragraphs(parts ...chat.Text) chat.Text { return Join("\n\n", parts...) }

// LinesUpTo is Lines without the last ones that would make it longer than limit.
func LinesUpTo(limit int, parts ...chat.Text) chat.Text {
	for len(parts) > 1 && Length(Lines(parts...).String()) > limit {
		parts = parts[:len(parts)-1]
	}
	return Lines(parts...)
}

// Signed gives a change with its sign, or nothing if it is 0.
func Signed(change int) chat.Text {
	if change == 0 {
		return nil
	}
	return Plain(fmt.Sprintf("%+d", change))
}

// Clip drops the spans that would make a text longer than limit.
func Clip(text chat.Text, limit int) chat.Text {
	if Length(text.String()) <= limit {
		return text
	}
	for i, span := range text {
		if limit -= Length(span.Value); limit < 1 {
			return append(text[:i:i], chat.Span{Value: "…"})
		}
	}
	return text
}
