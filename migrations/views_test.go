package migrations_test

import (
	"database/sql"
	"os"
	"path/filepath"
	"testing"

	"github.com/pressly/goose/v3"

	"xobot/migrations"
)

func TestOldViewsGetAKindAndASubject(t *testing.T) {
	must := func(_ any, err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	// Foreign keys are off, so that the views can do without their subjects.
	db, err := sql.Open("sqlite", filepath.Join(t.TempDir(), "old.db"))
	must(db, err)
	defer db.Close()
	provider, err := goose.NewProvider(goose.DialectSQLite3, db, os.DirFS("."))
	must(provider, err)
	must(provider.UpTo(t.Context(), 10))
	must(db.Exec(`INSERT INTO views (id, chat_id, table_id, tournament_id, attempt_id, puzzle_id) VALUES
		(1, 9, 11, NULL, NULL, NULL), (2, 9, NULL, 12, NULL, NULL), (3, 9, NULL, NULL, 13, NULL), (4, 9, NULL, NULL, NULL, 14),
		(5, 9, NULL, NULL, NULL, NULL);
		INSERT INTO studies (view_id, person_id, title, again) VALUES (5, 15, '', '')`))
	must(nil, migrations.Apply(t.Context(), db))

	var got string
	must(nil, db.QueryRow(`SELECT group_concat(kind || ' ' || subject, ', ' ORDER BY id) FROM views
		WHERE coalesce(table_id, tournament_id, attempt_id, puzzle_id) ISNULL`).Scan(&got))
	if want := "table 11, tournament 12, puzzle.attempt 13, puzzle.daily 14, progress 15"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
