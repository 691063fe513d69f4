package store

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"xobot/bot/internal/ops/disk"
	"xobot/migrations"
)

// TimeLayout is the layout of the time, in UTC, in a copy's name.
const TimeLayout = "20060102T150405Z"

// CopyPrefix begins the names of a database's copies of one kind: "xobot-auto-".
func CopyPrefix(path, kind string) string {
	return strings.TrimSuffix(filepath.Base(path), ".db") + "-" + kind + "-"
}

// CopyPath gives an unused name for a copy of a database in a folder.
func CopyPath(path, folder, kind string, now time.Time) string {
	for ; ; now = now.Add(time.Second) {
		name := filepath.Join(folder, CopyPrefix(path, kind)+now.UTC().Format(TimeLayout)+".db")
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
// bot runs on the database, and never blocks it.
func Backup(ctx context.Context, path, to string) error {
	db, err := openExisting(ctx, path)
	if err != nil {
		return unreadable(path, err)
	}
	defer db.Close()
	err = db.publishCopy(ctx, to)
	switch {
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
	temp, err := db.tempCopy(ctx, to)
	if err != nil {
		return err
	}
	defer os.Remove(temp)
	return disk.Publish(temp, to)
}

// reservedSpace is what a copy must leave on the disk, so that making one never stops the games.
const reservedSpace = 8 << 20

// tempCopy makes a checked copy in a temporary file, which the caller must publish under name or remove.
func (db *DB) tempCopy(ctx context.Context, name string) (temp string, err error) {
	// SQLite would take a relative name such as "file:x" for a URI.
	name, err = filepath.Abs(name)
	if err != nil {
		return "", err
	}
	size, err := db.size(ctx)
	if err != nil {
		return "", err
	}
	if free, err := disk.Free(filepath.Dir(name)); err == nil && free < size+reservedSpace {
		return "", fmt.Errorf("the disk has %d MB free, and %d MB are needed", free>>20, (size+reservedSpace)>>20+1)
	}
	temp, err = disk.CreateTemp(name)
	if err != nil {
		return "", disk.Cause(err)
	}
	_, err = db.conn.ExecContext(ctx, "VACUUM INTO ?", temp)
	if err == nil {
		err = verify(ctx, temp)
	}
	if err != nil {
		_ = os.Remove(temp)
		_ = os.Remove(temp + "-journal")
		return "", err
	}
	return temp, nil
}

// size gives the bytes that a copy takes, at most.
func (db *DB) size(ctx context.Context) (bytes uint64, err error) {
	err = db.conn.QueryRowContext(ctx, `SELECT (page_count - freelist_count) * page_size
		FROM pragma_page_count, pragma_freelist_count, pragma_page_size`).Scan(&bytes)
	return bytes, err
}

func verify(ctx context.Context, path string) error {
	db, err := openExisting(ctx, path)
	if err != nil {
		return err
	}
	return errors.Join(db.checkIntegrity(ctx), db.Close())
}

// checkIntegrity reads every page, and compares every index with its table.
func (db *DB) checkIntegrity(ctx context.Context) error {
	var result string
	err := db.conn.QueryRowContext(ctx, "PRAGMA integrity_check(1)").Scan(&result)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil:
		result = err.Error()
	case result == "ok":
		return nil
	}
	return fmt.Errorf("it is damaged (%s)", oneLine(strings.TrimPrefix(result, "*** in database main ***")))
}

// upgrade migrates the database, after making a copy in its old format beside it.
func (db *DB) upgrade(ctx context.Context, path string) (err error) {
	if db.format == db.known {
		return nil
	}
	if db.format > 0 {
		db.BeforeUpgrade, err = db.backUpOldFormat(ctx, resolve(path))
		if err != nil {
			return fmt.Errorf("the database %s is not upgraded, because no backup can be made beside it: %w; see xobot doctor", path, err)
		}
	}
	if err := migrations.Apply(ctx, db.pool); err != nil {
		return unopenable(path, err)
	}
	db.format = db.known
	return nil
}

// backUpOldFormat makes no second copy of the same content, or a migration that fails at each of a
// supervisor's restarts would fill the disk.
func (db *DB) backUpOldFormat(ctx context.Context, path string) (string, error) {
	folder, kind := filepath.Dir(path), fmt.Sprint("format", db.format)
	name := CopyPath(path, folder, kind, time.Now())
	temp, err := db.tempCopy(ctx, name)
	if err != nil {
		return "", err
	}
	defer os.Remove(temp)
	content := digest(temp)
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		earlier := filepath.Join(folder, entry.Name())
		isCopy := strings.HasPrefix(entry.Name(), CopyPrefix(path, kind)) && strings.HasSuffix(earlier, ".db")
		if isCopy && content != "" && digest(earlier) == content {
			return earlier, nil
		}
	}
	return name, disk.Publish(temp, name)
}

// digest gives "" for a file that cannot be read.
func digest(path string) string {
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return ""
	}
	return string(hash.Sum(nil))
}
