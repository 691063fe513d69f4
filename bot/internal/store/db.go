// Package store opens the SQLite database, runs transactions on it, and copies it.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"xobot/bot/internal/ops/disk"
	"xobot/migrations"
)

// DB is one connection to the database, for one goroutine at a time.
type DB struct {
	// BeforeUpgrade is the copy that Open made because the format was older, or "".
	BeforeUpgrade string
	// EffectFailed, if set, is called with any panic in a Tx.AfterCommit effect. The commit and the other effects stand.
	EffectFailed func(error)

	pool       *sql.DB
	conn       *sql.Conn
	statements map[string]*sql.Stmt
	begin      string
	// lock is nil unless the database is open for writing.
	lock *flock.Flock
	// format is the file's, and known is this version's.
	format, known int64
}

const (
	// Without temp_store, the pages that a savepoint may have to put back go to a new file in most transactions.
	// Busy games rewrite the same pages, so a longer log makes for less copying at checkpoints.
	writeOptions = "_pragma=synchronous(FULL)&_pragma=foreign_keys(1)&_pragma=secure_delete(1)&_txlock=immediate" +
		"&_pragma=temp_store(MEMORY)&_pragma=cache_size(-8000)&_pragma=wal_autocheckpoint(3000)"
	readOptions = "mode=ro"
)

// Open opens the database for the bot, creating it, or backing it up and migrating it, as needed. Only
// one process can have it open in this way. An error is one line that tells the operator what to do.
func Open(ctx context.Context, path string) (*DB, error) {
	if err := create(path); err != nil {
		return nil, unwritable(path, err)
	}
	lock, err := takeLock(ctx, path)
	if err != nil {
		return nil, err
	}
	// A commit is as safe without the file's timestamps, and quicker. A system that cannot leave them out uses fsync.
	_, _ = sqlite.Fdatasync(true)
	db, err := connect(ctx, path, writeOptions)
	if err != nil {
		return nil, errors.Join(unopenable(path, err), lock.Unlock())
	}
	db.begin, db.lock = "BEGIN IMMEDIATE", lock
	if err := db.upgrade(ctx, path); err != nil {
		_ = db.Close()
		return nil, err
	}
	// The journal mode is written into the file, so it waits until the file is known to be ours.
	if _, err := db.conn.ExecContext(ctx, "PRAGMA journal_mode = WAL"); err != nil {
		_ = db.Close()
		return nil, unwritable(path, err)
	}
	return db, nil
}

// OpenReadOnly opens an existing database of this version's format, also while a bot runs on it.
func OpenReadOnly(ctx context.Context, path string) (*DB, error) {
	db, err := openExisting(ctx, path)
	if err != nil {
		return nil, unreadable(path, err)
	}
	if db.format < db.known {
		_ = db.Close()
		return nil, fmt.Errorf("cannot read the database %s: it has the older format %d; "+
			"start this Xobot on it once, which upgrades it", path, db.format)
	}
	return db, nil
}

var (
	errNotAFile = errors.New("it is not a file")
	errEmpty    = errors.New("it is empty")
)

// openExisting opens an existing database of any format up to this version's. Its errors do not name the file.
func openExisting(ctx context.Context, path string) (*DB, error) {
	if info, err := os.Stat(path); err != nil {
		return nil, disk.Cause(err)
	} else if !info.Mode().IsRegular() {
		return nil, errNotAFile
	}
	db, err := connect(ctx, path, readOptions)
	if err == nil && db.format == 0 {
		_ = db.Close()
		return nil, errEmpty
	}
	return db, err
}

func connect(ctx context.Context, path, options string) (*DB, error) {
	pool, err := openPool(path, "_pragma=busy_timeout(5000)&"+options)
	if err != nil {
		return nil, err
	}
	db := &DB{pool: pool, statements: map[string]*sql.Stmt{}, begin: "BEGIN"}
	db.format, db.known, err = migrations.Format(ctx, pool)
	if err == nil {
		db.conn, err = pool.Conn(ctx)
	}
	if err != nil {
		_ = pool.Close()
		return nil, err
	}
	return db, nil
}

func openPool(path, options string) (*sql.DB, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(absolute), "/"), RawQuery: options}
	pool, err := sql.Open("sqlite", address.String())
	if err == nil {
		// A connection that a migration has used would otherwise stay open beside the bot's.
		pool.SetMaxIdleConns(0)
	}
	return pool, err
}

// create makes the file if need be, for its owner alone.
func create(path string) error {
	if info, err := os.Stat(path); err == nil {
		if !info.Mode().IsRegular() {
			return errNotAFile
		}
		return disk.CheckWritable(path)
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	return file.Close()
}

const unwritableRemedy = "set XOBOT_DB to a file in a folder that you can write to"

func unwritable(path string, err error) error {
	return fmt.Errorf("cannot write the database %s (%w): %s", path, disk.Cause(err), unwritableRemedy)
}

func unreadable(path string, err error) error {
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, errEmpty) {
		return fmt.Errorf("cannot read the database %s (%w): set XOBOT_DB to the bot's database", path, err)
	}
	return unopenable(path, err)
}

func unopenable(path string, err error) error {
	if newer, ok := errors.AsType[*migrations.NewerError](err); ok {
		return fmt.Errorf("cannot open the database %s: %w; upgrade Xobot, or set XOBOT_DB to another file", path, newer)
	}
	if resultCode(err) == sqlite3.SQLITE_CORRUPT {
		return fmt.Errorf("the database %s is damaged (%s): put a backup in its place with xobot restore", path, oneLine(err.Error()))
	}
	return fmt.Errorf("cannot open the database %s (%s): check that XOBOT_DB names a Xobot database, on a disk with room",
		path, oneLine(err.Error()))
}

func oneLine(message string) string { return strings.Join(strings.Fields(message), " ") }

// resultCode gives SQLite's primary code for an error, or 0 if it is not SQLite's.
func resultCode(err error) int {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		return failure.Code() & 0xff
	}
	return 0
}

// isDiskFault reports whether a statement failed for no fault of its own, so that the next may fail too.
func isDiskFault(err error) bool {
	code := resultCode(err)
	return code == sqlite3.SQLITE_FULL || code == sqlite3.SQLITE_IOERR || code == sqlite3.SQLITE_READONLY
}

// Read runs work that only reads, and so needs no space on the disk and waits for no other writer.
func (db *DB) Read(work func(*Tx)) error {
	defer func(begin string) { db.begin = begin }(db.begin)
	db.begin = "BEGIN"
	return db.Transact(func(tx *Tx) error { work(tx); return nil })
}

// Close closes the database. After Open it first moves the write-ahead log into the main file.
func (db *DB) Close() error {
	var errs []error
	for _, statement := range db.statements {
		errs = append(errs, statement.Close())
	}
	if db.lock != nil {
		// If a reader or a full disk is in the way the log stays, and the next start reads it.
		_, _ = db.conn.ExecContext(context.Background(), "PRAGMA busy_timeout = 1000; PRAGMA wal_checkpoint(TRUNCATE)")
	}
	errs = append(errs, db.conn.Close(), db.pool.Close())
	if db.lock != nil {
		errs = append(errs, db.lock.Unlock())
	}
	return errors.Join(errs...)
}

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
