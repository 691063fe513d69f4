package review

import (
	"fmt"
	"slices"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/room"
	"xobot/bot/internal/text"
	"xobot/game"
	analysis "xobot/game/engine/review"
)

// report is a review as one person reads it. Page 0 is the overview, and each moment has a page after it.
type report struct {
	*text.Printer
	subject
	analysis.Review
	// readerID goes into the buttons, and listens is set if the reader has words instead of pictures.
	readerID string
	listens  bool
}

func newReport(c *command.Call, s subject, findings analysis.Review) report {
	r := report{c.Printer, s, findings, readerOf(c), room.LoadPreferences(c.Tx, c.Person).Has(room.TextBoard)}
	// The moves of the position that a game started from are neither player's.
	r.Moments = slices.DeleteFunc(slices.Clone(r.Moments), func(m analysis.Moment) bool { return m.Move <= s.game.Settings().Given })
	r.Moments = slices.DeleteFunc(slices.Clone(r.Moments), r.isIdle)
	return r
}

// isIdle reports whether a moment about the last position would tell nothing new.
func (r report) isIdle(m analysis.Moment) bool {
	switch m.Kind {
	case analysis.PlayOn:
		return !r.lost(m.Colour)
	case analysis.StandingWin:
		return r.outcome.Winner == m.Colour && slices.ContainsFunc(r.Moments, func(other analysis.Moment) bool {
			return other.Move == m.Move-1 && other.Kind == analysis.LosingMove
		})
	default:
		return false
	}
}

func (r report) lost(colour game.Colour) bool { return r.outcome.Winner == colour.Other() }

func (r report) page(number int, mode command.Mode) *command.Reply {
	if number < 1 || number > len(r.Moments) {
		return r.overview(mode)
	}
	return r.momentPage(number, mode)
}

// turn gives a button that leads to a page. by keeps apart two that lead to the same one.
func (r report) turn(label string, page int, by string) chat.Button {
	return command.Press{Line: fmt.Sprintf("moment %s to=%d by=%s for=%s", r.reference, page, by, r.readerID),
		Stamp: r.stamp}.Button(label)
}

// analyse gives the button that opens the game in /analyse, with any more arguments.
func (r report) analyse(arguments string) chat.Button {
	return command.Press{Line: "analyse " + r.reference + arguments}.Button(r.Label("button.analyse"))
}

func (r report) colour(colour game.Colour) chat.Text {
	return r.Text(text.ID("colour." + colour.String()))
}

func (r report) name(colour game.Colour) chat.Text {
	if name := text.Quote(r.names[colour]); name != nil {
		return name
	}
	return r.colour(colour)
}

// who is a player with their stone, as "⚫ you".
func (r report) who(colour game.Colour) chat.Text {
	name := r.name(colour)
	if colour == r.reader {
		name = r.Text("review.you")
	}
	return text.Join(" ", r.Text(text.ID("stone."+colour.String())), name)
}

func sign(m analysis.Moment) string {
	return map[analysis.Kind]string{
		analysis.MissedWin: "💡", analysis.LosingMove: "❌", analysis.Slip: "📉", analysis.Swing: "📉",
		analysis.LastChance:  "❗",
		analysis.StandingWin: "🏁", analysis.PlayOn: "🏁",
	}[m.Kind]
}

// headline says in a line what a moment is.
func (r report) headline(m analysis.Moment) chat.Text {
	var id text.ID
	switch m.Kind {
	case analysis.MissedWin:
		id = "review.is_missed_win"
		if m.Win.Motif == analysis.Five {
			id = "review.is_missed_five"
		}
	case analysis.LosingMove:
		switch {
		case m.Win == nil:
			id = "review.is_foul"
		case m.Better == nil:
			id = "review.is_too_late"
		case r.lost(m.Colour):
			id = "review.is_losing"
		default:
			id = "review.is_allowing"
		}
	case analysis.LastChance:
		id = "review.is_last_chance"
	case analysis.Slip:
		id = "review.is_slip"
	case analysis.Swing:
		id = "review.is_swing"
	case analysis.StandingWin:
		id = "review.is_standing_win"
	case analysis.PlayOn:
		id = "review.is_play_on"
	}
	var moves []text.Arg
	if m.Win != nil {
		moves = append(moves, text.Count(m.Win.Moves))
	}
	args := []text.Arg{text.Word("sign", sign(m)), text.Part("who", r.who(m.Colour)), text.Part("what", r.Text(id, moves...))}
	if m.Move > len(r.game.Moves()) {
		return r.Text("review.at_the_end", args...)
	}
	played := r.Text("review.pass")
	if move := r.game.Moves()[m.Move-1]; !move.Pass {
		played = text.Plain(move.String())
	}
	return r.Text("review.at_move", append(args, text.Int("move", m.Move), text.Part("point", played))...)
}
