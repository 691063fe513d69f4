package analysis

import (
	"fmt"
	"slices"

	"xobot/bot/internal/command"
	"xobot/bot/internal/room"
	"xobot/bot/internal/savedrecord"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/picker"
	"xobot/game"
	"xobot/game/engine/solve"
	"xobot/game/record"
)

// These values of "by" ask for something. Any other only keeps apart two buttons that lead to the same place.
const (
	byPicking = "pick"
	byLonger  = "longer"
	byLongest = "longest"
)

// varyLine gives the command line of a button in the speaker's analysis.
func varyLine(c *command.Call, id savedrecord.ID, moves int, argument string) string {
	return lineFor(c.Person, id, moves, argument)
}

func lineFor(person room.PersonID, id savedrecord.ID, moves int, argument string) string {
	return fmt.Sprintf("vary %s move=%d for=%d %s", id.Reference(), moves, person, argument)
}

func pressedPlace(c *command.Call) (place, error) {
	p, err := stored(c)
	p.moves = min(p.moves, command.NumberArg[int](c, "move"))
	return p, err
}

// press changes an analysis in place for the person whom it was written for. Anyone else gets their own.
func (a *analyser) press(c *command.Call, p place) error {
	r := request{mode: command.Private}
	if command.NumberArg[room.PersonID](c, "for") == c.Person {
		r.mode = command.Replacing
	}
	if c.Arg("point")+c.Arg("half") != "" {
		return a.choose(c, p, r)
	}
	switch c.Arg("by") {
	case byPicking:
		r.picking = true
		delete(a.halves, c.Person)
	case byLonger:
		r.time = longerTime
	case byLongest:
		r.time = longestTime
	}
	return a.show(c, p, r)
}

// choose takes a point, or half of one, to play at a place.
func (a *analyser) choose(c *command.Call, p place, r request) error {
	g, err := p.position()
	if err != nil {
		return err
	}
	if err := guard(c, g); err != nil {
		return err
	}
	point, whole := game.ParsePoint(c.Arg("point"))
	if c.Arg("half") != "" {
		h := a.halves[c.Person]
		if at := solve.Of(g); h.at != at {
			h = half{at: at}
		}
		point, whole = picker.Pick(c, &h.chosen)
		if remember(a.halves, c.Person, h); !whole {
			return nil
		}
	}
	if !whole {
		return c.Refuse("stale_button")
	}
	return a.playPoint(c, p, point, r)
}

// playPoint shows the place after a move.
func (a *analyser) playPoint(c *command.Call, p place, point game.Point, r request) error {
	g, err := p.position()
	if err != nil {
		return err
	}
	if err := guard(c, g); err != nil {
		return err
	}
	switch {
	case g.Over():
		return c.Refuse("stale_button")
	case g.Board()[point] != game.Empty:
		return picker.UseUp(c, c.Refuse(command.Code(game.CellNotEmpty), text.Word("point", point.String())))
	}
	if p, err = a.play(c, p, g, point); err != nil {
		return err
	}
	return a.show(c, p, r)
}

// play gives the place after a move. If the move is one of the engine's, the rest of its line lies ahead.
func (a *analyser) play(c *command.Call, p place, g *game.Game, point game.Point) (place, error) {
	line := []game.Point{point}
	for _, found := range a.found[solve.Of(g)].Lines {
		if found.Moves[0] == point {
			line = found.Moves
		}
	}
	_, varied := permitted(c, g, line)
	if moves := p.line.Moves(); slices.Equal(varied.Moves(), moves[:min(len(moves), len(varied.Moves()))]) {
		p.moves++
		return p, nil
	}
	saved, err := savedrecord.Load(c, p.id)
	if err != nil {
		return p, err
	}
	// By its title, a variation is forgotten with the game's players.
	r := record.Of(varied)
	r.Title, r.Black, r.White = saved.Title, saved.Black, saved.White
	next := place{line: varied, moves: p.moves + 1, fork: fork{p.id, p.moves}, private: p.private}
	if p.isVariation() {
		next.fork = fork{p.fork.game, min(p.fork.moves, p.moves)}
	}
	next.packed, err = savedrecord.Pack(r)
	return next, err
}
