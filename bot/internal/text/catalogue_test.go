package text

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"

	"xobot/bot/chat"
)

// entry has a message's text for each of its plural forms. One without plural forms has only Other.
type entry map[plural.Form]string

func entriesOf(t *testing.T, code chat.Language) map[string]entry {
	t.Helper()
	messages, err := read(code)
	if err != nil {
		t.Fatal(err)
	}
	entries := map[string]entry{}
	for _, m := range messages {
		if entries[m.ID] != nil {
			t.Errorf("%s has %q twice", code, m.ID)
		}
		entries[m.ID] = entry{
			plural.Zero: m.Zero, plural.One: m.One, plural.Two: m.Two, plural.Few: m.Few, plural.Many: m.Many, plural.Other: m.Other,
		}
		maps.DeleteFunc(entries[m.ID], func(_ plural.Form, text string) bool { return text == "" })
	}
	return entries
}

// eachEntry runs a check on every entry of every catalogue that has an English original.
func eachEntry(t *testing.T, check func(code chat.Language, id string, own, english entry) error) {
	t.Helper()
	english := entriesOf(t, Default)
	for _, code := range Languages() {
		entries := entriesOf(t, code)
		for _, id := range slices.Sorted(maps.Keys(entries)) {
			if english[id] == nil {
				continue
			}
			if err := check(code, id, entries[id], english[id]); err != nil {
				t.Errorf("%s: %q: %v", code, id, err)
			}
		}
	}
}

func TestEveryFolderIsALanguage(t *testing.T) {
	folders, err := fs.ReadDir(catalogues, "catalogue")
	if err != nil {
		t.Fatal(err)
	}
	for _, folder := range folders {
		if LanguageName(chat.Language(folder.Name())) == "" {
			t.Errorf("catalogue/%s has no row in language.go", folder.Name())
		}
	}
}

func TestEveryCatalogueHasEveryEntryAndNoOther(t *testing.T) {
	english := entriesOf(t, Default)
	without := func(all, these map[string]entry) []string {
		return slices.DeleteFunc(slices.Sorted(maps.Keys(all)), func(id string) bool { return these[id] != nil })
	}
	for _, code := range Languages() {
		entries := entriesOf(t, code)
		if missing := without(english, entries); len(missing) > 0 {
			t.Errorf("%s lacks %d entries: %v", code, len(missing), missing)
		}
		if extra := without(entries, english); len(extra) > 0 {
			t.Errorf("%s has entries that English has not: %v", code, extra)
		}
	}
}

// counts gives, for each plural form that a language has for whole numbers, the first few that take it.
func counts(code chat.Language) map[plural.Form][]int {
	forms := map[plural.Form][]int{}
	for n := range 200 {
		form := plural.Cardinal.MatchPlural(language.Make(string(code)), n, 0, 0, 0, 0)
		forms[form] = append(forms[form], n)
	}
	return forms
}

func TestEntriesHaveThePluralFormsOfTheirLanguage(t *testing.T) {
	eachEntry(t, func(code chat.Language, _ string, own, english entry) error {
		if own[plural.Other] == "" {
			return fmt.Errorf("no form %q", "other")
		}
		if len(own) == 1 && len(english) == 1 {
			return nil
		}
		for form, numbers := range counts(code) {
			if own[form] == "" {
				return fmt.Errorf("no form for %d", numbers[0])
			}
		}
		if !strings.Contains(english[plural.Other], "{count}") {
			return fmt.Errorf("%d forms, but no count to choose by", len(own))
		}
		return nil
	})
}

var placeholder = regexp.MustCompile(`\{\w+\}`)

func placeholders(text string) []string {
	return slices.Compact(slices.Sorted(slices.Values(placeholder.FindAllString(text, -1))))
}

func TestEntriesHaveTheEnglishPlaceholders(t *testing.T) {
	eachEntry(t, func(code chat.Language, _ string, own, english entry) error {
		for form, text := range own {
			if len(own) > 1 && strings.Contains(english[plural.Other], "{count}") && len(counts(code)[form]) == 1 {
				// A form that only one number takes may say it in words.
				text += "{count}"
			}
			if got, want := placeholders(text), placeholders(english[plural.Other]); !slices.Equal(got, want) {
				return fmt.Errorf("%v, want %v", got, want)
			}
		}
		return nil
	})
}

