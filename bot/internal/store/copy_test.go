package store_test

import (
	"bytes"
	"context"
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/pressly/goose/v3"

	"xobot/bot/internal/store"
	"xobot/game/sharedtest"
)

func add(t *testing.T, db *store.DB, room string) {
	t.Helper()
	must(t, db.Transact(func(tx *store.Tx) error { return addRoom(tx, room) }))
}

func wantRoomsIn(t *testing.T, path, want string) {
	t.Helper()
	db, err := store.OpenReadOnly(t.Context(), path)
	must(t, err)
	defer db.Close()
	wantRooms(t, db, want)
}

func wantError(t *testing.T, err error, cause string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), cause) || strings.Contains(err.Error(), "\n") {
		t.Errorf("got %v, want one line with %q", err, cause)
	}
}

func content(t *testing.T, path string) []byte {
	t.Helper()
	all, err := os.ReadFile(path)
	must(t, err)
	return all
}

func glob(folder, pattern string) []string {
	names, _ := filepath.Glob(filepath.Join(folder, pattern))
	return names
}

// dbWithRoom makes a closed database with one room.
func dbWithRoom(t *testing.T, room string) string {
	path := filepath.Join(t.TempDir(), "club.db")
	db := openNew(t, path)
	add(t, db, room)
	must(t, db.Close())
	return path
}

// damage overwrites a page that opening the database does not read.
func damage(t *testing.T, path string) {
	db, err := sql.Open("sqlite", path)
	must(t, err)
	var page int
	must(t, db.QueryRow(`SELECT rootpage FROM sqlite_schema WHERE name = 'rooms'`).Scan(&page))
	must(t, db.Close())
	all := content(t, path)
	copy(all[(page-1)*4096:], bytes.Repeat([]byte{0x55}, 4096))
	must(t, os.WriteFile(path, all, 0o600))
}

func TestABackupIsOneCommitOfABusyDatabase(t *testing.T) {
	t.Chdir(t.TempDir())
	db, stop, stopped := openNew(t, "club.db"), make(chan struct{}), make(chan error)
	add(t, db, "in the log")
	go func() {
		for {
			err := db.Transact(func(tx *store.Tx) error { _ = addRoom(tx, "left"); return addRoom(tx, "right") })
			select {
			case <-stop:
				stopped <- err
				return
			default:
			}
		}
	}()
	names := []string{"copy.db", "file:it's?a#copy"}
	for _, name := range names {
		must(t, store.Backup(t.Context(), "club.db", name))
	}
	close(stop)
	must(t, <-stopped)
	for _, name := range names {
		backup, err := store.OpenReadOnly(t.Context(), name)
		must(t, err)
		must(t, backup.Read(func(tx *store.Tx) {
			if rooms := store.Value[int](tx, `SELECT count(*) FROM rooms`); rooms < 2 || rooms%2 != 0 {
				t.Errorf("%s has %d rooms, which no commit left", name, rooms)
			}
		}))
		must(t, backup.Close())
		if info, _ := os.Stat(name); runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
			t.Errorf("%s has the mode %v", name, info.Mode())
		}
	}
	if files := glob(".", "*copy*"); !slices.Equal(files, names) {
		t.Errorf("the files are %q", files)
	}
}

func TestAFailedBackupLeavesNothingAndReplacesNothing(t *testing.T) {
	t.Parallel()
	path, folder := dbWithRoom(t, "club"), t.TempDir()
	taken := filepath.Join(folder, "taken")
	must(t, os.WriteFile(taken, []byte("mine"), 0o600))
	wantError(t, store.Backup(t.Context(), path, taken), "exists already")
	wantError(t, store.Backup(t.Context(), path, path), "exists already")
	wantError(t, store.Backup(t.Context(), path, filepath.Join(folder, "absent", "copy")), "cannot back up")
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	wantError(t, store.Backup(cancelled, path, filepath.Join(folder, "copy")), "canceled")
	damage(t, path)
	wantError(t, store.Backup(t.Context(), path, filepath.Join(folder, "copy")), "malformed")
	if files := glob(folder, "*"); len(files) != 1 || string(content(t, taken)) != "mine" {
		t.Errorf("the files are %q", files)
	}
}

