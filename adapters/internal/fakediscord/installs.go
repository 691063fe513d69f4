package fakediscord

import "slices"

// Installs is how an application can be added.
type Installs int

// The settings of the portal's Installation page.
const (
	// AsNew allows server and user installs, and its link adds the commands but no bot.
	AsNew Installs = iota
	// WithBot is AsNew with a link that adds the bot to a server.
	WithBot
	// UsersOnly allows no server install.
	UsersOnly
)

const userInstall = 1

func (s *Server) installSettings() object {
	link := func(permissions Permissions, scopes ...string) object {
		return object{"oauth2_install_params": object{"scopes": scopes, "permissions": permissions.wire()}}
	}
	settings := object{"1": link(0, "applications.commands")}
	switch s.config.Installs {
	case AsNew:
		settings["0"] = link(0, "applications.commands")
	case WithBot:
		settings["0"] = link(new(Guild).botPermissions(), "applications.commands", "bot")
	case UsersOnly:
	}
	return settings
}

// GuildWithoutBot makes a server to which the commands were added by a link that adds no bot.
func (s *Server) GuildWithoutBot(name string) *Guild {
	g := &Guild{server: s, name: name, removed: true}
	s.update(func() {
		g.ID = s.newID()
		g.everyone = &Role{ID: g.ID, Name: "@everyone", guild: g}
		s.guilds = append(s.guilds, g)
	})
	return g
}

// OfferedToUsers reports whether someone who adds the application to their account gets any command.
func (s *Server) OfferedToUsers() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.ContainsFunc(s.commands, func(c command) bool {
		return c.Installs == nil || slices.Contains(c.Installs, userInstall)
	})
}

// describeInstall adds to an interaction how the application came to its channel, and what it may do there.
func (c *Channel) describeInstall(event object) {
	owner, granted := "0", AttachFiles|embedLinks
	if c.guild != nil {
		owner, granted = c.guild.ID, c.guild.botPermissions()&^c.restrictions.denied()
	}
	if c.parent != nil {
		granted &^= c.parent.restrictions.denied()
	}
	event["authorizing_integration_owners"], event["app_permissions"] = object{"0": owner}, granted.wire()
}
