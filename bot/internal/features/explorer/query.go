package explorer

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"xobot/bot/internal/command"
	"xobot/bot/internal/notation"
	"xobot/bot/internal/room"
	"xobot/bot/internal/savedrecord"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/tableui"
	"xobot/bot/live"
	"xobot/game"
)

// mine and everyones are the values of the parameter "games".
const mine, everyones = "mine", "room"

func params() []command.Param {
	rule := command.Param{Name: "rule", Key: "explored_rule", Choices: command.Choices(game.Rules()...),
		Spellings: map[string]string{"gomoku": "classic", "standard": "classic", "swap2": "classic"}}
	games := command.Param{Name: "games", Key: "explored_games", Choices: []string{everyones, mine},
		Spellings: map[string]string{"my": mine, "me": mine, "own": mine, "mygames": mine, "all": everyones, "club": everyones}}
	isOption := func(word string) bool {
		return strings.Contains(word, "=") || rule.Spellings[word]+games.Spellings[word] != "" ||
			slices.Contains(rule.Choices, word) || slices.Contains(games.Choices, word)
	}
	number := func(name string) command.Param {
		return command.Param{Name: name, Unlisted: true, Unnamed: command.Never, NumbersApart: true,
			Read: func(word string) (string, bool) { return word, digits.MatchString(word) }}
	}
	return []command.Param{
		{
			Name: "from", Key: "explored_moves", Aliases: []string{"moves"}, Kind: command.FreeText,
			Phrase: func(words string) bool { return !slices.ContainsFunc(strings.Fields(strings.ToLower(words)), isOption) },
		},
		rule, games, number("exhibit"), number("to"),
	}
}

var (
	digits = regexp.MustCompile(`^\d{1,15}$`)
	// A move's number stands at the start of a word, so the row of "h8." is none.
	moveNumber = regexp.MustCompile(`(^|[\s,;])\d+[.)]+`)
	// movePart is a pass, or anything between the signs that people put between moves.
	movePart = regexp.MustCompile(`--|[^\s,;.>→/–-]+`)
	// splitRow is a row's digits with a space in them, as in "h1 2".
	splitRow = regexp.MustCompile(`\d\s+\d`)
)

// emptyBoard is the usual start as set-up stones, for an option that cannot be empty.
var emptyBoard = notation.OfSetup(&game.Setup{Next: game.Black})

// query is a page of the explorer.
type query struct {
	rule game.Rule
	// word is the position in package notation.
	word string
	own  bool
}

// line gives the command that shows the page. It names no parameter, so that the deepest line fits a button.
func (q query) line() string {
	words := []string{"explore", q.word, string(q.rule)}
	if q.own {
		words = append(words, mine)
	}
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), " ")
}

// asked gives the page that a call asks for, and its game, if fair play allows that.
func asked(c *command.Call) (query, *game.Game, error) {
	q := query{rule: game.Rule(c.Arg("rule")), own: c.Arg("games") == mine}
	if c.Arg("exhibit") != "" {
		shown, err := exhibited(c)
		if err != nil {
			return q, nil, err
		}
		q.rule, q.word = cmp.Or(q.rule, shown.Settings().Rule), notation.Of(shown)
	} else if c.Arg("to") != "" {
		return q, nil, c.Refuse("explore_to_alone")
	}
	typed := moveNumber.ReplaceAllString(strings.ToLower(c.Arg("from")), " ")
	q.word += strings.ReplaceAll(strings.Join(movePart.FindAllString(typed, -1), ""), "pass", "--")
	q.word = strings.TrimPrefix(q.word, emptyBoard)
	q.rule = cmp.Or(q.rule, room.LoadSettings(c.Tx, c.Room).GameType().Settings().Rule)
	if _, err := notation.Read(q.word); err != nil || splitRow.MatchString(typed) {
		return q, nil, c.Refuse("explore_unreadable", text.Name("moves", c.Arg("from")))
	}
	g, err := tableui.PositionAt(c, live.Analysis{Rule: string(q.rule), Position: q.word})
	return q, g, err
}

// exhibited gives a record of /show as it stood after the plays that the call counts, or else at its end.
func exhibited(c *command.Call) (*game.Game, error) {
	saved, err := savedrecord.Named(c)
	if err != nil || c.Arg("to") == "" {
		return saved.Game, err
	}
	return notation.After(saved.Game, command.NumberArg[int](c, "to"))
}
