package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"slices"
	"strings"
	"sync"

	"github.com/alecthomas/kong"

	"xobot/adapters/discord"
	"xobot/adapters/telegram"
	"xobot/adapters/terminal"
	"xobot/bot"
	"xobot/bot/chat"
)

const noTokenNotice = `No token is set, so this is the terminal chat. To connect a platform, set
XOBOT_DISCORD_TOKEN or XOBOT_TELEGRAM_TOKEN, here or in .env: see the README.

`

type serveCommand struct {
	outsideEngine
	backupSchedule
	logging
	monitoring
	liveBoard

	NATS     natsAccess `embed:""`
	Discord  access     `embed:"" prefix:"discord-" envprefix:"XOBOT_DISCORD_" group:"Discord"`
	Telegram access     `embed:"" prefix:"telegram-" envprefix:"XOBOT_TELEGRAM_" group:"Telegram"`
}

// access is how to reach one platform.
type access struct {
	Token     string `env:"TOKEN" placeholder:"TOKEN" help:"The bot's token."`
	TokenFile string `env:"TOKEN_FILE" placeholder:"FILE" help:"A file that holds the token."`
	API       string `env:"API" placeholder:"URL" help:"Scheme and host of a proxy or self-hosted API server."`
}

// token gives "" if the platform is not wanted. variable is the name that errors call it by.
func (a access) token(variable string) (string, error) {
	if a.TokenFile == "" {
		return strings.TrimSpace(a.Token), nil
	}
	if a.Token != "" {
		return "", fmt.Errorf("both %[1]s and %[1]s_FILE are set: keep one", variable)
	}
	content, err := readText(a.TokenFile)
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		// The error leaves out the path, in case it is the token in the wrong variable.
		err = pathError.Err
	}
	token := strings.TrimSpace(string(content))
	if err == nil && token == "" {
		err = errors.New("it is empty")
	}
	if err != nil {
		return "", fmt.Errorf("cannot read the token from %s_FILE (%w): set it to a file that holds the token", variable, err)
	}
	return token, nil
}

func (s *serveCommand) Run(ctx context.Context, db database, line *kong.Context, misses nearMisses) error {
	log := s.logger()
	for _, miss := range misses {
		log.Warn(miss)
	}
	backups, err := s.backups()
	if err != nil {
		return err
	}
	if err := backups.CheckNothingIsLost(string(db)); err != nil {
		return err
	}
	var platforms []chat.Platform
	for _, c := range s.connectors(log) {
		if platform, err := c.platform(); err != nil {
			return err
		} else if platform != nil {
			platforms = append(platforms, platform)
		}
	}
	if len(platforms) == 0 && slices.Contains(line.Args, "serve") {
		// A service that has lost its settings must not end as if all were well.
		return errors.New("there is nothing to serve: set XOBOT_DISCORD_TOKEN or XOBOT_TELEGRAM_TOKEN, or run xobot chat")
	}
	if len(platforms) == 0 {
		config := bot.Config{Database: string(db), Engine: s.Engine, NATS: bot.NATS(s.NATS)}
		return runTerminal(ctx, config, s.liveBoard, terminal.Config{Greet: true}, noTokenNotice)
	}
	log.Debug("starting", "version", version(), "database", db)
	config := bot.Config{Database: string(db), Engine: s.Engine, NATS: bot.NATS(s.NATS), Log: log}
	pages := &webServer{settings: s.liveBoard, log: log}
	if s.isSet() {
		config.LiveBoard = pages
	}
	b, err := bot.Open(ctx, config)
	if err != nil {
		return err
	}
	if err := pages.attach(b); err != nil {
		return errors.Join(err, b.Close())
	}
	stopMonitor, err := serveMonitor(s.HTTP, b.Handler(), log)
	if err != nil {
		return errors.Join(err, pages.close(), b.Close())
	}
	ctx, stop := context.WithCancel(ctx)
	var backupTask sync.WaitGroup
	backupTask.Go(func() { b.KeepBackups(ctx, backups) })
	err = b.Run(ctx, platforms...)
	stop()
	backupTask.Wait()
	err = errors.Join(err, stopMonitor(), pages.close(), b.Close())
	if err == nil {
		log.Info("stopped")
	}
	return err
}

// connector makes one platform from its settings.
type connector struct {
	name    string
	access  access
	connect func(token string) (chat.Platform, error)
}

func (s *serveCommand) connectors(log *slog.Logger) []connector {
	return []connector{
		{"Discord", s.Discord, func(token string) (chat.Platform, error) {
			return discord.New(discord.Config{Token: token, API: s.Discord.API, Log: log})
		}},
		{"Telegram", s.Telegram, func(token string) (chat.Platform, error) {
			return telegram.New(telegram.Config{Token: token, API: s.Telegram.API, Log: log})
		}},
	}
}

// platform gives nil if there is no token.
func (c connector) platform() (chat.Platform, error) {
	token, err := c.access.token("XOBOT_" + strings.ToUpper(c.name) + "_TOKEN")
	if token == "" {
		return nil, err
	}
	return c.connect(token)
}
