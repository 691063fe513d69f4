package tournament

import (
	"slices"
	"strconv"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/features/tournament/pairing"
	"xobot/bot/internal/list"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/bot/internal/text"
	"xobot/render"
)

func points(h pairing.Halves) float64 { return float64(h) / 2 }

func value(q pairing.Quarters) float64 { return float64(q) / 4 }

func figures(f float64) string { return strconv.FormatFloat(f, 'f', -1, 64) }

func showPairings(c *command.Call, t *tournament) error {
	round, err := strconv.Atoi(c.Arg("round"))
	if err != nil || round > t.round() {
		round = t.round()
	}
	c.Reply = t.pairings(round)
	return nil
}

// pairings lists a round or, in an arena, the games going on. A long list is cut short, since each
// player is also called to their own board.
func (t *tournament) pairings(round int) *command.Reply {
	arena := t.options.format() == pairing.Arena
	lines := []chat.Text{t.Text("event.round", t.nameArg(), text.Int("round", round), text.Int("rounds", t.history().TotalRounds()))}
	if arena {
		lines[0] = t.Text("event.arena_games", t.nameArg())
	}
	for _, m := range t.matches {
		if arena && m.Done || !arena && m.round != round {
			continue
		}
		first := text.Name("first", t.nameOf(t.seeded(m.First)))
		switch {
		case m.Second == 0:
			lines = append(lines, t.Text(text.ID("event.line_"+m.Kind), first))
		case !m.Done:
			lines = append(lines, t.Text("event.line_playing", first, text.Name("second", t.nameOf(t.seeded(m.Second)))))
		default:
			lines = append(lines, t.Text(text.ID("event.line_"+m.Kind), first, text.Name("second", t.nameOf(t.seeded(m.Second))),
				text.Word("score", text.Halves(m.Points[0])+":"+text.Halves(m.Points[1]))))
		}
	}
	return command.NewReply(command.Public, text.LinesUpTo(chat.MaxText, lines...))
}

func showStandings(c *command.Call, t *tournament) error {

	heading := t.summary()
	if i := slices.IndexFunc(t.standings(),
		func(s pairing.Standing) bool { return t.seeded(s.Seed).person == c.Person }); i >= mostInCaption {
		heading = text.Lines(heading, t.standingLine(t.standings()[i]))
	}
	c.Reply = t.standingsReply(heading)
	return nil
}

const mostInCaption = 16

func (t *tournament) standingLine(s pairing.Standing) chat.Text {
	return t.Text("event.standing", text.Int("rank", s.Rank), text.Name("name", t.nameOf(t.seeded(s.Seed))),
		text.Int("seed", s.Seed), text.Word("points", text.Halves(s.Points)))
}

// standingsReply gives the standings as a picture under a heading. Its caption names the seeds, since a picture
// cannot draw every name.
func (t *tournament) standingsReply(heading chat.Text) *command.Reply {
	standings := t.standings()
	lines := append([]chat.Text{text.Join("", heading, text.Plain("\n"))},
		list.Map(list.UpTo(standings, mostInCaption), t.standingLine)...)
	buttons := []chat.Button{t.button("button.pairings", "pairings")}
	figure := &outbox.Figure{Alt: t.Label("event.alt")}
	if t.options.format() == pairing.Knockout {
		figure.Bracket = t.bracket()
	} else {
		figure.Standings = t.crosstable(standings)
		buttons = append(buttons, t.button("button.tiebreaks", "tiebreaks"))
	}
	reply := command.NewReply(command.Public, text.LinesUpTo(chat.MaxCaption, lines...), buttons)
	reply.Figure = figure
	return reply
}

const mostRowsDrawn = 32

func (t *tournament) crosstable(standings []pairing.Standing) *render.Standings {
	picture := render.Standings{Points: t.Label("tiebreak_short.points")}
	for _, kind := range t.options.tieBreaks() {
		picture.TieBreaks = append(picture.TieBreaks, t.Label(text.ID("tiebreak_short."+kind)))
	}
	for _, s := range list.UpTo(standings, mostRowsDrawn) {
		n := t.seeded(s.Seed)
		picture.Rows = append(picture.Rows, render.StandingsRow{
			Rank: s.Rank, Seed: int(s.Seed), Name: t.nameOf(n), Points: points(s.Points), Withdrawn: n.presence != present,
			Results: list.Map(t.appearances(s.Seed), appearance.result), TieBreaks: list.Map(s.TieBreaks, value),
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
func (t *tournament) appearances(seed pairing.Seed) []appearance {
	rounds := make([]appearance, t.round())
	for _, m := range t.matches {
		if side := slices.Index([]pairing.Seed{m.First, m.Second}, seed); side >= 0 {
			rounds[m.round-1] = appearance{m, side}
		}
	}
	if t.options.format() == pairing.Arena {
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

func (t *tournament) bracket() *render.Bracket {
	var picture render.Bracket
	for _, round := range t.history().Bracket() {
		var drawn []render.BracketMatch
		for _, m := range round {
			b := render.BracketMatch{Done: m.Done}
			for side, seed := range []pairing.Seed{m.First, m.Second} {
				if seed == 0 {
					continue
				}
				b.Seeds[side], b.Names[side], b.Points[side] = int(seed), t.nameOf(t.seeded(seed)), points(m.Points[side])
				if m.Done && m.Points[side] > m.Points[1-side] {
					b.Winner = int(seed)
				}
			}
			drawn = append(drawn, b)
		}
		picture.Rounds = append(picture.Rounds, drawn)
	}
	return &picture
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
		parts = append(parts, text.Plain(" "),
			c.Text(text.ID("tiebreak."+kind), text.Word("value", t.Decimal(value(own.TieBreaks[i])))), text.Join(" + ", terms...))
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

const mostInSeason = 20

// showSeason adds up the points of all the editions of a weekly tournament.
func showSeason(c *command.Call, t *tournament) error {
	lines := []chat.Text{c.Text("season.heading", t.nameArg())}
	type total struct {
		person   room.PersonID
		points   pairing.Halves
		editions int
	}
	totals := store.All(c.Tx, func(row store.Row, sum *total) { row.Scan(&sum.person, &sum.points, &sum.editions) },
		`SELECT person_id, sum(points) AS total, count(*) AS editions FROM tournaments
		CROSS JOIN entrants ON tournament_id = tournaments.id WHERE room_id = ?1 AND (tournaments.id = ?2 OR series = ?2)
		AND state = 'finished' AND person_id != ?3 AND presence != 'removed'
		GROUP BY person_id ORDER BY total DESC, editions, person_id LIMIT ?4`, t.room, t.seriesID(), room.Former, mostInSeason)
	for _, sum := range totals {
		rank := 1 + slices.IndexFunc(totals, func(other total) bool { return other.points == sum.points })
		lines = append(lines, c.Text("season.line", text.Int("rank", rank), c.NameArg("name", t.room, sum.person),
			text.Word("points", text.Halves(sum.points)), text.Count(sum.editions)))
	}
	if len(totals) == 0 {
		lines = append(lines, c.Text("season.empty"))
	}
	return c.Answer(command.Public, text.Lines(lines...))
}
