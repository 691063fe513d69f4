package discord

import (
	"strings"
	"testing"

	"xobot/adapters/internal/fakediscord"
)

func TestEvidenceIsForTheModeratorAlone(t *testing.T) {
	c := newClub(t, withoutIntent)
	guild, mia := c.server.Guild("Other club"), c.server.User("Mia")
	guild.SetOwner(mia)
	c.channel = guild.Channel()
	for range 2 {
		c.challenge(c.ann, c.bob)
		for i, point := range strings.Fields("h8 a1 i8 a3 j8 a5 o1 a7 k8 a9 l8") {
			c.move(c.player(i%2), point)
		}
	}
	c.privately(mia, c.slash(mia, "mod evidence", fakediscord.Person("person", c.ann)), "Evidence: Ann")
	if seen := transcript(c.bob.Sees(c.channel)); strings.Contains(seen, "Evidence") || strings.Contains(seen, "Comparing") {
		t.Errorf("Bob sees:\n%s", seen)
	}
}
