package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"time"

	"xobot/adapters/web"
	"xobot/bot"
	"xobot/bot/chat"
)

// doctorCommand takes the settings of serve, and checks whether that would start with them.
type doctorCommand struct{ serveCommand }

const platformTimeout = time.Minute

func (d *doctorCommand) Run(ctx context.Context, db database, misses nearMisses) error {
	var r report
	fmt.Println(versionLine())
	r.section("Settings", warnings(misses...))
	r.section("Database", bot.ExamineDatabase(ctx, string(db)))
	if backups, err := d.backups(); err != nil {
		r.section("Backups", problem(err))
	} else {
		r.section("Backups", bot.ExamineBackups(string(db), backups))
	}
	r.section("Engine", bot.ExamineEngine(ctx, d.Engine))
	r.section("Workers", bot.ExamineWorkers(ctx, bot.NATS(d.NATS)))
	if _, err := net.ResolveTCPAddr("tcp", d.HTTP); d.HTTP != "" && err != nil {
		r.section("Monitoring", problem(fmt.Errorf("XOBOT_HTTP is not an address (%w): set it to one like 127.0.0.1:9090", err)))
	}
	if d.isSet() {
		r.section("Live board", web.Examine(ctx, d.config(nil)))
	}
	connected := false
	for _, c := range d.connectors(slog.New(slog.DiscardHandler)) {
		findings := examinePlatform(ctx, c)
		r.section(c.name, findings)
		connected = connected || len(findings) > 0
	}
	if !connected {
		r.section("Platforms",
			warnings("no token is set, so xobot opens the terminal chat: set XOBOT_DISCORD_TOKEN or XOBOT_TELEGRAM_TOKEN"))
	}
	switch {
	case ctx.Err() != nil:
		return errors.New("the examination was interrupted")
	case r.problems == 1:
		return errors.New("found 1 problem")
	case r.problems > 1:
		return fmt.Errorf("found %d problems", r.problems)
	}
	return nil
}

// examinePlatform finds nothing if the platform has no token.
func examinePlatform(ctx context.Context, c connector) []chat.Finding {
	platform, err := c.platform()
	if err != nil {
		return problem(err)
	}
	examiner, ok := platform.(chat.Examiner)
	if !ok {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, platformTimeout)
	defer cancel()
	return examiner.Examine(ctx)
}

func problem(err error) []chat.Finding {
	return []chat.Finding{{Level: chat.Problem, Text: err.Error()}}
}

func warnings(texts ...string) (findings []chat.Finding) {
	for _, text := range texts {
		findings = append(findings, chat.Finding{Level: chat.Warning, Text: text})
	}
	return findings
}

// report prints findings as they come.
type report struct{ problems int }

func (r *report) section(title string, findings []chat.Finding) {
	if len(findings) > 0 {
		fmt.Printf("\n%s\n", title)
	}
	marks := map[chat.Level]string{chat.OK: "ok", chat.Warning: "warning", chat.Problem: "PROBLEM"}
	for _, finding := range findings {
		fmt.Printf("  %-8s %s\n", marks[finding.Level], finding.Text)
		if finding.Level == chat.Problem {
			r.problems++
		}
	}
}
