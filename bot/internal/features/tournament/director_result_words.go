package tournament

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/list"
	"xobot/bot/internal/ruling"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
)

// statedResult is a pairing's result as a moderator puts it, from the side of one of its players.
type statedResult string

const (
	statedWin    statedResult = "win"
	statedLoss   statedResult = "loss"
	statedDraw   statedResult = "draw"
	statedDouble statedResult = "forfeit"
	statedReplay statedResult = "replay"
	// These leave open whom they are about: the verbs with two people named, and a bare "forfeit" with one.
	statedWon     statedResult = "won"
	statedLost    statedResult = "lost"
	statedForfeit statedResult = "forfeited"
)

// resultParams has unlisted parameters take what is typed without a name, so that a mention alone makes nobody the winner.
func resultParams() []command.Param {
	bare := resultSpellings()
	bare["forfeit"] = string(statedForfeit)
	choices := command.Choices(statedDraw, statedDouble, statedReplay)
	return []command.Param{
		markedEventParam(), roundParam(),
		{Name: "first", Key: "pairing_of", Kind: command.Person, Unlisted: true},
		{Name: "second", Key: "pairing_of", Kind: command.Person, Unlisted: true, Second: true},
		{Name: "stated", Key: "pairing_result", Choices: choices, Spellings: bare, Read: readScore, Unlisted: true,
			Leading: true, Once: true, NumbersApart: true},
		{Name: "winner", Kind: command.Person},
		{Name: "result", Key: "pairing_result", Choices: choices, Spellings: resultSpellings(), Unnamed: command.Never},
		{Name: "person", Key: "pairing_of", Aliases: []string{"player"}, Kind: command.Person},
		{Name: "reason", Kind: command.FreeText},
	}
}

func resultSpellings() map[string]string {
	spellings := map[string]string{}
	for result, names := range map[statedResult][]string{
		statedWon:    {"wins", "won", "wins by forfeit", "won by forfeit"},
		statedLost:   {"loses", "lost", "loses by forfeit", "lost by forfeit"},
		statedDraw:   append(command.Translations("button.ruled_draw"), "drawn", "drew", "平局"),
		statedDouble: {"double forfeit", "double-forfeit", "both forfeit"},
	} {
		command.AddSpellings(spellings, string(result), names...)
	}
	return spellings
}

var scoreShape = regexp.MustCompile(`^(\d|0?\.5)[-:](\d|0?\.5)$`)

// readScore takes only a score that a ruling can give: all the points to one side, or the same to both.
func readScore(word string) (string, bool) {
	var result statedResult
	switch score := scoreShape.FindStringSubmatch(plainFigures.Replace(word)); {
	case score == nil:
	case score[1] == "0" && score[2] == "0":
		result = statedDouble
	case score[1] == score[2]:
		result = statedDraw
	case score[2] == "0":
		result = statedWin
	case score[1] == "0":
		result = statedLoss
	}
	return string(result), result != ""
}

// resultStated gives a call's result from the side of the first of so many players that it names, or "" if that takes a guess.
func resultStated(c *command.Call, players int) statedResult {
	stated := statedResult(cmp.Or(c.Arg("result"), c.Arg("stated")))
	switch {
	case c.Arg("winner") == "":
	case slices.Contains([]statedResult{"", statedWin, statedWon, statedForfeit}, stated):
		return statedWin
	default:
		return ""
	}
	switch {
	case stated == statedWon && players == 1, stated == statedWin && players > 0:
		return statedWin
	case stated == statedLost && players == 1, stated == statedLoss && players > 0:
		return statedLoss
	case stated == statedForfeit && players != 1:
		return statedDouble
	case stated == statedDraw || stated == statedDouble || stated == statedReplay:
		return stated
	}
	return ""
}

// walkover gives the result as stated from the side of a pairing's First, or else of its Second.
func (r statedResult) walkover(ofFirst bool) walkover {
	switch r {
	case statedWin:
		return walkoverTo(ofFirst, !ofFirst)
	case statedLoss:
		return walkoverTo(!ofFirst, ofFirst)
	case statedReplay:
		return 0
	default:
		return walkoverTo(r == statedDraw, r == statedDraw)
	}
}

func proposeResult(c *command.Call) error {
	named := list.Filter([]string{"winner", "first", "second", "person"}, func(param string) bool { return c.Arg(param) != "" })
	if len(named) == 0 && c.Arg("result")+c.Arg("stated") == "" {
		return c.Refuse("name_pairing_result")
	}
	t, mentioned, err := namedPlayers(c, (*tournament).hasBegun, named...)
	if err != nil {
		return err
	}
	var players []*entrant
	for _, n := range mentioned {
		if !slices.ContainsFunc(players, func(other *entrant) bool { return other.id == n.id }) {
			players = append(players, n)
		}
	}
	switch {
	case !t.hasBegun():
		return c.Refuse("event_not_begun", text.Part("status", t.summary()))
	case len(players) > 2:
		return c.Refuse("name_pairing_result")
	}
	m, err := t.findPairing(command.NumberArg[int](c, "round"), players)
	if err != nil {
		return err
	}
	sides := t.sides(m)
	p := ruling.Proposal[resultTerms]{About: sides[0].person, Reason: c.Arg("reason"),
		Terms: resultTerms{inEvent: inEvent{t.id}, Round: m.round, Players: [2]int64{sides[0].id, sides[1].id}}}
	if games := table.NumbersInMatch(c.Tx, m.id); len(games) > 0 {
		p.Table = slices.Max(games)
	}
	stated := resultStated(c, len(players))
	if stated == "" {
		return t.askResult(c, m, p)
	}
	p.Terms.Result = stated.walkover(len(players) > 0 && players[0].seed == m.First)
	return resultRuling.Propose(c, p)
}

func (t *tournament) askResult(c *command.Call, m *match, p ruling.Proposal[resultTerms]) error {
	number, err := resultRuling.Hold(c, p)
	if err != nil {
		return err
	}
	button := func(label text.ID, result statedResult, args ...text.Arg) chat.Button {
		return c.Button(label, fmt.Sprintf("ruledresult %d %s", number, result), args...)
	}
	sides := t.sides(m)
	others := []chat.Button{button("button.ruled_double", statedDouble), button("button.ruled_replay", statedReplay)}
	if !t.options.format().IsKnockout() {
		others = slices.Insert(others, 0, button("button.ruled_draw", statedDraw))
	}
	return c.Answer(command.Private, text.Lines(t.rulingHeading(t.shownRound(m)),
		c.Text("director.which_result", t.playerArg(sides[0]), text.Name("other", t.nameOf(sides[1])))),
		[]chat.Button{
			button("button.ruled_win", statedWin, t.playerArg(sides[0])), button("button.ruled_win", statedLoss, t.playerArg(sides[1])),
		}, others)
}

// resultAnswerCommand is that of askResult's buttons.
func resultAnswerCommand() *command.Command {
	return &command.Command{Name: "ruledresult", Moderators: true, Params: []command.Param{heldParam(),
		{Name: "result", Choices: command.Choices(statedWin, statedLoss, statedDraw, statedDouble, statedReplay)}},
		Run: func(c *command.Call) error {
			p, err := resultRuling.Held(c, command.NumberArg[int64](c, "held"))
			if err != nil {
				return err
			}
			p.Terms.Result = statedResult(c.Arg("result")).walkover(true)
			return resultRuling.Propose(c, p)
		}}
}
