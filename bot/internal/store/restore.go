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
	r := &restoration{path: resolve(path)}
	if r.owner, err = os.Stat(r.path); err != nil {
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
	if err := disk.HandOver(lock.Path(), r.owner); err != nil {
		return "", unwritable(path, err)
	}
	defer func() { _ = os.Remove(r.draft) }()
	for _, step := range r.steps(ctx, from) {
		if err := step(); err != nil {
			return "", fmt.Errorf("cannot restore %s: %w", from, err)
		}
	}
	return r.kept, nil
}

type restoration struct {
	path, draft, kept string
	// owner is the database that is replaced, or else its folder.
	owner fs.FileInfo
}

// sidecars end the names of the files that hold commits which are not, or not wholly, in the main file.
var sidecars = []string{"-wal", "-journal"}

// steps may be cut short anywhere. Until the last, the old database is whole under its own name; or, if it
// is too damaged to take in its log, under the kept one.
func (r *restoration) steps(ctx context.Context, from string) []func() error {
	return []func() error{
		func() error { return r.prepare(ctx, from) },
		r.keepOld,
		func() error { return r.absorbLog(ctx) },
		r.removeSidecars,
		func() error { return disk.Replace(r.draft, r.path) },
	}
}

// prepare checks the backup, and copies it to beside the database.
func (r *restoration) prepare(ctx context.Context, from string) error {
	backup, err := read(ctx, from)
	if err != nil {
		return err
	}
	defer backup.Close()
	if err := backup.checkIntegrity(ctx); err != nil {
		return err
	}
	if r.draft, err = backup.draftCopy(ctx, r.path); err != nil {
		return err
	}
	return disk.HandOver(r.draft, r.owner)
}

// keepOld copies bytes, since the old database may be one that SQLite cannot read. Its main file comes
// last, so that it never stands under the kept name without its log.
func (r *restoration) keepOld() error {
	kept := CopyPath(r.path, filepath.Dir(r.path), "replaced", time.Now())
	for _, ending := range append(sidecars, "") {
		if info, err := os.Stat(r.path + ending); errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0 {
			continue
		}
		r.kept = kept + ending
		if err := errors.Join(disk.Copy(r.path+ending, r.kept), disk.HandOver(r.kept, r.owner)); err != nil {
			return fmt.Errorf("the present database cannot be kept: %s", oneLine(err.Error()))
		}
	}
	return nil
}

// absorbLog makes the main file whole by itself, which SQLite does only if nobody else has it open.
func (r *restoration) absorbLog(ctx context.Context) error {
	pool, err := openPool(r.path, "mode=rw&_pragma=busy_timeout(100)&_pragma=synchronous(FULL)")
	if err != nil {
		return err
	}
	defer pool.Close()
	_, err = pool.ExecContext(ctx, "PRAGMA journal_mode = DELETE")
	switch {
	case resultCode(err) == sqlite3.SQLITE_BUSY:
		return fmt.Errorf("another program has %s open: close it, and try again", r.path)
	case resultCode(err) == sqlite3.SQLITE_FULL:
		return err
	default:
		// A database that is damaged or missing is the usual reason to restore.
		return ctx.Err()
	}
}

// removeSidecars keeps SQLite from applying the old database's log to the new one.
func (r *restoration) removeSidecars() error {
	for _, ending := range append(sidecars, "-shm") {
		if err := os.Remove(r.path + ending); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return disk.FlushFolder(filepath.Dir(r.path))
}