// format3DB makes a database of format 3, with one room.
func format3DB(t *testing.T, name, more string) string {
	path := filepath.Join(t.TempDir(), name)
	db, err := sql.Open("sqlite", path)
	must(t, err)
	defer db.Close()
	provider, err := goose.NewProvider(goose.DialectSQLite3, db, os.DirFS("../../../migrations"))
	must(t, err)
	_, err = provider.UpTo(t.Context(), 3)
	must(t, err)
	_, err = db.Exec(`INSERT INTO rooms (name) VALUES ('old');` + more)
	must(t, err)
	return path
}

func TestAnUpgradeIsPrecededByABackup(t *testing.T) {
	sharedtest.SkipUnderRace(t)
	t.Parallel()
	path := format3DB(t, "club.db", "")
	before := content(t, path)
	_, err := store.OpenReadOnly(t.Context(), path)
	wantError(t, err, "older format 3")
	must(t, store.Backup(t.Context(), path, filepath.Join(t.TempDir(), "copy.db")))
	if !bytes.Equal(before, content(t, path)) {
		t.Fatal("a reader changed the database")
	}
	db := open(t, path)
	wantRooms(t, db, "old")
	must(t, db.Close())
	_, err = store.OpenReadOnly(t.Context(), db.BeforeUpgrade)
	wantError(t, err, "older format 3")
	if again := open(t, path); again.BeforeUpgrade != "" || len(glob(filepath.Dir(path), "club-format3-*")) != 1 {
		t.Errorf("a start without an upgrade made the copy %q", again.BeforeUpgrade)
	}
	restored := filepath.Join(t.TempDir(), "club.db")
	_, err = store.Restore(t.Context(), restored, db.BeforeUpgrade)
	must(t, err)
	wantRooms(t, open(t, restored), "old")
}

func TestNoUpgradeWithoutItsBackup(t *testing.T) {
	sharedtest.SkipUnderRace(t)
	t.Parallel()
	damaged := format3DB(t, "club.db", "")
	damage(t, damaged)
	nameTooLong := format3DB(t, fmt.Sprintf("%0240d.db", 0), "")
	for _, path := range []string{damaged, nameTooLong} {
		before := content(t, path)
		_, err := store.Open(t.Context(), path)
		wantError(t, err, "is not upgraded")
		if !bytes.Equal(before, content(t, path)) {
			t.Error("the database was changed")
		}
	}
}

func TestAnUpgradeThatKeepsFailingMakesOneBackup(t *testing.T) {
	sharedtest.SkipUnderRace(t)
	t.Parallel()
	path := format3DB(t, "club.db", `CREATE TABLE matches (in_the_way)`)
	for range 3 {
		_, err := store.Open(t.Context(), path)
		wantError(t, err, "already exists")
	}
	if copies := glob(filepath.Dir(path), "club-*"); len(copies) != 1 {
		t.Errorf("the copies are %q", copies)
	}
}

func TestClosingEmptiesTheLogEvenWithAReader(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "club.db")
	db := openNew(t, path)
	add(t, db, "club")
	reader, err := store.OpenReadOnly(t.Context(), path)
	must(t, err)
	defer reader.Close()
	wantRooms(t, reader, "club")
	must(t, db.Close())
	if log := content(t, path+"-wal"); len(log) > 0 {
		t.Errorf("the log has %d bytes", len(log))
	}
}

func TestAPanicAfterTheCommitStopsNoOtherEffect(t *testing.T) {
	t.Parallel()
	db := openNew(t, filepath.Join(t.TempDir(), "club.db"))
	var failure error
	db.EffectFailed = func(err error) { failure = err }
	reached := false
	must(t, db.Transact(func(tx *store.Tx) error {
		tx.AfterCommit(func() { panic("boom") })
		tx.AfterCommit(func() { reached = true })
		return addRoom(tx, "club")
	}))
	wantRooms(t, db, "club")
	if !reached || !strings.Contains(fmt.Sprint(failure), "panic: boom") {
		t.Errorf("reached the next effect: %v; reported: %v", reached, failure)
	}
}
