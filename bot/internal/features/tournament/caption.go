package tournament

import (
	"slices"

	"xobot/bot/chat"
	"xobot/bot/internal/features/tournament/pairing"
	"xobot/bot/internal/list"
	"xobot/bot/internal/text"
)

const mostInCaption = 16

// caption lists the leaders under a heading, and then the other seeds that the picture shows without their names. To make room
// for all of those it lists fewer leaders, and at last shortens their names.
func (w whole) caption(heading chat.Text, standings []pairing.Standing, unnamed []int) chat.Text {
	leaders := list.Map(list.UpTo(standings, mostInCaption), w.standingLine)
	names := map[int]string{}
	for _, seed := range unnamed {
		names[seed] = w.nameOf(w.seeded(pairing.Seed(seed)))
	}
	for listed, length := len(leaders), text.NameLength; ; {
		var key []chat.Text
		for _, seed := range unnamed {
			if !slices.ContainsFunc(standings[:listed], func(s pairing.Standing) bool { return int(s.Seed) == seed }) {
				key = append(key, w.Text("event.seed_name", text.Int("seed", seed), text.Part("name", text.QuoteUpTo(names[seed], length))))
			}
		}
		caption := text.Paragraphs(heading, text.Lines(leaders[:listed]...))
		if key != nil {
			caption = text.Paragraphs(caption, w.Detailed(w.Text("event.in_picture"), w.List(key...)))
		}
		switch {
		case text.Length(caption.String()) <= chat.MaxCaption || length == 1:
			return caption
		case listed > 0:
			listed--
		default:
			length--
		}
	}
}
