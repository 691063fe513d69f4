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

// lowRoom is little enough to warn of, whatever the database's size.
const lowRoom = 100 << 20

// Examine checks a database and its disk, and changes neither. If the database is sound and of this
// version's format, more looks into it.
func Examine(ctx context.Context, path string, more func(*Tx) chat.Finding) []chat.Finding {
	var e examination
	size := e.checkContent(ctx, path, more)
	folder := filepath.Dir(resolve(path))
	err := disk.CheckWritable(folder)
	if info, missing := os.Stat(path); err == nil && missing == nil {
		err = checkWritable(path, info)
	}
	switch {
	case err != nil:
		e.note(chat.Problem, "%v", unwritable(path, err))
	case inUse(path):
		e.note(chat.OK, "it can be written, and a Xobot is running on it")
	default:
		e.note(chat.OK, "it can be written, and no Xobot is running on it")
	}
	switch free, err := disk.Free(folder); {
	case err != nil:
	case free < spareRoom:
		e.note(chat.Problem, "its disk is full, with %d MB free: make room, or moves will be refused", free>>20)
	case free < lowRoom+2*size:
		e.note(chat.Warning, "its disk has only %d MB free: make room, since a backup or an upgrade takes as much as the database", free>>20)
	default:
		e.note(chat.OK, "its disk has %d MB free", free>>20)
	}
	return e
}

type examination []chat.Finding

func (e *examination) note(level chat.Level, format string, args ...any) {
	*e = append(*e, chat.Finding{Level: level, Text: fmt.Sprintf(format, args...)})
}

func (e *examination) checkContent(ctx context.Context, path string, more func(*Tx) chat.Finding) (size uint64) {
	db, err := read(ctx, path)
	switch {
	case errors.Is(err, fs.ErrNotExist) || errors.Is(err, errEmpty):
		e.note(chat.Warning, "%s holds no club yet, and the first start will make one: if you have one already, set XOBOT_DB to it", path)
		return 0
	case err != nil:
		e.note(chat.Problem, "%v", unopenable(path, err))
		return 0
	}
	defer db.Close()
	if err = db.checkIntegrity(ctx); err == nil {
		size, err = db.size(ctx)
	}
	if err != nil {
		e.note(chat.Problem, "%s: %v: put a backup in its place with xobot restore", path, err)
		return 0
	}
	e.note(chat.OK, "%s is sound: format %d, %.1f MB", path, db.format, float64(size)/(1<<20))
	if db.format < db.known {
		e.note(chat.Warning, "the next start will back it up, and upgrade it to format %d", db.known)
		return size
	}
	var finding chat.Finding
	if err := db.Read(func(tx *Tx) { finding = more(tx) }); err != nil {
		finding = chat.Finding{Level: chat.Problem, Text: unopenable(path, err).Error()}
	}
	*e = append(*e, finding)
	return size
}
