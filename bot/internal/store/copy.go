package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"xobot/bot/internal/ops/disk"
)

// Stamp is the form of the time, in UTC, in a copy's name.
const Stamp = "20060102T150405Z"

// CopyPrefix begins the names of a database's copies of one kind: "xobot-auto-".
func CopyPrefix(path, kind string) string {
	name := filepath.Base(path)
	return strings.TrimSuffix(name, ".db") + "-" + kind + "-"
}

// CopyPath gives an unused name for a copy of a database in a folder.
func CopyPath(path, folder, kind string, now time.Time) string {
	for ; ; now = now.Add(time.Second) {
		name := filepath.Join(folder, CopyPrefix(path, kind)+now.UTC().Format(Stamp)+".db")
		if !exists(name) && !exists(name+"-wal") {
			return name
		}
	}
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// Backup writes a checked copy of a database, as it was at one commit, to a new file. It is safe while a
// bot runs on the database, and keeps it waiting for nothing.
func Backup(ctx context.Context, path, to string) error {
	db, err := read(ctx, path)
	if err != nil {
		return unreadable(path, err)
	}
	defer db.Close()
	switch err := db.publishCopy(ctx, to); {
	case errors.Is(err, fs.ErrExist):
		return fmt.Errorf("%s exists already, and a backup replaces no file: remove it, or give another name", to)
	case err != nil:
		return fmt.Errorf("cannot back up %s to %s: %w", path, to, err)
	}
	return nil
}

func (db *DB) publishCopy(ctx context.Context, to string) error {
	if exists(to) {
		return fs.ErrExist
	}
	draft, err := db.draftCopy(ctx, to)
	if err != nil {
		return err
	}
	defer os.Remove(draft)
	return disk.Publish(draft, to)
}

// spareRoom is what a copy must leave on the disk, so that making one never stops the games.
const spareRoom = 8 << 20

// draftCopy makes a checked copy that is yet to be given a name.
func (db *DB) draftCopy(ctx context.Context, name string) (draft string, err error) {
	// SQLite would take a relative name such as "file:x" for an address.
	if name, err = filepath.Abs(name); err != nil {
		return "", err
	}
	size, err := db.size(ctx)
	if err != nil {
		return "", err
	}
	if free, err := disk.Free(filepath.Dir(name)); err == nil && free < size+spareRoom {
		return "", fmt.Errorf("the disk has %d MB free, and %d MB are needed", free>>20, (size+spareRoom)>>20+1)
	}
	if draft, err = disk.Draft(name); err != nil {
		return "", disk.Cause(err)
	}
	if _, err = db.conn.ExecContext(ctx, "VACUUM INTO ?", draft); err == nil {
		err = verify(ctx, draft)
	}
	if err != nil {
		_ = os.Remove(draft)
		_ = os.Remove(draft + "-journal")
		return "", err
	}
	return draft, nil
}

// size gives the bytes that a copy takes, at most.
func (db *DB) size(ctx context.Context) (bytes uint64, err error) {
	err = db.conn.QueryRowContext(ctx, `SELECT (page_count - freelist_count) * page_size
		FROM pragma_page_count, pragma_freelist_count, pragma_page_size`).Scan(&bytes)
	return bytes, err
}

func verify(ctx context.Context, path string) error {
	db, err := read(ctx, path)
	if err != nil {
		return err
	}
	return errors.Join(db.checkIntegrity(ctx), db.Close())
}

// checkIntegrity reads every page, and compares every index with its table.
func (db *DB) checkIntegrity(ctx context.Context) error {
	var verdict string
	if err := db.conn.QueryRowContext(ctx, "PRAGMA integrity_check(1)").Scan(&verdict); ctx.Err() != nil {
		return ctx.Err()
	} else if err != nil {
		verdict = err.Error()
	}
	if verdict != "ok" {
		return fmt.Errorf("it is damaged (%s)", oneLine(strings.TrimPrefix(verdict, "*** in database main ***")))
	}
	return nil
}
