// Package worst has the messages that cost a bot the most to read, for the load tool and the fault simulation.
package worst

import (
	"strings"
	"unicode/utf8"
)

// longest is the most characters in a message, on Telegram. Discord allows fewer.
const longest = 4096

// Lines gives commands, without their slash, each filled up with words, with a ligature that normalises to 18
// characters, with zones, with dates or with mentions. It leaves room for so many more characters.
func Lines(room int, mention func(n int) string) (lines []string) {
	cycle := func(words ...string) func(int) string { return func(n int) string { return words[n%len(words)] } }
	fillings := []func(n int) string{
		cycle("a ", "b ", "c "),
		cycle("\ufdfa"),
		cycle("Europe/Prague ", "Asia/Tokyo ", "Mars/Olympus ", "EST "),
		cycle("2027-03-05 ", "19:00 ", "fri ", "tomorrow "),
		func(n int) string { return mention(n) + " " },
	}
	for _, command := range []string{"tournament create", "play", "mod set", "show", "invite", "help", "nonsense"} {
		for _, filling := range fillings {
			var line strings.Builder
			for n, next, left := 0, command+" ", longest-room; utf8.RuneCountInString(next) <= left; n, next = n+1, filling(n) {
				line.WriteString(next)
				left -= utf8.RuneCountInString(next)
			}
			lines = append(lines, strings.TrimSpace(line.String()))
		}
	}
	return lines
}
