package purge

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/ladder"
	"xobot/bot/internal/room"
	"xobot/bot/internal/ruling"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/badge"
)

// report is what a purge or its reversal will change, or has changed.
type report struct {
	ladder.PurgeReport
	purge       ladder.Purge
	forecast    bool
	tournaments []func(*text.Printer) chat.Text
	// moved are those whose Elo changes: the purged person, and then the others by how much.
	moved []room.PersonID
	// dateInReason is set in a preview whose reason seems to have a date.
	dateInReason bool
}

// newReport takes long, so it is for a snapshot.
func newReport(s command.Scope, p ladder.Purge, forecast bool) report {
	asked := &feature.PurgeReport{Purge: p, Forecast: forecast, HalfPoints: map[int64]map[room.PersonID]int{}}
	feature.ReportingPurge.Fire(s.Env, asked)
	r := report{purge: p, forecast: forecast, tournaments: asked.Tournaments}
	if forecast {
		r.PurgeReport = p.Forecast(s.Tx, asked.HalfPoints)
	} else {
		r.PurgeReport = p.Report(s.Tx)
	}
	size := func(person room.PersonID) int {
		if person == p.Person {
			return math.MaxInt32
		}
		return max(r.Elo[person], -r.Elo[person])
	}
	r.moved = slices.SortedFunc(maps.Keys(r.Elo), func(a, b room.PersonID) int {
		return cmp.Or(size(b)-size(a), cmp.Compare(a, b))
	})
	return r
}

func (r report) isEmpty() bool { return r.Games == 0 && len(r.tournaments) == 0 }

// partLength is the most that a list takes of a message, which has three and some sentences.
const partLength = chat.MaxText / 5

func (r report) words(s command.Scope) chat.Text {
	games := text.ID("purge.games_void")
	if r.purge.IsReversal() || r.forecast && r.purge.ID != 0 {
		games = "purge.games_back"
	}
	return text.Paragraphs(s.Text(games, text.Int("changed", r.Flipped), text.Int("all", r.Games)),
		section(s, "purge.ratings", r.moved, func(person room.PersonID) chat.Text { return r.eloLine(s, person) }),
		section(s, "purge.badges", r.Podiums, func(p ladder.PodiumChange) chat.Text { return r.podiumLine(s, p) }),
		section(s, "purge.events", r.tournaments, func(line func(*text.Printer) chat.Text) chat.Text { return line(s.Printer) }))
}

// section gives a heading, the first items that fit, and how many more there are. It is nil without items.
func section[T any](s command.Scope, heading text.ID, items []T, describe func(T) chat.Text) chat.Text {
	if len(items) == 0 {
		return nil
	}
	body := s.Text(heading)
	for i, item := range items {
		longer := text.Lines(body, describe(item))
		if i > 0 && text.Length(longer.String()) > partLength {
			return text.Lines(body, s.Text("purge.more", text.Int("more", len(items)-i)))
		}
		body = longer
	}
	return body
}

func (r report) eloLine(s command.Scope, person room.PersonID) chat.Text {
	name, change := s.NameOf(r.purge.Room, person), r.Elo[person]
	if !r.forecast {
		return s.Text("purge.elo_change", text.Name("name", name), text.Part("change", text.Signed(change)))
	}
	now := room.EloOf(s.Tx, r.purge.Room, person)
	return ruling.EloChange(s, name, now, now+change)
}

func (r report) podiumLine(s command.Scope, p ladder.PodiumChange) chat.Text {
	holders := []chat.Text{s.Text("purge.nobody")}
	if len(p.After) > 0 {
		holders = nil
	}
	for i, e := range p.After {
		holders = append(holders, text.Join(" ", badge.Medal(s, i+1), text.Quote(s.NameOf(p.Room, e.Person))))
	}
	year, number := p.Month.Date()
	month := s.Text(text.ID("ranking.month_"+strconv.Itoa(int(number))), text.Int("year", year))
	return s.Text("purge.podium", text.Part("month", month),
		text.Part("ranking", s.Text(text.ID("ranking."+p.Ranking))), text.Part("podium", text.Join(" ", holders...)))
}
