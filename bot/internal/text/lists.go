package text

import (
	"xobot/bot/chat"
	"xobot/bot/internal/list"
)

// List gives those items that are not empty as the language writes a list: "a, b, c".
func (p *Printer) List(items ...chat.Text) chat.Text { return p.chain("list.items", items) }

// ListWords is List for the bot's own words.
func (p *Printer) ListWords(words ...string) chat.Text { return p.List(list.Map(words, Plain)...) }

// Clauses is List for items that may hold lists of their own: "a; b".
func (p *Printer) Clauses(clauses ...chat.Text) chat.Text { return p.chain("list.clauses", clauses) }

// Sentences runs sentences on in one paragraph, with a space between them where the language has spaces.
func (p *Printer) Sentences(sentences ...chat.Text) chat.Text {
	return p.chain("list.sentences", sentences)
}

// Detailed gives "subject: detail", or the subject alone if there is no detail.
func (p *Printer) Detailed(subject, detail chat.Text) chat.Text {
	return p.chain("list.detail", []chat.Text{subject, detail})
}

func (p *Printer) chain(link ID, parts []chat.Text) chat.Text {
	var chained chat.Text
	for _, part := range parts {
		switch {
		case len(chained) == 0:
			chained = part
		case len(part) > 0:
			chained = p.Text(link, Part("first", chained), Part("second", part))
		}
	}
	return chained
}
