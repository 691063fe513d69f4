package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	sqlite3 "modernc.org/sqlite/lib"

	"xobot/bot/internal/ops/disk"
)

// Restore puts a backup in the place of a database on which no bot is running. It gives the name under
// which the replaced one is kept, or "" if there was none.
func Restore(ctx context.Context, path, from string) (kept string, err error) {
	r := &restorer{path: resolve(path)}
	r.owner, err = os.Stat(r.path)
	if err != nil {
		r.owner, err = os.Stat(filepath.Dir(r.path))
	} else if !r.owner.Mode().IsRegular() {
		err = errNotAFile
	}
	if err != nil {
		return "", unwritable(path, err)
	}
	if source, err := os.Stat(from); err == nil && os.SameFile(source, r.owner) && !source.IsDir() {
		return "", fmt.Errorf("%s is the database itself: name a backup", from)
	}
	lock, err := takeLock(ctx, path)
	if err != nil {
		return "", err
	}
	defer lock.Close()
	if err := disk.ChownLike(lock.Path(), r.owner); err != nil {
		return "", unwritable(path, err)
	}
	defer func() { _ = os.Remove(r.temp) }()
	for _, step := range r.steps(ctx, from) {
		if err := step(); err != nil {
			return "", fmt.Errorf("cannot restore %s: %w", from, err)
		}
	}
	return r.kept, nil
}

type restorer struct {
	path, temp, kept string
	// owner is the database that is replaced, or else its folder.
	owner fs.FileInfo
}

// logSuffixes end the names of the files that hold commits which are not, or not wholly, in the main file.
var logSuffixes = []string{"-wal", "-journal"}

// steps may be cut short anywhere. Until the last, the old database is whole under its own name; or, if it
// is too damaged for a checkpoint, under the kept one.
func (r *restorer) steps(ctx context.Context, from string) []func() error {
	return []func() error{
		func() error { return r.prepare(ctx, from) },
		r.keepOld,
		func() error { return r.checkpoint(ctx) },
		r.removeLogs,
		func() error { return disk.Replace(r.temp, r.path) },
	}
}

// prepare checks the backup, and copies it to beside the database.
func (r *restorer) prepare(ctx context.Context, from string) error {
	backup, err := openExisting(ctx, from)
	if err != nil {
		return err
	}
	defer backup.Close()
	if err := backup.checkIntegrity(ctx); err != nil {
		return err
	}
	r.temp, err = backup.tempCopy(ctx, r.path)
	if err != nil {
		return err
	}
	return disk.ChownLike(r.temp, r.owner)
}

// keepOld copies bytes, since the old database may be one that SQLite cannot read. Its main file comes
// last, so that it never exists under the kept name without its log.
func (r *restorer) keepOld() error {
	kept := CopyPath(r.path, filepath.Dir(r.path), "replaced", time.Now())
	for _, suffix := range append(logSuffixes, "") {
		if info, err := os.Stat(r.path + suffix); errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0 {
			continue
		}
		r.kept = kept + suffix
		if err := errors.Join(disk.Copy(r.path+suffix, r.kept), disk.ChownLike(r.kept, r.owner)); err != nil {
			return fmt.Errorf("the present database cannot be kept: %s", oneLine(err.Error()))
		}
	}
	return nil
}

// checkpoint moves the write-ahead log into the main file, which SQLite does only if nobody else has it open.
func (r *restorer) checkpoint(ctx context.Context) error {
	pool, err := openPool(r.path, "mode=rw&_pragma=busy_timeout(100)&_pragma=synchronous(FULL)")
	if err != nil {
		return err
	}
	defer pool.Close()
	_, err = pool.ExecContext(ctx, "PRAGMA journal_mode = DELETE")
	switch resultCode(err) {
	case sqlite3.SQLITE_BUSY:
		return fmt.Errorf("another program has %s open: close it, and try again", r.path)
	case sqlite3.SQLITE_FULL:
		return err
	default:
		// A database that is damaged or missing is the usual reason to restore.
		return ctx.Err()
	}
}

// removeLogs keeps SQLite from applying the old database's log to the new one.
func (r *restorer) removeLogs() error {
	for _, suffix := range append(logSuffixes, "-shm") {
		if err := os.Remove(r.path + suffix); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return disk.SyncFolder(filepath.Dir(r.path))
}
