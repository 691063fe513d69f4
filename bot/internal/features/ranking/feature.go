// Package ranking shows the ladder: /top, /profile, and the announcements of badges and of a month's end.
package ranking

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/ladder"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/badge"
	"xobot/ratings"
)

// Feature gives the feature.
func Feature() feature.Feature {
	return feature.Feature{
		Commands: command.Registry{
			{Name: "top", Aliases: []string{"leaderboard", "ranking"}, Section: command.Club, Run: top, Params: []command.Param{
				{
					Name: "ranking", Choices: command.Choices(ladder.Rankings()...),
					Spellings: map[string]string{"rating": string(ladder.ByElo), "tournament": string(ladder.ByTournaments)},
				},
				{Name: "month", Read: readMonth, Suggest: suggestMonths},
			}},
			{Name: "profile", Aliases: []string{"rating", "stats"}, Section: command.Club, Run: profile, Params: []command.Param{
				{Name: "player", Kind: command.Person}, {Name: "name", Kind: command.FreeText},
			}},
		},
		Deadlines: []feature.Deadline{feature.When(ladder.MonthDeadline, func(s command.Scope, in room.ID) error {
			ladder.EndDueMonths(s.Env, in, s.Now)
			return nil
		})},
		Tables: []string{"ledger", "results", "totals", "rivals", "months", "scores", "badges", "event_months", "event_points"},
		Listeners: []feature.Listener{
			feature.After(ladder.BadgesMoved, announceBadges),
			feature.After(ladder.MonthEnded, announceMonth),
			feature.After(feature.RoomsMerged, func(s command.Scope, m feature.RoomMerge) { ladder.MergeRooms(s.Env, m.From, m.Into) }),
			feature.After(feature.PeopleMerged, func(s command.Scope, m feature.PersonMerge) {
				if m.Into == room.Former {
					ladder.Forget(s.Env, m.From)
				} else {
					ladder.MergePeople(s.Env, m.From, m.Into)
				}
			}),
		},
	}
}

// shownList is a ranking that can be shown.
type shownList interface {
	Leaders(tx *store.Tx, most int) []ladder.Entry
	Find(tx *store.Tx, person room.PersonID) (ladder.Entry, bool)
	Rank(tx *store.Tx, e ladder.Entry) int
}

const (
	topLength = 10
	// inPlace is the stamp of the buttons under a ranking, which turn that message to another page.
	inPlace = 1
)

func top(c *command.Call) error {
	first, running := ladder.MonthSpan(c.Env, c.Room)
	typed, _ := parseMonth(c.Arg("month"))
	l := ladder.List{Room: c.Room, Month: typed.from(running), Ranking: cmp.Or(ladder.Ranking(c.Arg("ranking")), ladder.ByElo)}
	if l.Month > running {
		return c.Refuse("future_month", monthArg(c.Scope, l.Month)).Offering(c.Button("button.this_month", topLine(l.Ranking, running)))
	}
	var shown shownList = l
	heading, empty := c.Text("top.final", rankingArg(c.Scope, l.Ranking), monthArg(c.Scope, l.Month)), c.Text("top.empty_month")
	if l.Month == running {
		heading, empty = c.Text(text.ID("top."+l.Ranking), monthArg(c.Scope, l.Month)), c.Text(text.ID("top.empty_"+l.Ranking))
		if l.Ranking == ladder.ByElo {
			shown = ladder.LiveElo(c.Room)
		}
	}
	body, more := topLines(c, l.Ranking, shown), c.Button("button.profile", "profile")
	if len(body) == 0 {
		body, more = empty, c.Button("button.open_table", "play")
		if l.Ranking == ladder.ByXobot {
			more = c.Button("button.play_xobot", "play xobot")
		}
	}
	mode := command.Public
	if c.Stamp == inPlace {
		mode = command.Replacing
	}
	return c.Answer(mode, text.Lines(heading, body), append(topButtons(c.Scope, l, first, running), []chat.Button{more})...)
}

