package tournament

import (
	"slices"
	"strconv"
	"strings"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/features/tournament/pairing"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/text"
	"xobot/render"
)

// halves gives a score as "3½".
func halves(h pairing.Halves) string {
	whole := strconv.Itoa(int(h) / 2)
	if h%2 == 0 {
		return whole
	}
	return strings.TrimPrefix(whole, "0") + "½"
}

func points(h pairing.Halves) float64 { return float64(h) / 2 }

func value(q pairing.Quarters) float64 { return float64(q) / 4 }

func figures(f float64) string { return strconv.FormatFloat(f, 'f', -1, 64) }

func (e *event) checkBegun() error {
	if !e.hasBegun() {
		return e.Refuse("event_not_begun", text.Part("status", e.summary()))
	}
	return nil
}

func showPairings(c *command.Call, e *event) error {
	round, err := strconv.Atoi(c.Arg("round"))
	if err != nil || round > e.round() {
		round = e.round()
	}
	c.Reply = e.pairings(round)
	return e.checkBegun()
}

// pairings lists a round or, in an arena, the games going on. A long list is cut short, since each
// player is also called to their own board.
func (e *event) pairings(round int) *command.Reply {
	arena := e.options.format() == pairing.Arena
	lines := []chat.Text{e.Text("event.round", e.nameArg(), text.Int("round", round), text.Int("rounds", e.history().TotalRounds()))}
	if arena {
		lines[0] = e.Text("event.arena_games", e.nameArg())
	}
	for _, m := range e.matches {
		if arena && m.Done || !arena && m.round != round {
			continue
		}
		first := text.Name("first", e.nameOf(e.seeded(m.First)))
		switch {
		case m.Second == 0:
			lines = append(lines, e.Text(text.ID("event.line_"+m.Kind), first))
		case !m.Done:
			lines = append(lines, e.Text("event.line_playing", first, text.Name("second", e.nameOf(e.seeded(m.Second)))))
		default:
			lines = append(lines, e.Text(text.ID("event.line_"+m.Kind), first, text.Name("second", e.nameOf(e.seeded(m.Second))),
				text.Word("score", halves(m.Points[0])+":"+halves(m.Points[1]))))
		}
	}
	return command.NewReply(command.Public, text.LinesUpTo(chat.MaxText, lines...))
}

func showStandings(c *command.Call, e *event) error {
	if err := e.checkBegun(); err != nil {
		return err
	}
	heading := e.summary()
	if i := slices.IndexFunc(e.standings(), func(s pairing.Standing) bool { return e.seeded(s.Seed).person == c.Person }); i >= mostInCaption {
		heading = text.Lines(heading, e.standingLine(e.standings()[i]))
	}
	c.Reply = e.table(heading)
	return nil
}

const mostInCaption = 16

func (e *event) standingLine(s pairing.Standing) chat.Text {
	return e.Text("event.standing", text.Int("rank", s.Rank), text.Name("name", e.nameOf(e.seeded(s.Seed))), text.Int("seed", s.Seed), text.Word("points", halves(s.Points)))
}

// table gives the standings as a picture under a heading. Its caption names the seeds, since a picture
// cannot draw every name.
func (e *event) table(heading chat.Text) *command.Reply {
	standings := e.standings()
	lines := []chat.Text{text.Join("", heading, text.Plain("\n"))}
	for _, s := range standings[:min(len(standings), mostInCaption)] {
		lines = append(lines, e.standingLine(s))
	}
	buttons := []chat.Button{e.button("button.pairings", "pairings")}
	figure := &outbox.Figure{Alt: e.Label("event.alt")}
	if e.options.format() == pairing.Knockout {
		figure.Bracket = e.bracket()
	} else {
		figure.Standings = e.crosstable(standings)
		buttons = append(buttons, e.button("button.tiebreaks", "tiebreaks"))
	}
	reply := command.NewReply(command.Public, text.LinesUpTo(chat.MaxCaption, lines...), buttons)
	reply.Figure = figure
	return reply
}

const mostRowsDrawn = 32

func (e *event) crosstable(standings []pairing.Standing) *render.Standings {
	picture := render.Standings{Points: e.Label("tiebreak_short.points")}
	for _, t := range e.options.tieBreaks() {
		picture.TieBreaks = append(picture.TieBreaks, e.Label(text.ID("tiebreak_short."+t)))
	}
	for _, s := range standings[:min(len(standings), mostRowsDrawn)] {
		n := e.seeded(s.Seed)
		row := render.StandingsRow{Rank: s.Rank, Seed: int(s.Seed), Name: e.nameOf(n), Points: points(s.Points), Withdrawn: n.presence != present}
		for _, appearance := range e.appearances(s.Seed) {
			row.Results = append(row.Results, appearance.result())
		}
		for _, q := range s.TieBreaks {
			row.TieBreaks = append(row.TieBreaks, value(q))
		}
		picture.Rows = append(picture.Rows, row)
	}
	return &picture
}

// appearance is a player's part in a round. match is nil if they had none.
type appearance struct {
	match *match
	side  int
}

// appearances has one for each round or, in an arena, for each of the player's games.
func (e *event) appearances(seed pairing.Seed) []appearance {
	rounds := make([]appearance, e.round())
	for _, m := range e.matches {
		if side := slices.Index([]pairing.Seed{m.First, m.Second}, seed); side >= 0 {
			rounds[m.round-1] = appearance{m, side}
		}
	}
	if e.options.format() == pairing.Arena {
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

func (e *event) bracket() *render.Bracket {
	var picture render.Bracket
	for _, round := range e.history().Bracket() {
		var drawn []render.BracketMatch
		for _, m := range round {
			b := render.BracketMatch{Done: m.Done}
			for side, seed := range []pairing.Seed{m.First, m.Second} {
				if seed == 0 {
					continue
				}
				b.Seeds[side], b.Names[side], b.Points[side] = int(seed), e.nameOf(e.seeded(seed)), points(m.Points[side])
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
