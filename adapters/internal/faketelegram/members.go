package faketelegram

import (
	"maps"
	"slices"
	"strings"
)

// Rank has u make someone an Admin or the Owner of a group, or a Member again.
func (u *User) Rank(in *Chat, who *User, status Status) {
	defer u.server.write()()
	u.change(in, who, status)
}

// Leave quits a group.
func (u *User) Leave(in *Chat) { u.remove(in, u, Absent) }

// Ban has u put someone out of a group.
func (u *User) Ban(in *Chat, who *User) { u.remove(in, who, Kicked) }

func (u *User) remove(in *Chat, who *User, status Status) {
	defer u.server.write()()
	u.change(in, who, status)
	u.announce(in.apiChat.topics[0], object{"left_chat_member": who.object()})
}

// change tells the bot only if that is an admin.
func (u *User) change(in *Chat, who *User, status Status) {
	old := in.apiChat.statusOf(who)
	in.apiChat.people[who.ID] = status
	if in.apiChat.status == Admin {
		u.report("chat_member", in, who.membership(old), who.membership(status))
	}
}

func (c *apiChat) statusOf(who *User) Status {
	if status, ranked := c.people[who.ID]; ranked {
		return status
	}
	if who.isStranger {
		return Absent
	}
	return Member
}

func (u *User) report(kind string, in *Chat, before, after object) {
	u.server.enqueue(update{kind: kind, content: object{
		"chat": in.apiChat.object(), "from": u.object(), "date": u.server.config.Now().Unix(),
		"old_chat_member": before, "new_chat_member": after,
	}})
}

func (s *Server) getChatAdministrators(r *request) ([]object, *Fault) {
	in, fault := s.chatOf(r)
	if fault != nil {
		return nil, fault
	}
	if !in.isGroup() {
		return nil, violation("there are no administrators in the private chat")
	}
	admins := []object{}
	if in.status == Admin {
		admins = append(admins, s.bot.membership(Admin))
	}
	for _, id := range slices.Sorted(maps.Keys(in.people)) {
		if status := in.people[id]; status == Admin || status == Owner {
			admins = append(admins, s.users[id].membership(status))
		}
	}
	return admins, nil
}

func (u *User) membership(status Status) object {
	member := object{"status": status, "user": u.object()}
	switch status {
	case Kicked:
		member["until_date"] = 0
	case Owner:
		member["is_anonymous"] = false
	case Admin:
		for right := range strings.FieldsSeq(`can_be_edited is_anonymous can_manage_chat can_delete_messages
			can_manage_video_chats can_restrict_members can_promote_members can_change_info can_invite_users
			can_post_stories can_edit_stories can_delete_stories`) {
			member[right] = right == "can_manage_chat"
		}
	default:
	}
	return member
}
