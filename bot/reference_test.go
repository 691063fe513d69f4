package bot

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"xobot/bot/internal/command"
	"xobot/bot/internal/text"
)

//go:generate go test -run TestTheCommandReferenceIsCurrent -update

var update = flag.Bool("update", false, "write docs/commands.md anew")

const referenceHeading = `# Commands

<!-- Made from the declarations of the commands by "go generate ./bot". -->

Each works as a slash command, and as a message that begins with ` + "`xobot`" + ` or a mention of the bot. Options come in
any order, alone where their meaning is plain (` + "`/play renju 5+3`) or as `name=value`" + `. None is required.
Beside a tournament's name [few words are plain](moderators.md#run-a-tournament), since any may be part of it.
`

func TestTheCommandReferenceIsCurrent(t *testing.T) {
	printer := text.In(text.Default)
	var page strings.Builder
	page.WriteString(referenceHeading)
	for _, section := range command.Sections() {
		title := strings.TrimSuffix(printer.Label(text.ID("section."+section), text.Word("commands", "")), ": ")
		fmt.Fprintf(&page, "\n## %s\n\n| Command | Does | Options |\n|---|---|---|\n", title)
		for _, c := range allCommands() {
			if c.Section != section {
				continue
			}
			var options []string
			for _, param := range c.ListedParams() {
				options = append(options, fmt.Sprintf("`%s`: %s", param.Name, param.Takes(printer)))
			}
			fmt.Fprintf(&page, "| `/%s` | %s | %s |\n", c.Name, printer.Label(c.Description()), strings.Join(options, "<br>"))
		}
	}
	const path = "../docs/commands.md"
	if *update {
		if err := os.WriteFile(path, []byte(page.String()), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	written, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(strings.ReplaceAll(string(written), "\r\n", "\n"), page.String()); diff != "" {
		t.Errorf("run go generate ./bot:\n%s", diff)
	}
}
