package text

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"sync"

	"github.com/BurntSushi/toml"
	"github.com/nicksnyder/go-i18n/v2/i18n"
	"golang.org/x/text/language"

	"xobot/bot/chat"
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
