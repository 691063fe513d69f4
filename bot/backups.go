package bot

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"xobot/bot/internal/ops/backup"
	"xobot/bot/internal/store"
)

// Backups says where a database's backups go, and how KeepBackups makes them.
type Backups struct {
	// Folder defaults to "backups" beside the database.
	Folder string
	// Every is the time between scheduled backups, or 0 for none.
	Every time.Duration
	// Keep is how many scheduled backups stay. The newest always does.
	Keep int
}

// CheckNothingIsLost refuses a database that is gone although it has scheduled backups. A bot would begin an
// empty club there, whose own backups would push the real ones out.
func (b Backups) CheckNothingIsLost(database string) error {
	dir := backup.NewDir(database, b.Folder)
	if info, err := os.Stat(database); err == nil && info.Size() > 0 || dir.Newest(backup.Scheduled, time.Now()).IsZero() {
		return nil
	}
	return fmt.Errorf("the database %s is gone, but %s has backups of it: put the newest back with xobot restore, "+
		"or move them away to begin a new club", database, dir.Folder())
}

// Backup writes a checked copy of a database, and gives its path. to is a file that does not exist yet, a
// folder, or "" for that of the Backups. It is safe while a bot runs on the database.
func Backup(ctx context.Context, database string, backups Backups, to string) (string, error) {
	if info, err := os.Stat(to); err == nil && info.IsDir() || strings.HasSuffix(filepath.ToSlash(to), "/") {
		backups.Folder, to = to, ""
	}
	if to == "" {
		return backup.NewDir(database, backups.Folder).Add(ctx, backup.Manual, time.Now())
	}
	return to, store.Backup(ctx, database, to)
}

// Restore checks a backup and puts it in the place of a database on which no bot is running. It gives the
// path at which the replaced one is kept, or "" if there was none.
func Restore(ctx context.Context, database, from string) (kept string, err error) {
	return store.Restore(ctx, database, from)
}

const (
	// lookForDueBackup also delays the first backup, so that a bot which cannot start makes none.
	lookForDueBackup = time.Minute
	retryBackupAfter = 15 * time.Minute
)

// KeepBackups makes the scheduled backups until ctx ends. It is for a goroutine beside Run, and uses a
// connection of its own and real time. The files' names carry the schedule over a restart.
func (b *Bot) KeepBackups(ctx context.Context, backups Backups) {
	if backups.Every <= 0 {
		return
	}
	dir := backup.NewDir(b.database, backups.Folder)
	for pause := lookForDueBackup; ; {
		newest := dir.Newest(backup.Scheduled, time.Now())
		b.metrics.NewestBackup(newest)
		select {
		case <-ctx.Done():
			return
		case <-time.After(min(pause, backups.Every)):
		}
		pause = lookForDueBackup
		if time.Since(newest) >= backups.Every && !b.backUp(ctx, dir, backups.Keep) {
			pause = retryBackupAfter
		}
	}
}

// backUp removes old backups only once there is a sound new one.
func (b *Bot) backUp(ctx context.Context, dir backup.Dir, keep int) bool {
	began := time.Now()
	path, err := dir.Add(ctx, backup.Scheduled, began)
	if err != nil && ctx.Err() != nil {
		return false
	}
	b.metrics.Backup(err)
	if err != nil {
		b.loop.Report("a scheduled backup failed", err)
		return false
	}
	b.log.Info("backed up", "file", path, "took", time.Since(began).Round(time.Millisecond).String())
	b.loop.Report("cannot remove an old backup", dir.Rotate(max(1, keep), time.Now()))
	return true
}