// topLines gives the leaders, and the speaker's own line if it is further down.
func topLines(c *command.Call, r ladder.Ranking, shown shownList) chat.Text {
	id := text.ID("top.line")
	switch r {
	case ladder.ByTournaments:
		id = "top.line_tournaments"
	case ladder.ByXobot:
		id = "top.line_xobot"
	case ladder.ByElo, ladder.ByPoints, ladder.ByGain:
	}
	line := func(e ladder.Entry) chat.Text {
		place := c.Text("top.rank", text.Int("rank", shown.Rank(c.Tx, e)))
		if e.Badge > 0 {
			place = badge.Medal(c.Scope, e.Badge)
		}
		return c.Text(id, text.Part("place", place), c.NameArg("name", c.Room, e.Person),
			scoreArg(c.Scope, r, e.Score), text.Count(e.Games))
	}
	var lines []chat.Text
	listed := false
	for _, e := range shown.Leaders(c.Tx, topLength) {
		lines, listed = append(lines, line(e)), listed || e.Person == c.Person
	}
	if own, found := shown.Find(c.Tx, c.Person); found && !listed {
		lines = append(lines, text.Plain("…"), line(own))
	}
	return text.Lines(lines...)
}

// topButtons leads to the month's other rankings, and to this ranking in the months on either side.
func topButtons(s command.Scope, l ladder.List, first, running ratings.Month) [][]chat.Button {
	page := func(label string, r ladder.Ranking, month ratings.Month) chat.Button {
		line := topLine(r, month)
		if month == running {
			// Pressed after the turn, the button still means the running month.
			line = "top " + string(r)
		}
		return command.Press{Line: line, Stamp: inPlace}.Button(label)
	}
	var others, months []chat.Button
	for _, r := range ladder.Rankings() {
		if r != l.Ranking {
			others = append(others, page(s.Label(text.ID("button.top_"+r)), r, l.Month))
		}
	}
	if earlier := l.Month - 1; earlier >= first {
		months = append(months, page(s.Label("button.earlier_month", monthArg(s, earlier)), l.Ranking, earlier))
	}
	if later := max(l.Month+1, first); later <= running {
		months = append(months, page(s.Label("button.later_month", monthArg(s, later)), l.Ranking, later))
	}
	return append(command.Rows(others, len(others)), command.Rows(months, 2)...)
}

func topLine(r ladder.Ranking, month ratings.Month) string {
	return "top " + string(r) + " " + isoMonth(month)
}

// typedMonth is a month as someone named it: by its number and perhaps a year, or as so many months ago.
type typedMonth struct {
	year   int
	number time.Month
	ago    int
}

var (
	yearFirst = regexp.MustCompile(`^([12]\d{3})(?:[-./](\d{1,2})|[-./]?([a-z]+))$`)
	yearLast  = regexp.MustCompile(`^(?:(\d{1,2})[-./]|([a-z]+)[-./]?)([12]\d{3})$`)
)

// parseMonth takes lower case without spaces.
func parseMonth(word string) (typedMonth, bool) {
	switch strings.TrimSuffix(word, "month") {
	case "this", "now", "current":
		return typedMonth{}, true
	case "last", "previous":
		return typedMonth{ago: 1}, true
	}
	var year string
	if match := yearFirst.FindStringSubmatch(word); match != nil {
		year, word = match[1], match[2]+match[3]
	} else if match := yearLast.FindStringSubmatch(word); match != nil {
		year, word = match[3], match[1]+match[2]
	}
	for number := time.January; number <= time.December; number++ {
		byName := len(word) >= len("jan") && strings.HasPrefix(strings.ToLower(number.String()), word)
		if byName || year != "" && strings.TrimPrefix(word, "0") == strconv.Itoa(int(number)) {
			typed := typedMonth{number: number}
			typed.year, _ = strconv.Atoi(year)
			return typed, true
		}
	}
	return typedMonth{}, false
}

func readMonth(word string) (string, bool) {
	_, ok := parseMonth(word)
	return word, ok
}

// from gives the month meant. Without a year it is the latest of its name that has begun.
func (t typedMonth) from(running ratings.Month) ratings.Month {
	year, number := running.Date()
	switch {
	case t.number == 0:
		return running - ratings.Month(t.ago)
	case t.year == 0:
		return running - ratings.Month(number-t.number+12)%12
	default:
		return running + ratings.Month((t.year-year)*12+int(t.number-number))
	}
}

const mostSuggestions = 25

func suggestMonths(c *command.Call, typed string) (choices []chat.Choice) {
	first, month := ladder.MonthSpan(c.Env, c.Room)
	for ; month >= first && len(choices) < mostSuggestions; month-- {
		choice := chat.Choice{Label: monthName(c.Scope, month), Value: isoMonth(month)}
		if strings.Contains(strings.ToLower(choice.Label+" "+choice.Value), strings.ToLower(strings.TrimSpace(typed))) {
			choices = append(choices, choice)
		}
	}
	return choices
}
