package bot

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/BurntSushi/toml"
	"github.com/nicksnyder/go-i18n/v2/i18n"

	"xobot/bot/chat"
	"xobot/bot/internal/text"
)

var allLanguages = flag.Bool("all-languages", false, "replay each conversation in every language, and not in one")

// replayTranslated follows a conversation again in another language, as everyone's and every room's. The
// games and refusals must be the same, the stages hold each message to the platforms' limits, and no
// message may be left in English, have a placeholder in it, or be cut short or made public by its length.
func replayTranslated(t *testing.T, english *reading, file string, first int, lines []string) {
	t.Helper()
	languages := text.Languages()[1:]
	if !*allLanguages {
		turn := int(crc32.ChecksumIEEE([]byte(lines[0])) % uint32(len(languages)))
		languages = languages[turn : turn+1]
	}
	for _, language := range languages {
		t.Run(string(language), func(t *testing.T) {
			r := &reading{club: newClub(t, nil), trail: english.trail, replay: true}
			r.locale = string(language)
			r.exec(fmt.Sprintf(`UPDATE rooms SET language = '%s'`, language))
			r.exec(fmt.Sprintf(`CREATE TRIGGER speak AFTER INSERT ON rooms BEGIN UPDATE rooms SET language = '%s'; END`, language))
			r.converse(t, file, first, lines)
			phrases, err := englishPhrases()
			r.must(err)
			for _, p := range r.allPosts() {
				words := wordsOf(p.Message)
				if found := cmp.Or(unfilled.FindString(words), phrases[language].foundIn(words)); found != "" {
					t.Errorf("%q in: %s", found, words)
				}
				if err := checkShownCommands(p.Message); err != nil {
					t.Errorf("%v, in: %s", err, p.Text)
				}
			}
			if got, want := r.tally(), english.tally(); got != want {
				t.Errorf("%+v, but in English %+v", got, want)
			}
		})
	}
}

func holdsInAnyLanguage(check string) bool {
	verb, _, _ := strings.Cut(check, " ")
	return verb == "!" || verb == "game" || verb == "pings"
}

var unfilled = regexp.MustCompile(`\{\w+\}`)

func (r *reading) allPosts() []post {
	return append(r.stages["guild"].since(0), r.stages["group"].since(0)...)
}

// lengthTally counts what a text's length can change.
type lengthTally struct{ private, clipped int }

func (r *reading) tally() (counted lengthTally) {
	for _, p := range r.allPosts() {
		if p.how == "privately" {
			counted.private++
		}
		if p.Text[len(p.Text)-1] == (chat.Span{Value: "…"}) {
			counted.clipped++
		}
	}
	return counted
}

// wordsOf gives all that the bot itself says in a message.
func wordsOf(m chat.Message) string {
	var words []string
	for _, span := range m.Text {
		if span.Kind != chat.Quoted && span.Kind != chat.Code {
			words = append(words, span.Value)
		}
	}
	for _, menu := range m.Menus {
		words = append(words, menu.Prompt)
	}
	for _, control := range controlsOf(m) {
		words = append(words, control.Label)
	}
	if m.Picture != nil {
		words = append(words, m.Picture.Alt)
	}
	return strings.Join(words, "\n")
}

// phrasebook is a set of pairs of words.
type phrasebook map[string]bool

var wordRun = regexp.MustCompile(`[A-Za-z]+(?: [a-z]+)+`)

func phrasesIn(words string) []string {
	var pairs []string
	for _, run := range wordRun.FindAllString(words, -1) {
		for words := strings.Fields(run); len(words) > 1; words = words[1:] {
			if pair := words[0] + " " + words[1]; len(pair) >= len("to move") {
				pairs = append(pairs, pair)
			}
		}
	}
	return pairs
}

func (b phrasebook) foundIn(words string) string {
	for _, phrase := range phrasesIn(words) {
		if b[phrase] {
			return phrase
		}
	}
	return ""
}

// englishPhrases gives, for each language, the phrases of the English entries that it has put in other words.
var englishPhrases = sync.OnceValues(func() (map[chat.Language]phrasebook, error) {
	english, err := readCatalogue(text.Default)
	books := map[chat.Language]phrasebook{}
	for _, language := range text.Languages() {
		own, ownErr := readCatalogue(language)
		book, kept := phrasebook{}, []string{}
		for id, entry := range english {
			for _, phrase := range phrasesIn(entry) {
				book[phrase] = true
			}
			kept = append(kept, phrasesIn(cmp.Or(own[id], entry))...)
		}
		for _, phrase := range kept {
			delete(book, phrase)
		}
		books[language], err = book, errors.Join(err, ownErr)
	}
	return books, err
})

// readCatalogue gives each entry's plural forms, a line each.
func readCatalogue(language chat.Language) (map[string]string, error) {
	files, _ := filepath.Glob("internal/text/catalogue/" + string(language) + "/*.toml")
	entries := map[string]string{}
	for _, file := range files {
		content, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		parsed, err := i18n.ParseMessageFileBytes(content, file, map[string]i18n.UnmarshalFunc{"toml": toml.Unmarshal})
		if err != nil {
			return nil, err
		}
		for _, m := range parsed.Messages {
			entries[m.ID] = strings.Join([]string{m.One, m.Few, m.Many, m.Other}, "\n")
		}
	}
	return entries, nil
}

// landmark finds a message without its words: it is the nth with these presses, in the order searched.
type landmark struct {
	presses string
	nth     int
	// control is the index of the one that was pressed, or -1.
	control int
}

// offerToken is random, so it differs in a replay.
var offerToken = regexp.MustCompile(`\b[a-z2-7]{26}$`)

func pressesOf(p post) string {
	var presses []string
	for _, control := range controlsOf(p.Message) {
		presses = append(presses, offerToken.ReplaceAllString(control.Data, ""))
	}
	return strings.Join(presses, "\n")
}

// find is findPost, with the press of the labelled button. It lays the trail, or in a replay follows it.
func (r *reading) find(s *stage, in chat.ID, having, label string, oldest bool) (post, string, error) {
	alike := func(presses string) []post {
		posts := slices.DeleteFunc(s.since(0), func(p post) bool { return p.in != in || p.gone && !oldest || pressesOf(p) != presses })
		if !oldest {
			slices.Reverse(posts)
		}
		return posts
	}
	if !r.replay {
		p, err := findPost(s, in, having, label, oldest)
		r.trail = append(r.trail, landmark{
			presses: pressesOf(p),
			nth:     slices.IndexFunc(alike(pressesOf(p)), func(other post) bool { return other.id == p.id }),
			control: slices.IndexFunc(controlsOf(p.Message), func(control chat.Button) bool { return control.Label == label }),
		})
		return p, pressOf(p, label), err
	}
	mark := r.trail[0]
	r.trail = r.trail[1:]
	posts := alike(mark.presses)
	if mark.nth >= len(posts) {
		return post{}, "", fmt.Errorf("no message in %s has the presses %q", in, mark.presses)
	}
	p := posts[mark.nth]
	if mark.control < 0 {
		return p, "", nil
	}
	control := controlsOf(p.Message)[mark.control]
	return p, control.Data + control.URL, nil
}
