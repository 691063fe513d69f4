package fakediscord

import "slices"

// The contexts in which a command can be offered.
const (
	inGuild = iota
	inBotChat
	inConversation
)

// maxFollowUps is the limit of an interaction that only a user install has authorised.
const maxFollowUps = 5

// Stranger makes an account that shares no server with the bot, which can write to it only after Install.
func (s *Server) Stranger(name string) *User {
	u := s.User(name)
	s.update(func() { u.stranger = true })
	return u
}

// Install adds the application to the user's own account.
func (u *User) Install() {
	u.server.update(func() {
		u.installed = u.server.config.Installs.allows(userInstall)
		if !u.installed {
			u.server.violate("the application cannot be added to an account")
		}
	})
}

// Conversation makes a DM between two people, or a group DM of more. The bot is never in one.
func (s *Server) Conversation(people ...*User) *Channel {
	var c *Channel
	s.update(func() {
		c = s.newChannel(nil)
		c.people = people
	})
	return c
}

// ForeignGuild makes a server that has neither the bot nor its commands.
func (s *Server) ForeignGuild(name string) *Guild {
	g := s.GuildWithoutBot(name)
	s.update(func() { g.foreign = true })
	return g
}

func (c *Channel) context() int {
	switch {
	case c.guild != nil:
		return inGuild
	case c.people != nil:
		return inConversation
	}
	return inBotChat
}

// isForeign reports whether only a user install can bring the application to the channel.
func (c *Channel) isForeign() bool { return c.people != nil || c.guild != nil && c.guild.foreign }

// owners has the id of whoever made each install that authorises an interaction.
type owners map[int]string

func (o owners) has(install int) bool { return o[install] != "" }

// installsFor gives the installs through which a user reaches the application in the channel.
func (c *Channel) installsFor(u *User) owners {
	found := owners{}
	switch {
	case c.isForeign():
	case c.guild != nil:
		found[serverInstall] = c.guild.ID
	case !u.stranger:
		found[serverInstall] = "0"
	}
	if u.installed {
		found[userInstall] = u.ID
	}
	return found
}

// authorising gives those of the installs that a command is registered for.
func (c command) authorising(installs owners) owners {
	found := owners{}
	for install, owner := range installs {
		if c.Installs == nil || slices.Contains(c.Installs, install) {
			found[install] = owner
		}
	}
	return found
}

// isExternal reports whether the application acts with the user's permissions, having none of its own.
func (i *interaction) isExternal() bool {
	return !i.owners.has(serverInstall) && i.channel.context() != inBotChat
}

// isForcedPrivate reports whether every message that the interaction makes is ephemeral, whatever its flags.
func (i *interaction) isForcedPrivate() bool {
	return i.isExternal() && (i.channel.restrictions.NoExternalApps || i.channel.muted())
}

// metadata is what a message says of the interaction that made it.
func (i *interaction) metadata() object {
	return object{"id": i.id, "type": i.kind, "user": i.user.wire(), "authorizing_integration_owners": i.owners}
}
