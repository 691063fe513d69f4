package fakediscord

import (
	"slices"
	"strconv"
)

// Permissions is a set of Discord's permissions.
type Permissions int64

// Some permissions.
const (
	Administrator  Permissions = 1 << 3
	ManageServer   Permissions = 1 << 5
	ManageMessages Permissions = 1 << 13
	AttachFiles    Permissions = 1 << 15
	ReadHistory    Permissions = 1 << 16

	viewChannel    Permissions = 1 << 10
	sendMessages   Permissions = 1 << 11
	embedLinks     Permissions = 1 << 14
	createThreads  Permissions = 1 << 35
	sendInThreads  Permissions = 1 << 38
	allPermissions Permissions = 1<<53 - 1
)

func (p Permissions) wire() string { return strconv.FormatInt(int64(p), 10) }

// Role is a role in a guild.
type Role struct {
	ID, Name    string
	guild       *Guild
	permissions Permissions
	holders     []*User
}

// Role makes a role, and gives it to some people.
func (g *Guild) Role(name string, permissions Permissions, holders ...*User) *Role {
	r := &Role{Name: name, guild: g, permissions: permissions, holders: holders}
	g.server.update(func() {
		r.ID, g.roles = g.server.newID(), append(g.roles, r)
		g.server.dispatch(intentGuilds, "GUILD_ROLE_CREATE", object{"guild_id": g.ID, "role": r.wire()})
	})
	return r
}

// Everyone is the role that all have, and that no member's list of roles names.
func (g *Guild) Everyone() *Role { return g.everyone }

// SetOwner hands the guild over. The owner has every permission, with or without a role.
func (g *Guild) SetOwner(u *User) {
	g.server.update(func() {
		g.owner = u.ID
		g.server.dispatch(intentGuilds, "GUILD_UPDATE", g.wire())
	})
}

// Permit replaces the role's permissions.
func (r *Role) Permit(permissions Permissions) {
	r.guild.server.update(func() {
		r.permissions = permissions
		r.guild.server.dispatch(intentGuilds, "GUILD_ROLE_UPDATE", object{"guild_id": r.guild.ID, "role": r.wire()})
	})
}

// Delete removes the role.
func (r *Role) Delete() {
	r.guild.server.update(func() {
		r.guild.roles = slices.DeleteFunc(r.guild.roles, func(other *Role) bool { return other == r })
		r.guild.server.dispatch(intentGuilds, "GUILD_ROLE_DELETE", object{"guild_id": r.guild.ID, "role_id": r.ID})
	})
}

// Mention is what the app sends when someone picks the role after typing "@".
func (r *Role) Mention() string { return "<@&" + r.ID + ">" }

func (r *Role) wire() object {
	return object{"id": r.ID, "name": r.Name, "permissions": r.permissions.wire()}
}

// memberRights gives the ids of a member's roles, and all that the member may do.
func (g *Guild) memberRights(u *User) (roles []string, granted Permissions) {
	roles, granted = []string{}, g.everyone.permissions
	for _, r := range g.roles {
		if slices.Contains(r.holders, u) {
			roles, granted = append(roles, r.ID), granted|r.permissions
		}
	}
	if g.owner == u.ID || granted&Administrator != 0 {
		granted = allPermissions
	}
	return roles, granted
}

func (s *Server) roleName(id string) string {
	for _, g := range s.guilds {
		if at := slices.IndexFunc(g.roles, func(r *Role) bool { return r.ID == id }); at >= 0 {
			return g.roles[at].Name
		}
	}
	return "role"
}
