package play

import (
	"xobot/bot/internal/command"
	"xobot/bot/internal/room"
	"xobot/bot/internal/table"
	"xobot/bot/internal/ui/tableui"
	"xobot/game"
)

// State is a game as "xobot chat --json" gives it. Programs rely on the field names.
type State struct {
	ID     table.ID    `json:"id"`
	Black  string      `json:"black"`
	White  string      `json:"white"`
	Moves  string      `json:"moves"`
	ToAct  string      `json:"to_act"`
	Result game.Result `json:"result"`
	Reason game.Reason `json:"reason"`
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
		ID: t.ID, Black: name(t.Holding(game.Black)), White: name(t.Holding(game.White)),
		Moves: t.Game.Moves().String(), Result: t.Outcome().Result(), Reason: t.Outcome().Reason,
	}
	if !t.Game.Over() {
		state.ToAct = name(t.Mover())
	}
	return state
}
