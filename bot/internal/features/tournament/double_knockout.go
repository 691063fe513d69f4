package tournament

import (
	"cmp"
	"maps"
	"slices"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/features/tournament/pairing"
	"xobot/bot/internal/list"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/text"
	"xobot/render"
)

func (t *tournament) isDoubleKnockout() bool { return t.options.format() == pairing.DoubleKnockout }

// endsWith reports whether a round is the last. A double knockout does not know that before it is played: see isDecided.
func (t *tournament) endsWith(round int) bool {
	return !t.isDoubleKnockout() && round >= t.totalRounds()
}

// isDecided reports whether a double knockout, between rounds, has nothing left to pair.
func (w whole) isDecided() bool { return w.isDoubleKnockout() && len(w.history.Prospects()) == 0 }

// roundOf words a catalogue entry that has a round and the number of rounds, which in a double knockout is only a limit.
func (t *tournament) roundOf(id text.ID, round int, args ...text.Arg) chat.Text {
	args = append(args, text.Int("round", round), text.Int("rounds", max(round, t.totalRounds())))
	if t.isDoubleKnockout() {
		return t.Text(id+"_at_most", args...)
	}
	return t.Text(id, args...)
}

// pairingLines lists some matches, in a double knockout under the names of their brackets.
func (t *tournament) pairingLines(matches []*match) (lines []chat.Text) {
	if !t.isDoubleKnockout() {
		return list.Map(matches, t.pairingLine)
	}
	plan := t.plan(t.countEntrants())
	var last pairing.Section
	for _, m := range slices.SortedFunc(slices.Values(matches), func(a, b *match) int { return cmp.Compare(a.Slot, b.Slot) }) {
		if section := plan.SectionOf(m.Slot); section != last {
			lines, last = append(lines, t.Text(text.ID("double.heading_"+section))), section
		}
		lines = append(lines, t.pairingLine(m))
	}
	return lines
}

// tellIfStillIn keeps someone who has just lost in the winners' bracket from thinking that they are out.
func (t *tournament) tellIfStillIn(m *match) {
	if !t.isDoubleKnockout() || !m.Done || m.Points[0] == m.Points[1] || t.state != running || m.round != t.round() {
		return
	}
	loser, players := t.seeded(m.First), t.countEntrants()
	if m.Points[0] > m.Points[1] {
		loser = t.seeded(m.Second)
	}
	if loser.presence == present && t.plan(players).SectionOf(m.Slot) == pairing.Winners {
		id := text.ID("double.still_in")
		if players == 2 {
			id = "double.still_in_final"
		}
		t.call([]*entrant{loser}, announcementOf(id))
	}
}

// prepareWaiting tells those who begin to wait with a double knockout's new round when they play next, and those whose opponent
// has left that they go on.
func (w whole) prepareWaiting(round []pairing.Match) func(*tournament) {
	if !w.isDoubleKnockout() {
		return func(*tournament) {}
	}
	next, number := w.history, len(w.history.Rounds)+1
	next.Rounds = append(slices.Clip(next.Rounds), round)
	prospects, waiting := next.Prospects(), map[pairing.Prospect][]*entrant{}
	var unopposed []*entrant
	for _, n := range w.entrants {
		has := func(m pairing.Match) bool { return m.First == n.seed || m.Second == n.seed }
		switch prospect, waits := prospects[n.seed]; {
		case n.presence != present:
		case list.Find(round, has).Done:
			unopposed = append(unopposed, n)
		case waits && (number == 1 || slices.ContainsFunc(next.Rounds[number-2], has)):
			waiting[prospect] = append(waiting[prospect], n)
		}
	}
	order := slices.SortedFunc(maps.Keys(waiting), func(a, b pairing.Prospect) int {
		return cmp.Or(cmp.Compare(a.Round, b.Round), cmp.Compare(b.Section, a.Section))
	})
	return func(t *tournament) {
		t.call(unopposed, announcementOf("event.your_bye", text.Int("round", number)))
		inParts(t, order, 1, func(t *tournament, some []pairing.Prospect) {
			for _, p := range some {
				t.call(waiting[p], func(t *tournament) outbox.Outgoing {
					return command.Message(text.Join(" ", t.Text("double.no_game", t.nameArg(), text.Int("round", number)), t.prospectLine(p)))
				})
			}
		})
	}
}

func (t *tournament) prospectLine(p pairing.Prospect) chat.Text {
	return t.Text(text.ID("double.next_"+p.Section), text.Int("round", p.Round))
}

// secondFinalNote says that a second final is due, if it is.
func (w whole) secondFinalNote() chat.Text {
	if finals := w.history.DoubleBracket().Finals; len(finals) == 2 && !finals[1].Done && w.state == running {
		return w.Text("double.second_final", text.Name("first", w.nameOf(w.seeded(finals[1].First))),
			text.Name("second", w.nameOf(w.seeded(finals[1].Second))))
	}
	return nil
}

// ownProspect says when and where a player who waits in a double knockout plays next.
func (w whole) ownProspect(n *entrant) chat.Text {
	if n == nil || n.presence != present || !w.isDoubleKnockout() || w.state != running {
		return nil
	}
	if p, waits := w.history.Prospects()[n.seed]; waits {
		return text.Join(": ", text.Quote(w.nameOf(n)), w.prospectLine(p))
	}
	return nil
}

func (w whole) doubleBracket() *render.Bracket {
	b := w.history.DoubleBracket()
	drawn := func(round []pairing.Match) []render.BracketMatch {
		return list.Map(round, func(m pairing.Match) render.BracketMatch {
			card := w.bracketMatch(m)
			if card.Bye = m.Kind == pairing.Bye; card.Bye {
				card.Winner = int(m.First)
			}
			return card
		})
	}
	picture := &render.Bracket{Rounds: list.Map(b.Winners, drawn), Double: &render.SecondChance{
		Losers: list.Map(b.Losers, drawn), Finals: drawn(b.Finals), Champion: int(b.Champion),
		WinnersTitle: w.Label("double.picture_winners"), LosersTitle: w.Label("double.picture_losers"),
		FinalsTitle: w.Label("double.picture_finals"),
	}}
	if w.state == finished && len(b.Finals) == 2 && b.Finals[1].Kind == pairing.Played && !b.Finals[1].Done {
		// A correction has made a second final due, and nobody had it paired.
		picture.Double.Finals, picture.Double.Champion = picture.Double.Finals[:1], picture.Double.Finals[0].Winner
	}
	return picture
}
