package discord

import (
	"slices"

	"github.com/bwmarrin/discordgo"

	"xobot/bot/chat"
)

// installType is how an application was added: to a server or to a user's account. Only the first can bring the bot.
type installType int

const (
	serverInstall installType = 0
	userInstall   installType = 1
)

// The contexts in which a command can be used. A conversation is a DM between people, or a group DM.
const (
	inGuilds        = 0
	inBotChat       = 1
	inConversations = 2
)

// isInSharedChat reports whether a user install has brought the application to a place that the bot is not in. For a press
// that goes by the interaction which made the message, so it is the same for all who press, and after the bot has joined.
func (c *cache) isInSharedChat(i interaction) bool {
	if i.GuildID == "" {
		return i.Context == inConversations
	}
	installs := i.Owners
	if i.pressed() {
		installs = i.Message.MadeBy.Owners
	}
	_, member := c.guilds[i.GuildID]
	return installs[userInstall] != nil && (installs[serverInstall] == nil || !member)
}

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

// allows takes an application whose page says nothing for one that is older than user installs.
func (in installation) allows(install installType) bool {
	_, listed := in.Types[install]
	return listed || len(in.Types) == 0 && install == serverInstall
}

// reach gives the types of install and the contexts that a command is registered for. Discord refuses a type that is not allowed.
func (in installation) reach(command chat.Command) (installs []installType, contexts []int) {
	contexts = []int{inGuilds, inBotChat}
	if in.allows(serverInstall) {
		installs = append(installs, serverInstall)
	}
	if in.allows(userInstall) && command.Anywhere {
		installs, contexts = append(installs, userInstall), append(contexts, inConversations)
	}
	return installs, contexts
}

const installationPage = " on the Installation page at " + developerPortal

func (app application) examineUserInstall() chat.Finding {
	if !app.allows(userInstall) {
		return chat.Finding{
			Level: chat.Warning,
			Text:  "people cannot play in their own DMs: tick User Install" + installationPage + ", and restart the bot",
		}
	}
	return chat.Finding{Text: "to add the bot to an account, and play in any DM or server, open " +
		"https://discord.com/oauth2/authorize?client_id=" + app.ID + "&integration_type=1&scope=applications.commands"}
}

func (in installation) examineServerInstall() []chat.Finding {
	const page = installationPage
	switch server := in.Types[serverInstall]; {
	case !in.allows(serverInstall):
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
