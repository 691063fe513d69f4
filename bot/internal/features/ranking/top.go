package ranking

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/clubpage"
	"xobot/bot/internal/command"
	"xobot/bot/internal/job"
	"xobot/bot/internal/ladder"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/badge"
	"xobot/bot/internal/ui/paging"
	"xobot/ratings"
)

// shownList is a ranking that can be shown.
type shownList interface {
	Leaders(tx *store.Tx, most int) []ladder.Entry
	Find(tx *store.Tx, person room.PersonID) (ladder.Entry, bool)
	Rank(tx *store.Tx, e ladder.Entry) int
}

const (
	topLength = 10
	// laterPageCost is about the most that a page takes, far down a large room's list.
	laterPageCost = 20 * time.Millisecond
	// provisionalMark follows a rating from few games.
	provisionalMark = "?"
)

// top reads any page but the first off the writer, since the work grows with the rank.
func top(c *command.Call) error {
	if paging.Number(c) > 1 {
		return job.Read(c, laterPageCost, showRanking)
	}
	return showRanking(c)
}

func showRanking(c *command.Call) error {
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
	page := paging.Asked(c, topLength, shown.Rank(c.Tx, ladder.Entry{Score: math.MinInt32})-1)
	body, more := topLines(c, l.Ranking, shown, page), c.Button("button.profile", "profile")
	if len(body) == 0 {
		body, more = empty, c.Button("button.open_table", "play")
		if l.Ranking == ladder.ByXobot {
			more = c.Button("button.play_xobot", "play xobot")
		}
	}
	last := command.Rows(append([]chat.Button{more}, aboutRanking(c.Scope, l.Ranking)...), 2)
	last = append(last, clubpage.Buttons(c.Scope, c.Chat, c.Room, rankingAddress(l, running))...)
	return c.Answer(paging.Mode(c, command.Public), text.Lines(heading, body),
		slices.Concat(page.Buttons(c.Scope, lineFor(l.Ranking, l.Month, running)), topButtons(c.Scope, l, first, running), last)...)
}

// topLines gives a page of the list, and under the first the speaker's own line if that is further down.
func topLines(c *command.Call, r ladder.Ranking, shown shownList, page paging.Page) chat.Text {
	id := text.ID("top.line")
	switch r {
	case ladder.ByTournaments:
		id = "top.line_tournaments"
	case ladder.ByXobot:
		id = "top.line_xobot"
	case ladder.ByElo, ladder.ByPoints, ladder.ByGain:
	}
	var legend chat.Text
	line := func(e ladder.Entry) chat.Text {
		score := scoreArg(c.Scope, r, e.Score)
		if r == ladder.ByElo && e.Games < ladder.ProvisionalGames {
			score = text.Word("score", strconv.Itoa(int(e.Score))+provisionalMark)
			legend = c.Text("top.provisional", text.Word("mark", provisionalMark), text.Int("games", ladder.ProvisionalGames))
		}
		place := c.Text("top.rank", text.Int("rank", shown.Rank(c.Tx, e)))
		if e.Badge > 0 {
			place = badge.Medal(c.Scope, e.Badge)
		}
		return c.Text(id, text.Part("place", place), c.NameArg("name", c.Room, e.Person), score, text.Count(e.Games))
	}
	var lines []chat.Text
	listed := false
	for _, e := range paging.Cut(page, shown.Leaders(c.Tx, page.Offset()+page.Size)) {
		lines, listed = append(lines, line(e)), listed || e.Person == c.Person
	}
	if own, found := shown.Find(c.Tx, c.Person); found && !listed && page.Number == 1 {
		lines = append(lines, text.Plain("…"), line(own))
	}
	return text.Paragraphs(text.Lines(lines...), legend)
}

// topButtons leads to the month's other rankings, and to this ranking in the months on either side.
func topButtons(s command.Scope, l ladder.List, first, running ratings.Month) [][]chat.Button {
	page := func(label string, r ladder.Ranking, month ratings.Month) chat.Button {
		return command.Press{Line: lineFor(r, month, running), Stamp: paging.InPlace}.Button(label)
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

// lineFor is topLine for a button that, pressed after the turn, still means the running month.
func lineFor(r ladder.Ranking, month, running ratings.Month) string {
	if month == running {
		return "top " + string(r)
	}
	return topLine(r, month)
}

func topLine(r ladder.Ranking, month ratings.Month) string {
	return "top " + string(r) + " " + isoMonth(month)
}

// These lead to the pages of /rules that explain the rankings' terms.
func aboutElo(s command.Scope) chat.Button    { return s.Button("button.about_elo", "rules ratings") }
func aboutBadges(s command.Scope) chat.Button { return s.Button("button.about_badges", "rules badges") }
func aboutPower(s command.Scope) chat.Button  { return s.Button("button.about_power", "rules xobot") }

// aboutRanking explains what a ranking counts.
func aboutRanking(s command.Scope, r ladder.Ranking) []chat.Button {
	switch r {
	case ladder.ByElo:
		return []chat.Button{aboutElo(s)}
	case ladder.ByGain:
		return []chat.Button{aboutElo(s), aboutBadges(s)}
	case ladder.ByXobot:
		return []chat.Button{aboutPower(s)}
	default:
		return []chat.Button{aboutBadges(s)}
	}
}
