package clubexport

import (
	"bytes"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"xobot/bot/internal/csvfile"
	"xobot/bot/internal/text"
	"xobot/game"
	"xobot/game/record"
)

func TestTheLargestFilesAreWithinWhatDiscordTakes(t *testing.T) {
	const mostBytes = 10 << 20
	// No character takes more bytes for its length, escaped or not, and each of these gets an apostrophe in CSV.
	name := strings.Repeat("＝", text.NameLength)
	r := record.Record{Black: name, White: name, Title: name, Date: time.Now(), Result: game.BlackWins, Reason: game.ByResignation}
	r.Settings = game.Settings{Rule: game.Renju, Opening: game.Taraguchi10, RefuseFouls: true}
	// Two passes in a row end a game, so it cannot be longer than this.
	for point := range game.Point(game.Points) {
		r.Plays = append(r.Plays, game.Action{Kind: game.Place, Point: point}, game.Action{Kind: game.Pass})
	}
	r.Plays = append(r.Plays, slices.Repeat([]game.Action{{Kind: game.Offer}}, 20)...)
	var sgf bytes.Buffer
	if err := r.Write(&sgf, record.SGF); err != nil {
		t.Fatal(err)
	}
	// row has names in three cells, and the longest number in all the others.
	row := func(cells int, last string) int {
		file, err := csvfile.Write([][]string{slices.Concat(slices.Repeat([]string{csvfile.Text(name)}, 3),
			slices.Repeat([]string{number(math.MaxInt64)}, cells-3), []string{last})})
		if err != nil {
			t.Fatal(err)
		}
		return len(file)
	}
	for file, size := range map[string]int{
		"sgf":                gamesInFile * sgf.Len(),
		"games":              gamesInFile * row(17, strings.Repeat("h10pass", game.Points)),
		"players and ledger": rowsInFile * row(7, ""),
	} {
		if size > mostBytes {
			t.Errorf("%s can take %d bytes", file, size)
		}
	}
}
