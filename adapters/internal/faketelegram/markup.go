package faketelegram

import (
	"cmp"
	"fmt"
	"html"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Entity is a stretch of a message that is formatted, or that Telegram made tappable by itself.
type Entity struct {
	// Type is the Bot API's name, such as "bold", "mention" or "bot_command".
	Type string
	Text string
	// User is the account of a "text_mention", and Unix the moment of a "date_time".
	User, Unix int64
	// URL is where a "text_link" leads.
	URL string

	// start and end count bytes.
	start, end int
}

func utf16Length(text string) int { return len(utf16.Encode([]rune(text))) }

var (
	markupToken = regexp.MustCompile(
		`^(?:<(/?)([a-z-]+)((?: [a-z-]+="[^"<>]*")*)>|&(?:lt|gt|amp|quot|#\d+|#x[0-9a-fA-F]+);|[^<>&]+)`)
	userLink = regexp.MustCompile(`^ href="tg://user\?id=(\d+)"$`)
	webLink  = regexp.MustCompile(`^ href="(https?://[^"]*)"$`)
	timeTag  = regexp.MustCompile(`^ unix="(\d+)"(?: format="(?:r|w?[dD]?[tT]?)")?$`)
)

// parseHTML gives the text that markup shows. It is stricter than Telegram about a stray "&" or ">".
func parseHTML(markup string) (string, []Entity, error) {
	type opened struct {
		tag    string
		entity Entity
	}
	var text strings.Builder
	var open []opened
	var entities []Entity
	for rest := markup; rest != ""; {
		token := markupToken.FindStringSubmatch(rest)
		if token == nil {
			return "", nil, fmt.Errorf("unexpected character at byte offset %d", len(markup)-len(rest))
		}
		rest = rest[len(token[0]):]
		switch closing, tag := token[1] != "", token[2]; {
		case tag == "":
			text.WriteString(html.UnescapeString(token[0]))
		case !closing:
			entity, ok := tagEntity(tag, token[3])
			if !ok {
				return "", nil, fmt.Errorf("unsupported start tag %s", token[0])
			}
			entity.start = text.Len()
			open = append(open, opened{tag, entity})
		case len(open) == 0 || open[len(open)-1].tag != tag:
			return "", nil, fmt.Errorf("unmatched end tag %s", token[0])
		default:
			entity := open[len(open)-1].entity
			entity.Text, entity.end = text.String()[entity.start:], text.Len()
			open = open[:len(open)-1]
			// Telegram keeps the text of a link that it cannot take, and says nothing.
			if entity.Type != "text_link" || isWebLink(entity.URL) {
				entities = append(entities, entity)
			}
		}
	}
	if len(open) > 0 {
		return "", nil, fmt.Errorf("can't find end tag corresponding to start tag %q", open[0].tag)
	}
	return text.String(), entities, nil
}

func tagEntity(tag, attributes string) (Entity, bool) {
	number := func(match []string) int64 {
		n, _ := strconv.ParseInt(match[1], 10, 64)
		return n
	}
	if match := userLink.FindStringSubmatch(attributes); tag == "a" && match != nil {
		return Entity{Type: "text_mention", User: number(match)}, true
	}
	if match := webLink.FindStringSubmatch(attributes); tag == "a" && match != nil {
		return Entity{Type: "text_link", URL: html.UnescapeString(match[1])}, true
	}
	if match := timeTag.FindStringSubmatch(attributes); tag == "tg-time" && match != nil {
		return Entity{Type: "date_time", Unix: number(match)}, true
	}
	kind, ok := map[string]string{
		"b": "bold", "i": "italic", "u": "underline", "s": "strikethrough", "code": "code", "pre": "pre",
	}[tag]
	return Entity{Type: kind}, ok && attributes == ""
}

// automatic finds what Telegram makes tappable in any text. Each group is named after its entity type.
var automatic = regexp.MustCompile(`(?:^|[^\pL\pN_/])(?:` +
	`(?P<email>[\w.+-]+@[\w-]+(?:\.[\w-]+)+)|` +
	`(?P<url>[a-zA-Z]+://\S+|(?:[\pL\pN-]+\.)+\pL{2,}(?:/\S*)?)|` +
	`(?P<mention>@\w{3,32})|` +
	`(?P<bot_command>/\w{1,64}(?:@\w{3,32})?)|` +
	`(?P<hashtag>#[\pL\pN_]*\pL[\pL\pN_]*)|` +
	`(?P<cashtag>\$[A-Z]{1,8})|` +
	`(?P<phone_number>\+\d(?:[ -]?\d){6,}))`)

// withAutomatic adds the entities that Telegram finds by itself, which is everywhere but in code and links.
func withAutomatic(text string, marked []Entity) []Entity {
	all := slices.Clone(marked)
	for _, match := range automatic.FindAllStringSubmatchIndex(text, -1) {
		for group, kind := range automatic.SubexpNames() {
			start, end := match[2*group], match[2*group+1]
			covers := func(e Entity) bool {
				return (e.Type == "code" || e.Type == "pre" || e.Type == "text_link") && e.start < end && start < e.end
			}
			if kind != "" && start >= 0 && !slices.ContainsFunc(marked, covers) {
				all = append(all, Entity{Type: kind, Text: text[start:end], start: start, end: end})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b Entity) int { return cmp.Compare(a.start, b.start) })
	return all
}

// parseText gives what a bot's text or caption shows.
func parseText(markup, mode string, limit int) (text string, entities []Entity, fault *Fault) {
	if !utf8.ValidString(markup) {
		return "", nil, violation("text must be encoded in UTF-8")
	}
	switch mode {
	case "":
		text = markup
	case "HTML":
		var err error
		text, entities, err = parseHTML(markup)
		if err != nil {
			return "", nil, violation("can't parse entities: %v", err)
		}
	default:
		return "", nil, violation("unsupported parse_mode")
	}
	if utf16Length(text) > limit {
		return "", nil, violation("message is too long")
	}
	return text, withAutomatic(text, entities), nil
}
