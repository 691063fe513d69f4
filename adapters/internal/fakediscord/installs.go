package fakediscord

import (
	"maps"
	"slices"
)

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
	// ServersOnly allows no user install.
	ServersOnly
)

// The types of install.
const (
	serverInstall = 0
	userInstall   = 1
)

func (in Installs) allows(install int) bool {
	return install == serverInstall && in != UsersOnly || install == userInstall && in != ServersOnly
}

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
	case ServersOnly:
		settings = object{"0": link(0, "applications.commands")}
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

// OfferedToUsers lists the commands that someone who adds the application to their account gets in a DM with a friend.
func (s *Server) OfferedToUsers() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	var names []string
	for _, c := range s.commands {
		if c.isOffered(inConversation) && c.authorising(owners{userInstall: "anyone"}).has(userInstall) {
			names = slices.AppendSeq(names, maps.Keys(c.forms()))
		}
	}
	slices.Sort(names)
	return names
}

func (c command) isOffered(context int) bool {
	return c.Contexts == nil || slices.Contains(c.Contexts, context)
}

func (c command) checkInstalls(enabled Installs) *Failure {
	switch {
	case slices.ContainsFunc(c.Installs, func(install int) bool { return !enabled.allows(install) }):
		return malformed("/%s is for a type of install that the application has not enabled", c.Name)
	case slices.Contains(c.Contexts, inConversation) && !slices.Contains(c.Installs, userInstall):
		return malformed("/%s is offered in people's own DMs, but not for user installs", c.Name)
	}
	return nil
}

// describeInstall adds to an interaction's event how the application came to its channel, and what it may do there.
func (i *interaction) describeInstall(event object) {
	c, granted := i.channel, AttachFiles|embedLinks
	if c.guild != nil {
		granted = c.guild.botPermissions() &^ c.restrictions.denied()
	}
	if c.parent != nil {
		granted &^= c.parent.restrictions.denied()
	}
	if i.isExternal() {
		granted &= AttachFiles | embedLinks
	}
	event["context"], event["authorizing_integration_owners"], event["app_permissions"] = c.context(), i.owners, granted.wire()
}
