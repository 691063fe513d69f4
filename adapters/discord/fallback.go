package discord

import (
	"slices"
	"time"
	"unicode/utf8"

	"xobot/adapters/internal/utf16text"
	"xobot/bot/chat"
)

// uploadPause is how long a channel that has refused an upload gets none, since refusals count towards a ban.
const uploadPause = 10 * time.Minute

// deliverWithFallback delivers a message, and if a server forbids a part of it, tries again without that part: the
// reply, where the bot may not read the history, the upload, where Discord has limited those, or users' words, where
// auto-moderation objects.
func (p *platform) deliverWithFallback(channel string, message chat.Message, deliver func(chat.Message) error) error {
	uploads := route{"uploads", channel}
	if p.client.limiter.isShut(uploads) {
		message = withoutUpload(message)
	}
	err := deliver(message)
	if hasCode(err, cannotReply) {
		message.ReplyTo = ""
		err = deliver(message)
	}
	if hasCode(err, uploadsLimited) {
		p.log.Warn("Discord has limited uploads here, so boards are shown in words", "channel", channel)
		p.client.limiter.shut(uploads, uploadPause)
		message = withoutUpload(message)
		err = deliver(message)
	}
	quoted := func(span chat.Span) bool { return span.Kind == chat.Quoted }
	if hasCode(err, autoModerated) && slices.ContainsFunc(message.Text, quoted) {
		message.Text = slices.Clone(message.Text)
		for i, span := range message.Text {
			if quoted(span) {
				message.Text[i].Value = utf16text.Ellipsis
			}
		}
		err = deliver(message)
	}
	return err
}

// withoutUpload puts a picture's words, or a short text file, into the message. Of any other file only the name is left.
func withoutUpload(message chat.Message) chat.Message {
	var words string
	switch file := message.File; {
	case file != nil && len(file.Content) <= chat.MaxCaption && utf8.Valid(file.Content):
		words = string(file.Content)
	case file != nil:
		words = "🚫 " + file.Name
	case message.Picture != nil:
		words = message.Picture.Alt
	default:
		return message
	}
	message.Text, message.Picture, message.File = slices.Concat(message.Text, chat.Text{{Value: "\n\n" + words}}), nil, nil
	return message
}
