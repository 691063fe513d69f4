package main

import (
	"cmp"
	"log/slog"

	"xobot/adapters/web"
	"xobot/bot"
)

// liveBoard is the settings of the live board's server.
type liveBoard struct {
	Web    string `env:"XOBOT_WEB" placeholder:"ADDRESS" help:"Where the bot serves the live board, such as 127.0.0.1:8080."`
	WebURL string `env:"XOBOT_WEB_URL" placeholder:"URL" help:"Where players reach that, such as https://xobot.example.org."`
}

func (l liveBoard) isSet() bool { return l != liveBoard{} }

func (l liveBoard) config(log *slog.Logger) web.Config {
	return web.Config{Address: l.Web, URL: l.WebURL, Log: log}
}

// webServer serves the live board from the start if the settings say where. Without them, as in the terminal chat, it takes any
// free port of this machine once someone has asked for a link.
type webServer struct {
	settings liveBoard
	log      *slog.Logger
	bot      *bot.Bot
	server   *web.Server
}

// attach comes before the bot runs.
func (w *webServer) attach(b *bot.Bot) (err error) {
	w.bot = b
	if w.settings.isSet() {
		_, err = w.PublicURL()
	}
	return err
}

// PublicURL implements live.Site.
func (w *webServer) PublicURL() (string, error) {
	if w.server == nil {
		server, err := web.Listen(cmp.Or(w.settings, liveBoard{Web: "127.0.0.1:0"}).config(w.log))
		if err != nil {
			return "", err
		}
		w.server = server
		server.Serve(w.bot)
		w.log.Info("serving the live board", "address", w.settings.Web, "url", server.URL())
	}
	return w.server.URL(), nil
}

func (w *webServer) close() error {
	if w.server == nil {
		return nil
	}
	return w.server.Close()
}
