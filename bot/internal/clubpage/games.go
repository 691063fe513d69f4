package clubpage

import (
	"fmt"
	"slices"

	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/game"
)

// mostListed is how far back a list of games goes.
const mostListed = 600

// PublicGames gives the lists of the games that the pages show.
func (v *Visit) PublicGames() table.PublicGames {
	return table.PublicGames{Room: v.Room, Without: slices.Clip(v.off), Most: mostListed}
}

// ShowsGame reports whether a table, which may be nil, has a page.
func (v *Visit) ShowsGame(t *table.Table) bool {
	return t != nil && t.Room == v.Room && t.IsPublic() && v.Shows(t.Host.Person) && v.Shows(t.Guest.Person)
}

// GameURL gives the address of a game's page.
func (v *Visit) GameURL(id table.ID) string { return v.URL(Address{Kind: Games, ID: int64(id)}) }

// DiagramOf gives a game's position, which leads to its page.
func (v *Visit) DiagramOf(t *table.Table) *Diagram {
	var dots [game.White + 1][]byte
	for p, colour := range t.Game.Board() {
		if colour != game.Empty {
			dots[colour] = fmt.Appendf(dots[colour], "M%d %dh0", p%game.Size+1, game.Size-p/game.Size)
		}
	}
	return &Diagram{
		URL: v.GameURL(t.ID), Label: v.Label("club.game", text.Word("table", t.ID.String())),
		Black: string(dots[game.Black]), White: string(dots[game.White]),
	}
}
