package store_test

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"xobot/bot/internal/store"
)

func addRoom(tx *store.Tx, name string) error {
	tx.Exec(`INSERT INTO rooms (name) VALUES (?)`, name)
	return nil
}

func wantRooms(t *testing.T, db *store.DB, want string) {
	t.Helper()
	must(t, db.Transact(func(tx *store.Tx) error {
		if got := strings.Join(store.Column[string](tx, `SELECT name FROM rooms WHERE id > 1 ORDER BY id`), " "); got != want {
			t.Errorf("rooms %q, want %q", got, want)
		}
		return nil
	}))
}

// failures are the ways in which work goes wrong, by a word of the error that each should give.
//
//nolint:unparam // Transact fixes the signature.
func failures() map[string]func(*store.Tx) error {
	return map[string]func(*store.Tx) error{
		"returned": func(*store.Tx) error { return errors.New("returned") },
		"panic":    func(*store.Tx) error { panic("oops") },
		"midway": func(tx *store.Tx) error {
			for range tx.Rows(`SELECT id FROM rooms`) {
				panic("midway")
			}
			return nil
		},
		"recorded": func(tx *store.Tx) error {
			tx.Fail(errors.New("recorded"))
			return nil
		},
		"scan": func(tx *store.Tx) error {
			store.Value[int](tx, `SELECT 'words'`)
			return nil
		},
		"UNIQUE": func(tx *store.Tx) error {
			tx.Exec(`INSERT INTO rooms (id, name) VALUES (1, 'again')`)
			return errors.New("a consequence, which the cause outranks")
		},
	}
}

func TestFailureUndoesItsOwnPartAlone(t *testing.T) {
	t.Parallel()
	for cause, fail := range failures() {
		t.Run(cause, func(t *testing.T) {
			db := openNew(t, filepath.Join(t.TempDir(), "club.db"))
			var effects []string
			add := func(tx *store.Tx, name string) error {
				tx.AfterCommit(func() { effects = append(effects, name) })
				return addRoom(tx, name)
			}
			wantCause := func(err error) {
				if err == nil || !strings.Contains(err.Error(), cause) {
					t.Errorf("got %v, want %q", err, cause)
				}
			}
			wantCause(db.Transact(func(tx *store.Tx) error { return errors.Join(add(tx, "whole"), fail(tx)) }))
			must(t, db.Transact(func(tx *store.Tx) error {
				must(t, tx.Try(func() error { return add(tx, "before") }))
				wantCause(tx.Try(func() error {
					must(t, tx.Try(func() error { return add(tx, "inner") }))
					return errors.Join(add(tx, "part"), fail(tx))
				}))
				if effects != nil {
					t.Errorf("%v ran before the commit", effects)
				}
				return add(tx, "after")
			}))
			wantRooms(t, db, "before after")
			if got := strings.Join(effects, " "); got != "before after" {
				t.Errorf("effects %q", got)
			}
		})
	}
}

func TestTransactionThatCannotCommit(t *testing.T) {
	t.Parallel()
	for cause, work := range map[string]func(*store.Tx){
		"no such table": func(tx *store.Tx) {
			tx.Exec(`DELETE FROM nowhere`)
			if tx.Exec(`UPDATE rooms SET name = ''`) != 0 || tx.First(`SELECT 1`).Scan(new(int)) ||
				tx.Try(func() error { return nil }) == nil {
				t.Error("work went on after a failed statement")
			}
		},
		"FOREIGN KEY": func(tx *store.Tx) {
			tx.Exec(`PRAGMA defer_foreign_keys = 1`)
			tx.Exec(`INSERT INTO people (home_room_id) VALUES (404)`)
		},
		// SQLite rolls everything back here, as it may on a full disk, and takes the savepoints with it.
		"UNIQUE": func(tx *store.Tx) {
			_ = tx.Try(func() error {
				_ = tx.Try(func() error {
					tx.Exec(`INSERT OR ROLLBACK INTO rooms (id, name) VALUES (1, 'again')`)
					return nil
				})
				return nil
			})
		},
	} {
		db := openNew(t, filepath.Join(t.TempDir(), "club.db"))
		err := db.Transact(func(tx *store.Tx) error {
			must(t, addRoom(tx, "before"))
			tx.AfterCommit(func() { t.Errorf("%s: an effect ran", cause) })
			work(tx)
			return addRoom(tx, "after")
		})
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
		wantRooms(t, db, "")
	}
}

func TestValuesComeBackAsTheyWent(t *testing.T) {
	t.Parallel()
	type values struct {
		moment, never time.Time
		span          time.Duration
		millis        int64
		name          string
	}
	want := values{moment: time.UnixMilli(1_800_000_000_123).UTC(), span: 1500 * time.Millisecond, millis: 1500, name: `'); --"五`}
	must(t, openNew(t, filepath.Join(t.TempDir(), "club.db")).Transact(func(tx *store.Tx) error {
		got := values{never: want.moment}
		tx.First(`SELECT ?1, ?2, ?3, ?3, ?4`, want.moment, want.never, want.span, want.name).
			Scan(&got.moment, &got.never, &got.span, &got.millis, &got.name)
		if got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
		return nil
	}))
}
