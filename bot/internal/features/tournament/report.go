package tournament

import (
	"slices"
	"strconv"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/features/tournament/pairing"
	"xobot/bot/internal/list"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/paging"
	"xobot/render"
)

func points(h pairing.Halves) float64 { return float64(h) / 2 }

func value(q pairing.Quarters) float64 { return float64(q) / 4 }

func figures(f float64) string { return strconv.FormatFloat(f, 'f', -1, 64) }

func showStandings(c *command.Call, t *tournament) error {
	if t.options.boards() > 0 {
		return showTeamStandings(c, t)
	}
	return showPlayerStandings(c, t)
}

func showPlayerStandings(c *command.Call, t *tournament) error {
	w := t.loadWhole()
	heading, standings := w.summary(), w.standings()
	isOwn := func(s pairing.Standing) bool { return w.seeded(s.Seed).person == c.Person }
	page := paging.Asked(c, mostInCaption, len(standings))
	if i := slices.IndexFunc(standings, isOwn); i >= 0 && i/page.Size != page.Number-1 {
		heading = text.Lines(heading, w.standingLine(standings[i]))
	}
	c.Reply = w.standingsReply(text.Lines(heading, w.ownProspect(t.entrantOf(c.Person))), standings[page.Offset():])
	c.Reply.Mode = paging.Mode(c, c.Reply.Mode)
	c.Reply.Buttons = append(page.Buttons(c.Scope, c.Command.Name+" "+t.number()), c.Reply.Buttons...)
	return nil
}

func (w whole) standingLine(s pairing.Standing) chat.Text {
	id := text.ID("event.standing")
	switch {
	case w.purged[s.Seed]:
		id = "event.standing_disqualified"
	case !w.seeded(s.Seed).isRanked():
		id = "event.standing_removed"
	case s.Rank == unranked:
		id = "event.standing_unplayed"
	case w.seeded(s.Seed).presence == withdrawn:
		id = "event.standing_withdrawn"
	}
	return w.Text(id, text.Int("rank", s.Rank), text.Name("name", w.nameOf(w.seeded(s.Seed))),
		text.Int("seed", s.Seed), text.Part("points", w.describePoints(s)))
}

// standingsReply gives the standings as a picture under a heading.
func (w whole) standingsReply(heading chat.Text, standings []pairing.Standing) *command.Reply {
	var unnamed []int
	buttons := []chat.Button{w.button("button.pairings", "pairings")}
	figure := &outbox.Figure{Alt: w.Label("event.alt")}
	if figure.Bracket = w.placed(w.bracket()); figure.Bracket != nil {
		heading, unnamed = text.Lines(heading, w.resultsStandNote()), figure.Bracket.Unnamed()
	} else {
		figure.Standings = w.crosstable(standings)
		unnamed = figure.Standings.Unnamed()
	}
	if !w.options.format().IsKnockout() {
		buttons = append(buttons, w.button("button.tiebreaks", "tiebreaks"))
	}
	if len(w.teams()) > 0 {
		heading, buttons = text.Lines(heading, w.leadingTeams()), append(buttons, w.teamButton("button.teams", "standings"))
	}
	heading = text.Lines(heading, w.secondFinalNote())
	if w.options.format().IsKnockout() && w.state == running {
		heading = text.Lines(heading, w.Text("event.knockout_key"))
	}
	reply := command.NewReply(command.Public, w.caption(heading, standings, unnamed), buttons)
	reply.Figure = figure
	return reply
}

const mostRowsDrawn = 32

func (w whole) crosstable(standings []pairing.Standing) *render.Standings {
	picture := render.Standings{Points: w.Label("tiebreak_short.points")}
	for _, kind := range w.options.tieBreaks() {
		picture.TieBreaks = append(picture.TieBreaks, w.Label(text.ID("tiebreak_short."+kind)))
	}
	for _, s := range list.UpTo(standings, mostRowsDrawn) {
		n := w.seeded(s.Seed)
		picture.Rows = append(picture.Rows, render.StandingsRow{
			Rank: s.Rank, Seed: int(s.Seed), Name: w.nameOf(n), Points: points(s.Points), Withdrawn: n.presence != present,
			Results: list.Map(w.appearances(s.Seed), appearance.result), TieBreaks: list.Map(s.TieBreaks, value),
		})
	}
	return &picture
}

