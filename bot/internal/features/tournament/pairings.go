package tournament

import (
	"strings"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/features/tournament/pairing"
	"xobot/bot/internal/list"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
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
	c.Reply = t.pairings(round)
	return nil
}

// mostPairingsListed is about as many as a message holds.
const mostPairingsListed = 80

// pairings lists a round, even one to come in a round robin, or the games going on in an arena. A long list is cut short, since
// each player is also called to their own board.
func (t *tournament) pairings(round int) *command.Reply {
	heading := t.roundOf("event.round", round, t.nameArg())
	var matches []*match
	switch format := t.options.format(); {
	case format == pairing.Boards:
		return t.teamPairings(heading, round)
	case format == pairing.Arena:
		heading, matches = t.Text("event.arena_games", t.nameArg()), t.unfinishedWhere(`true ORDER BY id LIMIT ?`, mostPairingsListed)
	case format == pairing.RoundRobin && round > t.round():
		matches = asMatches(list.UpTo(t.plan(t.countEntrants()).Fixtures(round), mostPairingsListed))
		t.ruleFixtures(matches, t.advanceRulings(round), func(id int64) pairing.Seed { return t.entry(id).seed })
	default:
		matches = t.matchesWhere(`round = ? ORDER BY id LIMIT ?`, round, mostPairingsListed)
	}
	lines := append([]chat.Text{heading}, t.pairingLines(matches)...)
	return command.NewReply(command.Public, text.LinesUpTo(chat.MaxText, lines...))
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
