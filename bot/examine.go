package bot

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/ladder"
	"xobot/bot/internal/ops/backup"
	"xobot/bot/internal/ops/disk"
	"xobot/bot/internal/store"
	"xobot/bot/internal/think"
)

// ExamineDatabase checks a database, its ratings and its disk. It creates and migrates nothing, and is safe while a bot runs.
func ExamineDatabase(ctx context.Context, database string) []chat.Finding {
	return store.Examine(ctx, database, func(tx *store.Tx) chat.Finding {
		all, astray := ladder.Audit(tx)
		if astray > 0 {
			return chat.Finding{Level: chat.Problem, Text: fmt.Sprintf(
				"%d of %d ratings differ from their ledgers: unless the file was edited by hand, report it as a bug", astray, all)}
		}
		return chat.Finding{Text: fmt.Sprintf("all %d ratings equal their ledgers", all)}
	})
}

// ExamineBackups checks that a database has a recent backup, and that more can be made.
func ExamineBackups(database string, backups Backups) []chat.Finding {
	dir, now := backup.NewDir(database, backups.Folder), time.Now()
	var findings []chat.Finding
	note := func(level chat.Level, format string, args ...any) {
		findings = append(findings, chat.Finding{Level: level, Text: fmt.Sprintf(format, args...)})
	}
	if backups.Every == 0 {
		note(chat.Warning, "none are scheduled: set XOBOT_BACKUP_EVERY, or run xobot backup yourself")
	}
	if err := backups.CheckNothingIsLost(database); err != nil {
		note(chat.Problem, "%v", err)
	}
	if !canHoldFiles(dir.Folder()) {
		note(chat.Problem, "%s is not a folder that can be written: set XOBOT_BACKUP_DIR to one that is", dir.Folder())
	}
	newest := dir.Newest(backup.Scheduled, now)
	if manual := dir.Newest(backup.Manual, now); manual.After(newest) {
		newest = manual
	}
	switch age := now.Sub(newest); {
	case newest.IsZero():
		note(chat.Warning, "there is none in %s yet: xobot backup makes one", dir.Folder())
	case backups.Every > 0 && age > 2*backups.Every:
		note(chat.Warning, "the newest in %s is %.1f hours old: if the bot has been running, its log says why", dir.Folder(),
			age.Hours())
	default:
		note(chat.OK, "the newest in %s is %.1f hours old", dir.Folder(), age.Hours())
	}
	return findings
}

// canHoldFiles reports whether a folder can be written to, or can be made.
func canHoldFiles(folder string) bool {
	info, err := os.Stat(folder)
	if parent := filepath.Dir(folder); err != nil && parent != folder {
		return canHoldFiles(parent)
	}
	return err == nil && info.IsDir() && disk.CheckWritable(folder) == nil
}

// ExamineEngine has each outside engine of a Config.Engine play a move.
func ExamineEngine(ctx context.Context, engine string) []chat.Finding {
	return think.TryOutside(ctx, engine)
}
