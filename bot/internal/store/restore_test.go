package store_test

import (
	"bytes"
	"database/sql"
	"os"
	"path/filepath"
	"testing"

	"xobot/bot/internal/store"
	"xobot/game/sharedtest"
)

// crashed gives the files that a killed bot leaves, with a room that is only in the log.
func crashed(t *testing.T) string {
	running, path := filepath.Join(t.TempDir(), "club.db"), filepath.Join(t.TempDir(), "club.db")
	add(t, openNew(t, running), "latest")
	for _, ending := range []string{"", "-wal", "-shm"} {
		must(t, os.WriteFile(path+ending, content(t, running+ending), 0o600))
	}
	return path
}

func TestRestoringAfterACrashKeepsTheLastCommits(t *testing.T) {
	t.Parallel()
	path := crashed(t)
	kept, err := store.Restore(t.Context(), path, dbWithRoom(t, "earlier"))
	must(t, err)
	if left := glob(filepath.Dir(path), "club.db[-.][wsp]*"); len(left) > 0 {
		t.Errorf("left behind: %q", left)
	}
	wantRoomsIn(t, path, "earlier")
	_, err = store.Restore(t.Context(), path, kept)
	must(t, err)
	wantRooms(t, open(t, path), "latest")
}

func TestAnInterruptedRestoreLosesNothing(t *testing.T) {
	sharedtest.SkipUnderRace(t)
	t.Parallel()
	backup := dbWithRoom(t, "earlier")
	for steps, finished := 0, false; !finished; steps++ {
		path, want := crashed(t), "latest"
		var err error
		finished, err = store.RestoreUpTo(t.Context(), path, backup, steps)
		if finished {
			want = "earlier"
		}
		must(t, err)
		wantRooms(t, open(t, path), want)
	}
}

func TestADamagedDatabaseIsKeptByteForByte(t *testing.T) {
	sharedtest.SkipUnderRace(t)
	t.Parallel()
	path, rubbish := crashed(t), bytes.Repeat([]byte("rubbish "), 1000)
	must(t, os.WriteFile(path, rubbish, 0o600))
	log := content(t, path+"-wal")
	kept, err := store.Restore(t.Context(), path, dbWithRoom(t, "earlier"))
	must(t, err)
	if !bytes.Equal(content(t, kept), rubbish) || !bytes.Equal(content(t, kept+"-wal"), log) {
		t.Error("what is kept differs")
	}
	wantRooms(t, open(t, path), "earlier")
}

func TestTheLogOfADeletedDatabaseIsNotAppliedToTheBackup(t *testing.T) {
	sharedtest.SkipUnderRace(t)
	t.Parallel()
	path := crashed(t)
	must(t, os.Remove(path))
	_, err := store.Restore(t.Context(), path, dbWithRoom(t, "earlier"))
	must(t, err)
	wantRooms(t, open(t, path), "earlier")
}

func TestRestoringFollowsALink(t *testing.T) {
	sharedtest.SkipUnderRace(t)
	t.Parallel()
	path, link := dbWithRoom(t, "club"), filepath.Join(t.TempDir(), "link.db")
	must(t, os.Symlink(path, link))
	_, err := store.Restore(t.Context(), link, dbWithRoom(t, "earlier"))
	must(t, err)
	wantRoomsIn(t, path, "earlier")
}

func TestABadBackupIsRefusedBeforeAnythingChanges(t *testing.T) {
	sharedtest.SkipUnderRace(t)
	t.Parallel()
	path, folder := dbWithRoom(t, "club"), t.TempDir()
	before := content(t, path)
	file := func(name string, content []byte, statement string) string {
		name = filepath.Join(folder, name)
		must(t, os.WriteFile(name, content, 0o600))
		if statement != "" {
			db, err := sql.Open("sqlite", name)
			must(t, err)
			_, err = db.Exec(statement)
			must(t, err)
			must(t, db.Close())
		}
		return name
	}
	damaged := file("damaged", before, "")
	damage(t, damaged)
	for from, cause := range map[string]string{
		path:                            "the database itself",
		folder:                          "not a file",
		damaged:                         "damaged",
		filepath.Join(folder, "absent"): "no such file",
		file("empty", nil, ""):          "empty",

		file("half", before[:len(before)/2], ""):                               "malformed",
		file("notes", []byte("Buy more stones.\n"), ""):                        "not a database",
		file("other", nil, `CREATE TABLE recipes (name TEXT)`):                 "another program",
		file("newer", before, `UPDATE goose_db_version SET version_id = 9999`): "newer Xobot",
	} {
		_, err := store.Restore(t.Context(), path, from)
		wantError(t, err, cause)
	}
	if files := glob(filepath.Dir(path), "*"); len(files) != 2 || !bytes.Equal(before, content(t, path)) {
		t.Errorf("the database has changed, or has more than its lock beside it: %q", files)
	}
}

func TestNoRestoreUnderARunningBotOrAReader(t *testing.T) {
	sharedtest.SkipUnderRace(t)
	t.Parallel()
	path, backup := dbWithRoom(t, "club"), dbWithRoom(t, "earlier")
	db := open(t, path)
	_, err := store.Restore(t.Context(), path, backup)
	wantError(t, err, "another Xobot")
	must(t, db.Close())

	reader, err := store.OpenReadOnly(t.Context(), path)
	must(t, err)
	defer reader.Close()
	wantRooms(t, reader, "club")
	_, err = store.Restore(t.Context(), path, backup)
	wantError(t, err, "close it")
	wantRoomsIn(t, path, "club")
}
