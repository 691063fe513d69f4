package ladder

import (
	"cmp"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/bot/internal/text"
	"xobot/ratings"
)

// Commands gives the commands that show ratings.
func Commands() command.Registry {
	var choices []string
	for _, r := range rankings() {
		choices = append(choices, string(r))
	}
	return command.Registry{
		{
			Name: "top", Aliases: []string{"leaderboard", "ranking"}, Section: command.Club, Run: top,
			Params: []command.Param{
				{Name: "ranking", Choices: choices, Spellings: map[string]string{"rating": string(byElo), "tournament": string(byTournaments)}},
				{Name: "month", Read: readMonth, Suggest: suggestMonths},
			},
		},
		{
			Name: "profile", Aliases: []string{"rating", "stats"}, Section: command.Club, Run: profile,
			Params: []command.Param{{Name: "player", Person: true}, {Name: "name", Rest: true}},
		},
	}
}

// standings is a ranking that can be shown.
type standings interface {
	leaders(tx *store.Tx, most int) []entry
	find(tx *store.Tx, person room.PersonID) (entry, bool)
	rank(tx *store.Tx, e entry) int
}

const (
	topLength = 10
	// inPlace is the stamp of the buttons under a ranking, which turn that message to another page.
	inPlace = 1
)

func top(c *command.Call) error {
	first, running := monthSpan(c)
	typed, _ := parseMonth(c.Arg("month"))
	l := list{c.Room, typed.from(running), cmp.Or(ranking(c.Arg("ranking")), byElo)}
	if l.month > running {
		return c.Refuse("future_month", monthArg(c.Scope, l.month)).Offering(c.Button("button.this_month", topLine(l.ranking, running)))
	}
	var shown standings = l
	heading, empty := c.Text("top.final", l.ranking.arg(c.Scope), monthArg(c.Scope, l.month)), c.Text("top.empty_month")
	if l.month == running {
		heading, empty = c.Text(text.ID("top."+l.ranking), monthArg(c.Scope, l.month)), c.Text(text.ID("top.empty_"+l.ranking))
		if l.ranking == byElo {
			shown = liveElo(c.Room)
		}
	}
	body, more := topLines(c, l.ranking, shown), c.Button("button.profile", "profile")
	if len(body) == 0 {
		body, more = empty, c.Button("button.open_table", "play")
		if l.ranking == byXobot {
			more = c.Button("button.play_xobot", "play xobot")
		}
	}
	manner := command.Public
	if c.Stamp == inPlace {
		manner = command.Replacing
	}
	return c.Answer(manner, text.Lines(heading, body), append(topButtons(c.Scope, l, first, running), []chat.Button{more})...)
}

// topLines gives the leaders, and the speaker's own line if it is further down.
func topLines(c *command.Call, r ranking, shown standings) chat.Text {
	id := text.ID("top.line")
	switch r {
	case byTournaments:
		id = "top.line_tournaments"
	case byXobot:
		id = "top.line_xobot"
	case byElo, byPoints, byGain:
	}
	line := func(e entry) chat.Text {
		place := c.Text("top.rank", text.Int("rank", shown.rank(c.Tx, e)))
		if e.badge > 0 {
			place = medal(c.Scope, e.badge)
		}
		return c.Text(id, text.Part("place", place), text.Name("name", e.name), r.scoreArg(c.Scope, e.score), text.Count(e.games))
	}
	var lines []chat.Text
	listed := false
	for _, e := range shown.leaders(c.Tx, topLength) {
		lines, listed = append(lines, line(e)), listed || e.person == c.Person
	}
	if own, found := shown.find(c.Tx, c.Person); found && !listed {
		lines = append(lines, text.Plain("…"), line(own))
	}
	return text.Lines(lines...)
}

// topButtons leads to the month's other rankings, and to this ranking in the months on either side.
func topButtons(s command.Scope, l list, first, running ratings.Month) [][]chat.Button {
	page := func(label string, r ranking, month ratings.Month) chat.Button {
		line := topLine(r, month)
		if month == running {
			// Pressed after the turn, the button still means the running month.
			line = "top " + string(r)
		}
		return command.Press{Line: line, Stamp: inPlace}.Button(label)
	}
	var others, months []chat.Button
	for _, r := range rankings() {
		if r != l.ranking {
			others = append(others, page(s.Label(text.ID("button.top_"+r)), r, l.month))
		}
	}
	if earlier := l.month - 1; earlier >= first {
		months = append(months, page(s.Label("button.earlier_month", monthArg(s, earlier)), l.ranking, earlier))
	}
	if later := max(l.month+1, first); later <= running {
		months = append(months, page(s.Label("button.later_month", monthArg(s, later)), l.ranking, later))
	}
	return append(command.Rows(others, len(others)), command.Rows(months, 2)...)
}

func topLine(r ranking, month ratings.Month) string {
	return "top " + string(r) + " " + isoMonth(month)
}
