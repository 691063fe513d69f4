package play

import (
	"slices"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/list"
	"xobot/bot/internal/notation"
	"xobot/bot/internal/room"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/tableui"
	"xobot/game"
	"xobot/ratings"
)

func listGames(c *command.Call) error {
	games := table.Of(c.Env, c.Person, table.Live)
	tables := tableui.Known(c, games)
	var elsewhere chat.Text
	if len(tables) < len(games) {
		elsewhere = c.Text("games.elsewhere", text.Count(len(games)-len(tables)))
	}
	tables = slices.Concat(tables, tableui.HostedBy(c), tableui.ChallengesTo(c))
	if len(tables) == 0 {
		return c.Answer(command.Private, text.Lines(c.Text("games.none"), elsewhere), tableui.StartButtons(c.Scope))
	}
	lines := []chat.Text{c.Text("games.heading")}
	var buttons []chat.Button
	for _, t := range list.UpTo(tables, tableui.MostChoices) {
		lines = append(lines, tableui.Summary(c.Scope, t, c.Person))
		buttons = append(buttons, c.Button("button.board", "board "+t.ID.String(), tableui.Number(t)))
	}
	return c.Answer(command.Private, text.Lines(append(lines, elsewhere)...), command.Rows(buttons, 4)...)
}

func history(c *command.Call) error {
	person, err := c.AnyoneOrSelf("person")
	if err != nil {
		return err
	}
	games, name := table.History(c.Env, person, c.Room, tableui.MostChoices), c.NameArg("name", c.Room, person)
	if len(games) == 0 {
		return c.Answer(command.Private, c.Text("history.none", name), tableui.StartButtons(c.Scope))
	}
	lines := []chat.Text{c.Text("history.heading", name)}
	var buttons []chat.Button
	for _, t := range games {
		p := t.PlayerOf(person)
		id := map[ratings.Score]text.ID{ratings.Win: "history.won", ratings.Draw: "history.drew",
			ratings.Loss: "history.lost"}[t.ScoreOf(p)]
		if t.Outcome().Result() == game.NoResult {
			id = "history.void"
		}
		lines = append(lines, text.Join(" · ",
			c.Text(id, tableui.Number(t), c.NameArg("opponent", t.Room, t.OpponentOf(person).Person)),
			c.Text(text.ID("game."+t.Type)), text.Signed(p.EloChange), text.Plain(c.Date(t.Since.In(c.Zone(c.Room))))))
		buttons = append(buttons, command.Press{Line: "show " + t.ID.String()}.Button(t.ID.String()))
	}
	return c.Answer(command.Private, text.Lines(lines...), command.Rows(buttons, 5)...)
}

// State is a game as "xobot chat --json" gives it. Programs rely on the field names.
type State struct {
	ID     table.ID    `json:"id"`
	Black  string      `json:"black"`
	White  string      `json:"white"`
	Moves  string      `json:"moves"`
	ToAct  string      `json:"to_act"`
	Result game.Result `json:"result"`
	Reason game.Reason `json:"reason"`
	// Setup has any stones that were set up before the Moves.
	Setup string `json:"setup,omitempty"`
}

// Record is a line of "xobot export games".
type Record struct {
	State
	Room   string  `json:"room"`
	RoomID room.ID `json:"room_id"`
	Rated  bool    `json:"rated"`
}

// Latest gives the last game that a person began, or nil.
func Latest(s command.Scope, person room.PersonID) *State {
	if t := table.Latest(s.Env, person); t != nil {
		return new(stateOf(s, t))
	}
	return nil
}

// Export passes emit every game that is going on or is kept, the oldest first.
func Export(s command.Scope, emit func(Record) error) error {
	for _, id := range table.AllGames(s.Tx) {
		if t := table.State(s.Env, id); t != nil {
			if err := emit(Record{stateOf(s, t), room.LoadSettings(s.Tx, t.Room).Name, t.Room, t.Rated}); err != nil {
				return err
			}
		}
	}
	return nil
}

func stateOf(s command.Scope, t *table.Table) State {
	name := func(p *table.Player) string {
		if p.Person == room.Xobot {
			return "xobot"
		}
		return tableui.Name(s, t, p)
	}
	state := State{
		ID: t.ID, Black: name(t.WithColour(game.Black)), White: name(t.WithColour(game.White)),
		Moves: t.Game.Moves().String(), Result: t.Outcome().Result(), Reason: t.Outcome().Reason,
		Setup: notation.OfSetup(t.Settings.Setup),
	}
	if !t.Game.Over() {
		state.ToAct = name(t.Mover())
	}
	return state
}
