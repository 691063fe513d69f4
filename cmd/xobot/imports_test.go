package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func within(pkg string, folders ...string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(pkg+"/", folder+"/") })
}

// objection says why a package may not import another, or nothing if it may.
func objection(pkg, imported string) string {
	layers := map[string]int{"cmd": 5, "adapters": 4, "bot": 3, "ratings": 2, "render": 2, "migrations": 2, "game": 1}
	target, ours := strings.CutPrefix(imported, "xobot/")
	from, _, _ := strings.Cut(pkg, "/")
	to, _, _ := strings.Cut(target, "/")
	pure := []string{"cmp", "errors", "fmt", "iter", "maps", "math", "regexp", "slices", "strconv", "strings", "time", "unicode"}
	switch {
	case layers[from] == 0:
		return "its folder is in no layer"
	case pkg == "game" && !within(imported, pure...):
		return "the rules do no I/O"
	case within(pkg, "bot/chat", "bot/live") && ours && to == "bot":
		return "the shared types know no feature"
	case ours && from != to && layers[to] >= layers[from]:
		return "imports point from cmd to adapters to bot to ratings and render to game"
	case from != "adapters" && within(imported, "github.com/bwmarrin", "github.com/go-telegram-bot-api"):
		return "only adapters know a platform"
	case ours && from == "bot" && to == "bot":
		return objectionInBot(nameInBot(pkg), nameInBot(target))
	default:
		return ""
	}
}

// nameInBot gives "table" for bot/internal/table, "chat" for bot/chat, and "bot" for bot itself.
func nameInBot(pkg string) string {
	return strings.TrimPrefix(strings.TrimPrefix(pkg, "bot/"), "internal/")
}

// The layers of bot/internal.
var (
	running  = []string{"loop", "dispatch", "feature", "job", "pages", "clubsite"}
	services = []string{"store", "schedule", "outbox", "text", "quota", "think", "ops", "list", "csvfile"}
	model    = []string{"env", "room", "table", "fairplay", "gametype", "ladder", "signin", "notation", "explorer"}
	// forFeatures is what features share, beside the model and the services.
	forFeatures = []string{"command", "ui", "modlog", "ruling", "savedrecord", "savedstudy", "screen", "clubpage"}
)

// objectionInBot is objection for two packages under bot, by their nameInBot.
func objectionInBot(pkg, imported string) string {
	switch {
	case imported == "lab":
		return "the lab is for developers' tools"
	case pkg == "bot", pkg == "lab":
		return ""
	case !within(pkg, slices.Concat(running, services, model, forFeatures, []string{"features"})...):
		return "its folder is in no layer"
	case within(pkg, "features") && within(imported, "features"):
		if own := strings.SplitN(pkg, "/", 3)[:2]; !within(imported, path.Join(own...)) {
			return "features hear of each other only by hooks"
		}
	case within(imported, "dispatch", "features", "pages", "clubsite"):
		return "only package bot puts the features and the dispatcher together"
	case within(imported, "loop") && !within(pkg, "dispatch", "job", "command", "pages"):
		return "package job is the one way to leave the event loop"
	case within(pkg, "table", "fairplay", "ladder") && within(imported, "text", "command", "chat"):
		return "a game is played and rated without words"
	case within(pkg, model...) && within(imported, slices.Concat(running, forFeatures)...):
		return "the model serves any front end"
	// A service may take an Env, and the ids of people, rooms and chats.
	case within(pkg, services...) && !within(imported, services...) && !within(imported, "chat", "env", "room"):
		return "a service knows nothing of those that use it"
	}
	return ""
}

func TestImportsPointOneWay(t *testing.T) {
	module, checked := os.DirFS("../.."), 0
	err := fs.WalkDir(module, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && (entry.Name()[0] == '.' || name == "vendor"):
			return fs.SkipDir
		case path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), path.Join("../..", name), nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			checked++
			imported, _ := strconv.Unquote(spec.Path.Value)
			if why := objection(path.Dir(name), imported); why != "" {
				t.Errorf("%s imports %s, but %s", name, imported, why)
			}
		}
		return nil
	})
	if err != nil || checked == 0 {
		t.Fatalf("checked %d imports: %v", checked, err)
	}
}

func TestWrongImportsAreCaught(t *testing.T) {
	for _, c := range [][2]string{
		{"game", "os"},
		{"game/engine", "xobot/render"},
		{"render", "xobot/ratings"},
		{"bot/chat", "xobot/bot/internal/table"},
		{"bot/chat", "xobot/adapters/discord"},
		{"bot", "github.com/bwmarrin/discordgo"},
		{"adapters/terminal", "xobot/cmd/xobot"},
		{"extras", "fmt"},
		{"bot/internal/extras", "xobot/bot/internal/room"},
		{"bot/internal/room", "xobot/bot/internal/command"},
		{"bot/internal/env", "xobot/bot/internal/feature"},
		{"bot/internal/ladder", "xobot/bot/internal/job"},
		{"bot/internal/gametype", "xobot/bot/internal/ui/badge"},
		{"bot/internal/table", "xobot/bot/internal/features/play"},
		{"bot/internal/table", "xobot/bot/internal/text"},
		{"bot/internal/fairplay", "xobot/bot/chat"},
		{"bot/internal/ladder", "xobot/bot/internal/command"},
		{"bot/internal/outbox", "xobot/bot/internal/table"},
		{"bot/internal/ops/backup", "xobot/bot/internal/command"},
		{"bot/internal/think", "xobot/bot/internal/job"},
		{"bot", "xobot/bot/lab"},
		{"bot/internal/features/play", "xobot/bot/internal/features/puzzle"},
		{"bot/internal/features/play", "xobot/bot/internal/features/playback"},
		{"bot/internal/ui/when", "xobot/bot/internal/features/play"},
		{"bot/internal/ui/diagram", "xobot/bot/internal/features/play"},
		{"bot/internal/job", "xobot/bot/internal/dispatch"},
		{"bot/internal/dispatch", "xobot/bot/internal/features/help"},
		{"bot/internal/features/play", "xobot/bot/internal/loop"},
		{"bot/internal/feature", "xobot/bot/internal/loop"},
	} {
		if objection(c[0], c[1]) == "" {
			t.Errorf("%s may import %s", c[0], c[1])
		}
	}
}
