package play

import (
	"time"

	"xobot/bot/internal/command"
	"xobot/bot/internal/notation"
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
	// Setup has any stones that were set up before the Moves.
	Setup string `json:"setup,omitempty"`
}

// Record is a line of "xobot export games".
type Record struct {
	State
	Room   string  `json:"room"`
	RoomID room.ID `json:"room_id"`
	Rated  bool    `json:"rated"`
	// Ended is null while the game is going on.
	Started time.Time    `json:"started"`
	Ended   *time.Time   `json:"ended"`
	Rule    game.Rule    `json:"rule"`
	Opening game.Opening `json:"opening"`
	Clock   string       `json:"clock"`
	// Tournament is its name. It is empty, and its number is 0, for a game outside tournaments.
	Tournament   string `json:"tournament"`
	TournamentID int64  `json:"tournament_id"`
	// The players' ids are 0 for Xobot and for a former player.
	BlackID room.PersonID `json:"black_id"`
	WhiteID room.PersonID `json:"white_id"`
}

// Latest gives the last game that a person began, or nil.
func Latest(s command.Scope, person room.PersonID) *State {
	if t := table.Latest(s.Env, person); t != nil {
		return new(stateOf(s, t))
	}
	return nil
}

// Export passes emit every game that is going on or is kept, the oldest first.
func Export(s command.Scope, tournamentOf table.TournamentOf, emit func(Record) error) error {
	for _, id := range table.AllGames(s.Tx) {
		if t := table.State(s.Env, id); t != nil {
			if err := emit(recordOf(s, t, tournamentOf(s.Tx, t.Match.ID))); err != nil {
				return err
			}
		}
	}
	return nil
}

func recordOf(s command.Scope, t *table.Table, tournament int64) Record {
	r := Record{
		State: stateOf(s, t), Room: room.LoadSettings(s.Tx, t.Room).Name, RoomID: t.Room, Rated: t.Rated,
		Started: t.StartedAt.UTC().Truncate(time.Second), Rule: t.Settings.Rule, Opening: t.Settings.Opening,
		Clock: t.Settings.Clock.String(), Tournament: t.Match.Tournament, TournamentID: tournament,
		BlackID: t.WithColour(game.Black).Person.Exported(), WhiteID: t.WithColour(game.White).Person.Exported(),
	}
	if t.Stage == table.Over {
		r.Ended = new(t.Since.UTC().Truncate(time.Second))
	}
	return r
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
