package bot

import (
	"context"
	"reflect"
	"strings"
	"testing"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/savedrecord"
)

func TestAShownRecordIsKeptSmallWhateverItsTexts(t *testing.T) {
	t.Parallel()
	r := &reading{club: newClub(t, nil)}
	withLong := func(property string) string {
		return "(;GM[4]SZ[15]" + property + "[" + strings.Repeat("x", 200_000) + "];B[hh];W[ii])"
	}
	const small = "  SELECT max(length(sgf)) < 1000 FROM exhibits -> 1"
	for _, property := range []string{"PB", "PW", "GN", "EV", "C", "RE", "XE"} {
		s, in := r.place("", "ann")
		event := r.typed(s, in, "ann", "/show")
		event.Attachment = &chat.Attachment{
			Fetch: func(context.Context, int64) ([]byte, error) { return []byte(withLong(property)), nil },
		}
		r.submit(s, event)
		r.steps(small)
	}
	r.steps("  SELECT count(*) FROM exhibits -> 7")
	// The release stored such a name whole.
	r.steps("UPDATE exhibits SET sgf = '"+withLong("PB")+"' WHERE id = 7", "ann: [◀]", "  = xxx…", small)
}

func TestSavingAndForgettingRecordsReadNobodyElses(t *testing.T) {
	t.Parallel()
	r := &reading{club: newClub(t, nil)}
	r.steps("ann: /show (;GM[4]SZ[15];B[hh](;W[ig])(;W[hg]))")
	r.write(func(s command.Scope) {
		savedrecord.MergePeople(s.Tx, 98, 99)
		savedrecord.Forget(s.Tx, 99)
		for _, key := range reflect.ValueOf(r.bot.loop.DB).Elem().FieldByName("statements").MapKeys() {
			// The plan of a plain insert lists scans for orphaned rows, which SQLite skips.
			if !strings.Contains(key.String(), "exhibit") || strings.HasPrefix(key.String(), "INSERT") {
				continue
			}
			for row := range s.Tx.Rows(`EXPLAIN QUERY PLAN `+key.String(), make([]any, 64)...) {
				var unused int
				var step string
				if row.Scan(&unused, &unused, &unused, &step); strings.HasPrefix(step, "SCAN exhibit") {
					t.Errorf("%s\nin %s", step, key)
				}
			}
		}
	})
}
