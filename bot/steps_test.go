package bot

import (
	"fmt"
	"strings"
	"testing"
)

func TestAnImportFinishesWithoutSimulatedTimePassing(t *testing.T) {
	r := &reading{club: newClub(t, nil)}
	r.tamper = func(b *Bot) { b.loop.Steps = b.features.Steps() }
	r.restart(0)
	rows := []string{"name,elo"}
	for i := range 120 {
		rows = append(rows, fmt.Sprintf("player%d,1500", i))
	}
	r.importList(strings.Join(rows, "\n"), "restart 1s", "boss: /mod confirm", "  SELECT count(*) FROM listed_names -> 120",
		"boss: /mod arrivals drop | /mod confirm", "  SELECT count(*) FROM listed_names -> 0")
}
