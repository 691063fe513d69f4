package discord

import (
	"context"
	"net/http"
	"slices"

	"github.com/bwmarrin/discordgo"

	"xobot/adapters/internal/utf16text"
	"xobot/bot/chat"
)

const (
	pictureName = "board.png"

	maxAltText = 1024
)

// payload is the JSON of a message. discordgo's own structs lack the nonce and the alt text. The lists are never
// left out, because an edit keeps what it does not mention: without Attachments, a new picture would appear beside
// the old one.
type payload struct {
	Content         string                           `json:"content"`
	Components      []discordgo.ActionsRow           `json:"components"`
	Attachments     []attachment                     `json:"attachments"`
	AllowedMentions discordgo.MessageAllowedMentions `json:"allowed_mentions"`
	Flags           discordgo.MessageFlags           `json:"flags,omitempty"`
	Reference       *reference                       `json:"message_reference,omitempty"`
	Nonce           string                           `json:"nonce,omitempty"`
	EnforceNonce    bool                             `json:"enforce_nonce,omitempty"`
	upload          *upload
}

type attachment struct {
	ID          string `json:"id"`
	Filename    string `json:"filename"`
	Description string `json:"description,omitempty"`
}

type reference struct {
	MessageID       chat.MessageID `json:"message_id"`
	FailIfNotExists bool           `json:"fail_if_not_exists"`
}

func (p *platform) payload(message chat.Message) payload {
	var commands commandIDs
	if registered := p.commandIDs.Load(); registered != nil {
		commands = *registered
	}
	text := markup(message.Text, commands)
	body := payload{
		Content:         text.markdown,
		Components:      controls(message),
		Attachments:     []attachment{},
		AllowedMentions: discordgo.MessageAllowedMentions{Parse: []discordgo.AllowedMentionType{}, Users: text.pinged},
	}
	if picture := message.Picture; picture != nil && len(picture.PNG) > 0 {
		body.upload = &upload{name: pictureName, contentType: "image/png", content: picture.PNG}
		body.Attachments = []attachment{{ID: "0", Filename: pictureName, Description: utf16text.Truncate(picture.Alt, maxAltText)}}
	}
	if file := message.File; file != nil {
		body.upload = &upload{name: file.Name, contentType: "application/octet-stream", content: file.Content}
		if file.Animation {
			body.upload.contentType = "image/gif"
		}
		body.Attachments = []attachment{{ID: "0", Filename: file.Name}}
	}
	return body
}

func (p *platform) Send(ctx context.Context, id chat.ID, message chat.Message) (chat.MessageID, error) {
	var sent struct {
		ID chat.MessageID `json:"id"`
	}
	err := deliverWithFallback(message, func(message chat.Message) error {
		body := p.payload(message)
		body.Nonce, body.EnforceNonce = message.Nonce, message.Nonce != ""
		if message.ReplyTo != "" {
			body.Reference = &reference{MessageID: message.ReplyTo}
		}
		url := discordgo.EndpointChannelMessages(channelOf(id))
		return p.client.do(ctx, request{method: http.MethodPost, url: url, body: body, upload: body.upload, result: &sent})
	})
	return sent.ID, err
}

func (p *platform) Edit(ctx context.Context, id chat.ID, target chat.MessageID, message chat.Message) error {
	return deliverWithFallback(message, func(message chat.Message) error {
		body := p.payload(message)
		url := discordgo.EndpointChannelMessage(channelOf(id), string(target))
		return p.client.do(ctx, request{method: http.MethodPatch, url: url, body: body, upload: body.upload})
	})
}

func (p *platform) Delete(ctx context.Context, id chat.ID, target chat.MessageID) error {
	return p.client.do(ctx, request{method: http.MethodDelete, url: discordgo.EndpointChannelMessage(channelOf(id), string(target))})
}

// deliverWithFallback delivers a message, and if a server forbids a part of it, tries again without that part: the
// reply, where the bot may not read the history, or users' words, where auto-moderation objects.
func deliverWithFallback(message chat.Message, deliver func(chat.Message) error) error {
	err := deliver(message)
	if hasCode(err, cannotReply) {
		message.ReplyTo = ""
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
