package store

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"xobot/bot/internal/ops/disk"
	"xobot/migrations"
)

// upgrade migrates the database, once a copy in its old format lies beside it.
func (db *DB) upgrade(ctx context.Context, path string) (err error) {
	if db.format == db.known {
		return nil
	}
	if db.format > 0 {
		if db.BeforeUpgrade, err = db.keepOldFormat(ctx, resolve(path)); err != nil {
			return fmt.Errorf("the database %s is not upgraded, because no backup can be made beside it: %w; see xobot doctor", path, err)
		}
	}
	if err := migrations.Apply(ctx, db.pool); err != nil {
		return unopenable(path, err)
	}
	db.format = db.known
	return nil
}

// keepOldFormat makes no second copy of the same content, or a migration that fails at each of a
// supervisor's restarts would fill the disk.
func (db *DB) keepOldFormat(ctx context.Context, path string) (string, error) {
	folder, kind := filepath.Dir(path), fmt.Sprint("format", db.format)
	name := CopyPath(path, folder, kind, time.Now())
	draft, err := db.draftCopy(ctx, name)
	if err != nil {
		return "", err
	}
	defer os.Remove(draft)
	content := digest(draft)
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		earlier := filepath.Join(folder, entry.Name())
		if strings.HasPrefix(entry.Name(), CopyPrefix(path, kind)) && strings.HasSuffix(earlier, ".db") && content != "" && digest(earlier) == content {
			return earlier, nil
		}
	}
	return name, disk.Publish(draft, name)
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
