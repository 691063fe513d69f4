package discord

import (
	"fmt"
	"testing"

	"xobot/adapters/internal/fakediscord"
)

func TestALongRatingListIsPreviewedInAFileAndConfirmed(t *testing.T) {
	c := newClub(t, withoutIntent)
	c.channel.Guild().SetOwner(c.ann)
	list := []byte("Name;Elo\nANN;1 480\n")
	for i := range 200 {
		list = fmt.Appendf(list, "Player %d;1500\n", i)
	}
	preview := c.slash(c.ann, "mod import", fakediscord.Upload("file", fakediscord.File{Name: "club.csv", Data: list})).Message
	c.shows(preview, "only to Ann", "approval: 200", "import-preview.txt")
	c.shows(c.press(c.ann, preview, "Confirm").Message, "Ann imported a rating list (ratings set: 1)")
}
