// Package weblink has what the adapters share about the bot's own links, any of which may be a secret.
package weblink

import (
	"regexp"
	"strings"
)

// Is reports whether text begins as a web address does. In a link's markup anything else could be a mention.
func Is(text string) bool {
	return strings.HasPrefix(text, "https://") || strings.HasPrefix(text, "http://")
}

// address allows for JSON, in which a slash may be escaped and a quotation mark ends the string.
var address = regexp.MustCompile(`(?i)https?:[^\s"]+`)

// Redact takes the web addresses out of a platform's refusal, which may quote the request.
func Redact(text string) string { return address.ReplaceAllString(text, "<link>") }
