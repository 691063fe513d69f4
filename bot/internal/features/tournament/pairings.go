package tournament

import (
	"fmt"
	"strings"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/features/tournament/pairing"
	"xobot/bot/internal/list"
	"xobot/bot/internal/store"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/paging"
)

func showPairings(c *command.Call, t *tournament) error {
	round, paired := command.NumberArg[int](c, "round"), t.round()
	switch total := t.totalRounds(); {
	case round == 0 || t.options.format() == pairing.Arena:
		round = max(paired, 1)
	case round > max(total, paired):
		return c.Refuse("no_such_round", t.nameArg(), text.Int("round", total))
	case round > paired && t.options.chosenFormat() != pairing.RoundRobin:
		return c.Refuse("round_not_paired", text.Int("round", round), text.Part("status", t.summary()))
	}
	c.Reply = t.pairings(round, paging.Number(c))
	c.Reply.Mode = paging.Mode(c, c.Reply.Mode)
	return nil
}

const (
	// mostPairingsListed is about as many as a message holds, and pairingsInPage as many as it holds with the longest names.
	mostPairingsListed = 80
	pairingsInPage     = 20
)

// pairings gives a page of a round, even of one to come in a round robin, or of the games going on in an arena.
func (t *tournament) pairings(round, pageNumber int) *command.Reply {
	heading := t.roundOf("event.round", round, t.nameArg())
	var page paging.Page
	var matches []*match
	switch format := t.options.format(); {
	case format == pairing.Boards:
		return t.teamPairings(heading, round)
	case format == pairing.Arena:
		page = paging.Of(pageNumber, pairingsInPage, store.Value[int](t.Tx, `SELECT count(*) FROM `+unfinished, t.id))
		heading = t.Text("event.arena_games", t.nameArg())
		matches = t.unfinishedWhere(`true ORDER BY id LIMIT ? OFFSET ?`, page.Size, page.Offset())
	case format == pairing.RoundRobin && round > t.round():
		fixtures := t.plan(t.countEntrants()).Fixtures(round)
		page = paging.Of(pageNumber, pairingsInPage, len(fixtures))
		matches = asMatches(paging.Cut(page, fixtures))
		t.ruleFixtures(matches, t.advanceRulings(round), func(id int64) pairing.Seed { return t.entry(id).seed })
	default:
		page = paging.Of(pageNumber, pairingsInPage,
			store.Value[int](t.Tx, `SELECT count(*) FROM matches WHERE tournament_id = ? AND round = ?`, t.id, round))
		matches = t.matchesWhere(`round = ? ORDER BY id LIMIT ? OFFSET ?`, round, page.Size, page.Offset())
	}
	lines := append([]chat.Text{heading}, t.pairingLines(matches)...)
	return command.NewReply(command.Public, text.LinesUpTo(chat.MaxText, lines...),
		page.Buttons(t.Scope, fmt.Sprintf("tournament pairings %s round=%d", t.number(), round))...)
}

// pairingLine is scoreLine with the numbers of the match's games.
func (t *tournament) pairingLine(m *match) chat.Text {
	line := t.scoreLine(m, t.seeded)
	if games := table.NumbersInMatch(t.Tx, m.id); len(games) > 0 {
		return text.Join(" · ", line, text.Plain(strings.Join(list.Map(games, table.ID.String), ", ")))
	}
	return line
}

func (t *tournament) scoreLine(m *match, seeded func(pairing.Seed) *entrant) chat.Text {
	first := text.Name("first", t.nameOf(seeded(m.First)))
	switch {
	case m.Second == 0 && m.isRuled():
		return t.Text("event.line_ruled_bye", first, text.Word("points", text.Halves(m.Points[0])))
	case m.Second == 0:
		return t.Text(text.ID("event.line_"+m.Kind), first)
	}
	second := text.Name("second", t.nameOf(seeded(m.Second)))
	score := text.Word("score", text.Halves(m.Points[0])+":"+text.Halves(m.Points[1]))
	switch {
	case m.isRuled():
		return t.Text("event.line_ruled", first, second, score)
	case m.Done:
		return t.Text(text.ID("event.line_"+m.Kind), first, second, score)
	default:
		return t.Text("event.line_playing", first, second)
	}
}
