package discord

import (
	"slices"

	"github.com/bwmarrin/discordgo"

	"xobot/bot/chat"
)

// installType is how an application was added: to a server or to a user's account. Only the first can bring the bot.
type installType int

const serverInstall installType = 0

// isOutsider reports whether an interaction comes from a server that has the commands but not the bot. A server install
// is like that too, if its link left out the bot.
func (c *cache) isOutsider(i interaction) bool {
	_, member := c.guilds[i.GuildID]
	return i.GuildID != "" && i.Owners != nil && !member
}

// missing gives the permissions for a board that the bot lacks in an interaction's channel.
func (i interaction) missing() chat.Permissions {
	if i.GuildID == "" || i.Granted == nil {
		return 0
	}
	needed := chat.SeeChat | chat.SendMessages | chat.AttachFiles
	if i.Channel.isThread() {
		needed = chat.SeeChat | chat.SendInThreads | chat.AttachFiles
	}
	return lacking(*i.Granted) & needed
}

// installation is the portal's Installation page.
type installation struct {
	CustomLink string `json:"custom_install_url"`
	Types      map[installType]struct {
		Link discordgo.ApplicationInstallParams `json:"oauth2_install_params"`
	} `json:"integration_types_config"`
}

func (in installation) examine() []chat.Finding {
	const page = " on the Installation page at " + developerPortal
	switch server, allowed := in.Types[serverInstall]; {
	case len(in.Types) > 0 && !allowed:
		return []chat.Finding{{Level: chat.Problem, Text: "the bot cannot be added to a server: tick Guild Install" + page}}
	case in.CustomLink != "" || server.Link.Scopes == nil:
		return nil
	case !slices.Contains(server.Link.Scopes, "bot"):
		return []chat.Finding{{
			Level: chat.Warning,
			Text:  "the Add App button adds no bot: use the link below, or give Guild Install the scope bot and its permissions" + page,
		}}
	case lacking(server.Link.Permissions) != 0:
		return []chat.Finding{{
			Level: chat.Warning,
			Text: "the Add App button does not ask for " + namesOf(missingFrom(server.Link.Permissions)) +
				": use the link below, or add that to Guild Install" + page,
		}}
	}
	return nil
}