// filled gives a form with its placeholders filled: people with the longest names there can be.
func filled(form string) chat.Text {
	var args []Arg
	for _, marker := range placeholders(form) {
		name, length := strings.Trim(marker, "{}"), 8
		if slices.Contains(strings.Fields("name host guest opponent winner loser mover holder by from room black white"), name) {
			length = NameLength
		}
		args = append(args, Part(name, chat.Text{{Kind: chat.Quoted, Value: strings.Repeat("w", length)}}))
	}
	return expand(form, chat.Plain, args)
}

// markupOf lists a form's commands, the first word of each example to type, and whether anything is bold.
// The rest of an example may be translated: `/say good move!`
func markupOf(form string) []string {
	var found []string
	for _, span := range filled(form) {
		switch first, _, _ := strings.Cut(span.Value, " "); {
		case span.Kind == chat.CommandName:
			found = append(found, first)
		case span.Kind == chat.Code:
			found = append(found, "`"+first+"`")
		case strings.ContainsAny(span.Value, "*`{}"):
			found = append(found, "stray markup in "+span.Value)
		}
	}
	if strings.Contains(form, "*") {
		found = append(found, "bold")
	}
	return slices.Compact(slices.Sorted(slices.Values(found)))
}

func TestEntriesHaveTheEnglishMarkup(t *testing.T) {
	eachEntry(t, func(_ chat.Language, _ string, own, english entry) error {
		for form, text := range own {
			got, want := markupOf(text), markupOf(cmp.Or(english[form], english[plural.Other]))
			if !slices.Equal(got, want) || strings.Contains(strings.Join(got, ""), "stray") {
				return fmt.Errorf("%v, want %v", got, want)
			}
		}
		return nil
	})
}

// limits has the tightest that either platform puts on an entry, by how its id begins.
var limits = []struct {
	prefixes string
	length   int
}{
	{"command. param. table.thread", 100},
	{"button. topic. setting.", 80},
	{"picker.column_chosen picker.row_chosen move.done resign.done resign.dismissed " +
		"table.passed_on event.ready link.code mod.link_code", chat.MaxToast},
	{"picker.", 150},
	{"rules.", chat.MaxCaption},
	{"", chat.MaxText},
}

func limitOf(id string, english entry) int {
	// A refusal that outgrew a toast would be posted for the whole group to see.
	if strings.HasPrefix(id, "refusal.") && Length(filled(english[plural.Other]).String()) <= chat.MaxToast {
		return chat.MaxToast
	}
	for _, limit := range limits {
		if slices.ContainsFunc(strings.Split(limit.prefixes, " "), func(prefix string) bool { return strings.HasPrefix(id, prefix) }) {
			return limit.length
		}
	}
	return 0
}

func TestEntriesFitThePlatforms(t *testing.T) {
	eachEntry(t, func(_ chat.Language, id string, own, english entry) error {
		for _, form := range own {
			if length, limit := Length(filled(form).String()), limitOf(id, english); length > limit {
				return fmt.Errorf("%d long, where %d fit", length, limit)
			}
		}
		return nil
	})
}

func TestWhatIsDrawnIsInTheFonts(t *testing.T) {
	eachEntry(t, func(_ chat.Language, id string, own, _ entry) error {
		undrawable := func(r rune) bool { return r > unicode.MaxASCII && !unicode.In(r, unicode.Latin, unicode.Cyrillic) }
		if heading := own[plural.Other]; strings.HasPrefix(id, "tiebreak_short.") && strings.ContainsFunc(heading, undrawable) {
			return fmt.Errorf("pictures cannot show %q", heading)
		}
		return nil
	})
}

func TestDatesCanBeReadBack(t *testing.T) {
	day := time.Date(2027, time.November, 28, 0, 0, 0, 0, time.UTC)
	eachEntry(t, func(_ chat.Language, id string, own, _ entry) error {
		if layout := own[plural.Other]; strings.HasPrefix(id, "layout.") {
			if got, err := time.Parse(layout, day.Format(layout)); err != nil || !got.Equal(day) {
				return fmt.Errorf("%q does not tell the day", day.Format(layout))
			}
		}
		return nil
	})
}
