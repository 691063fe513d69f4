package discord

import (
	"strings"
	"testing"

	"xobot/adapters/internal/fakediscord"
)

func TestLongEvidenceGoesToAPrivateChatThatTheBotOpens(t *testing.T) {
	c := newClub(t, withoutIntent)
	guild, mia := c.server.Guild("Other club"), c.server.User("Mia")
	guild.SetOwner(mia)
	c.channel = guild.Channel()
	for range 9 {
		c.challenge(c.ann, c.bob)
		for i, point := range strings.Fields("h8 a1 i8 a3 j8 a5 o1 a7 k8 a9 l8") {
			c.move(c.player(i%2), point)
		}
	}
	ann := fakediscord.Person("person", c.ann)
	c.privately(mia, c.slash(mia, "mod evidence", ann), "I will answer in our private chat")
	c.shows(last(mia.Private().Messages()), "Evidence: Ann", "last 9 rated")
	c.privately(mia, c.slash(mia, "mod evidence", ann), "Evidence: Ann")
	if seen := transcript(c.bob.Sees(c.channel)); strings.Contains(seen, "Evidence") || strings.Contains(seen, "Comparing") {
		t.Errorf("Bob sees:\n%s", seen)
	}
}
