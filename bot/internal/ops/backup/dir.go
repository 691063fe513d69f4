// Package backup keeps a database's copies in a folder: it names them, makes them when they are due, and
// removes the old ones.
package backup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"xobot/bot/internal/ops/disk"
	"xobot/bot/internal/store"
)

// Kind says why a copy was made, and is part of its name.
type Kind string

// The kinds of copy. Only Scheduled ones are ever removed.
const (
	Scheduled Kind = "auto"
	Manual    Kind = "manual"
)

// Dir is the folder of one database's backups.
type Dir struct{ database, folder string }

// NewDir takes "" for the folder "backups" beside the database.
func NewDir(database, folder string) Dir {
	return Dir{database, cmp.Or(folder, filepath.Join(filepath.Dir(database), "backups"))}
}

// Folder is where the copies are.
func (d Dir) Folder() string { return d.folder }

// Add makes a backup, and gives its path.
func (d Dir) Add(ctx context.Context, kind Kind, now time.Time) (string, error) {
	// Without a database there is to be no folder either, and Backup says what is wrong.
	database, err := os.Stat(d.database)
	if err == nil {
		if _, err := os.Stat(d.folder); errors.Is(err, fs.ErrNotExist) {
			if err := cmp.Or(os.MkdirAll(d.folder, 0o700), disk.HandOver(d.folder, database)); err != nil {
				return "", fmt.Errorf("cannot make the folder %s (%w): set XOBOT_BACKUP_DIR to one that you can write to", d.folder, disk.Cause(err))
			}
		}
	}
	path := store.CopyPath(d.database, d.folder, string(kind), now)
	if err := store.Backup(ctx, d.database, path); err != nil || database == nil {
		return path, err
	}
	return path, disk.HandOver(path, database)
}

// Newest gives when the last backup of a kind was made, or the zero time.
func (d Dir) Newest(kind Kind, now time.Time) time.Time {
	if copies, _ := d.list(kind, now); len(copies) > 0 {
		return copies[0].made
	}
	return time.Time{}
}

// Rotate removes the scheduled backups beyond the newest few, and what a crash has left of unfinished ones.
func (d Dir) Rotate(keep int, now time.Time) error {
	copies, drafts := d.list(Scheduled, now)
	var errs []error
	for _, old := range append(drafts, copies[min(keep, len(copies)):]...) {
		errs = append(errs, os.Remove(old.path))
	}
	return errors.Join(errs...)
}

type file struct {
	path string
	made time.Time
}

// list gives the files that Add has named, the newest first. It leaves out those dated after now: made
// while the clock was wrong, they must neither put off the next backup nor push out the true ones.
func (d Dir) list(kind Kind, now time.Time) (copies, drafts []file) {
	entries, _ := os.ReadDir(d.folder)
	for _, entry := range slices.Backward(entries) {
		rest, ours := strings.CutPrefix(entry.Name(), store.CopyPrefix(d.database, string(kind)))
		stamp, ending, named := strings.Cut(rest, ".db")
		made, err := time.Parse(store.Stamp, stamp)
		switch found := (file{filepath.Join(d.folder, entry.Name()), made}); {
		case !ours || !named || err != nil || made.After(now) || !entry.Type().IsRegular():
		case ending == "":
			copies = append(copies, found)
		case strings.HasPrefix(ending, disk.DraftMark):
			drafts = append(drafts, found)
		}
	}
	return copies, drafts
}
