package clubpages

import (
	"encoding/json"
	"fmt"
	"strings"

	"xobot/bot/internal/clubpage"
	"xobot/bot/internal/command"
	"xobot/bot/internal/list"
	"xobot/bot/internal/room"
	"xobot/bot/internal/screen"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/diagram"
	"xobot/bot/internal/ui/tableui"
	"xobot/game"
)

const (
	gamesOnFront = 6
	gamesOnPage  = 24
)

func compose(_ command.Scope, v *clubpage.Visit) {
	games, all := v.PublicGames(), clubpage.Address{Kind: clubpage.Games}
	switch a := v.Address; {
	case a.Kind == clubpage.Front:
		v.Page.Notes, v.Page.Updates, games.Most = []string{v.Label("club.description")}, true, gamesOnFront
		addLive(v, games.Live(v.Tx))
		recent := section(v, games.Over(v.Tx))
		recent.More = v.Link(v.Label("club.all"), all)
		v.Add(recent)
	case a.Kind == clubpage.Players && v.Page.Title != "":
		v.Add(section(v, games.Of(v.Tx, room.PersonID(a.ID))))
	case a.Kind != clubpage.Games || a.View != "":
	case a.ID == 0:
		if v.Page.Title, v.Page.Updates = v.Label("club.games"), a.Page <= 1; a.Page <= 1 {
			addLive(v, list.UpTo(games.Live(v.Tx), gamesOnPage))
		}
		v.Add(section(v, games.Over(v.Tx)))
	default:
		if t := table.State(v.Env, table.ID(a.ID)); v.ShowsGame(t) {
			composeGame(v, t)
		}
	}
}

func addLive(v *clubpage.Visit, ids []table.ID) {
	if len(ids) > 0 {
		v.Add(clubpage.Section{Heading: v.Label("club.being_played"), Pairings: pairings(v, ids)})
	}
}

// section gives a page of games that have ended.
func section(v *clubpage.Visit, ids []table.ID) clubpage.Section {
	shown, pages := clubpage.Paged(v, ids, gamesOnPage)
	s := clubpage.Section{Heading: v.Label("club.recent_games"), Pairings: pairings(v, shown), Pages: pages}
	if len(ids) == 0 {
		s.Empty = v.Label("club.no_games")
	}
	return s
}

func pairings(v *clubpage.Visit, ids []table.ID) []clubpage.Pairing {
	tables := list.Map(ids, func(id table.ID) *table.Table { return table.State(v.Env, id) })
	return list.Map(list.Filter(tables, v.ShowsGame), func(t *table.Table) clubpage.Pairing { return pairingOf(v, t) })
}

func pairingOf(v *clubpage.Visit, t *table.Table) clubpage.Pairing {
	p := clubpage.Pairing{Status: v.LiveIf(t.Stage == table.Live), Diagram: v.DiagramOf(t), Note: v.Label(text.ID("game." + t.Type))}
	if !p.Status.Live {
		p.Note += " · " + v.Date(t.StartedAt.In(v.Zone(v.Room)))
	}
	for _, colour := range []game.Colour{game.Black, game.White} {
		player := t.WithColour(colour)
		side := clubpage.Side{Name: v.Player(player.Person), Colour: colour.String()}
		if outcome := t.Outcome(); !p.Status.Live && outcome.Result() != game.NoResult {
			side.Score, side.Won = text.Halves(t.ScoreOf(player)), outcome.Winner == colour
		}
		if player.EloChange != 0 && player.Person.IsReal() {
			side.Small = strings.Replace(fmt.Sprintf("%+d", player.EloChange), "-", "−", 1)
		}
		p.Sides = append(p.Sides, side)
	}
	return p
}

// composeGame shows the stones alone. Nothing on the page could help a player: no foul is marked, and no engine is near.
func composeGame(v *clubpage.Visit, t *table.Table) {
	players := pairingOf(v, t)
	v.Page.Title, v.Page.Updates = players.Sides[0].Name.Text+" – "+players.Sides[1].Name.Text, players.Status.Live
	v.Page.Notes = []string{tableui.TermsOf(v.Printer, t).String() + " · " + v.Date(t.StartedAt.In(v.Zone(v.Room)))}
	if players.Note = ""; !players.Status.Live {
		players.Note = tableui.Result(v.Scope, t).String()
	}
	position, err := json.Marshal(screen.BoardOf(diagram.Of(t.Game, false)))
	v.Tx.Fail(err)
	v.Add(clubpage.Section{Replay: &clubpage.Replay{
		Players: players, Position: string(position), Moves: v.Label("page.moves"),
		First: v.Label("club.first_move"), Back: v.Label("page.back"),
		Forward: v.Label("page.forward"), Last: v.Label("club.last_move"),
	}})
}
