package lab

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"runtime/pprof"
	"slices"

	"xobot/adapters/discord"
	"xobot/adapters/telegram"
	"xobot/adapters/web"
	"xobot/bot"
	"xobot/bot/chat"
	"xobot/bot/live"
)

// botVariable holds a botSetup in the environment of the process that is to be the bot.
const botVariable = "XOBOT_LAB_BOT"

type botSetup struct{ Database, Discord, Telegram, Web string }

// runBot serves both platforms until standard input ends.
func runBot(ctx context.Context, encoded string) error {
	var setup botSetup
	if err := json.Unmarshal([]byte(encoded), &setup); err != nil {
		return err
	}
	log := slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn}))
	onDiscord, err := discord.New(discord.Config{Token: discordToken, API: setup.Discord, Log: log})
	if err != nil {
		return err
	}
	onTelegram, err := telegram.New(telegram.Config{Token: telegramToken, API: setup.Telegram, Log: log})
	if err != nil {
		return err
	}
	config := bot.Config{Database: setup.Database, Log: log}
	var pages *web.Server
	if setup.Web != "" {
		if pages, err = web.Listen(web.Config{Address: setup.Web, Log: log}); err != nil {
			return err
		}
		defer pages.Close()
		config.LiveBoard = live.Address(pages.URL())
	}
	b, err := bot.Open(ctx, config)
	if err != nil {
		return err
	}
	if pages != nil {
		pages.Serve(b)
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	go func() {
		defer stop()
		if err := writeProfiles(os.Stdin); err != nil {
			log.Error("cannot write a profile", "error", err)
		}
	}()
	err = b.Run(ctx, unthrottled{onDiscord}, unthrottledHost{unthrottled{onTelegram}, onTelegram.(chat.AppHost)})
	return errors.Join(err, b.Close())
}

// writeProfiles starts and stops CPU profiles, as process.profile asks: a file's name on a line starts one, and
// the next line stops it.
func writeProfiles(requests io.Reader) error {
	for lines := bufio.NewScanner(requests); lines.Scan(); {
		if lines.Text() == "" {
			continue
		}
		if err := os.MkdirAll(filepath.Dir(lines.Text()), 0o755); err != nil {
			return err
		}
		file, err := os.Create(lines.Text())
		if err != nil {
			return err
		}
		err = pprof.StartCPUProfile(file)
		if err == nil {
			lines.Scan()
			pprof.StopCPUProfile()
		}
		if err := errors.Join(err, file.Close()); err != nil {
			return err
		}
	}
	return nil
}

// unthrottled is a platform whose limits are too loose to hold anything back. The bot still counts against them, so
// that the cost of that is measured.
type unthrottled struct{ chat.Platform }

func (u unthrottled) Abilities(id chat.ID) chat.Abilities {
	const looser = 10_000
	abilities := u.Platform.Abilities(id)
	abilities.Limits = slices.Clone(abilities.Limits)
	for i := range abilities.Limits {
		abilities.Limits[i].Per /= looser
	}
	return abilities
}

// unthrottledHost is unthrottled for a platform that has an app.
type unthrottledHost struct {
	unthrottled
	chat.AppHost
}
