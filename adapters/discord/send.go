package discord

import (
	"context"
	"net/http"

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
	if picture := message.Picture; picture != nil && picture.Drawing != "" {
		text.markdown += codeBlock(picture.Drawing)
		if utf16text.Len(text.markdown) > maxContent {
			text = markup(withoutUpload(message).Text, commands)
		}
	}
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
	err := p.deliverWithFallback(channelOf(id), message, func(message chat.Message) error {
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
	if isShared(id) {
		return p.editShared(ctx, id, message)
	}
	return p.deliverWithFallback(channelOf(id), message, func(message chat.Message) error {
		body := p.payload(message)
		url := discordgo.EndpointChannelMessage(channelOf(id), string(target))
		return p.client.do(ctx, request{method: http.MethodPatch, url: url, body: body, upload: body.upload})
	})
}

func (p *platform) Delete(ctx context.Context, id chat.ID, target chat.MessageID) error {
	return p.client.do(ctx, request{method: http.MethodDelete, url: discordgo.EndpointChannelMessage(channelOf(id), string(target))})
}

var _ chat.PrivateOpener = (*platform)(nil)

func (p *platform) OpenPrivate(ctx context.Context, user chat.UserID) (chat.ID, error) {
	var private channel
	body := struct {
		Recipient chat.UserID `json:"recipient_id"`
	}{user}
	url := discordgo.EndpointUserChannels("@me")
	if err := p.client.do(ctx, request{method: http.MethodPost, url: url, body: body, result: &private}); err != nil {
		return "", err
	}
	return chatID("", private.ID), nil
}
