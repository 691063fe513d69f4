package faketelegram

import (
	"maps"
	"net/http"
	"strings"
)

// Restrictions are what a group forbids. They do not bind an admin.
type Restrictions struct {
	NoText, NoPhotos, NoFiles, NoGIFs bool
}

// RestrictAll replaces what the group forbids all its members. The bot is not told.
func (c *Chat) RestrictAll(restrictions Restrictions) {
	defer c.server.write()()
	c.apiChat.forAll = restrictions
}

// RestrictBot replaces what the group forbids the bot alone.
func (c *Chat) RestrictBot(restrictions Restrictions) {
	defer c.server.write()()
	c.apiChat.forBot = restrictions
}

// Mute restricts someone, who stays so after leaving. It is only reported, and only by getChatMember.
func (c *Chat) Mute(who *User) {
	defer c.server.write()()
	c.apiChat.muted[who.ID] = true
}

func (c *apiChat) permit(m Message) *Fault {
	switch {
	case c.status == Admin:
	case m.Photo != nil && (c.forAll.NoPhotos || c.forBot.NoPhotos):
		return refuse(http.StatusBadRequest, "not enough rights to send photos to the chat")
	case m.Document != nil && m.Document.Plays && (c.forAll.NoGIFs || c.forBot.NoGIFs):
		return refuse(http.StatusBadRequest, "not enough rights to send animations to the chat")
	case m.Document != nil && !m.Document.Plays && (c.forAll.NoFiles || c.forBot.NoFiles):
		return refuse(http.StatusBadRequest, "not enough rights to send documents to the chat")
	case !m.hasMedia() && (c.forAll.NoText || c.forBot.NoText):
		return refuse(http.StatusBadRequest, "not enough rights to send text messages to the chat")
	}
	return nil
}

func (r Restrictions) object() object {
	rights := object{
		"can_send_messages": !r.NoText, "can_send_photos": !r.NoPhotos, "can_send_documents": !r.NoFiles,
		"can_send_other_messages": !r.NoGIFs,
	}
	for right := range strings.FieldsSeq(`can_send_audios can_send_videos can_send_video_notes
		can_send_voice_notes can_send_polls can_add_web_page_previews can_react_to_messages
		can_edit_tag can_change_info can_invite_users can_pin_messages can_manage_topics`) {
		rights[right] = true
	}
	return rights
}

func (s *Server) botMembership(in *apiChat) object {
	if in.status != Member || in.forBot == (Restrictions{}) {
		return s.bot.membership(in.status)
	}
	return s.bot.restricted(in.forBot, Member)
}

func (u *User) restricted(restrictions Restrictions, status Status) object {
	member := object{"status": "restricted", "user": u.object(), "is_member": status == Member, "until_date": 0}
	maps.Copy(member, restrictions.object())
	return member
}

func (s *Server) getChat(r *request) (object, *Fault) {
	in, fault := s.chatOf(r)
	if fault != nil {
		return nil, fault
	}
	details := in.object()
	maps.Copy(details, object{"accent_color_id": 0, "max_reaction_count": 11, "accepted_gift_types": object{
		"unlimited_gifts": false, "limited_gifts": false, "unique_gifts": false,
		"premium_subscription": false, "gifts_from_channels": false,
	}})
	if in.isGroup() {
		details["permissions"] = in.forAll.object()
	}
	return details, nil
}
