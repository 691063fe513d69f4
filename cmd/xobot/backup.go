package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	prometheus "github.com/prometheus/common/model"

	"xobot/bot"
)

type backupFolder struct {
	BackupDir string `env:"XOBOT_BACKUP_DIR" placeholder:"FOLDER" help:"Where backups go (default: backups, beside the database)."`
}

// backupSchedule is read late, so that a bad setting keeps nobody from restoring, and doctor can report it.
type backupSchedule struct {
	backupFolder
	BackupEvery string `env:"XOBOT_BACKUP_EVERY" default:"24h" placeholder:"TIME" help:"${everyHelp} (default: ${default})."`
	BackupKeep  string `env:"XOBOT_BACKUP_KEEP" default:"14" placeholder:"N" help:"${keepHelp} (default: ${default})."`
}

func (s backupSchedule) backups() (bot.Backups, error) {
	every, err := parseInterval(s.BackupEvery)
	if err != nil || every != 0 && every < time.Second {
		return bot.Backups{}, errors.New("XOBOT_BACKUP_EVERY must be a second or more, such as 24h or 7d, or 0 for no backups")
	}
	keep, err := strconv.ParseInt(s.BackupKeep, 0, 0)
	if strings.EqualFold(s.BackupKeep, "all") {
		keep, err = math.MaxInt, nil
	}
	if err != nil || keep < 1 {
		return bot.Backups{}, errors.New("XOBOT_BACKUP_KEEP must be a number from 1 up, or all: " +
			"for no backups, set XOBOT_BACKUP_EVERY to 0")
	}
	return bot.Backups{Folder: s.BackupDir, Every: every, Keep: int(keep)}, nil
}

// parseInterval reads Go's durations, which have fractions, and Prometheus's, which have days and weeks.
func parseInterval(text string) (time.Duration, error) {
	if d, err := time.ParseDuration(text); err == nil {
		return d, nil
	}
	d, err := prometheus.ParseDuration(text)
	return time.Duration(d), err
}

type backupCommand struct {
	backupFolder
	File string `arg:"" optional:"" help:"A new file, or a folder (default: a dated file among the backups)."`
}

func (c *backupCommand) Run(ctx context.Context, db database) error {
	path, err := bot.Backup(ctx, string(db), bot.Backups{Folder: c.BackupDir}, c.File)
	if err == nil {
		fmt.Println(path)
	}
	return err
}
