package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"xobot/bot/chat"
	"xobot/bot/internal/ops/disk"
)

// lowSpace is so little free space that it gets a warning, whatever the database's size.
const lowSpace = 100 << 20

// Examine checks a database and its disk, and changes neither. If the database is sound and of this
// version's format, checkData adds a finding about its rows.
func Examine(ctx context.Context, path string, checkData func(*Tx) chat.Finding) []chat.Finding {
	var f findings
	size := f.checkContent(ctx, path, checkData)
	folder := filepath.Dir(resolve(path))
	err := disk.CheckWritable(folder)
	if _, missing := os.Stat(path); err == nil && missing == nil {
		err = disk.CheckWritable(path)
	}
	switch {
	case err != nil:
		f.add(chat.Problem, "%v", unwritable(path, err))
	case inUse(path):
		f.add(chat.OK, "it can be written, and a Xobot is running on it")
	default:
		f.add(chat.OK, "it can be written, and no Xobot is running on it")
	}
	switch free, err := disk.Free(folder); {
	case err != nil:
	case free < reservedSpace:
		f.add(chat.Problem, "its disk is full, with %d MB free: make room, or moves will be refused", free>>20)
	case free < lowSpace+2*size:
		f.add(chat.Warning, "its disk has only %d MB free: make room, since a backup or an upgrade takes as much as the database",
			free>>20)
	default:
		f.add(chat.OK, "its disk has %d MB free", free>>20)
	}
	return f
}

type findings []chat.Finding

func (f *findings) add(level chat.Level, format string, args ...any) {
	*f = append(*f, chat.Finding{Level: level, Text: fmt.Sprintf(format, args...)})
}

func (f *findings) checkContent(ctx context.Context, path string, checkData func(*Tx) chat.Finding) (size uint64) {
	db, err := openExisting(ctx, path)
	switch {
	case errors.Is(err, fs.ErrNotExist) || errors.Is(err, errEmpty):
		f.add(chat.Warning, "%s holds no club yet, and the first start will make one: if you have one already, set XOBOT_DB to it",
			path)
		return 0
	case err != nil:
		f.add(chat.Problem, "%v", unopenable(path, err))
		return 0
	}
	defer db.Close()
	err = db.checkIntegrity(ctx)
	if err == nil {
		size, err = db.size(ctx)
	}
	if err != nil {
		f.add(chat.Problem, "%s: %v: put a backup in its place with xobot restore", path, err)
		return 0
	}
	f.add(chat.OK, "%s is sound: format %d, %.1f MB", path, db.format, float64(size)/(1<<20))
	if db.format < db.known {
		f.add(chat.Warning, "the next start will back it up, and upgrade it to format %d", db.known)
		return size
	}
	var finding chat.Finding
	err = db.Read(func(tx *Tx) { finding = checkData(tx) })
	if err != nil {
		finding = chat.Finding{Level: chat.Problem, Text: unopenable(path, err).Error()}
	}
	*f = append(*f, finding)
	return size
}
