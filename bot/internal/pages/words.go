package pages

import (
	"xobot/bot/chat"
	"xobot/bot/internal/text"
)

// Words is what a page needs in order to speak one language.
type Words struct {
	Language chat.Language `json:"language"`
	// Entries has those of the catalogue that a page shows by itself, with their placeholders unfilled.
	Entries map[text.ID]string `json:"entries"`
	// Languages has each language that can be chosen.
	Languages []language `json:"languages"`
}

type language struct {
	Code chat.Language `json:"code"`
	Name string        `json:"name"`
}

// WordsIn gives the words for a BCP 47 tag, in English if there is no catalogue for it.
func WordsIn(locale string) Words {
	printer := text.In(text.LanguageOf(locale))
	words := Words{Language: printer.Language(), Entries: printer.Templates("page.", "value.", "colour.", "unit.days_hours")}
	for _, code := range text.Languages() {
		words.Languages = append(words.Languages, language{code, text.LanguageName(code)})
	}
	return words
}