// appearance is a player's part in a round. match is nil if they had none.
type appearance struct {
	match *match
	side  int
}

// appearances has one for each round or, in an arena, for each of the player's games.
func (w whole) appearances(seed pairing.Seed) []appearance {
	rounds := make([]appearance, len(w.history.Rounds))
	for _, m := range w.matches {
		if side := slices.Index([]pairing.Seed{m.First, m.Second}, seed); side >= 0 {
			rounds[m.round-1] = appearance{m, side}
		}
	}
	if w.options.format() == pairing.Arena {
		return slices.DeleteFunc(rounds, func(a appearance) bool { return a.match == nil })
	}
	return rounds
}

func (a appearance) opponent() pairing.Seed {
	return []pairing.Seed{a.match.Second, a.match.First}[a.side]
}

func (a appearance) result() render.Result {
	if a.match == nil || !a.match.Done || a.match.Kind == pairing.Rest {
		return render.NoResult
	}
	switch own, theirs := a.match.Points[a.side], a.match.Points[1-a.side]; {
	case a.match.Kind == pairing.HalfBye || own == theirs && own > 0:
		return render.Drew
	case own > theirs:
		return render.Won
	default:
		return render.Lost
	}
}

// bracket is nil in a format that has none, and in a large double knockout while the rounds that are drawn are mostly empty.
func (w whole) bracket() *render.Bracket {
	if w.isDoubleKnockout() {
		if picture := w.doubleBracket(); !picture.IsMostlyEmpty() {
			return picture
		}
	}
	if w.options.format() != pairing.Knockout {
		return nil
	}
	var picture render.Bracket
	for _, round := range w.history.Bracket() {
		picture.Rounds = append(picture.Rounds, list.Map(round, w.bracketMatch))
	}
	return &picture
}

func (w whole) bracketMatch(m pairing.Match) render.BracketMatch {
	b := render.BracketMatch{Done: m.Done}
	for side, seed := range []pairing.Seed{m.First, m.Second} {
		if seed == 0 {
			continue
		}
		b.Seeds[side], b.Names[side], b.Points[side] = int(seed), w.nameOf(w.seeded(seed)), points(m.Points[side])
		if m.Done && m.Points[side] > m.Points[1-side] {
			b.Winner = int(seed)
		}
	}
	return b
}

// explainTieBreaks shows a player what each round adds to each of their tie-breaks.
func explainTieBreaks(c *command.Call, t *tournament) error {
	person, err := c.AnyoneOrSelf("person")
	n := t.entrantOf(person)
	switch {
	case err != nil:
		return err
	case n == nil:
		return c.Refuse("not_entered", c.NameArg("name", t.room, person), t.nameArg())
	}
	return offWriter(func(c *command.Call, t *tournament) error {
		return c.Answer(command.Private, t.loadWhole().tieBreaksOf(n))
	})(c, t)
}

func (w whole) tieBreaksOf(n *entrant) chat.Text {
	standings, order := w.standings(), w.options.tieBreaks()
	own := standings[slices.IndexFunc(standings, func(s pairing.Standing) bool { return s.Seed == n.seed })]
	parts := []chat.Text{text.Lines(w.summary(), w.standingLine(own))}
	for i, kind := range order {
		var terms []chat.Text
		for _, term := range w.history.Explain(n.seed, kind, order) {
			if kind == pairing.Progressive {
				term.Opponent, term.Unplayed = 0, false
			}
			terms = append(terms, w.describeTerm(term))
		}
		parts = append(parts, text.Plain(" "),
			w.Text(text.ID("tiebreak."+kind), text.Word("value", w.Decimal(value(own.TieBreaks[i])))), text.Join(" + ", terms...))
	}
	return text.LinesUpTo(chat.MaxText, parts...)
}

func (w whole) describeTerm(term pairing.Term) chat.Text {
	source := w.Text("term.round", text.Int("round", term.Round))
	switch {
	case term.Unplayed:
		source = w.Text("term.unplayed", text.Int("round", term.Round))
	case term.Opponent != 0:
		source = text.QuoteUpTo(w.nameOf(w.seeded(term.Opponent)), text.NameLength/2)
	}
	id := text.ID("term.counted")
	if term.Dropped {
		id = "term.dropped"
	}
	return w.Text(id, text.Word("value", w.Decimal(value(term.Value))), text.Part("source", source))
}
