package review

import (
	"xobot/bot/chat"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/text"
	"xobot/game"
	analysis "xobot/game/engine/review"
	"xobot/render"
)

// graph gives the picture of who stood better, with the moves of some pages flagged.
func (r report) graph(pages []int) *outbox.Figure {
	var e render.Evaluation
	for _, s := range r.Stands[1:] {
		e.Bars = append(e.Bars, render.Bar{Lead: s.Lead * render.FullLead / analysis.FullLead, Proved: s.Proved})
	}
	for _, page := range pages {
		if move := r.Moments[page-1].Move; move <= len(e.Bars) {
			e.Bars[move-1].Flagged = true
		}
	}
	return &outbox.Figure{Evaluation: &e, Alt: r.graphInWords().String()}
}

// judgement says who stands better.
func (r report) judgement(s analysis.Stand) chat.Text {
	leader := game.Black
	if s.Lead < 0 {
		leader = game.White
	}
	switch colour := text.Part("colour", r.colour(leader)); {
	case s.Proved:
		return r.Text("review.stand_won", colour)
	case s.For(leader) >= analysis.ClearLead:
		return r.Text("review.stand_better", colour)
	default:
		return r.Text("review.stand_even")
	}
}

const mostStretches = 12

// graphInWords tells the game in stretches of moves that are judged alike. Where there would be too many to
// listen to, it looks only at every second move, or every third.
func (r report) graphInWords() chat.Text {
	last := len(r.Stands) - 1
	for stride := 1; ; stride++ {
		var lines []chat.Text
		for from, to := 1, 0; to < last; {
			to = min(to+stride, last)
			stand := r.judgement(r.Stands[to])
			if to < last && r.judgement(r.Stands[min(to+stride, last)]).String() == stand.String() {
				continue
			}
			id := text.ID("review.stretch")
			if from == to {
				id = "review.stretch_of_one"
			}
			lines = append(lines, r.Text(id, text.Int("from", from), text.Int("to", to), text.Part("stand", stand)))
			from = to + 1
		}
		if len(lines) <= mostStretches {
			return text.Lines(r.Text("review.graph"), text.Lines(lines...))
		}
	}
}
