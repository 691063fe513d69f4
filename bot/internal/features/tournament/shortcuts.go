package tournament

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/list"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
)

// tableParam is the parameter by which other features' commands name a table.
const tableParam = "table"

// markedNumber is never as long as a code that /join takes.
var markedNumber = regexp.MustCompile(`^#?(t\d{1,8})$`)

// shortcuts has commands for tables take a tournament's number too, as in "/join T1".
func shortcuts() (map[string]feature.Intercept, []feature.Reading) {
	intercepts := map[string]feature.Intercept{
		"join": insteadOfTable(join), "leave": insteadOfTable(leave), "watch": insteadOfTable(watch), "board": insteadOfTable(watch),
		"export": insteadOfTable(ifBegun(export)),
	}
	var readings []feature.Reading
	for name := range intercepts {
		readings = append(readings, feature.Reading{Command: name, Param: tableParam, Read: func(word string) (string, bool) {
			return strings.ToUpper(strings.TrimPrefix(word, "#")), markedNumber.MatchString(word)
		}})
	}
	return intercepts, readings
}

func insteadOfTable(handle func(*command.Call, *tournament) error) feature.Intercept {
	return func(c *command.Call, next command.Handler) error {
		digits, isTournament := strings.CutPrefix(c.Arg(tableParam), "T")
		id, err := strconv.ParseInt(digits, 10, 64)
		if !isTournament || err != nil {
			return next(c)
		}
		t := numbered(c, ID(id))
		switch {
		case c.OnPage:
			return c.Refuse("only_in_chat")
		case t == nil:
			return c.Refuse("no_such_event")
		}
		return handle(c, t)
	}
}

const mostToWatch = 6

// watch shows what there is to see: the games of the round, or before the start its card, or afterwards the standings.
func watch(c *command.Call, t *tournament) error {
	switch {
	case !t.hasBegun():
		return c.Answer(command.Public, t.card(), t.cardButtons(c.Chat)...)
	case !t.isUnderWay():
		return offWriterWithPage(showStandings)(c, t)
	}
	return offWriterWithPage(func(c *command.Call, t *tournament) error {
		var games []table.ID
		for _, m := range t.unfinishedWhere(`true ORDER BY id LIMIT ?`, mostToWatch) {
			if played := table.NumbersInMatch(t.Tx, m.id); m.playing {
				games = append(games, slices.Max(played))
			}
		}
		buttons := list.Map(games, func(id table.ID) chat.Button {
			return c.Button("button.watch_table", "watch "+id.String(), text.Word("table", id.String()))
		})
		c.Reply = t.pairings(max(t.round(), 1), 1)
		c.Reply.Buttons = append(command.Rows(buttons, 2), []chat.Button{t.button("button.standings", "standings")})
		return nil
	})(c, t)
}
