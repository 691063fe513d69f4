// Package text turns the message catalogues into formatted text. A user's text is never read as markup:
// it enters as an Arg after the catalogue's entry has been parsed.
//
// An entry may hold {placeholders}, *bold*, `examples to type` and /commands.
package text

import (
	"regexp"
	"slices"
	"sync"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	"github.com/nicksnyder/go-i18n/v2/i18n/template"

	"xobot/bot/chat"
	"xobot/bot/internal/list"
)

// ID names an entry of the catalogue.
type ID string

// Printer gives the entries of one language.
type Printer struct {
	language chat.Language
}

// In gives the printer of a language, or of the Default if there is no catalogue for it.
func In(language chat.Language) *Printer {
	if localizers[language] == nil {
		language = Default
	}
	return &Printer{language}
}

// Language is the one that the printer speaks.
func (p *Printer) Language() chat.Language { return p.language }

// Text gives an entry with its placeholders filled, in the Default language if this one lacks it. An
// entry that both lack, a catalogue that cannot be read and a missing argument are bugs, and panic.
func (p *Printer) Text(id ID, args ...Arg) chat.Text {
	form := entryForm{language: p.language, id: id}
	for _, arg := range args {
		if arg.counts {
			form.counts, form.count = true, arg.count
		}
	}
	entry, known := foundEntries.Load(form)
	if !known {
		entry = form.find()
	}
	if !known && form.count >= 0 && form.count <= mostCountKept {
		foundEntries.Store(form, entry)
	}
	return expand(entry.(string), chat.Plain, args)
}

// entryForm is an entry in one language, and for one count if it has any.
type entryForm struct {
	language chat.Language
	id       ID
	counts   bool
	count    int
}

// foundEntries has the string of each entryForm that has been used. Only small counts are kept, which bounds it.
var foundEntries sync.Map

const mostCountKept = 10

func (f entryForm) find() string {
	config := i18n.LocalizeConfig{MessageID: string(f.id), TemplateParser: template.IdentityParser{}}
	if f.counts {
		config.PluralCount = f.count
	}
	for _, language := range []chat.Language{f.language, Default} {
		// An entry without plural forms comes with an error if there is a count, and serves all the same.
		if entry, _ := localizers[language]().Localize(&config); entry != "" {
			return entry
		}
	}
	panic("text: no entry " + string(f.id))
}

// Label gives an entry without formatting, for a button or a menu.
func (p *Printer) Label(id ID, args ...Arg) string { return p.Text(id, args...).String() }

var markup = regexp.MustCompile("\\{\\w+\\}|\\*[^*\n]+\\*|`[^`\n]+`|\\B/[a-z]+")

// foundMarkup has the [][]int of markupIn for each entry, or part of one, so it grows no larger than the catalogues.
var foundMarkup sync.Map

func markupIn(entry string) [][]int {
	found, known := foundMarkup.Load(entry)
	if !known {
		found = markup.FindAllStringIndex(entry, -1)
		foundMarkup.Store(entry, found)
	}
	return found.([][]int)
}

func expand(entry string, kind chat.SpanKind, args []Arg) chat.Text {
	return appendExpanded(nil, entry, kind, args)
}

func appendExpanded(text chat.Text, entry string, kind chat.SpanKind, args []Arg) chat.Text {
	literal := func(value string) {
		if value != "" {
			text = appendMerged(text, chat.Span{Kind: kind, Value: value})
		}
	}
	done := 0
	for _, match := range markupIn(entry) {
		literal(entry[done:match[0]])
		done = match[1]
		token := entry[match[0]:match[1]]
		switch inner := token[1 : len(token)-1]; token[0] {
		case '*':
			text = appendExpanded(text, inner, chat.Bold, args)
		case '`':
			text = append(text, chat.Span{Kind: chat.Code, Value: expand(inner, kind, args).String()})
		case '/':
			text = append(text, chat.Span{Kind: chat.CommandName, Value: token})
		default:
			text = appendArg(text, inner, kind, args)
		}
	}
	literal(entry[done:])
	return text
}

func appendArg(text chat.Text, name string, kind chat.SpanKind, args []Arg) chat.Text {
	i := slices.IndexFunc(args, func(arg Arg) bool { return arg.name == name })
	if i < 0 {
		panic("text: no argument for {" + name + "}")
	}
	for _, span := range args[i].text {
		if span.Kind == chat.Plain {
			span.Kind = kind
		}
		text = appendMerged(text, span)
	}
	return text
}

// appendMerged joins neighbouring spans of the bot's own words, so that adapters mark each run up once.
func appendMerged(text chat.Text, span chat.Span) chat.Text {
	if last := len(text) - 1; last >= 0 && text[last].Kind == span.Kind && (span.Kind == chat.Plain || span.Kind == chat.Bold) {
		text[last].Value += span.Value
		return text
	}
	return append(text, span)
}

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

func (p *Printer) chain(link ID, parts []chat.Text) (chained chat.Text) {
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
