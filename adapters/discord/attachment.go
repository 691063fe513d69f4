package discord

import (
	"context"
	"errors"
	"net/url"
	"strings"

	"xobot/adapters/internal/download"
	"xobot/bot/chat"
)

var errForeignFile = errors.New("the attachment is not on Discord's file host")

// sentFile is an attachment of an incoming message or command.
type sentFile struct {
	URL         string `json:"url"`
	Size        int64  `json:"size"`
	ContentType string `json:"content_type"`
}

// firstDocument passes over pictures and recordings, so that a reply to a board has no attachment.
func (c *client) firstDocument(files []sentFile) *chat.Attachment {
	for _, file := range files {
		if kind, _, _ := strings.Cut(file.ContentType, "/"); kind != "image" && kind != "video" && kind != "audio" {
			return c.attachment(file)
		}
	}
	return nil
}

func (c *client) attachment(file sentFile) *chat.Attachment {
	return &chat.Attachment{Size: file.Size, Fetch: func(ctx context.Context, limit int64) ([]byte, error) {
		if !c.isFileHost(file.URL) {
			return nil, errForeignFile
		}
		// The link is signed, so the token stays here. The transport puts a proxy in place of any host.
		return download.Get(ctx, c.transport, file.URL, limit)
	}}
}

// isFileHost reports whether a link leads to Discord's file host, or to the proxy.
func (c *client) isFileHost(link string) bool {
	address, err := url.Parse(link)
	if err != nil {
		return false
	}
	origin := url.URL{Scheme: address.Scheme, User: address.User, Host: address.Host}
	return origin == url.URL{Scheme: "https", Host: "cdn.discordapp.com"} || c.proxy != nil && origin == *c.proxy
}
