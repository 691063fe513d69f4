package bot

import (
	"database/sql"
	"os"
	"path/filepath"
	"testing"
)

// upgraded starts a bot on the database of format 10, after changing that as the release would have.
func upgraded(t *testing.T, statements string) *reading {
	t.Helper()
	t.Parallel()
	r := &reading{club: newClub(t, nil)}
	r.stop()
	r.database = filepath.Join(t.TempDir(), "old.db")
	r.must(os.WriteFile(r.database, r.read("testdata/format10/club.db"), 0o600))
	db, err := sql.Open("sqlite", r.database+"?_pragma=foreign_keys(1)")
	r.must(err)
	_, err = db.ExecContext(t.Context(), statements)
	r.must(err)
	r.must(db.Close())
	r.start(testStart)
	return r
}

// Each view has a refresh waiting, as if the release had stopped before it could deliver them.
func TestEveryKindOfOldViewIsStillShown(t *testing.T) {
	r := upgraded(t, `
		INSERT INTO puzzles (id, room_id, name, rule, moves, kind, length, rating)
			SELECT 31, room_id, 'five', 'classic', 'h8 a1 i8 a2 j8 a3 k8 a4', 'vcf', 1, 800 FROM communities WHERE key = 'guild';
		INSERT INTO attempts VALUES (41, 3, 1, 31, 'ann', 0, 0, 'solving', '', 'l8', '', 0, '', 0, '', 1, 0);
		INSERT INTO views (id, chat_id, attempt_id, puzzle_id) VALUES (21, 1, 41, NULL), (22, 1, NULL, 31), (23, 1, NULL, NULL);
		INSERT INTO studies (view_id, person_id, title, again) VALUES (23, 3, 'Reviewing', 'review');
		INSERT INTO outbox (chat_id, at, view_id) SELECT chat_id, 0, id FROM views WHERE id IN (5, 7, 21, 22)`)
	r.fresh = r.allPosts()
	r.steps(
		"  to main Winter Cup", "  to main #5", "  to main X ann · puzzle rating", "  to main The daily puzzle",
		"  to main I had to break off",
		"  SELECT count(*) FROM outbox -> 0", "  SELECT count(*) FROM studies -> 0",
	)
}

func TestAnOldBoardFollowsItsGame(t *testing.T) {
	r := upgraded(t, `SELECT 1`)
	r.steps(
		"ann: g8", "  to main #4",
		"  SELECT group_concat(id) FROM views WHERE kind = 'table' AND subject = 4 -> 4",
	)
}
