package telegram

import (
	"context"
	"fmt"

	"xobot/bot/chat"
)

var _ chat.Examiner = (*platform)(nil)

// Examine says nothing of groups, since Telegram does not list them.
func (p *platform) Examine(ctx context.Context) []chat.Finding {
	defer p.client.http.CloseIdleConnections()
	self, err := call[user](ctx, p.client, request{method: "getMe"})
	if advice := operatorAdvice(err); advice != nil {
		return []chat.Finding{{Level: chat.Problem, Text: advice.Error()}}
	} else if err != nil {
		text := fmt.Sprintf("cannot reach Telegram (%v): check the network, and XOBOT_TELEGRAM_API if it is set", err)
		return []chat.Finding{{Level: chat.Problem, Text: text}}
	}
	findings := []chat.Finding{{Text: "the token is that of @" + self.Username}, p.examineWebhook(ctx)}
	if self.ReadsAllMessages {
		findings = append(findings, chat.Finding{Text: "privacy mode is off, so plain messages such as h8 are seen in groups"})
	} else {
		findings = append(findings, chat.Finding{
			Level: chat.Warning,
			Text: "privacy mode is on, so plain messages such as h8 are not seen in groups; commands, buttons and replies work. " +
				"To change that, make the bot an admin of the group, or send /setprivacy to @BotFather, choose Disable, " +
				"add the bot to the group again and restart",
		})
	}
	if !self.JoinsGroups {
		findings = append(findings, chat.Finding{
			Level: chat.Warning, Text: "the bot cannot be added to groups: send /setjoingroups to @BotFather and choose Enable",
		})
	}
	findings = append(findings, examineInlineMode(self), examineMainApp(self))
	link := self.link()
	links := "to write to the bot, open " + link + "; to add it to a group, " + link + "?startgroup=true"
	return append(findings, chat.Finding{Text: links})
}

func examineInlineMode(self user) chat.Finding {
	if self.HasInlineMode {
		return chat.Finding{Text: "inline mode is on, so typing @" + self.Username + " in any chat starts a game there"}
	}
	return chat.Finding{
		Level: chat.Warning,
		Text: "inline mode is off, so typing @" + self.Username + " in a chat offers no game; challenge links work. " +
			"To switch it on, send /setinline to @BotFather, choose the bot and give a hint such as: renju 5+3",
	}
}

// examineMainApp finds no fault either way, since a live board is optional and works without an app.
func examineMainApp(self user) chat.Finding {
	if self.HasMainApp {
		return chat.Finding{Text: "a main Mini App is set up, so a live board opens inside Telegram: its address must be XOBOT_WEB_URL"}
	}
	return chat.Finding{Text: "no main Mini App is set up, which is optional: any live board opens by a personal link"}
}

// examineWebhook does not show the address, which often holds a secret.
func (p *platform) examineWebhook(ctx context.Context) chat.Finding {
	switch webhook, err := call[webhookInfo](ctx, p.client, request{method: "getWebhookInfo"}); {
	case err != nil:
		return chat.Finding{Level: chat.Warning, Text: fmt.Sprintf("cannot tell whether a webhook is set (%v): try again", err)}
	case webhook.URL != "":
		return chat.Finding{Level: chat.Problem, Text: webhookAdvice}
	default:
		return chat.Finding{Text: "no webhook is set, so the bot can poll"}
	}
}
