package evidence

import (
	"cmp"
	"math"
	"slices"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/list"
	"xobot/bot/internal/room"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/tableui"
	"xobot/game/engine/agreement"
)

const (
	// instant is the time under which a move counts as made at once. It allows for a chat's delays.
	instant = 2 * time.Second
	// smallSample is the number of choices under which the report warns.
	smallSample = 60
)

// reporter puts findings into words, in lines that are short enough for a phone.
type reporter struct {
	command.Scope
	*findings
}

func (f *findings) report(s command.Scope) chat.Text {
	r := reporter{s, f}
	name := text.Name("name", f.name)
	if f.games == 0 {
		return r.Text("evidence.no_games", name)
	}
	heading := text.Lines(r.Text("evidence.heading", name), text.Quote(room.LoadSettings(r.Tx, f.room).Name),
		r.Text("evidence.sample", text.Count(f.games)), r.Text("evidence.sample_note", text.Int("moves", fewestMoves)))
	return text.Paragraphs(heading, r.matches(), text.Paragraphs(list.Map(f.clocks, r.times)...), r.frequentOpponents(),
		r.Text("evidence.limits"))
}

// pair gives the person's figures, and under them the room's.
func (r reporter) pair(own, usual chat.Text) chat.Text {
	return text.Lines(text.Join(" ", text.Plain("▸"), r.Detailed(r.Text("evidence.player"), own)),
		text.Join(" ", text.Plain("▹"), r.Detailed(r.Text("evidence.room"), usual)))
}

func (r reporter) matches() chat.Text {
	own, ownGames := sum(r.own)
	lines := []chat.Text{r.Text("evidence.matches"), r.pair(r.rate(own, ownGames), r.rate(sum(r.usual)))}
	if own.Choices < smallSample {
		lines = append(lines, r.Text("evidence.small"))
	}
	if r.withheld > 0 {
		lines = append(lines, r.Text("evidence.withheld", text.Count(r.withheld)))
	}
	if len(r.unmeasured()) > 0 {
		lines = append(lines, r.Text("evidence.unfinished"))
	}
	return text.Lines(lines...)
}

// sum adds up the sides that have been measured, and gives them.
func sum(sides []*side) (total agreement.Tally, measured []*side) {
	for _, s := range sides {
		if s.tally != nil {
			total.Choices += s.tally.Choices
			total.Matches += s.tally.Matches
			measured = append(measured, s)
		}
	}
	return total, measured
}

func (r reporter) rate(tally agreement.Tally, sides []*side) chat.Text {
	if tally.Choices == 0 {
		return r.Text("evidence.nothing")
	}
	low, high := wilsonInterval(tally)
	return text.Lines(
		r.Text("evidence.rate", percent("share", share(tally.Matches, tally.Choices)), percent("low", low), percent("high", high)),
		r.size(r.Text("evidence.choices", text.Count(tally.Choices)), sides))
}

// size tells how many games and, if several, how many players a figure comes from.
func (r reporter) size(counted chat.Text, sides []*side) chat.Text {
	games := distinct(list.Map(sides, func(s *side) int64 { return int64(s.Table) }))
	parts := []chat.Text{counted, r.Text("evidence.games", text.Count(games))}
	if people := distinct(list.Map(sides, func(s *side) room.PersonID { return s.Person })); people > 1 {
		parts = append(parts, r.Text("evidence.players", text.Count(people)))
	}
	return r.List(parts...)
}

func (r reporter) times(c clockTimes) chat.Text {
	return text.Lines(r.Text("evidence.times", text.Part("clock", tableui.Clock(r.Printer, c.clock))),
		r.pair(r.spread(c.own), r.spread(c.usual)))
}

func (r reporter) spread(sides []*side) chat.Text {
	times := slices.Concat(list.Map(sides, func(s *side) []time.Duration { return s.times })...)
	if len(times) == 0 {
		return r.Text("evidence.nothing")
	}
	slices.Sort(times)
	quick, _ := slices.BinarySearch(times, instant)
	return text.Lines(
		r.Text("evidence.median", r.time("median", quartile(times, 2))),
		r.Text("evidence.spread", r.time("low", quartile(times, 1)), r.time("high", quartile(times, 3))),
		r.Text("evidence.instant", percent("share", share(quick, len(times))), r.time("time", instant)),
		r.size(r.Text("evidence.moves", text.Count(len(times))), sides))
}

// time gives tenths of a second under ten seconds, and whole ones under two minutes.
func (r reporter) time(placeholder string, d time.Duration) text.Arg {
	switch {
	case d >= 2*time.Minute:
		return text.Part(placeholder, r.Duration(d))
	case d >= 10*time.Second:
		d = d.Round(time.Second)
	}
	return text.Part(placeholder, r.Text("evidence.seconds", text.Word("seconds", r.Decimal(math.Round(d.Seconds()*10)/10))))
}

func (r reporter) frequentOpponents() chat.Text {
	o := r.opponents
	if o.games == 0 {
		return nil
	}
	lines := []chat.Text{r.Text("evidence.opponents"), r.Text("evidence.opponents_note", text.Int("games", o.games))}
	for _, other := range o.frequent {
		lines = append(lines, r.Text("evidence.against", r.NameArg("name", r.room, other.person)),
			r.pair(r.score(other.own), r.score(other.usual)))
	}
	usual := r.Text("evidence.nothing")
	if shares := slices.Sorted(slices.Values(o.usualShares)); len(shares) > 0 {
		usual = r.List(r.Text("evidence.percent", percent("share", quartile(shares, 2))),
			r.Text("evidence.players", text.Count(len(shares))))
	}
	own := r.List(r.Text("evidence.percent", percent("share", share(o.frequent[0].own.games, o.games))),
		r.Text("evidence.games", text.Count(o.games)))
	return text.Paragraphs(text.Lines(lines...), text.Lines(r.Text("evidence.concentration"), r.pair(own, usual)))
}

func (r reporter) score(s score) chat.Text {
	if s.games == 0 {
		return r.Text("evidence.nothing")
	}
	return r.Text("evidence.score", text.Word("points", text.Halves(s.halves)), text.Int("games", s.games),
		percent("share", share(int(s.halves), 2*s.games)))
}

func percent(placeholder string, share float64) text.Arg {
	return text.Int(placeholder, int(math.Round(100*share)))
}

func share(part, whole int) float64 { return float64(part) / float64(whole) }

func distinct[T cmp.Ordered](values []T) int {
	return len(slices.Compact(slices.Sorted(slices.Values(values))))
}

// quartile gives the first, second or third of some sorted values, between the two nearest.
func quartile[T ~int64 | ~float64](sorted []T, which int) T {
	at := (len(sorted) - 1) * which
	below, above := sorted[at/4], sorted[(at+3)/4]
	return below + (above-below)*T(at%4)/4
}

// wilsonInterval gives the 95% interval of a rate. It takes the moves as independent, so it is somewhat too narrow.
func wilsonInterval(t agreement.Tally) (low, high float64) {
	const z = 1.96
	n, matches := float64(t.Choices), float64(t.Matches)
	centre, reach := matches+z*z/2, z*math.Sqrt(matches*(n-matches)/n+z*z/4)
	return (centre - reach) / (n + z*z), (centre + reach) / (n + z*z)
}
