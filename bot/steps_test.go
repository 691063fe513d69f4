package bot

import (
	"fmt"
	"testing"
)

func TestAnImportFinishesWithoutSimulatedTimePassing(t *testing.T) {
	r := &reading{club: newClub(t, nil)}
	r.tamper = func(b *Bot) { b.loop.Steps = b.features.Steps() }
	r.restart(0)
	file := "name,elo\n"
	for i := range 120 {
		file += fmt.Sprintf("player%d,1500\n", i)
	}
	r.importList(file, "restart 1s", "boss: /mod confirm", "  SELECT count(*) FROM listed_names -> 120",
		"boss: /mod arrivals drop | /mod confirm", "  SELECT count(*) FROM listed_names -> 0")
}
