package discord

import (
	"encoding/json"

	"github.com/bwmarrin/discordgo"

	"xobot/bot/chat"
)

// These are the parts of the gateway's events that the adapter uses. It decodes them itself because discordgo gives
// up on any event that holds a newer kind of component, such as a reply to another bot's message, and hands
// on an empty struct.

// account is a Discord user.
type account struct {
	ID         string `json:"id"`
	Username   string `json:"username"`
	GlobalName string `json:"global_name"`
	Bot        bool   `json:"bot"`
	// Member is set in a message's list of mentions.
	Member struct {
		Nick string `json:"nick"`
	} `json:"member"`
}

type member struct {
	Nick  string        `json:"nick"`
	User  account       `json:"user"`
	Roles []chat.RoleID `json:"roles"`
	// Permissions is set in an interaction.
	Permissions int64 `json:"permissions,string"`
}

type place struct {
	GuildID   string `json:"guild_id"`
	ChannelID string `json:"channel_id"`
}

type incomingMessage struct {
	place
	ID           string                `json:"id"`
	Type         discordgo.MessageType `json:"type"`
	Content      string                `json:"content"`
	Author       account               `json:"author"`
	Member       member                `json:"member"`
	WebhookID    string                `json:"webhook_id"`
	Mentions     []account             `json:"mentions"`
	MentionRoles []chat.RoleID         `json:"mention_roles"`
	Reference    reference             `json:"message_reference"`
	Attachments  []sentFile            `json:"attachments"`
	Referenced   struct {
		Author      account    `json:"author"`
		Content     string     `json:"content"`
		Attachments []sentFile `json:"attachments"`
	} `json:"referenced_message"`
}

type deletion struct {
	place
	ID  string   `json:"id"`
	IDs []string `json:"ids"`
}

type interaction struct {
	place
	ID            string                    `json:"id"`
	ApplicationID string                    `json:"application_id"`
	Token         string                    `json:"token"`
	Type          discordgo.InteractionType `json:"type"`
	Locale        string                    `json:"locale"`
	Member        member                    `json:"member"`
	Channel       channel                   `json:"channel"`
	User          account                   `json:"user"`
	Message       struct {
		ID     chat.MessageID         `json:"id"`
		Flags  discordgo.MessageFlags `json:"flags"`
		Edited string                 `json:"edited_timestamp"`
		// MadeBy is the interaction to which the message is a response or a follow-up, if it is one.
		MadeBy struct {
			ID     string `json:"id"`
			Owners owners `json:"authorizing_integration_owners"`
		} `json:"interaction_metadata"`
	} `json:"message"`
	// Granted is what the application may do in the channel.
	Granted *int64 `json:"app_permissions,string"`
	Owners  owners `json:"authorizing_integration_owners"`
	Context int    `json:"context"`
	Data    struct {
		Name     string        `json:"name"`
		Options  []optionValue `json:"options"`
		CustomID string        `json:"custom_id"`
		Values   []string      `json:"values"`
		Resolved struct {
			Users       map[string]account  `json:"users"`
			Members     map[string]member   `json:"members"`
			Attachments map[string]sentFile `json:"attachments"`
		} `json:"resolved"`
	} `json:"data"`
}

func (i interaction) pressed() bool { return i.Type == discordgo.InteractionMessageComponent }

func (i interaction) pressedInPrivate() bool {
	return i.pressed() && i.Message.Flags&discordgo.MessageFlagsEphemeral != 0
}

func (i interaction) pressedInPublic() bool { return i.pressed() && !i.pressedInPrivate() }

// owners has who made each install that authorises an interaction.
type owners map[installType]json.RawMessage

type optionValue struct {
	Name    string                                 `json:"name"`
	Type    discordgo.ApplicationCommandOptionType `json:"type"`
	Value   json.RawMessage                        `json:"value"`
	Focused bool                                   `json:"focused"`
	// Options are those of a subcommand.
	Options []optionValue `json:"options"`
}

// text reads the value as a string, although a command that another version registered may send a number.
func (o optionValue) text() string {
	var text string
	if json.Unmarshal(o.Value, &text) != nil {
		return string(o.Value)
	}
	return text
}

type role struct {
	ID          chat.RoleID `json:"id"`
	Name        string      `json:"name"`
	Permissions int64       `json:"permissions,string"`
	Tags        struct {
		BotID string `json:"bot_id"`
	} `json:"tags"`
}

type channel struct {
	ID      string                `json:"id"`
	GuildID string                `json:"guild_id"`
	Name    string                `json:"name"`
	Type    discordgo.ChannelType `json:"type"`
	// ParentID is a thread's channel, but a channel's category.
	ParentID chat.ID `json:"parent_id"`
}

func (c channel) isThread() bool { return (&discordgo.Channel{Type: c.Type}).IsThread() }

type guildChange struct {
	ID            string    `json:"id"`
	Name          string    `json:"name"`
	Unavailable   bool      `json:"unavailable"`
	OwnerID       string    `json:"owner_id"`
	Roles         []role    `json:"roles"`
	Threads       []channel `json:"threads"`
	Locale        string    `json:"preferred_locale"`
	SystemChannel string    `json:"system_channel_id"`
	JoinedAt      string    `json:"joined_at"`
}

type roleChange struct {
	GuildID string `json:"guild_id"`
	Role    role   `json:"role"`
	// Deleted is set in place of Role.
	Deleted chat.RoleID `json:"role_id"`
}

type threadList struct {
	Threads []channel `json:"threads"`
}

type readyEvent struct {
	User        account `json:"user"`
	Application struct {
		ID string `json:"id"`
	} `json:"application"`
	Guilds    []guildChange `json:"guilds"`
	SessionID string        `json:"session_id"`
	ResumeURL string        `json:"resume_gateway_url"`
}
