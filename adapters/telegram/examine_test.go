package telegram_test

import (
	"fmt"
	"strings"
	"testing"

	fake "xobot/adapters/internal/faketelegram"
	"xobot/bot/chat"
)

// wantFindings takes the beginning of each finding, after its level.
func (h *harness) wantFindings(want ...string) {
	h.t.Helper()
	findings := h.Platform.(chat.Examiner).Examine(h.t.Context())
	if len(findings) != len(want) || h.server.Calls("getUpdates") > 0 {
		h.t.Fatalf("got %v after %d polls", findings, h.server.Calls("getUpdates"))
	}
	for i, finding := range findings {
		line := fmt.Sprintf("%s %s", []string{"ok", "warning", "problem"}[finding.Level], finding.Text)
		if !strings.HasPrefix(line, want[i]) || strings.Contains(line, fake.Token) {
			h.t.Errorf("got %q, want %q", line, want[i])
		}
	}
}

func TestExaminingASoundBot(t *testing.T) {
	newHarness(t, fake.Config{PrivacyOff: true, MainApp: true, Inline: true}).wantFindings(
		"ok the token is that of @ClubXoBot", "ok no webhook", "ok privacy mode is off", "ok inline mode is on",
		"ok a main Mini App is set up",
		"ok to write to the bot, open https://t.me/ClubXoBot; to add it to a group, https://t.me/ClubXoBot?startgroup=true")
}

func TestExaminingNamesEachFault(t *testing.T) {
	h := newHarness(t, fake.Config{NoGroups: true})
	h.server.SetWebhook()
	h.wantFindings("ok the token", "problem a webhook takes",
		"warning privacy mode is on", "warning the bot cannot be added", "warning inline mode is off",
		"ok no main Mini App", "ok to write")
	h.server.Fail("getMe", 1, fake.Fault{})
	h.wantFindings("problem cannot reach Telegram")
	h.connect("1:wrong")
	h.wantFindings("problem the Telegram token was refused")
}
