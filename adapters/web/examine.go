package web

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/gorilla/websocket"

	"xobot/bot/chat"
)

// Examine checks the settings, and whether the page and its socket can be reached at the public URL. It listens on nothing, so
// it is safe while the bot runs.
func Examine(ctx context.Context, config Config) []chat.Finding {
	public, err := config.publicURL()
	switch {
	case err != nil:
		return []chat.Finding{{Level: chat.Problem, Text: err.Error()}}
	case public == nil:
		return []chat.Finding{{Level: chat.Warning,
			Text: "XOBOT_WEB_URL is not set, so links to the live board work only on this machine: set it to the public address"}}
	}
	var findings []chat.Finding
	if public.Scheme == "http" && !isLoopback(public.Hostname()) {
		findings = append(findings, chat.Finding{Level: chat.Warning,
			Text: "XOBOT_WEB_URL is not https, so sign-ins can be overheard and Telegram opens no Mini App: put a proxy in front"})
	}
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	origin := http.Header{"Origin": {public.Scheme + "://" + public.Host}}
	address := "ws" + strings.TrimPrefix(public.String(), "http") + "socket"
	conn, response, err := websocket.DefaultDialer.DialContext(ctx, address, origin)
	if response != nil {
		_ = response.Body.Close()
	}
	finding := chat.Finding{Level: chat.Warning}
	switch {
	case err == nil:
		_ = conn.Close()
		finding = chat.Finding{Text: fmt.Sprintf("%s takes a WebSocket", public)}
	case response == nil:
		finding.Text = fmt.Sprintf("cannot reach %s (%v): if the bot is running, check the name, the proxy and its certificate",
			public, err)
	default:
		finding.Text = fmt.Sprintf("%s answers a WebSocket with %s: if the bot is running with these settings, "+
			"have the proxy pass the whole path and the Upgrade header to XOBOT_WEB", public, response.Status)
	}
	return append(findings, finding)
}
