package studies

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/list"
	"xobot/bot/internal/savedstudy"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/paging"
)

const studiesToPage = 8

func listStudies(c *command.Call) error { return showPage(c, command.Private, 0, nil) }

func turnPage(c *command.Call) error {
	return showPage(c, command.Replacing, command.NumberArg[int](c, "page"), nil)
}

// showPage lists the speaker's studies, under any news. The page is given by how many come before it.
func showPage(c *command.Call, mode command.Mode, before int, news chat.Text) error {
	all := savedstudy.Of(c.Tx, c.Person)
	if len(all) == 0 {
		return c.Answer(mode, text.Paragraphs(news, c.Sentences(c.Text("studies.none"), c.Text("studies.how_to_save"))))
	}
	page := paging.Of(before+1, studiesToPage, len(all))
	lines := []chat.Text{c.Text("studies.heading", text.Int("number", len(all)), text.Int("most", savedstudy.MostOfPerson))}
	var open, turn []chat.Button
	shown := paging.Cut(page, all)
	for _, s := range shown {
		lines = append(lines, summary(c, s))
		open = append(open, command.Press{Line: fmt.Sprintf("walk %d", s.ID)}.Button(nameAmong(c.Printer, s, shown)))
	}
	if before = page.Number - 1; before > 0 {
		turn = append(turn, c.Button("button.studies_newer", fmt.Sprintf("studypage %d", before-1)))
	}
	if page.Number < page.Last {
		turn = append(turn, c.Button("button.studies_older", fmt.Sprintf("studypage %d", before+1)))
	}
	return c.Answer(mode, text.Paragraphs(news, text.Lines(lines...), c.Text("studies.how_to_save")),
		append(command.Rows(open, 2), command.Rows(turn, 2)...)...)
}

func title(p *text.Printer, s savedstudy.Study) chat.Text {
	if quoted := text.QuoteUpTo(s.Title, savedstudy.TitleLength); quoted != nil {
		return quoted
	}
	return p.Text("analysis_page.untitled")
}

func shortName(p *text.Printer, s savedstudy.Study) string {
	return text.Tidy(title(p, s).String(), text.NameLength)
}

// idOf is a study's number. Those run through everyone's studies, so it must not look like a place in someone's list.
func idOf(s savedstudy.Study) string { return fmt.Sprintf("ID %d", s.ID) }

// nameAmong gives a study's short name, with its number if another has that name too.
func nameAmong(p *text.Printer, s savedstudy.Study, studies []savedstudy.Study) string {
	name := shortName(p, s)
	if slices.ContainsFunc(studies, func(other savedstudy.Study) bool { return other.ID != s.ID && shortName(p, other) == name }) {
		return name + " · " + idOf(s)
	}
	return name
}

// summary is a study's line in the list.
func summary(c *command.Call, s savedstudy.Study) chat.Text {
	var shared chat.Text
	if s.Token != "" {
		shared = c.Text("studies.is_shared")
	}
	return text.Join(" · ", title(c.Printer, s), c.Text("studies.moves", text.Count(s.Moves)),
		text.Plain(c.Date(s.SavedAt.In(c.Zone(c.Room)))), shared, text.Plain(idOf(s)))
}

func readNumber(word string) (string, bool) {
	word = strings.Trim(word, "#.")
	_, err := strconv.ParseUint(word, 10, 63)
	return word, err == nil
}

// suggest offers the speaker's studies that have what is typed in their number or title.
func suggest(c *command.Call, typed string) (choices []chat.Choice) {
	for _, s := range savedstudy.Of(c.Tx, c.Person) {
		if strings.Contains(text.Fold(s.Title+" · "+idOf(s)), text.Fold(strings.TrimSpace(typed))) {
			choices = append(choices, chat.Choice{Label: shortName(c.Printer, s) + " · " + idOf(s), Value: fmt.Sprint(s.ID)})
		}
	}
	const mostChoices = 25
	return list.UpTo(choices, mostChoices)
}
