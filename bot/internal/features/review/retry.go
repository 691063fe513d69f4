package review

import (
	"cmp"
	"fmt"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/fairplay"
	"xobot/bot/internal/gametype"
	"xobot/bot/internal/notation"
	"xobot/bot/internal/room"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/tableui"
	"xobot/game"
	analysis "xobot/game/engine/review"
)

// retryFrom gives the move from which a moment is worth playing again, and the side to take. Someone who played keeps their
// side, and takes up a move of their opponent's by answering it. The side is game.Empty if there is nothing to try.
func (r report) retryFrom(m analysis.Moment) (move int, side game.Colour) {
	isOpponents := r.reader == m.Colour.Other()
	switch {
	case isOpponents && m.Kind == analysis.StandingWin:
		return 0, game.Empty
	case !isOpponents && m.Kind == analysis.LosingMove && m.Better == nil:
		return 0, game.Empty
	case !isOpponents:
		return m.Move, m.Colour
	}
	if g, err := r.before(m.Move + 1); err != nil || g.Over() || m.Move > len(r.game.Moves()) {
		return m.Move, r.reader
	}
	return m.Move + 1, r.reader
}

// retryButtons has the one that plays a moment again, if any. It names its side, which holds for whoever presses it.
func (r report) retryButtons(m analysis.Moment) []chat.Button {
	move, side := r.retryFrom(m)
	if side == game.Empty {
		return nil
	}
	label := text.ID("button.review_retry_" + side.String())
	if m.Move > len(r.game.Moves()) {
		label = text.ID("button.review_play_on_" + side.String())
	}
	again := command.Press{Line: fmt.Sprintf("relive %s to=%d as=%s", r.reference, move, side), Stamp: r.stamp}
	return []chat.Button{command.Styled(chat.Primary, again.Button(r.Label(label)))}
}

// tryAgain starts a friendly game against Xobot from before one of a game's moves. Unless a side is named, the speaker is to
// make that move.
func tryAgain(c *command.Call, s subject) error {
	g, err := s.before(command.NumberArg[int](c, "to"))
	switch {
	case err != nil:
		return err
	case g.Over():
		return c.Refuse(command.Code(table.CannotPlayFromHere))
	}
	err = fairplay.Check(c.Env, c.Speaker, fairplay.Question{Game: g, About: fairplay.Given})
	if err = cmp.Or(err, tableui.CheckRoomForXobot(c)); err != nil {
		return err
	}
	side := g.ColourOf(g.Turn().Seat)
	if c.Arg("as") == side.Other().String() {
		side = side.Other()
	}
	was := g.Settings()
	t := table.New(c.Env, c.Room, table.Terms{
		Type: gametype.Of(was.Rule), HostTurn: table.HostIn(g.SeatOf(side)),
		Settings: game.Settings{Rule: was.Rule, Opening: was.Opening, RefuseFouls: was.RefuseFouls},
	}, c.Speaker)
	plays := g.Plays()
	if was.Setup != nil || was.Given > 0 {
		if t.Terms, err = t.StartingFrom(notation.Of(g)); err != nil {
			return err
		}
		plays = nil
	}
	m := room.LoadMember(c.Tx, c.Room, c.Person)
	power, level := cmp.Or(m.GuestPower, m.Power), text.ID("review.at_your_level")
	if old := s.table; old != nil {
		// The copy is in the speaker's room, where nobody may watch what they could not have watched in the game's own.
		t.Hidden, t.Locked = old.Hidden, old.Locked || old.Room != c.Room && old.Room != room.Lobby
		if old.WithXobot() && old.Seats(c.Person) {
			power, t.Tutored, level = old.XobotPower, old.Tutored, "review.at_that_level"
			t.PowerChosen = old.PowerChosen
		}
	}
	if err := t.StartWithXobot(power, plays...); err != nil {
		return err
	}
	return c.Answer(command.Private, c.Sentences(
		c.Text(text.ID("review.you_play_"+side.String()), tableui.Number(t), text.Int("move", len(g.Moves())+1)), c.Text(level)))
}
