package tournament

import (
	"slices"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/features/tournament/pairing"
	"xobot/bot/internal/text"
)

// explainTieBreaks shows a player what each round adds to each of their tie-breaks.
func explainTieBreaks(c *command.Call, e *event) error {
	person, err := c.Person, e.checkBegun()
	if c.Arg("person") != "" && err == nil {
		person, err = c.Anyone("person")
	}
	n := e.entrantOf(person)
	switch {
	case err != nil:
		return err
	case n == nil:
		return c.Refuse("not_entered", text.Name("name", c.NameOf(e.room, person)), e.nameArg())
	}
	standings, order := e.standings(), e.options.tieBreaks()
	own := standings[slices.IndexFunc(standings, func(s pairing.Standing) bool { return s.Seed == n.seed })]
	parts := []chat.Text{text.Lines(e.summary(), e.standingLine(own))}
	for i, t := range order {
		var terms []chat.Text
		for _, term := range e.history().Explain(n.seed, t, order) {
			if t == pairing.Progressive {
				term.Opponent, term.Unplayed = 0, false
			}
			terms = append(terms, e.describeTerm(term))
		}
		parts = append(parts, text.Plain(" "), c.Text(text.ID("tiebreak."+t), text.Word("value", e.Decimal(value(own.TieBreaks[i])))), text.Join(" + ", terms...))
	}
	return c.Answer(command.Private, text.LinesUpTo(chat.MaxText, parts...))
}

func (e *event) describeTerm(term pairing.Term) chat.Text {
	source := e.Text("term.round", text.Int("round", term.Round))
	switch {
	case term.Unplayed:
		source = e.Text("term.unplayed", text.Int("round", term.Round))
	case term.Opponent != 0:
		source = text.QuoteUpTo(e.nameOf(e.seeded(term.Opponent)), text.NameLength/2)
	}
	id := text.ID("term.counted")
	if term.Dropped {
		id = "term.dropped"
	}
	return e.Text(id, text.Word("value", e.Decimal(value(term.Value))), text.Part("source", source))
}
