package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"xobot/bot"
)

type backupFolder struct {
	BackupDir string `env:"XOBOT_BACKUP_DIR" placeholder:"FOLDER" help:"Where backups go (default: backups, beside the database)."`
}

type backupSchedule struct {
	backupFolder
	BackupEvery time.Duration `env:"XOBOT_BACKUP_EVERY" default:"24h" placeholder:"TIME" help:"${everyHelp} (default: ${default})."`
	BackupKeep  int           `env:"XOBOT_BACKUP_KEEP" default:"14" placeholder:"N" help:"${keepHelp} (default: ${default})."`
}

func (s backupSchedule) backups() (bot.Backups, error) {
	switch {
	case s.BackupEvery != 0 && s.BackupEvery < time.Second:
		return bot.Backups{}, errors.New("XOBOT_BACKUP_EVERY is less than a second: " +
			"set it to a time such as 24h, or to 0 for no backups")
	case s.BackupKeep < 1:
		return bot.Backups{}, errors.New("XOBOT_BACKUP_KEEP must be at least 1: for no backups, set XOBOT_BACKUP_EVERY to 0")
	}
	return bot.Backups{Folder: s.BackupDir, Every: s.BackupEvery, Keep: s.BackupKeep}, nil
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

type restoreCommand struct {
	File string `arg:"" help:"The backup."`
}

func (c *restoreCommand) Run(ctx context.Context, db database) error {
	kept, err := bot.Restore(ctx, string(db), c.File)
	if err != nil {
		return err
	}
	fmt.Printf("Restored %s from %s.\n", db, c.File)
	if kept != "" {
		fmt.Printf("The database that it replaced is kept as %s.\n", kept)
	}
	return nil
}
