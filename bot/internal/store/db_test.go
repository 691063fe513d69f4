package store_test

import (
	"bytes"
	"database/sql"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"xobot/bot/internal/store"
	"xobot/bot/internal/store/storetest"
	"xobot/game/sharedtest"
)

// openNew writes a migrated database to a path, and opens it.
func openNew(t *testing.T, path string) *store.DB {
	t.Helper()
	must(t, storetest.WriteEmpty(path))
	return open(t, path)
}

func open(t *testing.T, path string) *store.DB {
	t.Helper()
	db, err := store.Open(t.Context(), path)
	must(t, err)
	t.Cleanup(func() { db.Close() })
	return db
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantRefusal(t *testing.T, path, cause string) {
	t.Helper()
	db, err := store.Open(t.Context(), path)
	if err == nil {
		db.Close()
		t.Fatalf("%s was opened", path)
	}
	if said := err.Error(); !strings.Contains(said, cause) || !strings.Contains(said, "XOBOT_DB") || strings.Contains(said, "\n") {
		t.Errorf("got %q, want one line with %q and the remedy", said, cause)
	}
}

func TestCommitsAreDurableAndKeysEnforced(t *testing.T) {
	t.Parallel()
	must(t, open(t, filepath.Join(t.TempDir(), "club.db")).Transact(func(tx *store.Tx) error {
		for pragma, want := range map[string]string{"journal_mode": "wal", "synchronous": "2", "foreign_keys": "1"} {
			if got := store.Value[string](tx, "PRAGMA "+pragma); got != want {
				t.Errorf("%s is %q, want %q", pragma, got, want)
			}
		}
		return nil
	}))
}

func TestOddPathsNameTheFileThatIsUsed(t *testing.T) {
	sharedtest.SkipUnderRace(t)
	const room = "a room with an odd path"
	names := []string{"my club.db", "a?mode=memory", "a#b", "100%41", "piškvorky五.db", ":memory:", "file:x", "it's&;.db"}
	for _, name := range names {
		t.Chdir(t.TempDir())
		db := openNew(t, name)
		add(t, db, room)
		must(t, db.Close())
		if !bytes.Contains(content(t, name), []byte(room)) {
			t.Errorf("the commit did not go to %s", name)
		}
		reader, err := store.OpenReadOnly(t.Context(), name)
		must(t, err)
		wantRooms(t, reader, room)
		must(t, reader.Close())
	}
}

func TestOneWriterAtATime(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "club.db")
	first := openNew(t, path)
	must(t, os.Symlink(path, path+"-link"))
	wantRefusal(t, path, "another Xobot")
	wantRefusal(t, path+"-link", "another Xobot")
	must(t, first.Close())
	wantRooms(t, open(t, path), "")
}

func TestReaderSeesOnlyCommitsAndCannotWrite(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "club.db")
	writer := openNew(t, path)
	reader, err := store.OpenReadOnly(t.Context(), path)
	must(t, err)
	defer reader.Close()
	must(t, writer.Transact(func(tx *store.Tx) error {
		defer wantRooms(t, reader, "")
		return addRoom(tx, "club")
	}))
	if err := reader.Transact(func(tx *store.Tx) error { return addRoom(tx, "other") }); err == nil {
		t.Error("the reader wrote")
	}
	wantRooms(t, reader, "club")
}

func TestOthersFilesAreRefusedUntouched(t *testing.T) {
	t.Parallel()
	execute := func(t *testing.T, path, statements string) {
		db, err := sql.Open("sqlite", path)
		must(t, err)
		_, err = db.Exec(statements)
		must(t, err)
		must(t, db.Close())
	}
	for cause, create := range map[string]func(*testing.T, string){
		"newer Xobot": func(t *testing.T, path string) {
			must(t, openNew(t, path).Close())
			execute(t, path, `INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, 1); PRAGMA journal_mode = DELETE`)
		},
		"another program": func(t *testing.T, path string) { execute(t, path, `CREATE TABLE recipes (name TEXT)`) },
		"not a database":  func(t *testing.T, path string) { must(t, os.WriteFile(path, []byte("shopping list\n"), 0o600)) },
		"permission denied": func(t *testing.T, path string) {
			must(t, openNew(t, path).Close())
			must(t, os.Chmod(path, 0o400))
		},
	} {
		t.Run(strings.Fields(cause)[0], func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "club.db")
			create(t, path)
			before, err := os.ReadFile(path)
			must(t, err)
			wantRefusal(t, path, cause)
			if after, err := os.ReadFile(path); err != nil || !bytes.Equal(before, after) {
				t.Errorf("the file was changed (%v)", err)
			}
		})
	}
	wantRefusal(t, t.TempDir(), "not a file")
	wantRefusal(t, filepath.Join(t.TempDir(), "absent", "club.db"), "cannot write")
}
