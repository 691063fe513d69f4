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

// WordsIn gives the words of the live board, or with forAnalysis of the analysis board, in a language.
func WordsIn(in chat.Language, forAnalysis bool) Words {
	prefixes := []string{"page.", "colour.", "value.", "unit.days_hours"}
	if forAnalysis {
		prefixes = []string{"page.", "colour.", "analysis_page.", "game."}
	}
	printer := text.In(in)
	words := Words{Language: printer.Language(), Entries: printer.Templates(prefixes...)}
	for _, code := range text.Languages() {
		words.Languages = append(words.Languages, language{code, text.LanguageName(code)})
	}
	return words
}
