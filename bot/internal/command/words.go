package command

import (
	"regexp"
	"slices"
	"strings"

	"github.com/hbollon/go-edlib"
	"golang.org/x/text/unicode/norm"

	"xobot/bot/chat"
	"xobot/bot/internal/list"
)

// word is a piece of a typed command: a run of text without spaces, or a mention.
type word struct {
	typed string
	// folded is typed in lower case.
	folded string
	// comma is what followed typed, for a free text to keep.
	comma string
	user  chat.User
	role  chat.RoleID
}

func (w word) isMention() bool { return w.user != chat.User{} || w.role != "" }

// commaMark stands for a comma between words while a message is split.
const commaMark = "\x01"

var (
	spacedJoiner = regexp.MustCompile(`\s*(=)\s*|(\d)\s*(\+)\s*(\d)`)
	spacedNumber = regexp.MustCompile(`([^=:]|^)#\s*(\d+)\b`)
	calledByName = regexp.MustCompile(`(?i)^\s*(xobot)[:.!]+`)
	// A comma between digits is a decimal comma.
	separator = regexp.MustCompile(`(\D)[,;、]|[,;、](\D|$)`)
	invisible = strings.NewReplacer("\u200b", "", "\u200e", "", "\u200f", "", "\u2060", "", "\ufeff", "")
)

// split cuts a message into words, without what never matters: width, spacing, commas and a full stop.
func split(message chat.Text) (words []word) {
	var run strings.Builder
	flush := func() {
		plain := invisible.Replace(norm.NFKC.String(run.String()))
		plain = calledByName.ReplaceAllString(plain, "$1 ")
		plain = separator.ReplaceAllString(plain, "$1"+commaMark+" $2")
		plain = spacedJoiner.ReplaceAllString(plain, "$1$2$3$4")
		plain = spacedNumber.ReplaceAllString(plain, "$1 #$2")
		for typed := range strings.FieldsSeq(plain) {
			w := word{typed: strings.Trim(typed, commaMark+",;、")}
			w.folded = strings.ToLower(w.typed)
			if strings.HasSuffix(typed, commaMark) {
				w.comma = ","
			}
			if w.typed != "" {
				words = append(words, w)
			}
		}
		run.Reset()
	}
	for _, span := range message {
		if span.Kind == chat.Mention || span.Kind == chat.Role {
			flush()
			words = append(words, word{typed: span.Value, user: span.User, role: span.Role})
		} else {
			run.WriteString(span.Value)
		}
	}
	flush()
	if last := len(words) - 1; last >= 0 && !words[last].isMention() {
		const stops = ".!。"
		words[last] = word{typed: strings.TrimRight(words[last].typed, stops), folded: strings.TrimRight(words[last].folded, stops)}
		if words[last].typed == "" {
			words = words[:last]
		}
	}
	return words
}

func splitString(line string) []word { return split(chat.Text{{Value: line}}) }

// joined runs words together, so that "h 8" and "1000 ms" read as "h8" and "1000ms".
func joined(words []word) (string, bool) {
	if slices.ContainsFunc(words, word.isMention) {
		return "", false
	}
	return strings.Join(list.Map(words, func(w word) string { return w.folded }), ""), true
}

func asTyped(words []word) string {
	return strings.Join(list.Map(words, func(w word) string { return w.typed + w.comma }), " ")
}

// nearest gives the candidate that a word is most likely a slip for, if it is close to any. A slip
// is a letter added, dropped, changed or swapped with its neighbour.
func nearest(word string, candidates []string) (string, bool) {
	typed := []rune(word)
	if len(typed) < 3 || len(typed) > 20 {
		return "", false
	}
	best, least := "", 2
	if len(typed) > 4 {
		least = 3
	}
	for _, candidate := range candidates {
		if slips := edlib.OSADamerauLevenshteinDistance(word, candidate); slips < least {
			best, least = candidate, slips
		}
	}
	return best, best != ""
}
