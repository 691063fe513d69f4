package bot

import (
	"context"
	"strings"
	"testing"

	"xobot/bot/chat"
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
