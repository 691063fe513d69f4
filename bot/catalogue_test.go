package bot

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"

	"xobot/bot/chat"
	"xobot/bot/internal/text"
)

// The transcripts reach most entries. This reaches those that they miss, where the source spells the id out.
func TestTheCatalogueHasEveryEntryThatTheSourceNames(t *testing.T) {
	entries := map[string]toml.Primitive{}
	files, _ := filepath.Glob("internal/text/catalogue/en/*.toml")
	for _, file := range files {
		var more map[string]toml.Primitive
		if _, err := toml.DecodeFile(file, &more); err != nil {
			t.Fatal(err)
		}
		for id, entry := range more {
			if _, twice := entries[id]; twice {
				t.Errorf("%s has %q again", file, id)
			}
			entries[id] = entry
		}
	}
	uses := map[*regexp.Regexp]string{
		regexp.MustCompile(`\b(?:Text|Label|Button|text\.ID)\("(\w+\.[\w-]+)"[,)]`): "",
		regexp.MustCompile(`\b(?:id|said) = "(\w+\.[\w-]+)"\n`):                     "",
		regexp.MustCompile(`\bRefuse\((?:[\w.]+, )?"(\w+)"`):                        "refusal.",
		regexp.MustCompile(`\w +Code = "(\w+)"`):                                    "refusal.",
		regexp.MustCompile(`\w +Reason = "(\w+)"`):                                  "result.",
	}
	found := 0
	check := func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		source, err := os.ReadFile(path)
		for pattern, prefix := range uses {
			for _, match := range pattern.FindAllStringSubmatch(string(source), -1) {
				found++
				if _, ok := entries[prefix+match[1]]; !ok {
					t.Errorf("%s needs the entry %q", path, prefix+match[1])
				}
			}
		}
		return err
	}
	for _, root := range []string{".", "../game/refusal.go", "../game/outcome.go"} {
		if err := filepath.WalkDir(root, check); err != nil {
			t.Fatal(err)
		}
	}
	if found < 100 {
		t.Errorf("found only %d uses, so the patterns have gone stale", found)
	}
}

func TestEveryCommandFitsThePlatformsMenus(t *testing.T) {
	name := regexp.MustCompile(`^[a-z]{1,32}$`)
	fits := func(what, description string, translations chat.Translations) {
		for _, language := range text.Languages() {
			if language != text.Default {
				description = translations[language]
			}
			if !name.MatchString(what) || description == "" || text.Length(description) > 100 {
				t.Errorf("%s in %s: %q", what, language, description)
			}
		}
	}
	for _, top := range allCommands().Menu() {
		for _, command := range append(top.Subcommands, top) {
			fits(command.Name, command.Description, command.Translations)
			for _, option := range command.Options {
				fits(option.Name, option.Description, option.Translations)
				if len(option.Choices) > 25 {
					t.Errorf("/%s %s has %d choices", command.Name, option.Name, len(option.Choices))
				}
			}
		}
	}
}

func TestAUsersTextIsNeverMarkup(t *testing.T) {
	printer := text.In(text.Default)
	got := printer.Text("request.draw", text.Name("name", "*{name}* /play\n\u202eevil"))[1]
	if want := (chat.Span{Kind: chat.Quoted, Value: "*{name}* /play evil"}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
