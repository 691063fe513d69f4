package discord

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"xobot/adapters/internal/fakediscord"
)

// examined gives a line for each finding, which begins with its level.
func (h *harness) examined() string {
	var report strings.Builder
	for _, finding := range h.Examine(h.t.Context()) {
		fmt.Fprintln(&report, []string{"ok", "warning", "problem"}[finding.Level], finding.Text)
	}
	noToken(h.t, report.String())
	same(h.t, "dials", h.server.Stats().Dials, 0)
	return report.String()
}

func TestExaminingASoundBot(t *testing.T) {
	h := newHarnessOn(t, fakediscord.Config{ContentIntent: true, Installs: fakediscord.WithBot})
	same(t, "report", h.examined(), `ok the token is that of "Xobot"
ok the message-content intent is on, so plain messages such as h8 are seen
ok servers where its roles have every permission: 1 of 1
ok to add the bot to an account, and play in any DM or server, open https://discord.com/oauth2/authorize?client_id=`+
		h.server.Bot().ID+`&integration_type=1&scope=applications.commands
ok to add the bot to a server, open https://discord.com/oauth2/authorize?client_id=`+h.server.Bot().ID+
		`&scope=bot+applications.commands&permissions=309237763072
`)
}

func TestExaminingNamesEachFault(t *testing.T) {
	h := newHarnessOn(t, fakediscord.Config{InteractionsEndpoint: "https://elsewhere.example"})
	for range guildsPerPage {
		h.server.Guild("Sound")
	}
	h.server.Guild("Strict\nclub").Withhold(fakediscord.AttachFiles | fakediscord.ReadHistory)
	h.guild.Withhold(fakediscord.AttachFiles)
	h.guild.Everyone().Permit(fakediscord.Administrator)
	h.server.SpendIdentifies(990)
	h.server.FailNext(fakediscord.ListGuilds, 1,
		fakediscord.Failure{Status: http.StatusTooManyRequests, RetryAfter: time.Millisecond})
	report := h.examined()
	for _, want := range []string{
		"warning plain messages such as h8 will not be seen", "problem slash commands and buttons go to another program",
		"problem the bot could not connect now",
		`warning in the server "Strict\nclub" the bot lacks Attach Files, Read Message History:`, "201 of 202",
	} {
		holds(t, "report", report, want)
	}

	h.server.SetDown(true)
	holds(t, "report", h.examined(), "problem cannot reach Discord (Discord answered 503")
	h.server.SetDown(false)
	h.server.RevokeToken()
	same(t, "report", h.examined(), "problem "+errWrongToken.Error()+"\n")
}
