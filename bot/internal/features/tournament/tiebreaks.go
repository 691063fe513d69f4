package tournament

import (
	"cmp"
	"slices"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/features/tournament/pairing"
	"xobot/bot/internal/text"
)

// explainTieBreaks shows a player what each round adds to each of their tie-breaks.
func explainTieBreaks(c *command.Call, t *tournament) error {
	person, err := c.AnyoneOrSelf("person")
	err = cmp.Or(t.checkBegun(), err)
	n := t.entrantOf(person)
	switch {
	case err != nil:
		return err
	case n == nil:
		return c.Refuse("not_entered", c.NameArg("name", t.room, person), t.nameArg())
	}
	standings, order := t.standings(), t.options.tieBreaks()
	own := standings[slices.IndexFunc(standings, func(s pairing.Standing) bool { return s.Seed == n.seed })]
	parts := []chat.Text{text.Lines(t.summary(), t.standingLine(own))}
	for i, kind := range order {
		var terms []chat.Text
		for _, term := range t.history().Explain(n.seed, kind, order) {
			if kind == pairing.Progressive {
				term.Opponent, term.Unplayed = 0, false
			}
			terms = append(terms, t.describeTerm(term))
		}
		parts = append(parts, text.Plain(" "), c.Text(text.ID("tiebreak."+kind), text.Word("value", t.Decimal(value(own.TieBreaks[i])))), text.Join(" + ", terms...))
	}
	return c.Answer(command.Private, text.LinesUpTo(chat.MaxText, parts...))
}

func (t *tournament) describeTerm(term pairing.Term) chat.Text {
	source := t.Text("term.round", text.Int("round", term.Round))
	switch {
	case term.Unplayed:
		source = t.Text("term.unplayed", text.Int("round", term.Round))
	case term.Opponent != 0:
		source = text.QuoteUpTo(t.nameOf(t.seeded(term.Opponent)), text.NameLength/2)
	}
	id := text.ID("term.counted")
	if term.Dropped {
		id = "term.dropped"
	}
	return t.Text(id, text.Word("value", t.Decimal(value(term.Value))), text.Part("source", source))
}
