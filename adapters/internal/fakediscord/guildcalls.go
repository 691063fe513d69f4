package fakediscord

import (
	"maps"
	"net/http"
	"slices"
	"strconv"
)

const (
	// flagContent is the application's flag for a message-content intent that needed no review.
	flagContent   = 1 << 19
	maxGuildsPage = 200
	// overwriteMember marks a channel's permissions for one account.
	overwriteMember = 1
)

func (s *Server) getApplication(*call) (any, *Failure) {
	application := object{"id": s.bot.ID, "name": BotName, "bot": s.bot.wire(), "flags": 0, "interactions_endpoint_url": nil}
	application["integration_types_config"] = s.installSettings()
	if s.config.ContentIntent {
		application["flags"] = flagContent
	}
	if s.config.InteractionsEndpoint != "" {
		application["interactions_endpoint_url"] = s.config.InteractionsEndpoint
	}
	return application, nil
}

func (s *Server) listGuilds(c *call) (any, *Failure) {
	limit, err := strconv.Atoi(c.URL.Query().Get("limit"))
	if err != nil || limit < 1 || limit > maxGuildsPage {
		return nil, malformed("the limit is not from 1 to %d", maxGuildsPage)
	}
	page := []object{}
	for _, g := range s.guilds {
		// The server's ids are all of one length.
		if !g.removed && g.ID > c.URL.Query().Get("after") && len(page) < limit {
			page = append(page, object{"id": g.ID, "name": g.name, "permissions": (g.botPermissions() | g.everyone.permissions).wire()})
		}
	}
	return page, nil
}

func (s *Server) openPrivate(c *call) (any, *Failure) {
	asked, failure := decode[struct {
		Recipient string `json:"recipient_id"`
	}](c.body)
	if failure != nil {
		return nil, failure
	}
	if user := s.users[asked.Recipient]; user != nil {
		return user.private.wire(), nil
	}
	return nil, &Failure{Status: http.StatusBadRequest, Code: 50033}
}

func (s *Server) guildOf(c *call) (*Guild, *Failure) {
	for _, g := range s.guilds {
		if g.ID == c.PathValue("guild_id") && !g.removed {
			return g, nil
		}
	}
	return nil, &Failure{Status: http.StatusNotFound, Code: 10004}
}

func (s *Server) getGuild(c *call) (any, *Failure) {
	g, failure := s.guildOf(c)
	if failure != nil {
		return nil, failure
	}
	return g.wire(), nil
}

func (s *Server) getMember(c *call) (any, *Failure) {
	g, failure := s.guildOf(c)
	switch {
	case failure != nil:
		return nil, failure
	case slices.Contains(g.kicked, c.PathValue("user_id")):
		return nil, &Failure{Status: http.StatusNotFound, Code: 10007}
	case c.PathValue("user_id") == s.bot.ID:
		return object{"user": s.bot.wire(), "roles": []string{g.role}}, nil
	}
	roles := []string{}
	if u := s.users[c.PathValue("user_id")]; u != nil {
		roles, _ = g.memberRights(u)
	}
	return object{"user": object{"id": c.PathValue("user_id")}, "roles": roles}, nil
}

func (s *Server) getChannel(c *call) (any, *Failure) {
	channel, failure := s.visible(c)
	if failure != nil {
		return nil, failure
	}
	return channel.wire(), nil
}

// listChannels omits those that the bot cannot view.
func (s *Server) listChannels(c *call) (any, *Failure) {
	g, failure := s.guildOf(c)
	if failure != nil {
		return nil, failure
	}
	listed := []object{}
	for _, id := range slices.Sorted(maps.Keys(s.channels)) {
		if channel := s.channels[id]; channel.guild == g && channel.parent == nil && !channel.restrictions.Removed &&
			!channel.hidden() {
			data := channel.wire()
			data["permission_overwrites"] = []object{
				{"id": s.bot.ID, "type": overwriteMember, "allow": "0", "deny": channel.restrictions.denied().wire()},
			}
			listed = append(listed, data)
		}
	}
	return listed, nil
}

// ChannelName is the name of every text channel.
const ChannelName = "games"

func (r Restrictions) denied() Permissions {
	var denied Permissions
	for permission, taken := range map[Permissions]bool{
		viewChannel: r.Hidden, sendMessages: r.NoSending, AttachFiles: r.NoFiles, ReadHistory: r.NoHistory,
		createThreads: r.NoThreads, sendInThreads: r.NoSendingInThreads,
	} {
		if taken {
			denied |= permission
		}
	}
	return denied
}

// Withhold takes permissions from the bot's role. That is reported, but only a channel's Restrictions are enforced.
func (g *Guild) Withhold(permissions Permissions) {
	g.server.update(func() { g.withheld = permissions })
}

func (g *Guild) botPermissions() Permissions {
	return (viewChannel | sendMessages | embedLinks | AttachFiles | ReadHistory | createThreads | sendInThreads) &^ g.withheld
}
