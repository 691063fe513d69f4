package play

import (
	"xobot/bot/internal/command"
	"xobot/bot/internal/list"
	"xobot/bot/internal/room"
	"xobot/bot/internal/screen"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/tableui"
	"xobot/game"
)

// rematch challenges the opponent of a finished game on the same terms, with the other player starting.
// If the opponent has asked first, it accepts. In a match it is the next game.
func rematch(c *command.Call) error {
	old, err := tableui.Named(c)
	if old == nil && err == nil {
		old = table.LastFinished(c.Env, c.Speaker)
	}
	switch {
	case err != nil:
		return err
	case old == nil:
		return c.Refuse("nothing_to_rematch").Offering(tableui.StartButtons(c.Scope)...)
	case !old.Seats(c.Person):
		return old.Refusal(table.NotYourGame)
	case old.Stage == table.Waiting && old.RematchOf != 0:
		return accept(c, old)
	case old.Stage != table.Over:
		return c.Refuse("not_finished", tableui.Number(old))
	case old.AwaitsNextGame():
		// If it cannot begin by itself, it is offered, or the speaker is told why not.
		if err := table.OnNextGame(c.Env, old.ID); err != nil || old.HasNext() {
			return err
		}
	}
	own := append(table.Of(c.Env, c.Person, table.Live), table.Of(c.Env, c.Person, table.Waiting)...)
	switch earlier := list.Filter(own, func(t *table.Table) bool { return t.RematchOf == old.ID }); {
	case len(earlier) == 0:
	case earlier[0].Stage == table.Live:
		return c.Refuse("already_playing", tableui.Number(earlier[0]))
	case earlier[0].Host.Person == c.Person:
		return c.Refuse(command.Code(game.AlreadyAsked))
	default:
		return accept(c, earlier[0])
	}
	if old.GoesOn() && old.HasNext() {
		return c.Refuse("match_has_gone_on", tableui.Number(old))
	}
	t := old.Next(c.Speaker)
	if old.WithXobot() {
		t.Tutored = old.Tutored
		return startWithXobot(c, t)
	}
	opponent := old.OpponentOf(c.Person)
	if !opponent.Person.IsReal() || opponent.Person == c.Person || old.VisitOf(c.Person) == table.Kicked ||
		room.Blocks(c.Tx, opponent.Person, c.Person) || room.IsBanned(c.Tx, c.Now, t.Room, opponent.Person) {
		return c.Refuse("invites_off", c.NameArg("name", t.Room, opponent.Person))
	}
	t.Guest = table.Player{Person: opponent.Person, Chat: old.ChatForNext(opponent)}
	return post(c, t)
}

// addRematch offers a player the next game, or shows the offer that stands.
func (b liveBoard) addRematch(s *screen.Screen) {
	if !b.isPlayer {
		return
	}
	s.Choices = list.Map(b.nextGameButtons(), screen.ButtonOf)
	s.Choices[0].Primary = true
	offered, asked := text.ID("screen.rematch_offered"), text.ID("screen.rematch_asked")
	if b.GoesOn() {
		offered, asked = "screen.next_game_offered", "screen.next_game_asked"
	}
	own := list.Map(table.Current(b.Tx, b.person, 2*table.MostGames+mostChallenges), b.viewer.Load)
	switch next := list.Find(own, func(t *table.Table) bool { return t.RematchOf == b.ID }); {
	case b.Match.ID != 0 || next != nil && next.Stage == table.Live:
		s.Choices = nil
	case next == nil:
	case next.Host.Person == b.person:
		s.Notes = append(s.Notes, b.Label(offered))
		s.Choices = []screen.Button{screen.ButtonOf(tableui.Button(next, b.Label("button.cancel"), "decline"))}
	default:
		s.Notes = append(s.Notes, b.Label(asked, b.name("name", b.OpponentOf(b.person))))
		s.Choices[0].Label = b.Label("button.accept")
		s.Choices = append(s.Choices, screen.ButtonOf(tableui.Button(next, b.Label("button.decline"), "decline")))
	}
	s.Choices = append(s.Choices, b.ownCourtesy()...)
}
