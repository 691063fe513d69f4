package movein

import (
	"cmp"
	"strconv"
	"strings"

	"xobot/bot/chat"
	"xobot/bot/internal/features/movein/ratinglist"
	"xobot/bot/internal/ladder"
	"xobot/bot/internal/list"
	"xobot/bot/internal/text"
)

// describe gives the plan under a heading for each outcome, with or without the rows.
func (p plan) describe(printer *text.Printer, withRows bool) chat.Text {
	var sections []chat.Text
	for _, o := range []outcome{rated, ratedAgain, unchanged, unseen, namesakes, stillWaiting, otherName, unknown, incomplete} {
		rows := p.with(o)
		if len(rows) == 0 {
			continue
		}
		lines := []chat.Text{printer.Text(text.ID("import."+o), text.Int("rows", len(rows)))}
		if withRows && o != unchanged {
			lines = append(lines, list.Map(rows, func(row plannedRow) chat.Text { return row.describe(printer) })...)
		}
		sections = append(sections, text.Lines(lines...))
	}
	if !withRows {
		return text.Lines(sections...)
	}
	return text.Paragraphs(sections...)
}

func (row plannedRow) describe(printer *text.Printer) chat.Text {
	m := row.member
	if m.Person == 0 {
		return printer.Text("import.row", text.Int("line", row.Line), text.Part("row", text.QuoteUpTo(row.asListed(), mostQuoted)))
	}
	who := text.Quote(m.Name)
	if row.name != "" && ratinglist.Key(row.name) != ratinglist.Key(m.Name) {
		who = text.Join(" = ", text.Quote(row.name), who)
	}
	return printer.Text("ruling.elo", text.Part("name", who), text.Int("before", m.Elo), text.Int("after", row.Elo))
}

// mostQuoted is how much of a row or a cell is repeated.
const mostQuoted = 60

// asListed gives the row's name, or else its id, and its rating.
func (row plannedRow) asListed() string {
	parts := list.UpTo(row.Names, 1)
	if row.ID != "" && (len(parts) == 0 || row.outcome == otherName) {
		parts = append([]string{"id " + text.Tidy(row.ID, text.NameLength)}, parts...)
	}
	if row.Elo != 0 {
		parts = append(parts[:len(parts):len(parts)], strconv.Itoa(row.Elo))
	}
	return cmp.Or(strings.Join(parts, " · "), "—")
}

// describeFault names the line, the value and the fix.
func describeFault(printer *text.Printer, f *ratinglist.Fault) chat.Text {
	return printer.Text(text.ID("listfault."+f.Cause), text.Int("line", f.Line), text.Int("other_line", f.OtherLine),
		text.Part("value", text.QuoteUpTo(f.Value, mostQuoted)), text.Part("other", text.QuoteUpTo(f.Other, mostQuoted)),
		text.Int("megabytes", ratinglist.MostBytes>>20), text.Int("rows", ratinglist.MostRows),
		text.Int("lowest", ladder.LowestElo), text.Int("highest", ladder.HighestElo))
}
