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

// lockTimeout is longer than the moment for which inUse holds the lock.
const lockTimeout = 100 * time.Millisecond

// takeLock makes this process the database's only writer. The system releases the lock when the process ends, however
// it ends, so the lock's file never has to be removed.
func takeLock(ctx context.Context, path string) (*flock.Flock, error) {
	ctx, cancel := context.WithTimeout(ctx, lockTimeout)
	defer cancel()
	lock := flock.New(lockPath(path))
	locked, err := lock.TryLock()
	if err == nil && !locked {
		_, err = lock.TryLockContext(ctx, lockTimeout/10)
	}
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return nil, fmt.Errorf("another Xobot is using the database %s: stop it, or set XOBOT_DB to another file", path)
	case err != nil:
		return nil, fmt.Errorf("cannot write beside the database %s (%w): %s", path, disk.Cause(err), unwritableRemedy)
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
