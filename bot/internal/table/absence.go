package table

import (
	"errors"
	"slices"
	"time"

	"xobot/bot/internal/env"
	"xobot/bot/internal/room"
	"xobot/bot/internal/schedule"
)

// Place is one player's place at one table: twice the table's ID, plus 1 for the guest.
type Place int64

const (
	// Return is when a player who has left a game loses it. OnReturn handles it.
	Return       schedule.Kind[Place] = "table.return"
	timeToReturn                      = 3 * time.Minute
)

// Leave has a person stop watching, withdraw from a challenge, or step away from a game, in which their clock runs on.
func (t *Table) Leave(person room.PersonID) {
	switch p := t.PlayerOf(person); {
	case !t.Seats(person):
		t.removeVisitor(person)
		t.DropUnattendedViews()
	case t.Stage == Waiting:
		t.Withdraw(person)
	case t.Stage == Live:
		if p.BackBy.IsZero() {
			t.awaitReturn(p, t.env.Now.Add(timeToReturn))
		}
		t.ShowAnew(p)
	}
}

func (t *Table) awaitReturn(p *Player, by time.Time) {
	p.BackBy = by
	t.Save()
	Return.SetOn(t.env.Tx, Place(2*int(t.ID)+slices.Index(t.Players(), p)), by, room.LoadChat(t.env.Tx, p.Chat).Network)
}

// IsAway reports whether a person has stepped away from the game.
func (t *Table) IsAway(person room.PersonID) bool {
	return t.Stage == Live && t.Seats(person) && !t.PlayerOf(person).BackBy.IsZero()
}

// ComeBack ends the speaker's absence.
func (t *Table) ComeBack(s room.Speaker) {
	t.sit(s)
	t.Save()
	t.ShowAnew()
}

// absentee gives the table and player of a place, or nils if they have come back.
func absentee(e env.Env, place Place) (*Table, *Player) {
	if t := State(e, ID(place/2)); t != nil && t.IsAway(t.Players()[place%2].Person) {
		return t, t.Players()[place%2]
	}
	return nil, nil
}

// OnReturn forfeits the game of a player who is still away.
func OnReturn(e env.Env, place Place, wasAlive Liveness) error {
	t, p := absentee(e, place)
	if t == nil {
		return nil
	}
	if network := room.LoadChat(e.Tx, p.Chat).Network; !wasAlive(e, network, p.BackBy) {
		Return.SetOn(e.Tx, place, e.Now.Add(probePause), network)
		return nil
	}
	return t.Forfeit(p.Person)
}

// Expel forfeits a person's games and ends their challenges and watching, in one room or, with 0, in all.
func Expel(e env.Env, person room.PersonID, from room.ID) (err error) {
	for _, t := range slices.Concat(Of(e, person, Live), Of(e, person, Waiting), visitedBy(e, person)) {
		switch {
		case from != 0 && t.Room != from:
		case t.Stage == Live && t.Seats(person):
			err = errors.Join(err, t.Forfeit(person))
		default:
			t.Leave(person)
		}
	}
	return err
}
