package fakediscord

import "time"

// Guild is a server of which the bot is a member.
type Guild struct {
	ID     string
	server *Server
	name   string
	// role is the one that Discord manages for the bot.
	role     string
	everyone *Role
	roles    []*Role
	// owner is a user's id.
	owner   string
	threads []*Channel
	system  *Channel
	joined  time.Time
	// removed means that the bot has been put out, and withheld is what its role has lost.
	removed  bool
	withheld Permissions
	// foreign means that not even the commands were added.
	foreign bool
	// kicked has the ids of those who are no members. Everyone else is one.
	kicked []string
}

// Guild adds the bot to a new server that has no system channel.
func (s *Server) Guild(name string) *Guild { return s.join(name, false) }

// SystemChannel adds the bot to a new server, and gives the channel that has the server's notices.
func (s *Server) SystemChannel(guildName string) *Channel { return s.join(guildName, true).system }

func (s *Server) join(name string, withSystemChannel bool) *Guild {
	g := &Guild{server: s, name: name}
	s.update(func() {
		s.lastID += 1 << shardShift
		g.ID, g.role, g.joined = s.newID(), s.newID(), s.config.Now()
		g.owner, g.everyone = s.newID(), &Role{ID: g.ID, Name: "@everyone", guild: g}
		if withSystemChannel {
			g.system = s.newChannel(g)
		}
		s.guilds = append(s.guilds, g)
		s.dispatch(intentGuilds, "GUILD_CREATE", g.announcement())
	})
	s.sync()
	return g
}

// Guild is nil for a private chat.
func (c *Channel) Guild() *Guild { return c.guild }

// Flicker makes the server unavailable for a moment, as a fault at Discord does.
func (g *Guild) Flicker() {
	g.server.update(func() {
		g.server.dispatch(intentGuilds, "GUILD_DELETE", object{"id": g.ID, "unavailable": true})
		g.server.dispatch(intentGuilds, "GUILD_CREATE", g.announcement())
	})
}

// Reinvite removes the bot from the server and adds it again.
func (g *Guild) Reinvite() {
	g.server.update(func() {
		g.server.dispatch(intentGuilds, "GUILD_DELETE", object{"id": g.ID})
		g.joined, g.removed = g.server.config.Now(), false
		g.server.dispatch(intentGuilds, "GUILD_CREATE", g.announcement())
	})
}

// RemoveBot puts the bot out of the server.
func (g *Guild) RemoveBot() {
	g.server.update(func() {
		g.removed = true
		g.server.dispatch(intentGuilds, "GUILD_DELETE", object{"id": g.ID})
	})
}

// Kick puts someone out of the server. The bot lacks the intent to be told.
func (g *Guild) Kick(u *User) { g.server.update(func() { g.kicked = append(g.kicked, u.ID) }) }

// Rename gives the server another name.
func (g *Guild) Rename(name string) {
	g.server.update(func() {
		g.name = name
		g.server.dispatch(intentGuilds, "GUILD_UPDATE", g.wire())
	})
}

// BotRole is the mention of the bot's role, which the app offers beside the bot under the same name.
func (g *Guild) BotRole() string { return "<@&" + g.role + ">" }

func (g *Guild) wire() object {
	roles := []object{
		{
			"id": g.role, "name": BotName, "managed": true, "permissions": g.botPermissions().wire(),
			"tags": object{"bot_id": g.server.bot.ID},
		},
		g.everyone.wire(),
	}
	for _, r := range g.roles {
		roles = append(roles, r.wire())
	}
	data := object{
		"id": g.ID, "name": g.name, "owner_id": g.owner, "system_channel_id": nil, "preferred_locale": "en-US", "roles": roles,
	}
	if g.system != nil {
		data["system_channel_id"] = g.system.ID
	}
	return data
}

// announcement has what an update of the guild lacks.
func (g *Guild) announcement() object {
	data, open := g.wire(), []object{}
	for _, thread := range g.threads {
		if !thread.archived {
			open = append(open, thread.wire())
		}
	}
	data["joined_at"], data["threads"] = g.joined.UTC(), open
	return data
}
