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

// The most of a message that is read as a command. Characters count as typed, and again as normalised, since one ligature can
// stand for 18 letters. A Verbatim parameter takes the rest unread.
const (
	mostCharacters = 1000
	mostWords      = 80
)

// allowance is how many characters may still be read. It is negative once a text has been cut.
type allowance int

// take gives as much of a text as is allowed.
func (a *allowance) take(s string) string {
	for at := range s {
		if *a--; *a < 0 {
			return s[:at]
		}
	}
	return s
}

// takeNormalised is take for a text's NFKC form, of which it works out no more than it gives.
func (a *allowance) takeNormalised(s string) string {
	var normal strings.Builder
	var segments norm.Iter
	for segments.InitString(norm.NFKC, s); !segments.Done() && *a >= 0; {
		normal.WriteString(a.take(string(segments.Next())))
	}
	return normal.String()
}

// split cuts a message into words, without what never matters: width, spacing, commas and a full stop. Of a message that is
// too long, it gives the first words.
func split(message chat.Text) (words []word, tooLong bool) {
	var run strings.Builder
	asSent, normalised := allowance(mostCharacters), allowance(mostCharacters)
	flush := func() {
		plain := invisible.Replace(normalised.takeNormalised(run.String()))
		plain = calledByName.ReplaceAllString(plain, "$1 ")
		// A pattern is tried only if the text has its sign, which most commands lack.
		if strings.ContainsAny(plain, ",;、") {
			plain = separator.ReplaceAllString(plain, "$1"+commaMark+" $2")
		}
		if strings.ContainsAny(plain, "=+") {
			plain = spacedJoiner.ReplaceAllString(plain, "$1$2$3$4")
		}
		if strings.Contains(plain, "#") {
			plain = spacedNumber.ReplaceAllString(plain, "$1 #$2")
		}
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
		if asSent < 0 || normalised < 0 || len(words) > mostWords {
			break
		}
		if span.Kind == chat.Mention || span.Kind == chat.Role {
			flush()
			words = append(words, word{typed: span.Value, user: span.User, role: span.Role})
		} else {
			run.WriteString(asSent.take(span.Value))
		}
	}
	flush()
	if asSent < 0 || normalised < 0 || len(words) > mostWords {
		return list.UpTo(words, mostWords), true
	}
	if last := len(words) - 1; last >= 0 && !words[last].isMention() {
		const stops = ".!。"
		words[last] = word{typed: strings.TrimRight(words[last].typed, stops), folded: strings.TrimRight(words[last].folded, stops)}
		if words[last].typed == "" {
			words = words[:last]
		}
	}
	return words, false
}

func splitString(line string) (words []word, tooLong bool) { return split(chat.Text{{Value: line}}) }

// lastWord gives the word that ends a message of any length, or the zero word.
func lastWord(message string) word {
	if words, tooLong := splitString(message[strings.LastIndexByte(message, ' ')+1:]); len(words) > 0 && !tooLong {
		return words[len(words)-1]
	}
	return word{}
}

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

// Nearest gives the candidate that a word is most likely a slip for, if it is close to any. A slip
// is a letter added, dropped, changed or swapped with its neighbour.
func Nearest(word string, candidates []string) (string, bool) {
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
