package migrations_test

import (
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pressly/goose/v3"
	_ "modernc.org/sqlite"

	"xobot/migrations"
)

func migrated(t *testing.T, statements string) *sql.DB {
	t.Helper()
	db, err := sql.Open("sqlite", filepath.Join(t.TempDir(), "club.db")+"?_pragma=foreign_keys(1)")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { db.Close() })
	if err := migrations.Apply(t.Context(), db); err != nil {
		t.Fatal(err)
	}
	if _, err := db.Exec(statements); err != nil {
		t.Fatal(err)
	}
	return db
}

func TestApplyingAgainKeepsTheData(t *testing.T) {
	db := migrated(t, `INSERT INTO rooms (name) VALUES ('club')`)
	var rooms string
	err := errors.Join(migrations.Apply(t.Context(), db),
		db.QueryRow(`SELECT group_concat(name ORDER BY id) FROM rooms`).Scan(&rooms))
	if err != nil || rooms != "lobby,club" {
		t.Errorf("rooms %q, %v", rooms, err)
	}
}

func TestNewerDatabaseIsRefused(t *testing.T) {
	db := migrated(t, `INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, 1)`)
	err := migrations.Apply(t.Context(), db)
	if newer, ok := errors.AsType[*migrations.NewerError](err); !ok || newer.Found != 9999 {
		t.Errorf("got %v, want a NewerError", err)
	}
}

func TestAGameIsRecordedOnce(t *testing.T) {
	const row = `INSERT INTO results (table_id, side, room_id, person_id, opponent_id, game, at, month, day, score, gain)
		VALUES (7, 0, 1, 1, 2, 'classic', 0, 0, 0, 2, 16)`
	const member = `INSERT INTO members (room_id, person_id, name) VALUES (1, 1, 'ann');`
	if _, err := migrated(t, member+row).Exec(row); err == nil || !strings.Contains(err.Error(), "UNIQUE") {
		t.Errorf("a second row for the game: %v", err)
	}
}

// A crash can come between any two migrations.
func TestAPartlyMigratedDatabaseIsFinished(t *testing.T) {
	db, err := sql.Open("sqlite", filepath.Join(t.TempDir(), "partial.db"))
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	provider, err := goose.NewProvider(goose.DialectSQLite3, db, os.DirFS("."))
	if err == nil {
		_, err = provider.UpByOne(t.Context())
	}
	if err == nil {
		err = migrations.Apply(t.Context(), db)
	}
	if err != nil {
		t.Error(err)
	}
}
