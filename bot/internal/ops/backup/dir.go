// Package backup keeps a database's copies in a folder: it names them, makes them when they are due, and removes the old ones.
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

	"xobot/bot/internal/list"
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
	if _, folderErr := os.Stat(d.folder); err == nil && errors.Is(folderErr, fs.ErrNotExist) {
		if err := cmp.Or(os.MkdirAll(d.folder, 0o700), disk.ChownLike(d.folder, database)); err != nil {
			return "", fmt.Errorf("cannot make the folder %s (%w): set XOBOT_BACKUP_DIR to one that you can write to",
				d.folder, disk.Cause(err))
		}
	}
	path := store.CopyPath(d.database, d.folder, string(kind), now)
	if err := store.Backup(ctx, d.database, path); err != nil || database == nil {
		return path, err
	}
	return path, disk.ChownLike(path, database)
}

// Newest gives when the last backup of a kind was made, or the zero time.
func (d Dir) Newest(kind Kind, now time.Time) time.Time {
	if copies, _ := d.files(kind, now); len(copies) > 0 {
		return copies[0].made
	}
	return time.Time{}
}

// Rotate removes the scheduled backups beyond the newest few, and what a crash has left of unfinished ones.
func (d Dir) Rotate(keep int, now time.Time) error {
	copies, temps := d.files(Scheduled, now)
	old := append(temps, copies[min(keep, len(copies)):]...)
	return errors.Join(list.Map(old, func(f file) error { return os.Remove(f.path) })...)
}

type file struct {
	path string
	made time.Time
}

// files gives the finished and the temporary files that Add has made, the newest first. It leaves out those dated after
// now: they were made while the clock was wrong, and must neither delay the next backup nor displace good ones.
func (d Dir) files(kind Kind, now time.Time) (copies, temps []file) {
	entries, _ := os.ReadDir(d.folder)
	for _, entry := range slices.Backward(entries) {
		rest, ours := strings.CutPrefix(entry.Name(), store.CopyPrefix(d.database, string(kind)))
		stamp, ending, named := strings.Cut(rest, ".db")
		made, err := time.Parse(store.TimeLayout, stamp)
		found := file{filepath.Join(d.folder, entry.Name()), made}
		switch {
		case !ours || !named || err != nil || made.After(now) || !entry.Type().IsRegular():
		case ending == "":
			copies = append(copies, found)
		case strings.HasPrefix(ending, disk.TempInfix):
			temps = append(temps, found)
		}
	}
	return copies, temps
}
