package text

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/BurntSushi/toml"
	"github.com/nicksnyder/go-i18n/v2/i18n"
	"golang.org/x/text/language"

	"xobot/bot/chat"
	"xobot/bot/internal/list"
)

//go:embed catalogue
var catalogues embed.FS

// localizers has a function for each language, which parses its catalogue when it is first needed.
var localizers = func() map[chat.Language]func() *i18n.Localizer {
	all := map[chat.Language]func() *i18n.Localizer{}
	for _, code := range Languages() {
		all[code] = sync.OnceValue(func() *i18n.Localizer { return localizer(code) })
	}
	return all
}()

func localizer(code chat.Language) *i18n.Localizer {
	tag := language.Make(string(code))
	bundle := i18n.NewBundle(tag)
	messages, err := read(code)
	if err = errors.Join(err, bundle.AddMessages(tag, messages...)); err != nil {
		panic(fmt.Errorf("message catalogue: %w", err))
	}
	return i18n.NewLocalizer(bundle, tag.String())
}

// read gives the entries of the files that a language's folder is split into, by subject.
func read(code chat.Language) ([]*i18n.Message, error) {
	files, err := fs.Glob(catalogues, "catalogue/"+string(code)+"/*.toml")
	if err != nil {
		return nil, err
	}
	var messages []*i18n.Message
	for _, file := range files {
		content, err := catalogues.ReadFile(file)
		if err != nil {
			return nil, err
		}
		parsed, err := i18n.ParseMessageFileBytes(content, file, map[string]i18n.UnmarshalFunc{"toml": toml.Unmarshal})
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		messages = append(messages, parsed.Messages...)
	}
	return messages, nil
}

// Templates gives the entries whose ids have one of some prefixes, as they are written. They must have no plural forms.
func (p *Printer) Templates(prefixes ...string) map[ID]string {
	templates := map[ID]string{}
	for _, code := range []chat.Language{Default, p.language} {
		messages, err := read(code)
		if err != nil {
			panic(fmt.Errorf("message catalogue: %w", err))
		}
		for _, message := range messages {
			if slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(message.ID, prefix) }) {
				templates[ID(message.ID)] = message.Other
			}
		}
	}
	return templates
}

// Default is the language of a room that has chosen none, and of any entry that another catalogue lacks.
const Default chat.Language = "en"

// dialect is a language that has a folder in the catalogue.
type dialect struct {
	code chat.Language
	// name is the language's own, which its readers can find whatever language they have been left in.
	name string
	// spellings are other ways to type it, in lower case without spaces.
	spellings string
}

var dialects = []dialect{
	{Default, "English", ""},
	{"cs", "Čeština", "czech cz cestina česky cesky"},
	{"ru", "Русский", "russian"},
	{"ko", "한국어", "korean kr"},
	{"ja", "日本語", "japanese jp"},
	{"zh", "简体中文", "chinese cn zh-cn zh-hans 中文"},
}

// Languages lists the languages that have a catalogue, the Default first.
func Languages() []chat.Language {
	return list.Map(dialects, func(d dialect) chat.Language { return d.code })
}

// LanguageName gives what one of the Languages calls itself, or "" for any other.
func LanguageName(code chat.Language) string {
	return list.Find(dialects, func(d dialect) bool { return d.code == code }).name
}

// LanguageSpellings gives the other ways to type each of the Languages.
func LanguageSpellings() map[string]string {
	spellings := map[string]string{}
	for _, d := range dialects {
		for _, spelling := range append(strings.Fields(d.spellings), strings.ToLower(d.name)) {
			spellings[spelling] = string(d.code)
		}
	}
	return spellings
}

// LanguageOf gives the language for a BCP 47 tag, whatever its script and region, or "" if it has no catalogue.
func LanguageOf(locale string) chat.Language {
	primary, _, _ := strings.Cut(strings.ReplaceAll(locale, "_", "-"), "-")
	if code := chat.Language(strings.ToLower(primary)); LanguageName(code) != "" {
		return code
	}
	return ""
}
