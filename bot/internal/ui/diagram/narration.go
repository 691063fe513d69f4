package diagram

import (
	"xobot/bot/chat"
	"xobot/bot/internal/text"
	"xobot/game"
)

// LastTurn tells the last run of plays by one seat. name gives what a seat is called.
func LastTurn(p *text.Printer, plays []game.Action, name func(game.Seat) chat.Text) chat.Text {
	start := len(plays)
	for start > 0 && plays[start-1].Seat == plays[len(plays)-1].Seat {
		start--
	}
	var sentences []chat.Text
	var points []game.Point
	for i, play := range plays[start:] {
		if play.Kind == game.Place || play.Kind == game.Offer || play.Kind == game.Choose {
			points = append(points, play.Point)
			if next := start + i + 1; next < len(plays) && plays[next].Kind == play.Kind {
				continue
			}
		}
		if play.Kind != game.TakeBranch {
			sentences = append(sentences, p.Text(text.ID("played."+play.Kind), text.Part("name", name(play.Seat)),
				text.Part("points", Points(p, points)), Colour(p, play.Colour), text.Count(play.Count)))
		}
		points = nil
	}
	return p.Sentences(sentences...)
}

// Result tells how a game ended. name gives what the holder of a colour is called.
func Result(p *text.Printer, outcome game.Outcome, name func(game.Colour) chat.Text) chat.Text {
	id := text.ID("result." + outcome.Reason)
	if outcome.Winner == game.Empty {
		if outcome.Reason == "ruling" {
			id = "result.ruled_draw"
		}
		return p.Text(id)
	}
	return p.Text(id, text.Part("winner", name(outcome.Winner)), text.Part("loser", name(outcome.Winner.Other())))
}
