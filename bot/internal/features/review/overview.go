package review

import (
	"cmp"
	"slices"
	"strconv"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/list"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/diagram"
	"xobot/game"
	analysis "xobot/game/engine/review"
	"xobot/render"
)

const (
	// mostListed moments fit one row of buttons.
	mostListed = 5
	// fewestTelling is the number of moves before which nobody can have gone far wrong.
	fewestTelling = 6
)

func (r report) overview(mode command.Mode) *command.Reply {
	head := text.Lines(r.title(), r.result())
	var legend chat.Text
	if !r.listens {
		legend = r.Text("review.legend")
	}
	pages, remarks := r.byImportance(), r.remarks()
	var body chat.Text
	// Long names and long languages leave room for fewer lines.
	for listed := min(len(pages), mostListed); ; listed-- {
		pages = pages[:listed]
		body = text.Paragraphs(head, r.headlines(pages), remarks, legend)
		if listed <= 1 || text.Length(body.String()) <= chat.MaxCaption {
			break
		}
	}
	var buttons []chat.Button
	for _, page := range slices.Sorted(slices.Values(pages)) {
		button := r.turn(r.buttonLabel(r.Moments[page-1]), page, "list")
		if page == pages[0] {
			button.Style = chat.Primary
		}
		buttons = append(buttons, button)
	}
	reply := command.NewReply(mode, body, command.Rows(buttons, mostListed)...)
	reply.Buttons = append(reply.Buttons, []chat.Button{r.analyse("")})
	reply.Figure = r.graph(pages)
	return reply
}

func (r report) title() chat.Text {
	title := r.Text("review.title_record")
	if r.number != "" {
		title = r.Text("review.title", text.Word("table", r.number))
	}
	if r.names[game.Black]+r.names[game.White] == "" {
		return title
	}
	return text.Lines(title, r.Text("show.players", text.Part("black", r.name(game.Black)), text.Part("white", r.name(game.White))))
}

func (r report) result() chat.Text {
	switch {
	case r.outcome.Reason != "":
		return diagram.Result(r.Printer, r.outcome, r.name)
	case r.claim != game.NoResult:
		return r.Text(text.ID("show.claims_" + r.claim))
	default:
		return nil
	}
}

// byImportance gives the moments' pages: the reader's own first, and of missed wins the shortest.
func (r report) byImportance() []int {
	const other, longestWin = 2 * game.Points, game.Points
	rank := func(page int) int {
		m, rank := r.Moments[page-1], 0
		switch {
		case m.Kind == analysis.MissedWin:
			rank = 2 + m.Win.Moves
		case m.Kind == analysis.StandingWin && r.outcome.Winner == m.Colour:
			return other + longestWin
		case m.Kind == analysis.LosingMove && m.Better == nil || m.Kind == analysis.PlayOn:
			rank = 2
		case m.Kind == analysis.Slip || m.Kind == analysis.Swing:
			rank = 1
		}
		if r.reader == m.Colour.Other() && m.Kind == analysis.MissedWin {
			rank += other
		}
		return rank
	}
	pages := make([]int, len(r.Moments))
	for i := range pages {
		pages[i] = i + 1
	}
	slices.SortStableFunc(pages, func(a, b int) int { return cmp.Compare(rank(a), rank(b)) })
	return pages
}

func (r report) headlines(pages []int) chat.Text {
	lines := list.Map(slices.Sorted(slices.Values(pages)), func(page int) chat.Text { return r.headline(r.Moments[page-1]) })
	if more := len(r.Moments) - len(pages); more > 0 {
		lines = append(lines, r.Text("review.more", text.Count(more)))
	}
	return text.Lines(lines...)
}

func (r report) buttonLabel(m analysis.Moment) string {
	if m.Move > len(r.game.Moves()) {
		return sign(m)
	}
	return sign(m) + " " + strconv.Itoa(m.Move)
}

// remarks tell what the list of moments leaves unsaid.
func (r report) remarks() chat.Text {
	end, moves := r.Stands[len(r.Stands)-1], len(r.game.Moves())
	if len(r.Moments) == 0 && moves < fewestTelling && r.game.Settings().Setup == nil {
		return r.Text("review.too_short")
	}
	missed := func(m analysis.Moment) bool {
		return m.Kind == analysis.MissedWin && m.Colour != r.reader.Other()
	}
	var sentences []chat.Text
	switch {
	case slices.ContainsFunc(r.Moments, missed):
	case r.reader != game.Empty:
		sentences = append(sentences, r.Text("review.you_missed_none"))
	default:
		sentences = append(sentences, r.Text("review.none_missed"))
	}
	if !end.Proved && (r.outcome.Winner != game.Empty || !r.game.Over() || r.outcome.Reason == game.ByAgreement) {
		sentences = append(sentences, r.Text("review.last_position", text.Part("stand", r.judgement(end))))
	}
	return r.Sentences(sentences...)
}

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
