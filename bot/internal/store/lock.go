package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"xobot/bot/internal/ops/disk"
)

// lockPatience outlasts the moment for which inUse holds the lock.
const lockPatience = 100 * time.Millisecond

// takeLock makes this process the database's only writer. The system lets go when the process ends, however
// it ends, so the lock's file never has to be removed.
func takeLock(ctx context.Context, path string) (*flock.Flock, error) {
	ctx, cancel := context.WithTimeout(ctx, lockPatience)
	defer cancel()
	lock := flock.New(lockPath(path))
	locked, err := lock.TryLock()
	if err == nil && !locked {
		_, err = lock.TryLockContext(ctx, lockPatience/10)
	}
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return nil, fmt.Errorf("another Xobot is using the database %s: stop it, or set XOBOT_DB to another file", path)
	case err != nil:
		return nil, fmt.Errorf("cannot write beside the database %s (%w): set XOBOT_DB to a file in a folder that you can write to", path, disk.Cause(err))
	}
	return lock, nil
}

// inUse reports whether a process holds the lock. It creates no file.
func inUse(path string) bool {
	lock := flock.New(lockPath(path), flock.SetFlag(os.O_RDONLY))
	defer lock.Close()
	free, err := lock.TryRLock()
	return err == nil && !free
}

func lockPath(path string) string { return resolve(path) + ".lock" }

// resolve follows links, as SQLite does, so that a database is one file by whatever name it is opened.
func resolve(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}
