package telegram_test

import (
	"testing"

	fake "xobot/adapters/internal/faketelegram"
)

func TestARatingListComesWithACaptionOrAReply(t *testing.T) {
	c := newClub(t, fake.Config{})
	c.ann.Rank(c.group, c.ann, fake.Owner)
	line, file := "/mod@"+fake.BotName+" import", &fake.Document{Name: "club.csv", Content: []byte("Name;Elo\nANN;1 480\n")}
	c.ann.Send(c.group, fake.Draft{Text: line, Document: file})
	c.wait(movePause)
	c.wantText(c.last(c.group).Text, "Ann: 1200 → 1480 Elo")

	c.ann.Reply(c.ann.Send(c.group, fake.Draft{Document: file}), line)
	c.wait(movePause)
	c.tap(c.ann, c.group, "Confirm")
	c.wantText(c.last(c.group).Text, "Ann imported a rating list (ratings set: 1)")
}
