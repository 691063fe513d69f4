package movein

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/features/movein/ratinglist"
	"xobot/bot/internal/job"
	"xobot/bot/internal/list"
	"xobot/bot/internal/text"
)

const mostNamesOffered = 5

// onListedMeant handles the listed name that a moderator has typed, or else the only waiting one that resembles it. The search
// reads every name, which takes too long for the writer.
func onListedMeant(c *command.Call, handle func(*command.Call, listedName) error) error {
	in, typed := c.Room, c.Arg("name")
	if l := findListed(c.Tx, in, typed); l.id != 0 {
		return handle(c, l)
	}
	var found []listedName
	return job.Go(c, job.Spec{Reads: true, Timeout: jobTimeout}, func(_ context.Context, w job.Worker) {
		found = resembling(loadListed(w.Snapshot, in, `person_id ISNULL ORDER BY id`), typed)
	}, func(c *command.Call) error {
		switch len(found) {
		case 0:
			return c.Refuse("not_listed", text.Name("name", typed))
		case 1:
			return handle(c, found[0])
		}
		lines := []chat.Text{c.Text("refusal.which_listed_name", text.Int("rows", len(found)))}
		lines = append(lines, list.Map(list.UpTo(found, mostNamesOffered), listedName.describe)...)
		return command.RefuseWith("which_listed_name", text.Lines(lines...))
	})
}

// resembling gives the names that are the typed one but for accents, or else those that have each of its words in them.
func resembling(names []listedName, typed string) []listedName {
	unaccent := transform.Chain(norm.NFD, runes.Remove(runes.In(unicode.Mn)), norm.NFC)
	plain := func(name string) string {
		name, _, _ = transform.String(unaccent, ratinglist.Key(name))
		return name
	}
	typed = plain(typed)
	var whole, partly []listedName
	for _, l := range names {
		name := plain(l.name)
		if name == typed {
			whole = append(whole, l)
		} else if !slices.ContainsFunc(strings.Fields(typed), func(word string) bool { return !strings.Contains(name, word) }) {
			partly = append(partly, l)
		}
	}
	if len(whole) > 0 {
		return whole
	}
	return partly
}
