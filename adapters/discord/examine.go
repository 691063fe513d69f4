package discord

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/bwmarrin/discordgo"

	"xobot/bot/chat"
)

const (
	// contentFlags are the application's flags of which either grants the message-content intent.
	contentFlags  = 1<<18 | 1<<19
	guildsPerPage = 200
)

var _ chat.Examiner = (*platform)(nil)

type application struct {
	installation
	ID       string  `json:"id"`
	Bot      account `json:"bot"`
	Flags    int64   `json:"flags"`
	Endpoint string  `json:"interactions_endpoint_url"`
}

// membership is a server that the bot is in, with what its roles allow there.
type membership struct {
	ID          string `json:"id"`
	Name        string `json:"name"`
	Permissions int64  `json:"permissions,string"`
}

func (p *platform) Examine(ctx context.Context) []chat.Finding {
	defer p.client.connections.CloseIdleConnections()
	app, err := get[application](ctx, p.client, discordgo.EndpointApplication("@me"))
	if errors.Is(err, errWrongToken) {
		return []chat.Finding{{Level: chat.Problem, Text: err.Error()}}
	} else if err != nil {
		text := fmt.Sprintf("cannot reach Discord (%v): check the network, and XOBOT_DISCORD_API if it is set", err)
		return []chat.Finding{{Level: chat.Problem, Text: text}}
	}
	findings := []chat.Finding{{Text: fmt.Sprintf("the token is that of %q", app.Bot.Username)}}
	if app.Flags&contentFlags != 0 {
		findings = append(findings, chat.Finding{Text: "the message-content intent is on, so plain messages such as h8 are seen"})
	} else {
		findings = append(findings, chat.Finding{Level: chat.Warning, Text: intentAdvice})
	}
	if app.Endpoint != "" {
		findings = append(findings, chat.Finding{
			Level: chat.Problem,
			Text: "slash commands and buttons go to another program: " +
				"empty Interactions Endpoint URL on the General Information page at " + developerPortal,
		})
	}
	if _, err := p.getGateway(ctx, true); err != nil {
		findings = append(findings, chat.Finding{Level: chat.Problem, Text: fmt.Sprintf("the bot could not connect now: %v", err)})
	}
	findings = append(findings, p.examineServers(ctx)...)
	findings = append(findings, app.examineServerInstall()...)
	return append(findings, app.examineUserInstall(), chat.Finding{Text: "to add the bot to a server, open " + inviteLink(app.ID)})
}

func (p *platform) examineServers(ctx context.Context) []chat.Finding {
	servers, err := p.memberships(ctx)
	switch {
	case err != nil:
		return []chat.Finding{{Level: chat.Warning, Text: fmt.Sprintf("cannot list the bot's servers (%v): try again", err)}}
	case len(servers) == 0:
		return []chat.Finding{{Level: chat.Warning, Text: "the bot is in no server yet"}}
	}
	var findings []chat.Finding
	for _, server := range servers {
		missing := missingFrom(server.Permissions)
		if len(missing) == 0 {
			continue
		}
		// A channel can grant what the roles lack, so this need not keep anyone from playing.
		advice := "give that to its role there"
		if slices.ContainsFunc(missing, func(p permission) bool { return p.required }) {
			advice += ", or boards appear only in channels that grant it"
		}
		findings = append(findings, chat.Finding{
			Level: chat.Warning,
			Text:  fmt.Sprintf("in the server %q the bot lacks %s: %s", server.Name, namesOf(missing), advice),
		})
	}
	if complete := len(servers) - len(findings); complete > 0 {
		text := fmt.Sprintf("servers where its roles have every permission: %d of %d", complete, len(servers))
		findings = append(findings, chat.Finding{Text: text})
	}
	return findings
}

func (p *platform) memberships(ctx context.Context) ([]membership, error) {
	var all []membership
	for after, failures := "0", 0; ; {
		url := fmt.Sprintf("%s?limit=%d&after=%s", discordgo.EndpointUserGuilds("@me"), guildsPerPage, after)
		page, err := get[[]membership](ctx, p.client, url)
		if err != nil {
			failures++
			if failures == maxAttempts || !p.pauseForRetry(ctx, err) {
				return nil, err
			}
			continue
		}
		all = append(all, page...)
		if len(page) < guildsPerPage {
			return all, nil
		}
		after, failures = page[len(page)-1].ID, 0
	}
}
