package fakediscord

import (
	"slices"
	"strings"
	"time"
)

// Message is a message as it was at one moment. An old copy's controls can still be used, as on a
// screen that has not caught up.
type Message struct {
	ID      string
	Channel *Channel
	Author  *User
	// OnlyFor is the one user who sees an ephemeral message.
	OnlyFor *User
	// Content is the Markdown, Text is what the app shows for it, and Markup is whatever there is not
	// plain text, such as "bold", "code", "link", "mention" or "list", in order.
	Content, Text string
	Markup        []string
	// Links is the web addresses in the text, in order. Preview is set if one may unfold, as it is not in angle brackets.
	Links   []string
	Preview bool
	// Pinged is who was notified when it was posted. Edits notify nobody.
	Pinged []*User
	// PingedMany is whether it notified everyone, or a role.
	PingedMany bool
	ReplyTo    string
	Files      []File
	// Rows are the controls.
	Rows [][]Control
	// Thinking marks the placeholder of a deferred response.
	Thinking bool
	Edits    int

	// chosen is the value that each user's app shows in each select menu. Any update of the message clears it.
	chosen map[selection]string
	posted time.Time
	// madeBy is the interaction to which this is a response or a follow-up.
	madeBy *interaction
}

// selection is one select menu in one user's app.
type selection struct {
	user *User
	menu string
}

// File is an attachment.
type File struct {
	Name, Alt string
	Data      []byte
	id        string
}

// Control is a button, or a select menu with its placeholder as Label.
type Control struct {
	Label string
	// Style is Discord's number for a button's colour.
	Style int
	// URL is where a link button leads.
	URL string
	// Options has a menu's labels.
	Options []string
	id      string
	values  []string
}

// Button finds the first button with a label.
func (m Message) Button(label string) (Control, bool) {
	for _, control := range slices.Concat(m.Rows...) {
		if control.Label == label && control.Options == nil {
			return control, true
		}
	}
	return Control{}, false
}

// String is the message as part of a transcript.
func (m Message) String() string {
	if m.Author == nil {
		return "(no message)"
	}
	heading := []string{m.Author.Name}
	if m.OnlyFor != nil {
		heading = append(heading, "only to "+m.OnlyFor.Name)
	}
	for _, user := range m.Pinged {
		heading = append(heading, "pinging "+user.Name)
	}
	lines := []string{strings.Join(heading, ", ") + ": " + m.Text}
	for _, file := range m.Files {
		if file.isPicture() {
			lines = append(lines, "(picture: "+file.Alt+")")
		} else {
			lines = append(lines, "(file: "+file.Name+")")
		}
	}
	for _, row := range m.Rows {
		var labels []string
		for _, control := range row {
			labels = append(labels, "["+strings.Join(append([]string{control.Label}, control.Options...), " | ")+"]")
		}
		lines = append(lines, strings.Join(labels, " "))
	}
	return strings.ReplaceAll(strings.Join(lines, "\n"), "\n", "\n    ")
}

// wire is the message as the bot gets it, with or without the words and files.
func (m *Message) wire(readable bool) object {
	data := object{"id": m.ID, "type": 0, "author": m.Author.wire(), "content": "", "timestamp": m.posted.UTC().Format(time.RFC3339)}
	files := []object{}
	if readable {
		data["content"] = m.Content
		for _, file := range m.Files {
			files = append(files, m.Channel.server.describe(file))
		}
	}
	data["attachments"], data["edited_timestamp"] = files, nil
	if m.Edits > 0 {
		data["edited_timestamp"] = m.posted.Add(time.Duration(m.Edits) * time.Microsecond).UTC()
	}
	if m.OnlyFor != nil {
		data["flags"] = flagEphemeral
	}
	if m.madeBy != nil {
		data["interaction_metadata"] = m.madeBy.metadata()
	}
	return m.Channel.locate(data)
}

// post adds a message to its channel and tells the bot, whose own messages come back to it too.
func (s *Server) post(m *Message, mentioned mentions) {
	m.ID = s.newID()
	c := m.Channel
	c.messages = append(c.messages, m)
	if m.OnlyFor != nil {
		return
	}
	c.setArchived(false)
	target := c.find(m.ReplyTo)
	seesAll := c.guild == nil || (c.session() != nil && c.session().intents&intentContent != 0)
	readable := seesAll || m.Author == s.bot || slices.Contains(mentioned.users, s.bot) ||
		(target != nil && target.Author == s.bot && target.madeBy == nil)
	data := m.wire(readable)
	users := []object{}
	for _, user := range m.Pinged {
		entry := user.wire()
		if c.guild != nil {
			entry["member"] = user.membership(c.guild)
		}
		users = append(users, entry)
	}
	data["mentions"], data["mention_roles"] = users, mentioned.roles
	if c.guild != nil {
		data["member"] = m.Author.membership(c.guild)
	}
	if m.ReplyTo != "" {
		data["type"], data["message_reference"], data["referenced_message"] = 19, c.locate(object{"message_id": m.ReplyTo}), nil
		if target != nil {
			data["referenced_message"] = target.wire(seesAll || target.Author == s.bot)
		}
	}
	c.dispatch("MESSAGE_CREATE", data)
}
